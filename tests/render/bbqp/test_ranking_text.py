import pytest

from asobiba.render.bbqp import voice
from tests.games.bbqp.cookoff import skill
from tests.web.bbqp.positions import chef

RAISED = "Ben's Rival makes the dice count more here."
WINS = "Ben's Rival wins the tie."


def log(effect, turns, amount="", rules=None, **clauses):
    """Ben, the second seat, has a pitmaster with this skill."""
    game = chef(rival=skill("Rival", effect, amount, **clauses), **(rules or {})).place(turns)
    return [line.text for line in voice.narrate(game.match, None, ["Aoi", "Ben", "Chika"], 0)]


@pytest.mark.parametrize(
    ("clauses", "is_named"),
    [
        ({"target": "main"}, True),
        ({"target": "side"}, False),
        ({"target": "main", "only_if": "pits>=2"}, True),
        ({"target": "main", "only_if": "pits>=3"}, False),
    ],
)
def test_a_die_bonus_is_named_where_it_counted(clauses, is_named):
    assert (RAISED in log("die_bonus", "main 5, main 4, appeal 1", 2, **clauses)) == is_named


@pytest.mark.parametrize(
    ("turns", "is_named"),
    [
        ("main 5, main 5, appeal 1", True),
        ("main 4, main 5, appeal 1", False),
        ("appeal 1, main 5, main 5", False),
    ],
)
def test_a_tie_winner_is_named_only_where_seat_order_would_have_lost(turns, is_named):
    assert (WINS in log("win_ties", turns)) == is_named


def test_equal_dice_are_no_tie_where_the_totals_differ():
    turns = "main 5, main 5, appeal 1, appeal 1, main 6, appeal 1"
    assert WINS in log("win_ties", turns, rules={"workers": [12, 12]})
    assert WINS not in log("win_ties", turns, rules={"workers": [12, 12], "priority": "total"})
