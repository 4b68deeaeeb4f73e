import random
from dataclasses import replace

import numpy as np
import pytest

from asobiba.games.bbqp.bots import weights
from asobiba.games.bbqp.bots.network import WIDTH
from asobiba.games.bbqp.bots.offers import Pick
from asobiba.games.bbqp.bots.training.setups import random_setup
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import CardSet, Kind
from asobiba.games.bbqp.cards.skills import plain_skill
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.state import Due
from tests.games.bbqp.bots.playing import at_plating, choice, holding, played_until, positions

LEVELS = ["random", "easy", "normal", "hard:24"]


@pytest.mark.parametrize("change", [0.1, 0.5, 0.9])
def test_every_level_plays_legal_moves_under_any_options_and_cards(change):
    rng = random.Random(change)
    for seed in range(12):
        seats, options, cards = random_setup(rng, change)
        game = Bbqp(seats, options.model_dump(mode="json"), cards)
        for seat, move in positions(game, rng.sample(LEVELS, 4), seed):
            assert move in game.legal(seat)
        assert game.winners


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_a_game(level):
    first, again = (list(positions(Bbqp(4, {"rounds": 2}), [level] * 4, 5)) for _ in range(2))
    assert first == again


@pytest.mark.parametrize(
    ("one", "others", "games", "least"), [("easy", "random", 40, 28), ("normal", "easy", 100, 40)]
)
def test_a_level_beats_three_of_the_level_below(one, others, games, least):
    wins = 0
    for seed in range(games):
        game = Bbqp(4)
        list(positions(game, [one if seat == seed % 4 else others for seat in range(4)], seed))
        wins += game.winners == [seed % 4]
    assert wins >= least


@pytest.mark.parametrize("level", [*LEVELS, "hard:400"])
def test_no_level_is_swayed_by_the_other_seats_plates(level):
    for seed in range(4):
        start = at_plating(seed, {"clash_penalty": 4, "plate_mains": 1, "combo_appeal": 2})
        plates = set()
        for secret in range(4):
            game, rng = start.copy(), random.Random(secret)
            for seat in (1, 2, 3) * secret:
                if moves := game.legal(seat):
                    game.apply(rng.choice(moves))
            moves = []
            while game.legal(0):
                moves.append(choice(game, 0, level, seed=len(moves)))
                game.apply(next(m for m in game.legal(0) if game.notation(m) == moves[-1]))
            plates.add(tuple(moves))
        assert len(plates) == 1


@pytest.mark.parametrize("level", ["normal", "hard:200"])
@pytest.mark.parametrize(("appeal", "main"), [(9, "beef6"), (0, "pork5")])
def test_a_late_plate_gives_up_a_point_to_dodge_three_clashes(level, appeal, main):
    hands = [["beef6", "pork5"], ["beef5"], ["beef5"], ["beef5"]]
    game = holding(hands, (appeal, 5, 5, 5), {"plate_mains": 1})
    assert choice(game, 0, level) == f"plate {main}-0"


@pytest.mark.parametrize("level", ["easy", "normal", "hard:200"])
def test_a_plate_has_the_main_that_its_side_pays_for_and_no_side_that_subtracts(level):
    game = holding([["beef5", "pork5", "slaw"], ["beef6", "mop"], [], []], rules={"plate_mains": 1})
    moves = [(seat, game.notation(move)) for seat, move in positions(game, [level] * 4, 0)]
    assert {text for seat, text in moves if seat == 0} == {"plate pork5-0", "plate slaw-0", "serve"}
    assert {text for seat, text in moves if seat == 1} == {"plate beef6-1", "serve"}


@pytest.mark.parametrize(
    ("kind", "edit"),
    [
        (Kind.MAIN, {"points": 20}),
        (Kind.SIDE, {"points": 12, "pits": 0}),
        (Kind.ITEM, {"skills": (plain_skill("gain_good", 12),)}),
    ],
)
def test_normal_takes_a_card_that_the_designer_has_made_strong(kind, edit):
    cards = list(default_cards().cards)
    strong = [number for number, card in enumerate(cards) if card.kind == kind][::3]
    for number in strong:
        cards[number] = replace(cards[number], **edit)
    texts = {f"take {cards[number].id}" for number in strong}

    def on_offer(game):
        moves = game.legal(game.state.turn) if game.state.due == Due.EFFECT else []
        return texts & set(map(game.notation, moves))

    for seed in range(5):
        game = played_until(on_offer, seed, cards=CardSet(tuple(cards)))
        assert choice(game, game.state.turn, "normal") in texts


def test_normal_never_takes_a_side_that_only_subtracts():
    spoilt = {"points": 0, "combo": (("beef", -1),)}
    cards = [replace(c, **spoilt) if c.kind == Kind.SIDE else c for c in default_cards().cards]
    for seed in range(8):
        game = Bbqp(4, cards=CardSet(tuple(cards)))
        list(positions(game, ["normal"] * 4, seed))
        assert not any(held.sides.count for held in game.state.holdings)


def test_normal_tends_its_food_only_when_the_rules_punish_neglect():
    def times_tended(penalty):
        rules = {"untended_penalty": penalty, "bad_up_to": 0, "good_from": 13}
        games = [Bbqp(4, rules) for _ in range(4)]
        return sum(
            game.notation(move) == "place pit"
            for seed, game in enumerate(games)
            for _, move in positions(game, ["normal"] * 4, seed)
        )

    assert times_tended(3) > 2 * times_tended(0)


def test_the_shipped_weights_name_exactly_the_features_that_the_bots_read():
    with np.load(weights.FILE) as stored:
        assert list(stored["names"]) == list(weights.row_names())


def test_stored_weights_are_matched_to_features_by_name(tmp_path):
    rows = np.arange(2 * WIDTH).reshape(2, WIDTH)
    np.savez(tmp_path / "w.npz", names=["taking.offer.gone", "taking.offer.gain"], rows=rows)
    loaded = weights.load(tmp_path / "w.npz")
    assert list(loaded.taking.offer[len(Pick().area)].units) == list(rows[1])
    assert weights.rows_of(loaded).sum() == rows[1].sum()
