"""Chances of winning for three seats or more: the match, played out many times after a move.

Rounds are not dealt again each time. They are drawn from a stock of rounds that `normal` bots
played under these rules, and every move meets the same ones.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import compiled, inner_rule
from asobiba.core.moves import CHANCE, move_of
from asobiba.core.rng import Rng, below, reseed
from asobiba.core.slices import in_slices, is_pressed
from asobiba.core.structs import clear, copy_into
from asobiba.games.jack.bots.normal import TUNED, bet_for, normal_move
from asobiba.games.jack.rules.cards import DECK, NO_CARD, holds
from asobiba.games.jack.rules.log import Log
from asobiba.games.jack.rules.referee import apply, draw_chance, next_mover, start
from asobiba.games.jack.rules.state import MAX_SEATS, Mode, Phase, Rules, State, Verb, left_of

Stock = NDArray[np.int8]
"""For each round, what each seat from the boss clockwise won, with bets of 2 chips or none."""

Scores = NDArray[np.int64]

_STOCK = 1 << 15
_HANDS_A_SLICE = 400_000


def stock_for(rules: Rules) -> Stock:
    """Matches of any length, and with any bets, share the stock of one round with the least bet."""
    short = rules.copy()
    short.rounds = short.target_wins = 1
    short.chips, short.max_bet, short.boss_rotates = 0, 2, False
    return _stock_for(bytes(short))  # type: ignore[call-overload]  # a buffer


@lru_cache(maxsize=32)
def _stock_for(rules: bytes) -> Stock:
    stock = np.zeros((_STOCK, MAX_SEATS), np.int8)
    _fill(stock, Rules.from_buffer_copy(rules), State(), Rng(state=0))
    return stock


def win_chances(
    state: State, rules: Rules, seat: int, stock: Stock, iterations: int, rng: Rng
) -> NDArray[np.float64]:
    """The seat's chance of winning the match after each bet, the least first."""
    chances = np.zeros(rules.max_bet // 2)
    hands, done = len(chances) * rules.rounds * rules.seats, 0
    for count in in_slices(iterations, _HANDS_A_SLICE // hands):
        _play_out(state, rules, seat, stock, count, iterations, rng, chances)
        done += count
        if is_pressed():
            chances *= iterations / done
            break
    if state.round.number < rules.rounds - 1:
        # So far from the end the true curve is smooth, and its bumps are only sampling noise.
        chances = np.clip(_onto_parabola(len(chances)) @ chances, 0, 1)
    return chances


def chances_of_choices(
    state: State, rules: Rules, stock: Stock, iterations: int, rng: Rng
) -> list[float]:
    """The chooser's chance of winning the match after a hit, and after a stand."""
    seed = below(rng, 1 << 30)  # both meet the same luck
    return [
        _chance_after(
            state, rules, move_of(state.turn, verb, 0), stock, iterations, seed, State(), Rng()
        )
        for verb in (Verb.HIT, Verb.STAND)
    ]


@lru_cache
def _onto_parabola(points: int) -> NDArray[np.float64]:
    powers = np.vander(np.linspace(-1, 1, points), 3)
    return powers @ np.linalg.pinv(powers)


@compiled
def _finish_round(state: State, rules: Rules, rng: Rng) -> None:
    number = state.round.number
    while state.phase != Phase.OVER and state.round.number == number:
        mover = next_mover(state, rules)
        if mover == CHANCE:
            apply(state, rules, Log(), draw_chance(state, rules, rng))
        else:
            apply(state, rules, Log(), normal_move(state, rules, mover, TUNED))


@compiled
def _fill(stock: Stock, rules: Rules, state: State, rng: Rng) -> None:
    for row in range(len(stock)):
        clear(state)
        start(state, rules, Log())
        _finish_round(state, rules, rng)
        for seat in range(rules.seats):
            stock[row, seat] = state.scores[seat]


@compiled
def _play_out(
    state: State,
    rules: Rules,
    seat: int,
    stock: Stock,
    count: int,
    iterations: int,
    rng: Rng,
    chances: NDArray[np.float64],
) -> None:
    """Add `count` of the `iterations` to the chances."""
    scores = np.zeros(rules.seats, np.int64)
    for _ in range(count):
        row = below(rng, len(stock) - rules.rounds)
        for index in range(len(chances)):
            _finish_match(state, rules, seat, 2 * index + 2, stock, row, scores)
            chances[index] += _share_of_win(scores, seat, iterations)


@compiled
def _chance_after(
    state: State,
    rules: Rules,
    move: int,
    stock: Stock,
    iterations: int,
    seed: int,
    trial: State,
    rng: Rng,
) -> float:
    """This round is dealt out card by card, with any unseen card as the face-down one."""
    scores = np.zeros(rules.seats, np.int64)
    chance = 0.0
    for iteration in range(iterations):
        reseed(rng, seed, iteration)
        row = below(rng, len(stock) - rules.rounds)
        copy_into(trial, state)
        if trial.face_down != NO_CARD:
            trial.face_down = below(rng, DECK)
            while not holds(trial.unseen, trial.face_down):
                trial.face_down = below(rng, DECK)
        apply(trial, rules, Log(), move)
        if trial.round.number == state.round.number:
            _finish_round(trial, rules, rng)
        for seat in range(rules.seats):
            scores[seat] = trial.scores[seat]
        if trial.phase != Phase.OVER and rules.mode == Mode.CHIPS:
            _finish_match(trial, rules, state.turn, 0, stock, row, scores)
        elif trial.phase != Phase.OVER:
            _finish_race(trial, rules, stock, row, scores)
        chance += _share_of_win(scores, state.turn, iterations)
    return chance


@inner_rule
def _share_of_win(scores: Scores, seat: int, iterations: int) -> float:
    """What one of `iterations` matches adds to a seat's chance. A shared win is split."""
    top, _second = _top_two(scores)
    if scores[seat] < top:
        return 0.0
    winners = 0
    for score in scores:
        winners += score == top
    return 1 / (winners * iterations)


@inner_rule
def _finish_race(state: State, rules: Rules, stock: Stock, row: int, scores: Scores) -> None:
    boss = state.round.boss
    for number in range(state.round.number, rules.rounds + 1):
        for place in range(rules.seats):
            scores[(boss + place) % rules.seats] += stock[row + number - 1, place]
        top, second = _top_two(scores)
        if top > second and top >= rules.target_wins:
            return
        if rules.boss_rotates:
            boss = left_of(rules, boss)


@inner_rule
def _finish_match(
    state: State, rules: Rules, seat: int, bet: int, stock: Stock, row: int, scores: Scores
) -> None:
    """Every bet that is not yet known is the one that `normal` would make."""
    for each in range(rules.seats):
        scores[each] = state.scores[each]
    boss = state.round.boss
    for number in range(state.round.number, rules.rounds + 1):
        top, second = _top_two(scores)
        employee = boss
        for place in range(1, rules.seats):
            employee = left_of(rules, employee)
            chips = 0
            if number == state.round.number:
                chips = bet if employee == seat else state.round.hands[employee].bet
            if chips == 0:
                lead = scores[employee] - (second if scores[employee] == top else top)
                chips = bet_for(rules, lead, rules.rounds - number + 1, TUNED)
            gain = chips // 2 * stock[row + number - 1, place]
            scores[employee] += gain
            scores[boss] -= gain
        if rules.boss_rotates:
            boss = left_of(rules, boss)


@inner_rule
def _top_two(scores: Scores) -> tuple[int, int]:
    top, second = max(scores[0], scores[1]), min(scores[0], scores[1])
    for seat in range(2, len(scores)):
        top, second = max(top, scores[seat]), max(second, min(top, scores[seat]))
    return top, second
