"""What happens in BBQP. Only `plated` is secret: no other seat is told of it.

`die` numbers a worker for the whole game, and a card is named by its id.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area, Moment
from asobiba.games.bbqp.rules.facts import NO_SKILL, Rules
from asobiba.games.bbqp.rules.log import Happening, Line
from asobiba.games.bbqp.rules.state import Cause, Detour, Source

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


class Firing(TypedDict):
    """One skill's part in something. `skill` counts the card's skills from 0, in row order."""

    card: str
    skill: int
    amount: int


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
    """After `used`, `value` is what the die now shows; it is null for a reroll."""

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
    skills: list[Firing]


class Change(TypedDict):
    """The cause `item` is a skill, on any kind of card, perhaps a rival's. `skills` says which.

    `card` is that skill's card. It is null for `auto_tend`, and for the appeal that a seat's own
    skills bring it at a round's end, which is one event however many of them follow each other.
    """

    type: Literal["quality", "appeal", "pits"]
    seat: int
    change: int
    cause: CauseWord
    card: str | None
    skills: list[Firing]


class SeatAndCard(TypedDict):
    """A pitmaster is `dealt`. A dish is `plated` in secret, and `shown` when it is judged."""

    type: Literal["dealt", "plated", "shown"]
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
    | SeatAndCard
    | SeatEvent
    | Scored
    | Judged
)


def by_event(lines: Sequence[Line], rules: Rules) -> list[list[Line]]:
    """An event is one line, except that a seat's round-end appeal from its skills is pooled."""
    events: list[list[Line]] = []
    for line in lines:
        last = events[-1][0] if events else None
        if last and last.seat == line.seat and _is_pooled(line, rules) and _is_pooled(last, rules):
            events[-1].append(line)
        else:
            events.append([line])
    return events


def _is_pooled(line: Line, rules: Rules) -> bool:
    if line.kind != Happening.APPEAL or line.skill == NO_SKILL or line.amount < 0:
        return False
    skill = rules.skills[line.skill]
    return skill.when == Moment.ROUND_END and not skill.for_rivals


def firings(lines: Iterable[Line], rules: Rules, ids: Sequence[str]) -> list[Firing]:
    found = ((line, rules.skills[line.skill].card) for line in lines if line.skill != NO_SKILL)
    return [
        Firing(card=ids[card], skill=line.skill - rules.cards[card].first_skill, amount=line.amount)
        for line, card in found
    ]


def event(lines: Sequence[Line], rules: Rules, ids: Sequence[str]) -> BbqpEvent:
    line = lines[0]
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
            return Grew(
                type=name,
                **die,
                to=value,
                cause=word_for(Cause, line.cause),
                skills=firings(lines, rules, ids),
            )
        case Happening.QUALITY | Happening.APPEAL | Happening.PITS:
            skills = firings(lines, rules, ids)
            names_card = line.cause == Cause.ITEM and not _is_pooled(line, rules)
            return Change(
                type=name,
                seat=seat,
                change=sum(each.amount for each in lines),
                cause=word_for(Cause, line.cause),
                card=skills[0]["card"] if names_card else None,
                skills=skills,
            )
        case Happening.DEALT | Happening.PLATED | Happening.SHOWN:
            return SeatAndCard(type=name, seat=seat, card=ids[line.card])
        case Happening.SCORED:
            source = word_for(Source, line.cause)
            return Scored(type=name, seat=seat, source=source, points=line.amount)
        case Happening.JUDGED:
            return Judged(type=name, seat=seat, place=value, total=line.amount)
    return SeatEvent(type=name, seat=seat)
