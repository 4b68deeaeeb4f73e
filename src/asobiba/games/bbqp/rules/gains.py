"""The changes that many rules make to a seat or its dice, each logged with its cause."""

from asobiba.core.jit import rule
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import NO_SKILL, Rules
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.state import State, put

LARGEST_DIE = 12


@rule
def quality_for(rules: Rules, value: int) -> int:
    """What a value earns on the pit's scale: -1, 0 or 1."""
    return (value >= rules.good_from) - (value <= rules.bad_up_to)


@rule
def gain_quality(
    state: State, log: Log, seat: int, change: int, cause: int, skill: int = NO_SKILL
) -> None:
    state.holdings[seat].quality += change
    if log.room and change != 0:
        note(log, Happening.QUALITY, seat, amount=change, cause=cause, skill=skill)


@rule
def gain_appeal(
    state: State, log: Log, seat: int, change: int, cause: int, skill: int = NO_SKILL
) -> None:
    state.holdings[seat].appeal += change
    if log.room and change != 0:
        note(log, Happening.APPEAL, seat, amount=change, cause=cause, skill=skill)


@rule
def grow(state: State, log: Log, die: int, cause: int, skill: int = NO_SKILL) -> None:
    """d4, d6, d8, d12, where it stays."""
    worker = state.dice[die]
    before = worker.sides
    worker.sides = before + 2 if before < 8 else LARGEST_DIE
    if log.room and before != LARGEST_DIE:
        note(
            log,
            Happening.GREW,
            worker.seat,
            die=die,
            sides=before,
            value=worker.sides,
            amount=1,
            cause=cause,
            skill=skill,
        )


@rule
def send_to_appeal(state: State, log: Log, die: int, detour: int) -> None:
    worker = state.dice[die]
    note(
        log,
        Happening.TO_APPEAL,
        worker.seat,
        die=die,
        sides=worker.sides,
        area=worker.area,
        cause=detour,
    )
    put(state, die, Area.APPEAL)
