"""When to hit and when to stand, as charts for a person to read or print."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import compiled, inner_rule
from asobiba.games.jack.rules.state import Rules
from asobiba.games.jack.solver.holdings import BUST, SOFT, TEN, TOTAL, WHITE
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
    is_face_down,
    is_overtime,
    stage_of,
)
from asobiba.games.jack.solver.search import FREE, Memo, Odds, Progress, Solver, decide, slot_of

Role = Literal["employee", "recalled", "boss"]
"""A recalled employee was called back by the boss's joker, and sees the boss's whole hand."""

Weights = NDArray[np.float64]


class Heading(NamedTuple):
    """A kind of hand. In a soft one, an ace counts 11. The other side's hand is just its total."""

    kind: Literal["hard", "soft", "total", "white"]
    total: int


class Cell(NamedTuple):
    move: Literal["hit", "stand"]
    """The move that is right more often."""
    varies: bool
    """Whether the cards already seen sometimes make the other one right."""
    hit_share: float
    """How often perfect play hits here, leaving out hands that are lost either way."""


class Chart(NamedTuple):
    """A row for each hand of one's own, and a column for what the other side shows."""

    role: Role
    overtime: bool
    rows: list[Heading]
    columns: list[Heading]
    cells: list[list[Cell | None]]
    """By row and column. None where perfect play never comes."""


class _Chooser(IntEnum):
    EMPLOYEE = 0
    RECALLED = 1
    BOSS = 2


_POSITIONS_A_SLICE = 16384
_STANDS, _HITS, _LOST_ANYWAY = range(3)
_ROLES: tuple[Role, ...] = ("employee", "recalled", "boss")


def new_tally() -> Weights:
    """How often each choice is made: by chooser, overtime, the two holdings, and the choice."""
    return np.zeros((len(_Chooser), 2, BUST, BUST, 3))


def tally_choices(solver: Solver, openings: dict[int, float], tally: Weights) -> Iterator[float]:
    """Add the choices that arise from solved openings, given the chance of each.

    It works in slices, and yields how far it has got.
    """
    memo = solver.memo
    reach = np.zeros(len(memo))
    for position, chance in openings.items():
        reach[slot_of(memo, position)] = chance
    solved = memo["position"]
    in_order_of_play = np.flip(np.sort(solved[solved != FREE])).copy()
    for first in range(0, len(in_order_of_play), _POSITIONS_A_SLICE):
        some = in_order_of_play[first : first + _POSITIONS_A_SLICE]
        _follow_perfect_play(solver.rules, memo, Progress(), some, reach, tally)
        yield first / len(in_order_of_play)


def charts_from(tally: Weights) -> list[Chart]:
    return [
        _chart(role, overtime, tally[chooser, int(overtime)])
        for chooser, role in enumerate(_ROLES)
        for overtime in (False, True)
        if tally[chooser, int(overtime)].any()
    ]


def _chart(role: Role, overtime: bool, tally: Weights) -> Chart:
    weights: dict[tuple[Heading, Heading], Weights] = defaultdict(lambda: np.zeros(3))
    for own, other in np.argwhere(tally.any(axis=2)):
        row = Heading("white" if WHITE[own] else "soft" if SOFT[own] else "hard", int(TOTAL[own]))
        column = Heading("white" if WHITE[other] else "total", int(TOTAL[other]))
        weights[row, column] += tally[own, other]
    cells = {place: _cell(weight) for place, weight in weights.items()}
    rows = sorted({row for row, _column in cells})
    columns = sorted({column for _row, column in cells}, key=lambda each: (each.total, each.kind))
    grid = [[cells.get((row, column)) for column in columns] for row in rows]
    return Chart(role, overtime, rows, columns, grid)


def _cell(weights: Weights) -> Cell:
    stands, hits = float(weights[_STANDS]), float(weights[_HITS])
    share = hits / (hits + stands) if hits else 0.0
    return Cell("hit" if hits > stands else "stand", min(hits, stands) > 0, share)


@compiled
def _follow_perfect_play(
    rules: Rules,
    memo: Memo,
    progress: Progress,
    positions: NDArray[np.int64],
    reach: Weights,
    tally: Weights,
) -> None:
    """Pass each position's chance of arising on to its successors, tallying the choices between."""
    for position in positions:
        slot = slot_of(memo, position)
        if reach[slot] == 0:
            continue
        cards = count_unseen(position, 1)
        for kind in range(TEN + 1):
            if not can_come(position, kind):
                continue
            then = after_card(rules, position, kind)
            if is_bust(then):
                break
            chance = reach[slot] * chance_of(position, kind, cards)
            while Stage.SETTLING < stage_of(then) < Stage.BOSS_DRAWS:
                hits, odds = decide(rules, memo, progress, then)
                _count(tally, then, hits, odds, chance)
                then = after_hit(then) if hits else after_stand(rules, then)
            if stage_of(then) != Stage.SETTLING:
                reach[slot_of(memo, then)] += chance


@inner_rule
def _count(tally: Weights, position: int, hits: bool, odds: Odds, chance: float) -> None:
    own, other = employee_of(position), boss_of(position)
    chooser = _Chooser.EMPLOYEE if is_face_down(position) else _Chooser.RECALLED
    loss = odds.loss
    if stage_of(position) == Stage.BOSS_CHOICE:
        chooser, own, other = _Chooser.BOSS, other, own
        loss = odds.plain_win + odds.white_win
    choice = _HITS if hits else _LOST_ANYWAY if loss > 1 - 1e-12 else _STANDS
    tally[chooser.value, int(is_overtime(position)), own, other, choice] += chance
