"""The lab finds what is planted in a card set, and only that, and `tune` repairs it.

The set is small and even, and the game short, so that a few hundred games are enough.
"""

import pytest

from asobiba import InvalidSetup
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.lab.bbqp.adjusting import Bounds
from asobiba.lab.bbqp.tuning import measure_cards, tune
from asobiba.lab.playtest import playtest
from asobiba.lab.running import Control
from tests.lab.plans import plan

SUITS = ("beef", "pork", "chicken")
EVEN = [
    *(
        {"id": f"M{n}", "kind": "main", "round": 1, "suit": SUITS[n % 3], "points": 5}
        for n in range(6)
    ),
    *({"id": f"S{n}", "kind": "side", "combo": f"{SUITS[n % 3]}+2"} for n in range(6)),
    *({"id": f"I{n}", "kind": "item", "effect": "gain_good", "amount": 1} for n in range(6)),
]
PLANTED = {"M2": {"points": 9}, "S4": {"combo": "beef-2 pork-1"}}


def short_plan(changes, games=600, more=(), rounds=1):
    rows = [row | {"name_en": row["id"]} | changes.get(row["id"], {}) for row in EVEN]
    cards = from_rows([*rows, *more])
    return plan("bbqp", "normal", games, cards=cards, rounds=rounds)


def faults(found):
    """All but `misjudged`, which depends on how the bots were trained."""
    return {(each["flag"], *each["cards"]) for each in found.flags if each["flag"] != "misjudged"}


def test_a_main_with_4_more_points_is_dominant_and_a_side_that_only_subtracts_is_dead():
    found = playtest(short_plan(PLANTED), details=True).details.measures
    assert faults(found) == {("dominant", "M2"), ("dead", "S4")}
    assert found.cards[2].lead.low < 4 < found.cards[2].lead.high


def test_an_even_set_has_no_flag_and_its_twins_are_worth_the_same():
    found = measure_cards(short_plan({}), Control())
    assert faults(found) == set()
    assert all(each.lead.low <= 0 <= each.lead.high for each in found.cards)


def test_four_strong_mains_of_six_do_not_hide_each_other():
    later = [row | {"id": f"N{row['id']}", "name_en": "N", "round": 2} for row in EVEN[:6]]
    strong = {f"M{n}": {"points": 11} for n in range(4)}
    found = measure_cards(short_plan(strong, more=later, rounds=2), Control())
    assert found.flagged("dominant") == list(strong)


def test_tune_repairs_both_and_nothing_else():
    tuned = tune(short_plan(PLANTED))
    assert {each.card.id: each.why for each in tuned.changes} == {"M2": "dominant", "S4": "dead"}
    assert faults(tuned.after) == set()


def test_tune_leaves_a_locked_card_keeps_its_bounds_and_says_what_is_left():
    tuned = tune(short_plan(PLANTED), locked={"S4"}, bounds=Bounds(points=range(8, 21)))
    assert [(each.card.id, each.old, each.new) for each in tuned.changes] == [("M2", "9", "8")]
    assert ("dead", "S4") in faults(tuned.after)


def test_tune_moves_copies_together_and_keeps_every_other_row():
    paper = PLANTED["S4"] | {"text_en": "Everyone sings."}
    more = [
        {"id": "I0", "kind": "skill", "effect": "points", "amount": 7, "skill_limit": "once"},
        {"id": "P1", "kind": "pitmaster", "name_en": "P1", "effect": "flip", "copies": 0},
    ]
    changes = {"M2": {"points": 10, "copies": 2}, "S4": paper, "I0": {"text_en": "Score 7."}}
    its_plan = short_plan(changes, games=400, more=more)
    tuned = tune(its_plan, locked={"P1"}, passes=1)
    moved = [(each.card.id, each.column, each.skill) for each in tuned.changes]
    assert moved == [("M2", "points", None), ("I0", "amount", 2)]
    assert tuned.cards.by_id["M2"].points == tuned.cards.by_id["M2.2"].points < 10
    assert (tuned.to_reword, "S4" in tuned.before.flagged("dead")) == (["I0"], False)
    rows = zip(to_rows(its_plan.setup.cards), to_rows(tuned.cards), strict=True)
    assert sum(old != new for old, new in rows) == 2


def test_a_cancelled_tune_keeps_its_finished_passes():
    heard = [0]
    control = Control(
        progress=lambda now: heard.append(now.fraction), cancelled=lambda: heard[-1] > 0.1
    )
    tuned = tune(short_plan(PLANTED, games=300), control, passes=9)
    assert tuned.passes == 1
    assert tuned.changes
    assert tuned.after is None


def test_locking_a_card_that_is_not_there_is_refused():
    with pytest.raises(InvalidSetup, match="M7"):
        tune(short_plan({}), locked={"M7"})
