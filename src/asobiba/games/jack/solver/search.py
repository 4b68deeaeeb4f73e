"""Expectiminimax over every card that can come, remembering each position where one is due.

Numba cannot cache recursion, so the search keeps its own stack. A position is summed over its
successors; one that is not yet known goes on the stack above it, and the sum goes on afterwards.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import compiled, inner_rule
from asobiba.core.slices import is_pressed, pause
from asobiba.core.structs import Array, Struct, clear, dtype_of
from asobiba.games.jack.rules.state import LONGEST_HAND, Rules, State
from asobiba.games.jack.solver.holdings import OUTCOME, TEN, WHITE, least_to_bust, win_payout
from asobiba.games.jack.solver.positions import (
    Stage,
    after_card,
    after_hit,
    after_stand,
    boss_of,
    can_come,
    chance_of,
    count_unseen,
    employee_of,
    is_bust,
    is_overtime,
    position_in,
    stage_of,
)

_TIE = 1e-12
"""Choices closer than this differ only by rounding, and then a seat stands."""

_POSITIONS_A_SLICE = 8192

FREE = 0
"""No position is 0."""


class Odds(NamedTuple):
    """The employee's chances in a round that both sides play perfectly. The rest is a draw."""

    plain_win: float
    white_win: float
    loss: float


class MemoSlot(Struct):
    position: int
    plain_win: float
    white_win: float
    loss: float


Memo = NDArray[Any]
"""The positions solved so far: a hash table of `MemoSlot`s, a power of two of them."""


def _new_memo(size: int) -> Memo:
    return np.zeros(size, dtype_of(MemoSlot))


@inner_rule
def slot_of(memo: Memo, position: int) -> int:
    """Where a position is, or else where it would go."""
    last = len(memo) - 1
    mixed = ((position >> 28) * 0x5BD1_E995 + (position & 0xFFF_FFFF)) & 0xFFFF_FFFF
    slot = (mixed ^ mixed >> 15) * 0x2C1B_3C6D >> 20 & last
    while memo[slot]["position"] != position and memo[slot]["position"] != FREE:
        slot = slot + 1 & last
    return slot


@inner_rule
def store(memo: Memo, position: int, odds: Odds) -> None:
    entry = memo[slot_of(memo, position)]
    entry["position"] = position
    entry["plain_win"] = odds.plain_win
    entry["white_win"] = odds.white_win
    entry["loss"] = odds.loss


@inner_rule
def odds_in(memo: Memo, slot: int) -> Odds:
    entry = memo[slot]
    return Odds(entry["plain_win"], entry["white_win"], entry["loss"])


@compiled
def _move_entries(source: Memo, target: Memo) -> None:
    for slot in range(len(source)):
        if source[slot]["position"] != FREE:
            store(target, int(source[slot]["position"]), odds_in(source, slot))


class Frame(Struct):
    """A position, and its odds summed over the kinds of card before `kind`."""

    position: int
    kind: int
    chance: float
    plain_win: float
    white_win: float
    loss: float


class Progress(Struct):
    solved: int
    waiting: int
    stack: Annotated[Array[Frame], 2 * LONGEST_HAND + 4]


class Solver:
    """Solves positions when asked, and remembers them. Each thread needs its own."""

    def __init__(self, rules: Rules, slots: int = 1 << 12) -> None:
        self.rules = rules
        self.memo = _new_memo(slots)
        self._progress = Progress()

    @property
    def positions(self) -> int:
        return self._progress.solved

    def odds(self, position: int) -> Odds:
        while (odds := self.work_on(position)) is None:
            pause()
        return odds

    def work_on(self, position: int) -> Odds | None:
        """Do a slice of the search, and return the odds if that was the last."""
        room = 3 * len(self.memo) // 4
        most = min(room, self.positions + _POSITIONS_A_SLICE)
        done, *odds = _solve(self.rules, self.memo, self._progress, position, most)
        if done:
            return Odds(*odds)
        if self.positions == room:
            larger = _new_memo(2 * len(self.memo))
            _move_entries(self.memo, larger)
            self.memo = larger
        return None

    def is_solved_in_time(self, state: State) -> bool:
        """Work on both choices, until they are solved or a bot at a table is pressed."""
        for position in _after_each_choice(state, self.rules):
            while self.work_on(position) is None:
                if is_pressed():
                    return False
                pause()
        return True

    def choices(self, state: State) -> tuple[float, float]:
        """What hitting and standing are worth, per chip bet, to the seat that must choose."""
        sign = -1 if state.turn == state.round.boss else 1
        hit, stand = self.odds_of_choices(state)
        return sign * value_of(self.rules, hit), sign * value_of(self.rules, stand)

    def odds_of_choices(self, state: State) -> tuple[Odds, Odds]:
        hit, stand = map(self.odds, _after_each_choice(state, self.rules))
        return hit, stand


@inner_rule
def value_of(rules: Rules, odds: Odds) -> float:
    """The employee's gain per chip bet, or without bets the gain in wins on the boss."""
    return odds.plain_win + win_payout(rules, True) * odds.white_win - odds.loss


