"""Each kind of ground, in a position where it is true and in one where it is not.

The bots that play on have blank networks here, and so go by their plain estimates alone.
"""

import pytest

from asobiba.core.advice import Ground
from asobiba.core.language import LANGUAGES, speaking
from asobiba.games.bbqp.bots.policy import study
from asobiba.games.bbqp.bots.reasons import Decision, Sequel, contrast, explain, grounds
from asobiba.games.bbqp.bots.weights import Weights
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.skills.run import give
from asobiba.games.bbqp.rules.state import remove
from asobiba.render.bbqp.grounds import FLAWS, MERITS, ground_text
from tests.games.bbqp.cookoff import Cookoff, item, main, side, skill

ME = 2
BEEF, PORK = main("beef", points=4), main("pork", "pork", 4)
RIBS, SCRAP = main("ribs", "pork", 6), main("scrap", "pork", 1)
SLAW, BEANS = side("slaw", "beef+3"), side("beans", "beef+1")
B0 = main("b0", points=5)
SOUR = side("sour", "beef-2")


class Position:
    """The last of three seats must decide. Its rivals' dice are on Appeal unless `dice` says.

    `hands` are by seat. The fire costs nothing unless a case says so, and a die is a d12.
    """

    def __init__(
        self, *market, hand=(), hands=None, dice="appeal 1, appeal 1", roll=None, appeal=0, **rules
    ):
        hands = hands or {ME: hand}
        held = [card for cards in hands.values() for card in cards]
        table = Cookoff(*market, *held, **{"untended_penalty": 0, "start_pits": 3} | rules)
        self.game = game = table.match._game
        for pile in game.state.markets:
            for card in pile.cards[: pile.count]:
                if game.ids[card] not in [each["id"] for each in market]:
                    remove(pile, card)
        for seat, cards in hands.items():
            for card in cards:
                give(game.state, game.rules, seat, game.ids.index(card["id"]))
        game.state.holdings[ME].appeal = appeal
        table.place(dice)
        if roll:
            table.play(f"{table.legal[0]}, chance {roll}")
        fresh = Bbqp(3, game.options.model_dump(mode="json"), game.cards)
        knowledge = study(fresh.state, game.rules, game.cards, Weights())
        self.decision = Decision(game.state, game.rules, knowledge, game.ids, ME, 1)

    def choice(self, text):
        legal = {self.game.notation(move): move for move in self.game.legal(ME)}
        return [legal[move] for move in text.split(", ")]

    def grounds(self, better, worse):
        sequels = (Sequel(self.decision, self.choice(each), 60) for each in (better, worse))
        merits, flaws = grounds(self.decision, *sequels)
        return {ground.kind: ground for ground in merits + flaws}


def taking(area, *market, roll=5, **how):
    return Position(*market, dice=f"appeal 1, appeal 1, {area} {roll}", **how)


def plating(*hand, hands=None, **rules):
    return Position(hands={ME: hand, **(hands or {})}, dice="appeal 1, appeal 1, appeal 1", **rules)


def served(cards):
    return ", ".join([*(f"plate {card}" for card in cards.split()), "serve"])


def later(card, number=2):
    return card | {"round": str(number)}


TWO_DICE = {"workers": [12, 12]}
FIRE = {"untended_penalty": 2}
CLASHING = {"clash_penalty": 3, "plate_mains": 1}

