"""Each kind of ground, in a position where it is the one given, and so in many where it is not."""

import pytest

from asobiba.core.advice import Advice, Appraisal
from asobiba.core.language import LANGUAGES, speaking
from asobiba.render.jack.grounds import FLAWS, MERITS, ground_text
from tests.games.jack.bots.positions import QUICK, after

THREE = "1 bet 2, 2 bet 2"
WON_10 = "1 bet 10, 7S, 6S, AS, JS, 1 stand, 0 stand"
LOST_10 = "1 bet 10, 7S, 6S, 2S, JS, 1 stand, 0 stand"

# The moves so far, the better and the worse move, and the grounds for and against.
CASES = [
    ("1 bet 2, 6S, 7S, 2S, JS", "hit", "stand", "all_better", "too_early"),
    ("1 bet 2, 6S, 7S, AS, JS", "hit", "stand", "safe", "beaten"),
    ("1 bet 2, 6S, 7S, 10S, JS", "hit", "stand", "improves", "draw_at_best"),
    ("1 bet 2, 6S, 7S, JOKER, 10S, JS, 1 hit, 3S", "hit", "stand", "improves", "early_in_overtime"),
    ("1 bet 2, 8D, 7S, 10S, JS", "stand", "hit", "unbeatable", "all_risk"),
    ("1 bet 2, 8D, 7S, 10S, JS", "hit", "stand", "long_shot", None),
    ("1 bet 2, 7S, 6S, AS, JS", "hit", "stand", "free_card", None),
    ("1 bet 2, 8D, 7S, AS, JS", "stand", "hit", "holds", "spoils"),
    ("1 bet 2, 7S, 6S, 10S, JS", "stand", "hit", "boss_may_miss", "risky"),
    ("1 bet 2, 7S, 6S, 10S, JS, 1 hit, 6D", "stand", "hit", "boss_may_miss", "sure_bust"),
    ("1 bet 2, 7S, 6S, AS, JS, 1 stand", "hit", "stand", "nothing_to_lose", "boss_beaten"),
    ("1 bet 2, 7S, 6S, 9S, JS, 1 stand", "hit", "stand", "boss_improves", "boss_level"),
    ("1 bet 2, 7S, 6S, 10S, AS, 1 stand", "hit", "stand", "boss_safe", "boss_level"),
    ("1 bet 2, 7S, 6S, 2S, JS, 1 stand", "stand", "hit", "boss_settles", "all_risk"),
    ("1 bet 2, 7S, 6S, 9S, JS, 1 stand", "stand", "hit", "boss_limits", "risky"),
    (LOST_10, "bet 20", "bet 2", "catch_up", "too_little"),
    (LOST_10, "bet 12", "bet 20", "enough", "too_much"),
    (LOST_10, "bet 2", "bet 20", "stay_close", "too_much"),
    (WON_10, "bet 2", "bet 20", "protect", "too_much"),
    (WON_10, "bet 20", "bet 2", "pull_away", "too_little"),
]
ELSEWHERE = {
    "caught",
    "stand_out",
    "for_the_match",
    "for_the_round",
    "settles_behind",
    "any_bet",
    "close_call",
    "decided",
    "any_pick",
}


def explained(game, better, worse, unit="chips", seat=None):
    seat = game.movers()[0] if seat is None else seat
    legal = {game.notation(move): move for move in game.legal(seat)}
    first, second = Appraisal(legal[better], 0.6), Appraisal(legal[worse], 0.4)
    contrast = game.explain(seat, 0, Advice(unit, True, [first, second]), second)
    for language in LANGUAGES:
        with speaking(language):
            assert all("{" not in ground_text(ground, "chips") for ground in contrast if ground)
    return contrast


def words(game, *moves, **how):
    return [ground_text(ground, "chips") for ground in explained(game, *moves, **how)]


@pytest.mark.parametrize(("moves", "better", "worse", "merit", "flaw"), CASES)
def test_the_grounds_are_those_of_the_position(moves, better, worse, merit, flaw):
    contrast = explained(after(moves, boss="fixed"), better, worse)
    assert [ground and ground.kind for ground in contrast] == [merit, flaw]


def test_every_kind_has_its_position():
    assert {kind for case in CASES for kind in case[3:] if kind} | ELSEWHERE == {*MERITS, *FLAWS}


def test_the_cards_are_counted_among_those_unseen():
    """From 17, a 7 or more misses the train, and an ace to a 6 makes 18 to 23."""
    assert words(after("1 bet 2, 7S, 6S, 10S, JS"), "stand", "hit")[1] == (
        "Of the 41 unseen cards, 19 would make you miss the last train, while 22 would help."
    )


def test_the_hours_that_beat_a_hand_are_named():
    twenty = after("1 bet 2, 7S, 6S, 10S, JS, 1 hit, 3S")
    assert words(twenty, "stand", "hit")[0].endswith("only to a boss with 18:00 to 19:00.")
    on_time = after("1 bet 2, 7S, 8D, AS, JS")
    assert words(on_time, "stand", "hit")[0].endswith("only to a boss with White Company.")


def test_a_bet_is_explained_by_the_scores():
    assert words(after(LOST_10, boss="fixed", rounds=2), "bet 20", "bet 2") == [
        "You are 20 chips behind with 1 round to play, so you need a big win to catch up.",
        "Winning this bet leaves you 16 chips behind, "
        "where the bigger bet would leave you 20 chips ahead.",
    ]


def test_a_bet_that_would_let_a_rival_s_bet_catch_up_says_so():
    game = after("1 bet 20", 3, boss="fixed", rounds=1)
    game.state.scores[2] += 27
    assert words(game, "bet 4", "bet 10")[1] == (
        "If you lose this bet and your rivals win theirs, you are 3 chips behind. "
        "The smaller bet would keep you 3 chips ahead."
    )


def test_a_crowd_of_rivals_is_a_reason_only_where_there_is_one():
    assert explained(after("1 bet 2", 3), "bet 20", "bet 2").merit.kind == "stand_out"


def test_a_move_that_is_advised_for_the_match_says_so():
    deal = "7S, 6S, 6C, 7C, AD, 5D, 5C, QS"
    boss = after(f"1 bet 20, 2 bet 16, 3 bet 14, {deal}, 1 stand, 2 stand, 3 stand", 4, rounds=1)
    contrast = explained(boss, "hit", "stand", "win_chance")
    assert (contrast.merit.kind, contrast.flaw) == (
        "for_the_match",
        ("settles_behind", {"lead": -10}),
    )
    employee = after(f"{THREE}, 7S, 6S, 8H, 9D, JD, 5C", 3)
    assert explained(employee, "hit", "stand", "win_chance").flaw.kind == "for_the_round"


@pytest.mark.parametrize(("boss", "kind"), [("fixed", "decided"), ("rotate", "any_bet")])
def test_bets_are_all_alike_in_a_match_that_is_decided(boss, kind):
    """A leader who is the only one to bet can keep the lead for certain."""
    game = after("1 bet 20, 8D, 6S, QS, JS, 1 stand", boss=boss, rounds=4, **QUICK)
    (seat,) = game.movers()
    assert game.explain(seat, 0, game.advise(seat, 0), None).merit.kind == kind


def test_a_close_call_counts_the_cards_both_ways():
    game = after("1 bet 2, 7S, 6S, 10S, JS", **QUICK)
    kind, facts = game.explain(1, 0, game.advise(1, 0), None).merit
    assert (kind, facts["better"], facts["bust"]) == ("close_call", 22, 19)
