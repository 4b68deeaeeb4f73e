import random
from collections import Counter

import pytest

from asobiba.core.levels import parse_level
from asobiba.games.jack.game import Jack
from asobiba.games.jack.rules.cards import DECK, NO_CARD, holds
from tests.games.jack.bots.positions import QUICK, after, decisions, move_of

LEVELS = ["random", "easy", "normal", "hard:50"]
TABLES = [
    (2, QUICK),
    (2, QUICK | {"mode": "duel"}),
    (2, {"mode": "wins", "target_wins": 2}),
    (3, {"mode": "wins", "jokers": 1, "boss_min": 12}),
    (4, {}),
    (6, {"rounds": 4, "max_bet": 100, "kings": True, "start_five": True, "boss": "fixed"}),
]


def with_other_secrets(game, seat, luck):
    twin = game.copy()
    state = twin.state
    if state.face_down != NO_CARD:
        state.face_down = luck.choice([card for card in range(DECK) if holds(state.unseen, card)])
    if seat < 2 and state.picks[1 - seat] != NO_CARD:
        theirs = game.rules.start_cards[3 - 3 * seat : 6 - 3 * seat]
        state.picks[1 - seat] = luck.choice([c for c in theirs if not holds(state.starts_gone, c)])
    return twin


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("seats", "rules"), TABLES)
def test_a_move_is_legal_and_the_same_whatever_the_secret(level, seats, rules):
    luck, level = random.Random(1), parse_level(level)
    for seed, (game, seat) in enumerate(decisions(seats, rules, 2)):
        move = game.bot_move(level, seat, seed)
        assert move in game.legal(seat)
        assert with_other_secrets(game, seat, luck).bot_move(level, seat, seed) == move


@pytest.mark.parametrize(("seats", "rules"), TABLES[:4])
def test_advice_is_the_same_whatever_the_secret(seats, rules):
    luck = random.Random(1)
    for game, seat in decisions(seats, rules, 3):
        assert with_other_secrets(game, seat, luck).advise(seat, 5) == game.advise(seat, 5)


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("bets", "move"), [((20, 2), "hit"), ((2, 20), "stand")])
def test_the_boss_plays_against_the_larger_bet(level, bets, move):
    deal = "7S, 6S, 7C, 6H, 9S, 10S, 1 hit, 7H, 1 stand, 2 stand"  # 20 and 15 against 17
    game = after(f"1 bet {bets[0]}, 2 bet {bets[1]}, {deal}", seats=3)
    assert move_of(game, level, 0) == move


@pytest.mark.parametrize("seats", [2, 3])
def test_hard_bets_what_the_last_round_calls_for(seats):
    game, seat = Jack(seats, QUICK | {"rounds": 1}), seats - 1
    game.state.scores[1] = 0
    game.state.scores[0], game.state.scores[seat] = 136, 100
    assert move_of(game, "hard", seat) in ("bet 20", "bet 18")
    game.state.scores[0], game.state.scores[seat] = 100, 116
    assert move_of(game, "hard", seat) in ("bet 2", "bet 4", "bet 6")


def test_hard_mixes_its_picks_evenly():
    game, seat = next(decisions(2, {"mode": "duel"}, 0))
    picks = Counter(move_of(game, "hard", seat, seed) for seed in range(900))
    assert len(picks) == 3
    assert all(250 < count < 350 for count in picks.values())
