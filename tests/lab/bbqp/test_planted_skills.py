"""Strong cards, traps and broken pairs, made of skills, are flagged and then mended."""

from functools import cache

import pytest

from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.lab.bbqp.links import links
from asobiba.lab.bbqp.tuning import tune
from asobiba.lab.report.bbqp.tuning import tuning_report
from tests.lab.bbqp.test_planted import SUITS, faults
from tests.lab.plans import plan, setup


def card(name, kind, effect="", amount="", **cells):
    return {"id": name, "kind": kind, "name_en": name, "effect": effect, "amount": amount, **cells}


FAIR = [
    *(card(f"M{n}", "main", round=n % 2 + 1, suit=SUITS[n % 3], points=4) for n in range(10)),
    *(card(f"S{n}", "side", combo=f"{SUITS[n % 3]}+2") for n in range(6)),
    *(card(f"I{n}", "item", "gain_good", 1) for n in range(8)),
    *(card(f"P{n}", "pitmaster", "gain_good", 1) for n in range(4)),
]
STRONG = [
    card("ladder", "side", "points", "8 12", skill_per="held:side"),
    card("income", "item", "gain_good", 5, skill_when="round_end"),
    card("star", "pitmaster", "gain_good", 1, skill_when="roll"),
]
TRAPS = [
    card("debt", "item", "points", 3),
    {"id": "debt", "kind": "skill", "effect": "gain_good", "amount": -9},
    card("clumsy", "pitmaster", "gain_good", -3, skill_when="round_end"),
    {"id": "clumsy", "kind": "skill", "effect": "gain_good", "amount": 1},
]
PAIRS = [
    card("mutton", "main", round=2, suit="mutton", points=4),
    card("mint", "side", combo="mutton+12"),
    card("lock", "item", "points", 12, skill_if="held:key>=1"),
    card("key", "item", "gain_good", 1),
]


@cache
def tuned():
    cards = from_rows([*FAIR, *STRONG, *TRAPS, *PAIRS])
    its_plan = plan("bbqp", "normal", 450, cards=cards, rounds=2, pitmasters=True)
    return its_plan, tune(its_plan)


def test_each_is_flagged():
    before = tuned()[1].before
    assert {each["id"] for each in STRONG} <= set(before.flagged("dominant"))
    assert {"debt", "clumsy"} <= {
        *before.flagged("dead"),
        *before.flagged("trap"),
        *before.flagged("misjudged"),
    }
    assert sorted(each.suspect.ids for each in before.broken_pairs) == [
        ["key", "lock"],
        ["mutton", "mint"],
    ]
    assert before.pitmasters["star"]["low"] > 0.25 > before.pitmasters["clumsy"]["high"]


def test_each_is_mended_and_the_fair_cards_are_not_weakened():
    result = tuned()[1]
    assert faults(result.after) == set()
    why = {each.card.id: (each.why, each.other) for each in result.changes}
    assert (why["mint"], why["lock"]) == (("pair", "mutton"), ("pair", "key"))
    cut = {each for each in why if why[each][0] == "dominant"}
    assert cut - {it["id"] for it in PAIRS} == {it["id"] for it in STRONG}


@pytest.mark.parametrize(
    ("language", "reason"), [("en", "too strong with mutton"), ("ja", "mutton とそろうと強すぎる")]
)
def test_the_report_says_why_each_cell_changed(language, reason):
    with speaking(language):
        assert reason in tuning_report(*tuned()).page()


@pytest.mark.parametrize(
    ("payer", "partner"),
    [
        ({"skill_per": "plate:hot"}, card("B", "side", tags="hot")),
        ({"skill_if": "held:B>=1"}, card("B", "pitmaster", "flip", copies=4)),
        ({"skill_per": "appeal"}, card("B", "item", "gain_appeal", 3)),
        ({"skill_per": "empty_pits"}, card("B", "item", "gain_pit", 3)),
        ({"effect": "gain_good", "skill_when": "roll"}, card("B", "item", "reroll", 3)),
        (
            {"effect": "gain_good", "skill_when": "tend", "skill_per": "value"},
            card("B", "item", "die_bonus", 3, target="pit"),
        ),
    ],
)
def test_a_pair_is_a_candidate_if_one_card_counts_the_other_or_what_it_brings(payer, partner):
    cards = from_rows([*FAIR, card("A", "item", "points", 1) | payer, partner])
    found = links(setup("bbqp", cards=cards, rounds=2, pitmasters=True))
    assert [each.ids for each in found] == [["B", "A"]]