# A position, the better and the worse choice, the grounds that hold, and some that must not.
CASES = {
    "a high die tends": (
        lambda: Position(hand=[BEEF], roll=8, **FIRE),
        "place pit",
        "place appeal",
        "tends_well untended late_appeal worse_fire gains adds_up",
        "idle tends burns only_appeal no_food wins_more holds_back",
    ),
    "a middling die tends": (
        lambda: Position(hand=[BEEF], roll=4, rounds=2, **FIRE),
        "place pit",
        "place appeal",
        "tends only_appeal",
        "tends_well late_appeal frees",
    ),
    "a low die burns the food": (
        lambda: taking("pit", hand=[BEEF], roll=2),
        "appeal",
        "tend",
        "burns",
        "untended tends grows judged_sooner",
    ),
    "a skill tends as well as the die would": (
        lambda: Position(SLAW, hand=[BEEF, item("pellets", "auto_tend", 4)], roll=4, **FIRE),
        "place side",
        "place pit",
        "fire_can_wait combo",
        "burns untended better_fire worse_fire item",
    ),
    "there is nothing to tend": (
        lambda: Position(RIBS, roll=2),
        "place main",
        "place pit",
        "no_food dish likelier misses",
        "burns fire_can_wait second_tender leaves combo suits_sides",
    ),
    "another die tends already": (
        lambda: Position(
            SLAW,
            hand=[BEEF],
            dice="appeal 1, appeal 1, pit 9, appeal 1, appeal 1",
            roll=3,
            **TWO_DICE,
        ),
        "place side",
        "place pit",
        "second_tender idle",
        "no_food burns",
    ),
    "a rival picks first": (
        lambda: Position(RIBS, SLAW, hand=[BEEF], dice="main 12, appeal 1", roll=3),
        "place side",
        "place main",
        "crowded_out",
        "no_pit outweighed",
    ),
    "every pit is full": (
        lambda: Position(RIBS, SLAW, hand=[BEEF], roll=9, start_pits=1),
        "place side",
        "place main",
        "no_pit",
        "crowded_out",
    ),
    "the side would only hurt": (
        lambda: Position(RIBS, SOUR, hand=[BEEF], roll=9),
        "place main",
        "place side",
        "poor_dishes",
        "crowded_out poor_items meat_too_soon",
    ),
    "the item would only hurt": (
        lambda: Position(RIBS, skill("curse", "points", -5, kind="item", when="judging"), roll=9),
        "place main",
        "place item",
        "poor_items",
        "poor_dishes",
    ),
    "the first meat is worthless": (
        lambda: Position(
            main("gristle", points=0),
            side("bread", points=3),
            roll=2,
            rounds=2,
            quality_everywhere=True,
        ),
        "place side",
        "place main",
        "meat_too_soon",
        "poor_dishes must_tend",
    ),
    "a pit is empty already": (
        lambda: Position(RIBS, roll=2, quality_everywhere=True),
        "place main",
        "place stock",
        "has_pits",
        "no_use_for_pit idle_pit",
    ),
    "there is no time to fill a pit": (
        lambda: Position(SLAW, hand=[BEEF], roll=2, start_pits=1, quality_everywhere=True),
        "place side",
        "place stock",
        "no_use_for_pit",
        "has_pits",
    ),
    "a pit is taken and stays empty": (
        lambda: taking("stock", hands={ME: [BEEF], 0: [B0]}, appeal=1, **CLASHING),
        "appeal",
        "take pit",
        "idle_pit judged_sooner",
        "room grows grows_and_charms",
    ),
    "a pit makes room": (
        lambda: taking(
            "stock",
            *(later(main(f"m{n}", "pork", 6)) for n in range(3)),
            hand=[BEEF],
            start_pits=1,
            rounds=2,
        ),
        "take pit",
        "appeal",
        "room",
        "idle_pit",
    ),
    "meat must be tended": (
        lambda: taking("main", SCRAP, rounds=4, workers=[4], roll=3, **FIRE),
        "appeal",
        "take scrap",
        "must_tend ties_up_dice grows outweighed",
        "grows_and_charms",
    ),
    "the fire is lit already": (
        lambda: taking("main", SCRAP, RIBS, hand=[BEEF], rounds=2, **FIRE),
        "take ribs",
        "take scrap",
        "lesser",
        "last_pit must_tend ties_up_dice displaced unserved wrong_suit clashing",
    ),
    "appeal both grows and charms": (
        lambda: taking(
            "side",
            SOUR,
            hands={ME: [BEEF], 0: [B0]},
            appeal=1,
            roll=3,
            workers=[4],
            rounds=2,
            **CLASHING,
        ),
        "appeal",
        "take sour",
        "grows_and_charms unserved no_better",
        "grows lesser",
    ),
    "a main is outshone half the time": (
        lambda: taking(
            "main",
            main("fair", "pork", 3),
            RIBS,
            *(later(main(f"m{n}", "pork", 5)) for n in range(2)),
            rounds=2,
            plate_mains=1,
        ),
        "take ribs",
        "take fair",
        "displaced",
        "lesser unserved",
    ),
    "a poor main fills the last pit": (
        lambda: taking(
            "main",
            SCRAP,
            *(later(main(f"m{n}", "pork", 6)) for n in range(3)),
            start_pits=1,
            rounds=2,
        ),
        "appeal",
        "take scrap",
        "last_pit",
        "lesser must_tend",
    ),
    "a main suits the sides": (
        lambda: taking("main", BEEF, PORK, hand=[SLAW]),
        "take beef",
        "take pork",
        "suits_sides wrong_suit",
        "lesser clashing",
    ),
    "a main clashes": (
        lambda: taking("main", BEEF, PORK, hands={0: [B0]}, **CLASHING),
        "take pork",
        "take beef",
        "clashing",
        "wrong_suit suits_sides",
    ),
    "an item scores": (
        lambda: taking("item", item("rub", "gain_good", 2), item("tongs", "nudge", 4)),
        "take rub",
        "take tongs",
        "item no_points",
        "helps helps_a_little no_better",
    ),
    "an item helps the fire": (
        lambda: taking(
            "item",
            item("pellets", "auto_tend", 4),
            item("rub", "gain_good", 1),
            hand=[BEEF],
            untended_penalty=4,
        ),
        "take pellets",
        "take rub",
        "helps helps_a_little better_fire",
        "item no_points",
    ),
    "a lower die can get the card": (
        lambda: Position(
            SLAW,
            hand=[BEEF],
            dice="appeal 1, appeal 1, side 1, appeal 1, appeal 1",
            roll=8,
            **TWO_DICE,
            **FIRE,
        ),
        "place pit",
        "place side",
        "no_hurry",
        "likelier misses better_fire",
    ),
    "tending frees the other die": (
        lambda: Position(SLAW, hand=[BEEF], roll=5, untended_penalty=6, **TWO_DICE),
        "place pit",
        "place appeal",
        "frees",
        "likelier",
    ),
    "a rival wants the card": (
        lambda: Position(RIBS, dice="main 2, appeal 1", roll=9),
        "place main",
        "place appeal",
        "leaves",
        "misses no_hurry denies",
    ),
    "only the rival can use the card": (
        lambda: Position(SLAW, hands={0: [BEEF]}, dice="side 2, appeal 1, side 9"),
        "take slaw",
        "appeal",
        "denies holds_back",
        "dish gains leaves",
    ),
    "a plate has room": (
        lambda: plating(BEEF, RIBS, SLAW),
        served("beef ribs slaw"),
        served("beef"),
        "plate left_off",
        "without mismatch too_much fresh_plate",
    ),
    "a plate has the lesser main": (
        lambda: plating(RIBS, SCRAP, plate_mains=1),
        served("ribs"),
        served("scrap"),
        "without",
        "left_off stale_plate",
    ),
    "a side does not match": (
        lambda: plating(BEEF, SOUR),
        served("beef"),
        served("beef sour"),
        "mismatch",
        "left_off too_much",
    ),
    "a main spoils a side": (
        lambda: plating(RIBS, main("bit", points=1), side("pie", "beef-3", points=4)),
        served("ribs pie"),
        served("ribs bit pie"),
        "too_much",
        "mismatch",
    ),
    "a plate clashes": (
        lambda: plating(main("prime", points=5), PORK, hands={0: [BEEF]}, **CLASHING),
        served("pork"),
        served("prime"),
        "fresh_plate stale_plate",
        "plate without",
    ),
    "only the leader matters": (
        lambda: plating(
            BEEF, PORK, hands={0: [B0], 1: [main("p1", "pork", 3)]}, appeal=5, **CLASHING
        ),
        served("beef"),
        served("pork"),
        "wins_more",
        "adds_up gains holds_back",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_ground_is_given_only_where_it_is_true(case):
    position, better, worse, true, false = CASES[case]
    position = position()
    found = position.grounds(better, worse)
    assert set(true.split()) <= set(found)
    assert not set(false.split()) & set(found)
    for language in LANGUAGES:
        with speaking(language):
            assert all(
                "{" not in str(ground_text(it, position.game.cards)) for it in found.values()
            )


def test_every_kind_is_held_to_both_sorts_of_position():
    true, false = ({kind for case in CASES.values() for kind in case[at].split()} for at in (3, 4))
    assert true == false == set(MERITS | FLAWS) - {"any_worker", "alike"}


def test_the_figures_in_a_ground_are_the_position_s():
    fire = Position(hand=[BEEF], roll=4, untended_penalty=3).grounds("place pit", "place appeal")
    assert fire["untended"].facts == {"often": 1, "cost": 3}
    assert fire["tends"].facts == {"quality": 3}
    sides = taking("side", SLAW, BEANS, hand=[BEEF]).grounds("take slaw", "take beans")
    assert sides["combo"].facts == {"card": "slaw", "sure": True, "points": 3}
    assert sides["lesser"].facts == {"card": "beans", "sure": True, "points": 1}
    plates = plating(BEEF, RIBS, SLAW).grounds(served("beef ribs slaw"), served("beef"))
    assert plates["plate"].facts == {"score": 13}
    assert plates["left_off"].facts == {"score": 4, "cards": ["ribs", "slaw"]}


def test_a_choice_that_plays_out_no_better_gets_no_reason():
    position = taking("main", BEEF, PORK, SCRAP)
    beef, pork, scrap = map(position.choice, ["take beef", "take pork", "take scrap"])
    assert contrast(position.decision, beef, pork) is None
    assert contrast(position.decision, scrap, beef) is None
    assert contrast(position.decision, beef, scrap).flaw.kind == "lesser"


def test_only_a_choice_of_workers_is_called_a_matter_of_order():
    for position, kind in [(Position(workers=[4, 6]), "any_worker"), (Position(roll=3), "alike")]:
        assert explain(position.decision, None, None).merit == Ground(kind)


def test_a_card_worth_nothing_is_not_said_to_bring_points():
    cards = taking("main", BEEF, SCRAP).game.cards
    with speaking("en"):
        little, nothing = (
            str(ground_text(Ground("lesser", {"card": "scrap", "points": points}), cards))
            for points in (1.0, 0.1)
        )
    assert "only about 1 point" in little
    assert "next to nothing" in nothing
