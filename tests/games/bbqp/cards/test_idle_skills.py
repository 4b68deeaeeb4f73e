from typing import get_args, get_type_hints

import pytest

from asobiba.games.bbqp.cards import idle_skills
from asobiba.games.bbqp.cards.default import default_cards, example_cards
from asobiba.games.bbqp.cards.idle_skills import idle_skill_notes
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.options import BbqpOptions
from tests.games.bbqp.cards.samples import with_skills


def notes(when, **cells):
    effect = "points" if when == "judging" else "gain_good"
    rows = with_skills({"effect": effect, "amount": 1, "skill_when": when} | cells)
    return list(idle_skill_notes(from_rows(rows)))


@pytest.mark.parametrize(
    ("when", "never", "sometimes"),
    [
        ("take", "round>=3", "round>=2"),
        ("take", "age>=2", "age>=1"),
        ("roll", "appeal>=3 appeal<=2", "appeal>=3 appeal<=3"),
        ("roll", "appeal<=-1", "quality<=-1"),
        ("roll", "rivals:appeal=-1", "lead:appeal=-1"),
        ("roll", "value>=13", "value>=12"),
        ("roll", "sides=10", "sides=8"),
        ("roll", "held:beef>=2", "held:main>=2"),
        ("roll", "held:I9=0", "held:S1=0"),
        ("place", "placed:main=1 placed:side=1", "placed:main=1 placed:side=0"),
        ("take_other", "taken:side=1 taken:beef=1", "taken:side=1 taken:spicy=1"),
        ("rival_takes", "taken:I9=1", "taken:I1=1"),
        ("judging", "plate:item>=1", "plate:side>=1"),
        ("judging", "suits>=3", "rivals:suits>=3"),
        ("judging", "judged=5", "judged=4"),
    ],
)
def test_conditions_get_a_note_only_if_they_can_never_hold(when, never, sometimes):
    assert notes(when, skill_if=never) == [
        f"Note: skill 1 of I9 never does anything: {never} cannot hold."
    ]
    assert notes(when, skill_if=sometimes) == []


def test_so_does_an_amount_that_is_always_zero():
    assert "its amount is 0" in notes("take", amount=0)[0]
    assert "held:I9 never reaches 2" in notes("roll", skill_per="held:I9/2")[0]
    assert notes("roll", skill_per="held:I9/2", copies=2) == []
    assert "round never reaches 1" in notes("take", skill_per="round", kind="pitmaster")[0]


def test_our_own_sets_have_no_idle_skill():
    assert [*idle_skill_notes(default_cards()), *idle_skill_notes(example_cards())] == []


def test_the_notes_know_the_games_seats_and_dice():
    assert Bbqp.seat_counts[-1] == idle_skills._MOST_SEATS
    assert get_args(get_args(get_type_hints(BbqpOptions)["workers"])[0]) == idle_skills._DIE_SIDES
