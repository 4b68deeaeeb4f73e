"""The coach: what `hard` thinks each move is worth, from what the seat may know."""

import numpy as np

from asobiba.core.advice import Advice, Appraisal, Unit
from asobiba.core.moves import move_of
from asobiba.core.rng import Rng
from asobiba.games.jack.bots.hard import HardBot
from asobiba.games.jack.bots.two_seats import exact_chance, start_hours_left
from asobiba.games.jack.rules.state import Mode, Phase, Rules, State, Verb
from asobiba.games.jack.shown.previews import previews
from asobiba.games.jack.solver.search import prefers_hit

_QUICK_BUDGET = 125
_BATCHES = 8
_STUDENTS_T = 2.365
"""For a 95% interval from that many batches."""
_WORTH_THE_ROUND = 0.02
"""A move that is worse for the round is advised if it adds this much chance of winning."""


def advise(state: State, rules: Rules, seat: int, seed: int, *, quick: bool = False) -> Advice:
    """Every move of a seat that is due. With two seats the values are exact."""
    if state.phase == Phase.PICKING:
        return _on_picks(state, rules, seat)
    bot, rng = HardBot(rules, _QUICK_BUDGET if quick else None), Rng(state=seed)
    exact = rules.seats == 2
    batches = range(1 if exact else _BATCHES)
    if state.phase == Phase.BETTING:
        values, errors = _summed_up([list(bot.win_chances(state, seat, rng)) for _ in batches])
        bets = [
            Appraisal(move_of(seat, Verb.BET, 2 + 2 * index), value, errors[index])
            for index, value in enumerate(values)
        ]
        best = bets.pop(bot.best_bet(np.array(values)) // 2 - 1)
        return Advice("win_chance", exact, [best, *sorted(bets, key=lambda bet: -bet.value)])
    risk = previews(state, rules, seat)["work"]["bust"]
    for_round = _hit_and_stand(seat, risk, [list(bot.choices(state, rng)) for _ in batches])
    for_match = _hit_and_stand(seat, risk, [bot.chances_of_choices(state, rng) for _ in batches])
    if not prefers_hit(*(each.value for each in for_round)):
        for_round, for_match = for_round[::-1], for_match[::-1]
    best, other = for_match
    if other.value - best.value > _WORTH_THE_ROUND + best.error + other.error:
        return Advice("win_chance", exact, [other, best])
    return Advice(_unit_of_round(rules, seat == state.round.boss), exact, for_round, for_match)


def _hit_and_stand(seat: int, risk: float, batches: list[list[float]]) -> list[Appraisal]:
    values, errors = _summed_up(batches)
    return [
        Appraisal(move_of(seat, Verb.HIT, 0), values[0], errors[0], risk),
        Appraisal(move_of(seat, Verb.STAND, 0), values[1], errors[1]),
    ]


def _unit_of_round(rules: Rules, is_boss: bool) -> Unit:
    """Without bets, `hard` subtracts the other side's wins, except as one of several employees."""
    if rules.mode == Mode.CHIPS:
        return "chips"
    return "lead" if is_boss or rules.seats == 2 else "wins"


def _summed_up(batches: list[list[float]]) -> tuple[list[float], list[float]]:
    """Each move's mean, and half its interval, which covers sampling and not the model."""
    spread = np.std(batches, axis=0) * _STUDENTS_T / np.sqrt(_BATCHES - 1)
    return np.mean(batches, axis=0).tolist(), spread.round(12).tolist()


def _on_picks(state: State, rules: Rules, seat: int) -> Advice:
    """Against an even mix of picks, every card gives the same chance of winning the duel."""
    chance = exact_chance(state, rules, seat, None)
    hours = start_hours_left(state, rules, seat)
    return Advice(
        "win_chance", True, [Appraisal(move_of(seat, Verb.START, h), chance) for h in hours]
    )
