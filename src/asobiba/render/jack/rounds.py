"""Rounds as their events tell them, for whatever looks back further than a view does."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

from asobiba.games.jack.cards import card_named
from asobiba.games.jack.previews import hand_of
from asobiba.games.jack.state import is_white

Event = Mapping[str, Any]


class Day(NamedTuple):
    """One seat's part in a round. The boss has a gain, but no outcome or reason."""

    cards: tuple[str, ...] = ()
    total: int = 0
    bet: int = 0
    bust: bool = False
    gain: int = 0
    outcome: str = ""
    reason: str = ""

    @property
    def white(self) -> bool:
        return is_white(hand_of(*map(card_named, self.cards)))

    def after(self, event: Event) -> "Day":
        match event["type"]:
            case "bet":
                return self._replace(bet=event["chips"])
            case "dealt" | "drew" | "turned_up":
                return self._replace(cards=(*self.cards, event["card"]), total=event["total"])
            case "bust":
                return self._replace(bust=True)
            case "result":
                return self._replace(**{key: event[key] for key in ("gain", "outcome", "reason")})
            case "settled":
                return self._replace(gain=event["gain"])
        return self


class Round(NamedTuple):
    number: int
    boss: int
    days: tuple[Day, ...]
    overtime: bool = False

    @classmethod
    def started_by(cls, event: Event, seats: int) -> "Round":
        return cls(event["round"], event["boss"], (Day(),) * seats)

    @property
    def employees(self) -> list[int]:
        """In the order of play."""
        return [(self.boss + step) % len(self.days) for step in range(1, len(self.days))]

    def after(self, event: Event) -> "Round":
        number, boss, days, overtime = self
        kind, seat = event["type"], event.get("seat", boss)
        days = (*days[:seat], days[seat].after(event), *days[seat + 1 :])
        return Round(number, boss, days, overtime or kind == "joker")


def start_of_round(events: Sequence[Event], index: int) -> int:
    """Where the round that holds `events[index]` begins."""
    while events[index]["type"] != "round_started":
        index -= 1
    return index


def latest_first(events: Sequence[Event], seats: int) -> Iterator[Round]:
    """The rounds from the present one backwards, each read only when it is asked for."""
    end = len(events)
    while end:
        start = start_of_round(events, end - 1)
        yield reduce(Round.after, events[start:end], Round.started_by(events[start], seats))
        end = start
