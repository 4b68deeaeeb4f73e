"""The numbers behind a decision, from what the seat may know. They are the ones `hard` plays by."""

from typing import Literal

import numpy as np

from asobiba.core.advice import Advice, Appraisal
from asobiba.core.moves import move_of
from asobiba.core.rng import Rng
from asobiba.games.jack.bots.hard import Player
from asobiba.games.jack.cards import holds, hours_of
from asobiba.games.jack.holdings import TEN, count_of, holding_of, least_to_bust
from asobiba.games.jack.solver.duel import pick_values
from asobiba.games.jack.solver.search import prefers_hit
from asobiba.games.jack.solver.solution import summary_of
from asobiba.games.jack.state import Mode, Phase, Rules, State, Verb

_QUICK_BUDGET = 125
_BATCHES = 8
_STUDENTS_T = 2.365
"""For a 95% interval from that many batches."""


def advise(state: State, rules: Rules, seat: int, seed: int, *, quick: bool = False) -> Advice:
    """Every move of a seat that is due. With two seats the values are exact."""
    if state.phase == Phase.PICKING:
        return _on_picks(state, rules, seat)
    player, rng = Player(rules, _QUICK_BUDGET if quick else None), Rng(state=seed)
    exact = rules.seats == 2
    batches = range(1 if exact else _BATCHES)
    if state.phase == Phase.BETTING:
        values, errors = _summed_up([list(player.win_chances(state, seat, rng)) for _ in batches])
        bets = [
            Appraisal(move_of(seat, Verb.BET, 2 + 2 * index), value, errors[index])
            for index, value in enumerate(values)
        ]
        best = bets.pop(player.best_bet(np.array(values)) // 2 - 1)
        return Advice("win_chance", exact, [best, *sorted(bets, key=lambda bet: -bet.value)])
    values, errors = _summed_up([list(player.choices(state, rng)) for _ in batches])
    hit = Appraisal(move_of(seat, Verb.HIT, 0), values[0], errors[0], _bust_chance(state, seat))
    stand = Appraisal(move_of(seat, Verb.STAND, 0), values[1], errors[1])
    unit: Literal["chips", "wins"] = "chips" if rules.mode == Mode.CHIPS else "wins"
    return Advice(unit, exact, [hit, stand] if prefers_hit(*values) else [stand, hit])


def _summed_up(batches: list[list[float]]) -> tuple[list[float], list[float]]:
    """Each move's mean, and half its interval, which covers sampling and not the model."""
    spread = np.std(batches, axis=0) * _STUDENTS_T / np.sqrt(_BATCHES - 1)
    return np.mean(batches, axis=0).tolist(), spread.round(12).tolist()


def _bust_chance(state: State, seat: int) -> float:
    """Exact at any table: a joker is replaced, and the face-down card is as unseen as the rest."""
    least = least_to_bust(holding_of(state.round.hands[seat]))
    counts = {hours: count_of(state.unseen, hours) for hours in range(1, TEN + 1)}
    busting = sum(count for hours, count in counts.items() if hours >= least)
    return busting / sum(counts.values())


def _on_picks(state: State, rules: Rules, seat: int) -> Advice:
    """Against an even mix every card is worth the same over the rounds that are left."""
    boss_cards, employee_cards = (
        [hours_of(card) for card in cards if not holds(state.starts_gone, card)]
        for cards in (rules.start_cards[:3], rules.start_cards[3:6])
    )
    values = pick_values(summary_of(rules).values, employee_cards, boss_cards)
    value = sum(values.values()) / len(values)
    cards, sign = (boss_cards, -1) if seat == state.round.boss else (employee_cards, 1)
    picks = [Appraisal(move_of(seat, Verb.START, hours), sign * value) for hours in cards]
    return Advice("wins", True, picks)
