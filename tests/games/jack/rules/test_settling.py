from itertools import pairwise

import pytest

from asobiba.games.jack.rules.cards import strength
from tests.games.jack.office import last_result, office

# Each round is: both start cards, both second cards (the employee's first), and the play.
ROUNDS = {
    "20 loses to 18": ("7S 8D JS 7H, 1 hit, 3S, 1 stand, 3H, 0 stand", -10, "less_overtime"),
    "20 beats 18 in overtime": (
        "7S 8D JOKER JS 7H, 1 hit, 3S, 1 stand, 3H, 0 stand",
        10,
        "more_overtime",
    ),
    "23 beats 17": ("7S 7C JS QS, 1 hit, 6H, 1 stand, 0 stand", 10, "left_early"),
    "White Company beats 7 and ace": ("8D 7S QS AS, 1 stand, 0 stand", 15, "white_company"),
    "White Companies draw": ("8D 8H QS JS, 1 stand, 0 stand", 0, "equal"),
    "White Companies draw in overtime": ("8D 8H JOKER QS JS, 1 stand, 0 stand", 0, "equal"),
    "White Company loses to 19 in overtime": (
        "8D 8H JOKER QS AS, 1 stand, 0 stand",
        -10,
        "more_overtime",
    ),
    "White Company beats 18 in overtime": (
        "8D 7S JOKER QS AS, 1 stand, 0 stand",
        15,
        "white_company",
    ),
    "6 and two aces is 18": ("6S 6C AS 2S, 1 hit, AH, 1 stand, 10S, 0 stand", 0, "equal"),
    "14 beats a bust boss": ("6S 6C 8S 9S, 1 stand, 10S", 10, "boss_bust"),
    "White Company pays against a bust boss": ("8D 6C QS 9S, 1 stand, 10S", 15, "boss_bust"),
    "the boss's White Company collects only the bet": (
        "7S 8D AS QS, 1 stand, 0 stand",
        -10,
        "white_company",
    ),
    "an 18 of three cards is plain": ("8D 7S 5S AS, 1 hit, 5H, 1 stand, 0 stand", 0, "equal"),
    "17 beats 16": ("7S 6S QS JS, 1 stand, 0 stand", 10, "left_early"),
}


@pytest.mark.parametrize(("moves", "gain", "reason"), ROUNDS.values(), ids=ROUNDS)
def test_a_round_pays_as_the_rulebook_says(moves, gain, reason):
    match = office(f"1 bet 10, {moves}")
    assert match.scores == [100 - gain, 100 + gain]
    assert (last_result(match)["gain"], last_result(match)["reason"]) == (gain, reason)


def test_a_bust_employee_loses_even_if_the_boss_busts_later():
    match = office("1 bet 10, 2 bet 4, 7S 6S 6C 7H 8S 9S, 1 hit, 10S, 2 stand, 10H", seats=3)
    assert match.scores == [106, 90, 104]
    assert last_result(match)["reason"] == "bust"


@pytest.mark.parametrize(("payout", "gain"), [(1, 10), (1.5, 15), (2, 20)])
def test_the_white_payout_is_an_option(payout, gain):
    match = office("1 bet 10, 8D 7S QS JS, 1 stand, 0 stand", white_payout=payout)
    assert match.scores[1] == 100 + gain


@pytest.mark.parametrize(
    ("overtime", "best_first"),
    [
        (False, ["white", 18, 19, 20, 21, 22, 23, 17, 16, 15, 7]),
        (True, [23, 22, 21, 20, 19, "white", 18, 17, 16, 7]),
    ],
)
def test_hands_rank_in_order(overtime, best_first):
    strengths = [strength(18 if h == "white" else h, h == "white", overtime) for h in best_first]
    assert all(better > worse for better, worse in pairwise(strengths))
