"""Rounds as their events tell them, for whatever looks back further than a view does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from asobiba.games.jack.cards import card_named
from asobiba.games.jack.previews import hand_of
from asobiba.games.jack.state import is_white

Event = Mapping[str, Any]


@dataclass
class Day:
    """One seat's part in a round. The boss has a gain, but no outcome or reason."""

    cards: list[str] = field(default_factory=list)
    total: int = 0
    bet: int = 0
    bust: bool = False
    gain: int = 0
    outcome: str = ""
    reason: str = ""

    @property
    def white(self) -> bool:
        return is_white(hand_of(*map(card_named, self.cards)))


@dataclass
class Round:
    number: int
    boss: int
    days: list[Day]
    overtime: bool = False
    settled: bool = False

    @classmethod
    def started_by(cls, event: Event, seats: int) -> "Round":
        return cls(event["round"], event["boss"], [Day() for _seat in range(seats)])

    @property
    def employees(self) -> list[int]:
        """In the order of play."""
        return [(self.boss + step) % len(self.days) for step in range(1, len(self.days))]

    def follow(self, event: Event) -> None:
        day = self.days[event.get("seat", self.boss)]
        match event["type"]:
            case "bet":
                day.bet = event["chips"]
            case "dealt" | "drew" | "turned_up":
                day.cards.append(event["card"])
                day.total = event["total"]
            case "joker":
                self.overtime = True
            case "bust":
                day.bust = True
            case "result":
                day.gain, day.outcome, day.reason = event["gain"], event["outcome"], event["reason"]
            case "settled":
                day.gain, self.settled = event["gain"], True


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
        played = Round.started_by(events[start], seats)
        for event in events[start:end]:
            played.follow(event)
        yield played
        end = start
