"""What happens in BBQP. Only `plated` is secret: no other seat is told of it.

`die` numbers a worker for the whole game, and a card is named by its id.
"""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.log import Happening, Line
from asobiba.games.bbqp.rules.state import NO_CARD, Cause, Detour, Source

AreaWord = Literal["stock", "main", "side", "item", "pit", "appeal"]
CauseWord = Literal[
    "item",
    "dice",
    "tending",
    "auto_tend",
    "untended",
    "first_pick",
    "workmanship",
    "success",
    "combos",
]
SourceWord = Literal["food", "combos", "items", "quality", "clashes", "shield", "hot"]


class RoundEvent(TypedDict):
    type: Literal["round_started", "round_ended"]
    round: int
    start_player: int


class TurnedUp(TypedDict):
    type: Literal["turned_up"]
    card: str


class _OfADie(TypedDict):
    seat: int
    die: int
    sides: int


class DieEvent(_OfADie):
    type: Literal["rolled", "took_pit", "tended"]
    value: int


class DieInArea(_OfADie):
    """`ranked` comes for each die of an area, first to last, with its bonuses in `value`."""

    type: Literal["placed", "ranked"]
    value: int | None
    area: AreaWord


class DieAndCard(_OfADie):
    """After `used`, `value` is what a nudged die now shows; it is null for a reroll."""

    type: Literal["used", "took"]
    value: int | None
    card: str


class ToAppeal(_OfADie):
    type: Literal["to_appeal"]
    area: AreaWord
    why: Literal[
        "gave_up", "nothing_left", "no_empty_pit", "no_food", "already_tended", "pushed_out"
    ]


class Grew(_OfADie):
    type: Literal["grew"]
    to: int
    cause: CauseWord


class Change(TypedDict):
    """`card` is the card that caused it, where one did."""

    type: Literal["quality", "appeal", "pits"]
    seat: int
    change: int
    cause: CauseWord
    card: str | None


class OnPlate(TypedDict):
    """A card is `plated` in secret, and `shown` to all when its plate is judged."""

    type: Literal["plated", "shown"]
    seat: int
    card: str


class SeatEvent(TypedDict):
    """`guts` and `passed` decide on the guts die. In `over`, the seat is the winner."""

    type: Literal["guts", "passed", "served", "over"]
    seat: int


class Scored(TypedDict):
    type: Literal["scored"]
    seat: int
    source: SourceWord
    points: int


class Judged(TypedDict):
    """The end of a plate's judging, after its `shown` and `scored`. `place` counts from 0."""

    type: Literal["judged"]
    seat: int
    place: int
    total: int


BbqpEvent = (
    RoundEvent
    | TurnedUp
    | DieEvent
    | DieInArea
    | DieAndCard
    | ToAppeal
    | Grew
    | Change
    | OnPlate
    | SeatEvent
    | Scored
    | Judged
)


def may_know(seat: int | None, line: Line) -> bool:
    return line.kind != Happening.PLATED or line.seat == seat


def event(line: Line, ids: Sequence[str]) -> BbqpEvent:
    name, seat, value = word_for(Happening, line.kind), line.seat, line.value
    die = _OfADie(seat=seat, die=line.die, sides=line.sides)
    match line.kind:
        case Happening.ROUND_STARTED | Happening.ROUND_ENDED:
            return RoundEvent(type=name, round=value, start_player=seat)
        case Happening.TURNED_UP:
            return TurnedUp(type=name, card=ids[line.card])
        case Happening.ROLLED | Happening.TOOK_PIT | Happening.TENDED:
            return DieEvent(type=name, **die, value=value)
        case Happening.PLACED | Happening.RANKED:
            return DieInArea(type=name, **die, value=value or None, area=word_for(Area, line.area))
        case Happening.USED | Happening.TOOK:
            return DieAndCard(type=name, **die, value=value or None, card=ids[line.card])
        case Happening.TO_APPEAL:
            area, why = word_for(Area, line.area), word_for(Detour, line.cause)
            return ToAppeal(type=name, **die, area=area, why=why)
        case Happening.GREW:
            return Grew(type=name, **die, to=value, cause=word_for(Cause, line.cause))
        case Happening.QUALITY | Happening.APPEAL | Happening.PITS:
            cause = word_for(Cause, line.cause)
            card = None if line.card == NO_CARD else ids[line.card]
            return Change(type=name, seat=seat, change=line.amount, cause=cause, card=card)
        case Happening.PLATED | Happening.SHOWN:
            return OnPlate(type=name, seat=seat, card=ids[line.card])
        case Happening.SCORED:
            source = word_for(Source, line.cause)
            return Scored(type=name, seat=seat, source=source, points=line.amount)
        case Happening.JUDGED:
            return Judged(type=name, seat=seat, place=value, total=line.amount)
    return SeatEvent(type=name, seat=seat)
