"""What happens in BBQP. Only `plated` is secret: no other seat is told of it.

`die` numbers a worker for the whole game, and a card is named by its id.
"""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.game import Entry
from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.state import NO_CARD, Cause, Detour, Happening, Source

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


def may_know(seat: int | None, entry: Entry) -> bool:
    return entry.kind != Happening.PLATED or entry.seat == seat


def event(entry: Entry, ids: Sequence[str]) -> BbqpEvent:
    kind, seat, a, b, c, d = entry
    name = word_for(Happening, kind)
    match kind:
        case Happening.ROUND_STARTED | Happening.ROUND_ENDED:
            return RoundEvent(type=name, round=a, start_player=seat)
        case Happening.TURNED_UP:
            return TurnedUp(type=name, card=ids[a])
        case Happening.ROLLED | Happening.TOOK_PIT | Happening.TENDED:
            return DieEvent(type=name, seat=seat, die=a, sides=b, value=c)
        case Happening.PLACED | Happening.RANKED:
            area = word_for(Area, d)
            return DieInArea(type=name, seat=seat, die=a, sides=b, value=c or None, area=area)
        case Happening.USED | Happening.TOOK:
            return DieAndCard(type=name, seat=seat, die=a, sides=b, value=c or None, card=ids[d])
        case Happening.TO_APPEAL:
            area, why = word_for(Area, c), word_for(Detour, d)
            return ToAppeal(type=name, seat=seat, die=a, sides=b, area=area, why=why)
        case Happening.GREW:
            return Grew(type=name, seat=seat, die=a, sides=b, to=c, cause=word_for(Cause, d))
        case Happening.QUALITY | Happening.APPEAL | Happening.PITS:
            card = None if c == NO_CARD else ids[c]
            return Change(type=name, seat=seat, change=a, cause=word_for(Cause, b), card=card)
        case Happening.PLATED | Happening.SHOWN:
            return OnPlate(type=name, seat=seat, card=ids[a])
        case Happening.SCORED:
            return Scored(type=name, seat=seat, source=word_for(Source, a), points=b)
        case Happening.JUDGED:
            return Judged(type=name, seat=seat, place=a, total=b)
    return SeatEvent(type=name, seat=seat)
