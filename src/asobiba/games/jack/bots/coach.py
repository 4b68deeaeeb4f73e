"""The coach: what `hard` thinks each move is worth, from what the seat may know."""

from functools import partial

import numpy as np

from asobiba.core.advice import Advice, Appraisal, Unit
from asobiba.core.moves import move_of
from asobiba.core.rng import Rng
from asobiba.core.slices import in_slices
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
_AS_GOOD_A_BET = 0.01
"""A bet is as good as the best if it loses less chance of winning than this."""
_AS_GOOD_A_CARD = 0.02
"""And a hit or a stand, if it loses less than this share of what is at stake in the round."""
_CHANCE_A_STAKE = 0.05
"""What giving away a round's whole stake counts for, beside the chance of winning that it costs."""


def advise(state: State, rules: Rules, seat: int, seed: int, *, quick: bool = False) -> Advice:
    """Every move of a seat that is due. With two seats the values are exact."""
    if state.phase == Phase.PICKING:
        return _on_picks(state, rules, seat)
    bot, rng = HardBot(rules, _QUICK_BUDGET if quick else None), Rng(state=seed)
    exact = rules.seats == 2
    batches = partial(in_slices, 1 if exact else _BATCHES, 1)
    if state.phase == Phase.BETTING:
        values, errors = _summed_up([list(bot.win_chances(state, seat, rng)) for _ in batches()])
        bets = [
            Appraisal(move_of(seat, Verb.BET, 2 + 2 * index), value, errors[index])
            for index, value in enumerate(values)
        ]
        best = bets.pop(bot.best_bet(np.array(values)) // 2 - 1)
        bets.sort(key=lambda bet: -bet.value)
        return Advice("win_chance", exact, [best, *(_bet_behind(best, bet) for bet in bets)])
    risk = previews(state, rules, seat)["work"]["bust"]
    for_round = _hit_and_stand(seat, risk, [list(bot.choices(state, rng)) for _ in batches()])
    for_match = _hit_and_stand(seat, risk, [bot.chances_of_choices(state, rng) for _ in batches()])
    if not prefers_hit(*(each.value for each in for_round)):
        for_round, for_match = for_round[::-1], for_match[::-1]
    best, other = for_match
    if other.value - best.value > _WORTH_THE_ROUND + best.error + other.error:
        beaten = best._replace(shortfall=other.value - best.value)
        return Advice("win_chance", exact, [other, beaten])
    shortfall = _card_shortfall(for_round, for_match, _at_stake(state, rules, seat))
    for_round[1] = for_round[1]._replace(shortfall=shortfall)
    return Advice(_unit_of_round(rules, seat == state.round.boss), exact, for_round, for_match)


def _bet_behind(best: Appraisal, bet: Appraisal) -> Appraisal:
    loss = best.value - bet.value
    return bet._replace(shortfall=loss) if loss > max(_AS_GOOD_A_BET, bet.error) else bet


def _card_shortfall(for_round: list[Appraisal], for_match: list[Appraisal], stake: int) -> float:
    """Of the move that is worse for the round. It is none if the match gains by it."""
    given_away = for_round[0].value - for_round[1].value
    loss = for_match[0].value - for_match[1].value
    is_close = given_away < _AS_GOOD_A_CARD * stake + for_round[1].error
    if (is_close and loss < _AS_GOOD_A_BET + for_match[1].error) or loss < -for_match[
        1
    ].error - 1e-9:
        return 0.0
    return max(loss, 0.0) + _CHANCE_A_STAKE * given_away / stake


def _at_stake(state: State, rules: Rules, seat: int) -> int:
    """The seat's bet, or all that the boss plays against. Without bets, one win."""
    hands = state.round.hands[: rules.seats]
    return max(sum(hand.bet for hand in hands) if seat == state.round.boss else hands[seat].bet, 1)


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
