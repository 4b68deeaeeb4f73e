from datetime import UTC, datetime

import pytest

from asobiba.core.game import Character
from asobiba.workshop.people_figures import card_counts, figures
from asobiba.workshop.played_games import Feedback, GameResult, PlayedGame, PlayedSeat


def seat(played_by, score, cards=(), **more):
    return PlayedSeat(
        name="", played_by=played_by, score=score, cards=cards, won=score > 15, **more
    )


def game(seconds, *seats, feedback=()):
    result = GameResult(seats=seats, seconds=seconds, moves=90, offered=["A", "A", "B"])
    return PlayedGame("id", datetime.now(UTC), result, dict(enumerate(feedback)))


GAMES = [
    game(
        600,
        seat("person", 20, ["A"], decisions=10, seconds=30),
        seat("person", 12, ["B"], decisions=10, seconds=10),
        feedback=[Feedback(5, best="A"), Feedback(None, best="A", worst="B")],
    ),
    game(
        120,
        seat("person", 4, ["A"], decisions=15, seconds=40),
        seat("bot", 99, ["B"]),
        seat("both", 77, ["A"], decisions=5, seconds=20),
        feedback=[Feedback(2)],
    ),
]


def test_nothing_that_a_bot_did_is_in_peoples_figures():
    assert {key: (each.value, each.games) for key, each in figures(GAMES).items()} == {
        "fun": (3.5, 2),
        "thinking": (2.5, 2),
        "score": (12, 2),
        "cards": (1, 2),
        "minutes": (10, 1),
        "minutes_with_bots": (2, 1),
        "moves": (90, 1),
        "winning_score": (20, 1),
        "margin": (8, 1),
        "first_seat": (1, 1),
    }


def test_an_interval_goes_by_games_as_one_tables_players_agree():
    rated = [game(60, *GAMES[0].result.seats, feedback=[Feedback(fun)] * 2) for fun in (2, 4) * 5]
    fun = figures(rated)["fun"]
    assert (fun.value, fun.high) == pytest.approx((3, 3 + 2.262 / 3), abs=0.001)


def test_cards_are_counted_for_people_and_offers_only_where_no_bot_sat():
    counts = card_counts(GAMES)
    assert counts.taken == {"A": 2, "B": 1}
    assert (counts.taken_when_offered, counts.offered_to_people) == (
        {"A": 1, "B": 1},
        {"A": 2, "B": 1},
    )
    assert (counts.best["A"], counts.worst["B"], counts.worst["A"]) == (2, 1, 0)


def test_a_bot_is_called_by_its_pitmaster_with_its_level():
    moe = Character("", "Moe", "")
    assert seat("bot", 1, bot="easy", character=moe).called(2) == "Moe (Easy)"
    assert seat("bot", 1, bot="easy").called(2) == "Easy 3"
    assert seat("person", 1, character=moe).called(2) == "Player 3"
