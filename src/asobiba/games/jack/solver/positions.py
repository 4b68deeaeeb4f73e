"""A round for two seats, as positions that are each one number.

The face-down card is not in a position. All that the employee knows of it is that it is one of the
unseen cards and no joker, and that stays true whatever is drawn, so it is drawn when turned up.

From the lowest bit up: the boss's holding, the employee's, whether a card lies face down, whether
it is overtime, the stage, and how many unseen cards there are of each kind. So each step of a
round leads to a smaller number.
"""

from enum import IntEnum

from asobiba.core.jit import inner_rule
from asobiba.games.jack.rules.state import Rules, State
from asobiba.games.jack.solver.holdings import AFTER, BUST, EMPTY, TEN, TOTAL, count_of, holding_of


class Stage(IntEnum):
    """What is due. From `BOSS_DRAWS` on, it is a card."""

    SETTLING = 0
    BOSS_CHOICE = 1
    EMPLOYEE_CHOICE = 2
    BOSS_DRAWS = 3
    BOSS_REPLACES_JOKER = 4
    TURNING_UP = 5
    EMPLOYEE_DRAWS = 6
    DEALING_FACE_DOWN = 7
    DEALING = 8


JOKER = 0
"""As a kind of card. The other kinds are their hours."""

_HOLDING = 127
_EMPLOYEE = 7
_FACE_DOWN = 1 << 14
_OVERTIME = 1 << 15
_STAGE = 16
_UNSEEN = 20


@inner_rule
def boss_of(position: int) -> int:
    return position & _HOLDING


@inner_rule
def employee_of(position: int) -> int:
    return position >> _EMPLOYEE & _HOLDING


@inner_rule
def is_face_down(position: int) -> bool:
    return position & _FACE_DOWN != 0


@inner_rule
def is_overtime(position: int) -> bool:
    return position & _OVERTIME != 0


@inner_rule
def stage_of(position: int) -> int:
    return position >> _STAGE & 15


@inner_rule
def unseen(position: int, kind: int) -> int:
    return position >> _UNSEEN + 3 * kind & (31 if kind == TEN else 7)


@inner_rule
def opening(rules: Rules, employee_start: int, boss_start: int) -> int:
    """The position once start cards of these hours are dealt."""
    hands = AFTER[EMPTY, employee_start] << _EMPLOYEE | AFTER[EMPTY, boss_start]
    return _at(_cards(rules.pile, rules.jokers) | int(hands), Stage.DEALING)


@inner_rule
def position_in(state: State, rules: Rules) -> int:
    """The position of a match in which a seat has to hit or stand."""
    boss = state.round.hands[state.round.boss]
    employee = state.round.hands[1 - state.round.boss]
    position = (
        _cards(state.unseen, rules.jokers - state.round.jokers)
        | _OVERTIME * (state.round.jokers > 0)
        | _FACE_DOWN * (boss.count == 1)
        | holding_of(employee) << _EMPLOYEE
        | holding_of(boss)
    )
    is_boss = state.turn == state.round.boss
    return _at(position, Stage.BOSS_CHOICE if is_boss else Stage.EMPLOYEE_CHOICE)


@inner_rule
def count_unseen(position: int, least: int) -> int:
    """The unseen cards that count `least` hours or more, where that is at least 1."""
    counts = position >> _UNSEEN + 3 * min(least, TEN)
    cards = 0
    for _ in range(least, TEN):
        cards += counts & 7
        counts >>= 3
    return cards + counts if least <= TEN else 0


@inner_rule
def can_come(position: int, kind: int) -> bool:
    return unseen(position, kind) > 0 and (kind != JOKER or stage_of(position) != Stage.TURNING_UP)


@inner_rule
def chance_of(position: int, kind: int, cards: int) -> float:
    """The chance that the card due is of this kind, given the unseen cards less jokers."""
    jokers = unseen(position, JOKER) if can_come(position, JOKER) else 0
    joker = jokers / (jokers + cards - is_face_down(position))
    return joker if kind == JOKER else (1 - joker) * unseen(position, kind) / cards


@inner_rule
def is_bust(position: int) -> bool:
    return boss_of(position) == BUST or employee_of(position) == BUST


@inner_rule
def after_card(rules: Rules, position: int, kind: int) -> int:
    stage = stage_of(position)
    if stage == Stage.DEALING_FACE_DOWN and kind != JOKER:
        return _at(position | _FACE_DOWN, Stage.EMPLOYEE_CHOICE)
    position -= 1 << _UNSEEN + 3 * kind
    if kind == JOKER:
        position |= _OVERTIME
        return _at(position, Stage.BOSS_REPLACES_JOKER) if stage == Stage.BOSS_DRAWS else position
    if stage == Stage.DEALING or stage == Stage.EMPLOYEE_DRAWS:
        holding = int(AFTER[employee_of(position), kind])
        position = position & ~(_HOLDING << _EMPLOYEE) | holding << _EMPLOYEE
        if stage == Stage.DEALING:
            return _at(position, Stage.DEALING_FACE_DOWN)
        return _at(position, Stage.SETTLING if holding == BUST else Stage.EMPLOYEE_CHOICE)
    position = position & ~(_HOLDING | _FACE_DOWN) | int(AFTER[boss_of(position), kind])
    if boss_of(position) == BUST:
        return _at(position, Stage.SETTLING)
    if stage == Stage.BOSS_REPLACES_JOKER:
        return _at(position, Stage.EMPLOYEE_CHOICE)
    return _boss_turn(rules, position)


@inner_rule
def after_hit(position: int) -> int:
    is_boss = stage_of(position) == Stage.BOSS_CHOICE
    return _at(position, Stage.BOSS_DRAWS if is_boss else Stage.EMPLOYEE_DRAWS)


@inner_rule
def after_stand(rules: Rules, position: int) -> int:
    if stage_of(position) == Stage.BOSS_CHOICE:
        return _at(position, Stage.SETTLING)
    if is_face_down(position):
        return _at(position, Stage.TURNING_UP)
    return _boss_turn(rules, position)


@inner_rule
def _boss_turn(rules: Rules, position: int) -> int:
    if TOTAL[boss_of(position)] < rules.boss_min:
        return _at(position, Stage.BOSS_DRAWS)
    return _at(position, Stage.BOSS_CHOICE if rules.boss_chooses else Stage.SETTLING)


@inner_rule
def _at(position: int, stage: Stage) -> int:
    return position & ~(15 << _STAGE) | stage.value << _STAGE


@inner_rule
def _cards(cards: int, jokers: int) -> int:
    counts = jokers
    for hours in range(1, TEN + 1):
        counts |= count_of(cards, hours) << 3 * hours
    return counts << _UNSEEN
