"""The set-ups that BBQP's questions compare, and the games and trials that measure them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from asobiba.games.bbqp.bots import weights
from asobiba.games.bbqp.bots.policy import BEGINNER
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import Area, CardSet
from asobiba.games.bbqp.cards.rows import to_rows
from asobiba.lab.batches import Games
from asobiba.lab.bbqp.adapting import FULL_PRACTICE, STAGES, habits
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.measures import measures
from asobiba.lab.bbqp.strategies import RestrictedPlay, strategy_results
from asobiba.lab.bbqp.tension import FreePlay
from asobiba.lab.bbqp.trials import (
    AreaAvoidance,
    AreaTrials,
    GrowthTrials,
    MainTrials,
    OrderTrials,
    Worths,
)
from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.findings.store import Experiment, Figures
from asobiba.lab.findings.study import counted, digest, plan_for
from asobiba.lab.games import adapted
from asobiba.lab.plan import Plan, skill_plan
from asobiba.lab.running import Control, completed

BASE = "base"
COOKOFF_CARDS = "cookoff_cards"
"""The cook-off's cards, by the designer's rules."""
COOKOFF_GAME = "cookoff"
"""The same, by its preset."""
USUAL_SEATS = 4
ROUNDS = 5
HARD = "hard:32"
"""The second opinion. A game of it costs some hundreds of `normal`'s."""

IDEAS: Mapping[str, Any] = {
    "guts_die": 8,
    "roll": "after",
    "priority": "total",
    "slots": [2, 3, 4, 3],
    "first_pick_good": 2,
    "quality_everywhere": True,
    "growth": "success",
    "hot_bonus": 1,
    "combo_appeal": 1,
}
"""The value at which each of the designer's other ideas is tried."""

SETUPS: Mapping[str, Mapping[str, Any]] = {
    BASE: {},
    "rotate": {"start_player": "rotate"},
    "markets_3": {"main_market": 3, "side_market": 3, "item_market": 3},
    "markets_2": {"main_market": 2, "side_market": 2, "item_market": 2},
    "workers_3": {"workers": [4, 6, 6]},
    "workers_5": {"workers": [4, 4, 4, 6, 6]},
    "rounds_4": {"rounds": 4},
    "rounds_3": {"rounds": 3},
    "seats_3": {"seats": 3},
    **{key: {key: value} for key, value in IDEAS.items()},
}
"""Rule options, and `seats` where they are not the usual number."""

_LOOKS = ("name_", "flavor_", "text_", "icon", "image")
"""Columns that change no game."""

Found = Mapping[str, Estimate | None]

_SIZES = {
    # The games of each kind: with the designer's rules, and with each other set-up.
    "normal": {
        "games": (60_000, 12_000),
        "skill": (24_000, 4_000),
        "mains": (8_000, 0),
        "areas": (6_000, 0),
        "growth": (10_000, 0),
        "order": (10_000, 0),
        "shunning": (1_600, 0),
    },
    # Spread over trials and other set-ups, `hard`'s games would be too few to test any figure.
    HARD: {"games": (800, 0)},
}

_COOKOFF_SIZES = {
    COOKOFF_CARDS: {
        "games": 12_000,
        "mains": 3_000,
        "areas": 3_000,
        "growth": 4_000,
        "order": 4_000,
        "shunning": 600,
    },
    COOKOFF_GAME: {"games": 12_000, "plans": 18_000},
}


def seats_in(setup: str) -> int:
    return int(SETUPS[setup].get("seats", USUAL_SEATS))


def experiments() -> Iterator[Experiment]:
    for bot, sizes in _SIZES.items():
        for name, setup in SETUPS.items():
            rules = {key: value for key, value in setup.items() if key != "seats"}
            for kind, (of_base, of_others) in sizes.items():
                if games := of_base if name == BASE else of_others:
                    yield Experiment(name, kind, bot, seats_in(name), rules, games)
        for name, kinds in _COOKOFF_SIZES.items() if bot == "normal" else ():
            rules = dict(COOKOFF.rules) if name == COOKOFF_GAME else {}
            for kind, games in kinds.items():
                yield Experiment(name, kind, bot, USUAL_SEATS, rules, games, _digest(COOKOFF.cards))


def measured_on() -> str:
    easy = BEGINNER.noise, BEGINNER.greedy, BEGINNER.forgetful
    return digest(_digest(default_cards()), weights.digest(), easy, FULL_PRACTICE, STAGES)