@inner_rule
def prefers_hit(hit: float, stand: float) -> bool:
    return hit > stand + _TIE


@inner_rule
def decide(rules: Rules, memo: Memo, progress: Progress, position: int) -> tuple[bool, Odds]:
    """Whether the seat that must choose hits, and the odds if it does as it should."""
    if stage_of(position) == Stage.BOSS_CHOICE:
        return _boss_decides(rules, memo, progress, position)
    height = progress.waiting
    stand = _once_home(rules, memo, progress, after_stand(rules, position))
    at_best = 1 - 2 * _bust_chance(position, employee_of(position))
    if progress.waiting > height or not prefers_hit(at_best, value_of(rules, stand)):
        return False, stand
    hit = _recall(memo, progress, after_hit(position))
    hits = prefers_hit(value_of(rules, hit), value_of(rules, stand))
    return hits, hit if hits else stand


@compiled
def _solve(
    rules: Rules, memo: Memo, progress: Progress, position: int, most: int
) -> tuple[bool, float, float, float]:
    """Whether a position was solved before the memo held `most`, and if so its odds."""
    progress.waiting = 0
    while progress.solved < most:
        if progress.waiting > 0:
            _work_on(rules, memo, progress)
            continue
        odds = _odds(rules, memo, progress, position)
        if progress.waiting == 0:
            return True, odds.plain_win, odds.white_win, odds.loss
    return False, 0.0, 0.0, 0.0


@compiled
def _after_each_choice(state: State, rules: Rules) -> tuple[int, int]:
    position = position_in(state, rules)
    return after_hit(position), after_stand(rules, position)


@inner_rule
def _work_on(rules: Rules, memo: Memo, progress: Progress) -> None:
    """Go on with the position on top of the stack, until it is solved or must wait for another."""
    height = progress.waiting
    frame = progress.stack[height - 1]
    position = frame.position
    cards = count_unseen(position, 1)
    for kind in range(frame.kind, TEN + 1):
        if not can_come(position, kind):
            continue
        then = after_card(rules, position, kind)
        odds = _odds(rules, memo, progress, then)
        if progress.waiting > height:
            frame.kind = kind
            return
        # Every greater card busts as well, so the first that does stands for them all.
        chance = 1 - frame.chance if is_bust(then) else chance_of(position, kind, cards)
        frame.chance += chance
        frame.plain_win += chance * odds.plain_win
        frame.white_win += chance * odds.white_win
        frame.loss += chance * odds.loss
        if is_bust(then):
            break
    store(memo, position, Odds(frame.plain_win, frame.white_win, frame.loss))
    progress.solved += 1
    progress.waiting -= 1


@inner_rule
def _odds(rules: Rules, memo: Memo, progress: Progress, position: int) -> Odds:
    if stage_of(position) == Stage.SETTLING:
        return _settled(position)
    if stage_of(position) == Stage.EMPLOYEE_CHOICE:
        return decide(rules, memo, progress, position)[1]
    return _once_home(rules, memo, progress, position)


@inner_rule
def _once_home(rules: Rules, memo: Memo, progress: Progress, position: int) -> Odds:
    """The odds where the employee has no choice to make."""
    if stage_of(position) == Stage.SETTLING:
        return _settled(position)
    if stage_of(position) == Stage.BOSS_CHOICE:
        return _boss_decides(rules, memo, progress, position)[1]
    return _recall(memo, progress, position)


@inner_rule
def _boss_decides(rules: Rules, memo: Memo, progress: Progress, position: int) -> tuple[bool, Odds]:
    stand = _settled(position)
    if stand.loss == 1:
        return False, stand
    at_best = 1 - 2 * _bust_chance(position, boss_of(position))
    if not prefers_hit(at_best, -value_of(rules, stand)):
        return False, stand
    hit = _recall(memo, progress, after_hit(position))
    hits = prefers_hit(-value_of(rules, hit), -value_of(rules, stand))
    return hits, hit if hits else stand


@inner_rule
def _bust_chance(position: int, holding: int) -> float:
    """It bounds what a hit can be worth, so that a hit which cannot pay is not searched."""
    return count_unseen(position, least_to_bust(holding)) / count_unseen(position, 1)


@inner_rule
def _settled(position: int) -> Odds:
    employee = employee_of(position)
    outcome = OUTCOME[int(is_overtime(position)), employee, boss_of(position)]
    if outcome > 0:
        return Odds(0.0, 1.0, 0.0) if WHITE[employee] else Odds(1.0, 0.0, 0.0)
    return Odds(0.0, 0.0, 1.0 if outcome < 0 else 0.0)


@inner_rule
def _recall(memo: Memo, progress: Progress, position: int) -> Odds:
    """A position's odds. If they are not known it goes on the stack, and they mean nothing."""
    slot = slot_of(memo, position)
    if memo[slot]["position"] == FREE:
        clear(progress.stack[progress.waiting])
        progress.stack[progress.waiting].position = position
        progress.waiting += 1
    return odds_in(memo, slot)
