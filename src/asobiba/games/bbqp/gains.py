"""The changes that many rules make to a seat or its dice, each logged with its cause."""

from asobiba.core.jit import rule
from asobiba.core.log import note
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.state import NO_CARD, Happening, Rules, State, put

LARGEST_DIE = 12


@rule
def quality_for(rules: Rules, value: int) -> int:
    """What a value earns on the pit's scale: -1, 0 or 1."""
    return (value >= rules.good_from) - (value <= rules.bad_up_to)


@rule
def gain_quality(state: State, seat: int, change: int, cause: int, card: int = NO_CARD) -> None:
    state.pitmasters[seat].quality += change
    if state.log.on and change != 0:
        note(state.log, Happening.QUALITY, seat, change, cause, card)


@rule
def gain_appeal(state: State, seat: int, change: int, cause: int, card: int = NO_CARD) -> None:
    state.pitmasters[seat].appeal += change
    if state.log.on and change != 0:
        note(state.log, Happening.APPEAL, seat, change, cause, card)


@rule
def grow(state: State, die: int, cause: int) -> None:
    """d4, d6, d8, d12, where it stays."""
    worker = state.dice[die]
    before = worker.sides
    worker.sides = before + 2 if before < 8 else LARGEST_DIE
    if state.log.on and before != LARGEST_DIE:
        note(state.log, Happening.GREW, worker.seat, die, before, worker.sides, cause)


@rule
def send_to_appeal(state: State, die: int, detour: int) -> None:
    worker = state.dice[die]
    note(state.log, Happening.TO_APPEAL, worker.seat, die, worker.sides, worker.area, detour)
    put(state, die, Area.APPEAL)