def _digest(cards: CardSet) -> str:
    """Of the cards, and of how `normal` practises with them."""
    rows = [{key: row[key] for key in row if not key.startswith(_LOOKS)} for row in to_rows(cards)]
    return digest(rows, [(each.counts.tolist(), each.tried, each.doubt) for each in habits(cards)])


def measure(experiment: Experiment, seed: int, control: Control) -> Figures:
    cards = COOKOFF.cards if experiment.setup in _COOKOFF_SIZES else None
    plan = adapted(plan_for("bbqp", experiment, seed, cards), control, FULL_PRACTICE)
    if experiment.kind == "games":
        return counted(_games(plan, control, in_detail=experiment.setup in (BASE, COOKOFF_CARDS)))
    return counted(_TRIALS[experiment.kind](plan, control))


def _games(plan: Plan, control: Control, *, in_detail: bool) -> Found:
    sums = completed(Games(BbqpBench, plan, measuring=True), control).sums
    outcomes, seats = sums.outcomes, range(plan.setup.seats)
    found = measures(plan.setup, sums, Worths(), Worths())
    common = {
        **{f"wins.{seat}": rate(outcomes.seats[seat].wins) for seat in seats},
        "close": rate(outcomes.close),
        "crowded_out": rate(sums.shut_out_anywhere),
        "no_main": found.plates.no_main,
    }
    if not in_detail:
        return common
    return {
        **common,
        **{f"tie_wins.{seat}": rate(outcomes.tie_wins[seat]) for seat in seats},
        "tied": rate(outcomes.tied),
        **{f"mains_taken.{number}": each.taken for number, each in found.mains_by_round.items()},
        "pip_worth": found.dice.pip_worth,
        **{f"success_by_value.{key}": each for key, each in found.dice.success_by_value.items()},
        **{f"success_by_turn.{key}": each for key, each in found.dice.success_by_turn.items()},
        **{f"use.{area}": each for area, each in found.areas.use.items()},
        "took_pit": found.areas.took_pit,
        "winner_took_pit": found.areas.winner_took_pit,
        "good": found.quality.good,
        "bad": found.quality.bad,
        "cancelled": found.quality.cancelled,
        **{f"decides.{source}": each for source, each in found.plates.source_decides.items()},
        "decides.appeal": found.plates.appeal_decides,
    }


def _skill(plan: Plan, control: Control) -> Found:
    return {
        "skill": rate(
            completed(Games(BbqpBench, skill_plan(plan)), control).sums.outcomes.bots[0].wins
        )
    }


def _mains(plan: Plan, control: Control) -> Found:
    by_round = completed(MainTrials(plan), control).mains_by_round
    return {f"main_worth.{number}": mean(each) for number, each in enumerate(by_round)}


def _areas(plan: Plan, control: Control) -> Found:
    by_round = completed(AreaTrials(plan), control).areas_by_round
    return {
        f"appeal_worth.{number}": mean(each.areas[Area.APPEAL])
        for number, each in enumerate(by_round)
    }


def _growth(plan: Plan, control: Control) -> Found:
    by_round = completed(GrowthTrials(plan), control).growth_by_round
    return {f"growth_worth.{number}": mean(each) for number, each in enumerate(by_round)}


def _order(plan: Plan, control: Control) -> Found:
    return {"largest_first": mean(completed(OrderTrials(plan), control).largest_first)}


def _avoiding(plan: Plan, control: Control) -> Found:
    wins = completed(AreaAvoidance(plan), control)
    return {f"avoiding.{area.name.lower()}": rate(wins.areas[area]) for area in Area}


def _plans(plan: Plan, control: Control) -> Found:
    committed = completed(RestrictedPlay.rehearsed(plan, control), control)
    watched = completed(FreePlay(replace(plan, games=plan.games // 10)), control)
    results = strategy_results(plan.setup, committed, watched.winners_followed)
    return {
        **{f"plan.{each.name}": each.win_rate for each in results},
        **{f"followers.{each.name}": each.share for each in results},
    }


_TRIALS: Mapping[str, Callable[[Plan, Control], Found]] = {
    "skill": _skill,
    "mains": _mains,
    "areas": _areas,
    "growth": _growth,
    "order": _order,
    "plans": _plans,
    "shunning": _avoiding,  # a kind's name seeds its games, so this one cannot change
}
