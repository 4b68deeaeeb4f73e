"""Whether the lab finds what is planted in the default set, and only that, and `tune` mends it.

python -m benchmarks.planted [flags] [tune] [clean] [--games N] [--pass-games N] [--runs N]
"""

import argparse

from asobiba import Match
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.lab.bbqp.tuning import measure_cards, tune
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.playtest import playtest
from asobiba.lab.running import Control
from benchmarks.targets import report

MAIN_POINTS = (5, 4, 4, 3, 3)
SUITS = ("beef", "pork", "chicken")


def row(name, kind, effect="", amount="", **cells):
    named = {} if kind == "skill" else {"name_en": name}
    return {"id": name, "kind": kind, "effect": effect, "amount": amount} | named | cells


PITMASTERS = [row(f"P{number}", "pitmaster", "gain_good", 1) for number in range(5)]
STRONG = [
    *(row(f"big{n}", "main", round=3, suit=SUITS[n % 3], points=10) for n in range(4)),
    row("take", "item", "gain_good", 8),
    row("other", "item", "gain_good", 3, skill_when="take_other"),
    row("rival", "item", "gain_good", 1, skill_when="rival_takes"),
    row("roll", "item", "gain_good", 1, skill_when="roll"),
    row("use", "item", "gain_good", 4, skill_when="use", skill_limit="1/round"),
    row("place", "item", "gain_good", 2, skill_when="place"),
    row("tend", "item", "gain_good", 5, skill_when="tend"),
    row("income", "item", "gain_good", 3, skill_when="round_end"),
    row("attack", "item", "gain_good", -9, target="rivals"),
    row("always", "item", "extra_main", 2),
    row("always", "skill", "gain_pit", 2),
    row("always", "skill", "points", 2, skill_per="plate:main"),
    row("ladder", "side", "points", "4 8 12", skill_per="plate:side"),
    row("star", "pitmaster", "gain_good", 2, skill_when="round_end"),
]
TRAPS = [
    row("debt", "item", "points", 3),
    row("debt", "skill", "gain_good", -3, skill_when="round_end"),
    row("gift", "item", "gain_good", 2),
    row("gift", "skill", "gain_good", 8, target="rivals"),
    row("sour", "side", "gain_good", -6, points=2),
    row("clumsy", "pitmaster", "gain_good", 2),
    row("clumsy", "skill", "gain_good", -2, skill_when="round_end"),
]
PAIRS = [
    row("mutton", "main", round=4, suit="mutton", points=3),
    row("mint", "side", combo="mutton+10"),
    row("key", "item", "gain_good", 1),
    row("lock", "item", "points", 10, skill_if="held:key>=1"),
    row("chili", "side", points=2, tags="hot"),
    row("texan", "pitmaster", "points", 10, skill_per="plate:hot"),
    row("trailer", "item", "gain_pit", 4),
    row("fleet", "item", "points", 12, skill_if="pits>=6"),
]
PLANTED = {"strong cards": STRONG, "traps": TRAPS, "broken pairs": PAIRS}
EXPECTED = {
    "strong cards": {"dominant"},
    "traps": {"dead", "trap", "misjudged"},
    "broken pairs": {"pair"},
}


def plan_of(rows, games, seed=0):
    match = Match("bbqp", 4, {"pitmasters": True}, from_rows([*rows, *PITMASTERS]))
    return Plan(Setup.of(match), games=games, seed=seed)


def planted(rows, games):
    """Four large mains take the place of four of round 3's six."""
    replaced = {"M13", "M14", "M15", "M16"} if rows is STRONG else set()
    kept = [each for each in to_rows(default_cards()) if each["id"] not in replaced]
    return plan_of([*kept, *rows], games)


def flagged(found, flags):
    return {card for each in found.flags if each["flag"] in flags for card in each["cards"]}


def tally(ids, failed):
    figure = f"{len(ids - failed)} of {len(ids)}"
    return figure + (f", not {', '.join(sorted(failed))}" if failed else ""), not failed


def flags(arguments):
    for name, rows in PLANTED.items():
        found = playtest(planted(rows, arguments.games), details=True).details.measures
        ids = {each["id"] for each in rows}
        yield f"{name}: cards flagged", *tally(ids, ids - flagged(found, EXPECTED[name]))


def mended(arguments):
    for name, rows in PLANTED.items():
        result, ids = tune(planted(rows, arguments.pass_games)), {each["id"] for each in rows}
        left = ids & flagged(result.after, {"dominant", "dead", "trap", "pair"})
        yield f"{name}: cards with no flag after {result.passes} passes", *tally(ids, left)


def clean(arguments):
    """Cards of a kind are twins but for their suits, and no combo is above 3."""
    rows = [
        *(
            row(f"M{n}", "main", round=n // 6 + 1, suit=SUITS[n % 3], points=MAIN_POINTS[n // 6])
            for n in range(30)
        ),
        *(row(f"S{n}", "side", combo=f"{SUITS[n % 3]}+3") for n in range(30)),
        *(row(f"I{n}", "item", "gain_good", 1) for n in range(30)),
    ]
    plans = (plan_of(rows, arguments.pass_games, seed) for seed in range(arguments.runs))
    runs = [{each["flag"] for each in measure_cards(plan, Control()).flags} for plan in plans]
    for flag in ("dominant", "dead", "trap", "pair", "misjudged"):
        alarms = sum(flag in run for run in runs)
        # The bots' own mistakes are real, however clean the set.
        is_met = flag == "misjudged" or alarms <= len(runs) / 20
        yield f"clean set: runs with a flag `{flag}`", f"{alarms} of {len(runs)}", is_met


def main():
    parts = {"flags": flags, "tune": mended, "clean": clean}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(parts)}")
    parser.add_argument("--games", type=int, default=10_000, help="of a report")
    parser.add_argument("--pass-games", type=int, default=3_000, help="for tune and clean")
    parser.add_argument("--runs", type=int, default=20, help="of the clean set")
    arguments = parser.parse_args()
    rows = (row for part in arguments.parts or parts for row in parts[part](arguments))
    report(["figure", "measured"], rows)


if __name__ == "__main__":
    main()
