"""Black Company Jack's events read back: as rounds, and as lines for the log and the terminal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asobiba.core.language import N_, _, pgettext
from asobiba.games.jack.rules.cards import ON_TIME, card_named
from asobiba.games.jack.rules.state import is_white
from asobiba.games.jack.shown.events import JackEvent
from asobiba.games.jack.shown.previews import hand_of
from asobiba.render.jack.words import card_text, gain_text, hour_text, reason_text
from asobiba.render.lines import LogLine

_SENTENCES = {
    "bet": N_("{name} bets {chips} chips."),
    "picked": N_("{name} has picked a start card."),
    "came_in": N_("{name} comes in at {time} ({card})."),
    "dealt": N_("{name} is dealt {card}: it is {time}."),
    "dealt_face_down": N_("{name} is dealt a card face down."),
    "drew": N_("{name} works and draws {card}: it is {time}."),
    "turned_up": N_("{name} turns up {card}: it is {time}."),
    "joker": N_("A joker comes to {name}! Overtime is paid, so now the later hour wins."),
    "back_to_work": N_("{name} is called back to work."),
    "stood": N_("{name} goes home at {time}."),
    "bust": N_("{name} misses the last train."),
    "won": N_("{name} beats the boss ({gain}). {reason}"),
    "drew_level": N_("{name} draws with the boss. {reason}"),
    "lost": N_("{name} loses to the boss ({gain}). {reason}"),
    "settled": N_("{name} ends the round as boss ({gain})."),
}


class Workday(NamedTuple):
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
        return self.total == ON_TIME and is_white(hand_of(*map(card_named, self.cards)))

    def after(self, event: JackEvent) -> "Workday":
        match event["type"]:
            case "bet":
                return self._replace(bet=event["chips"])
            case "dealt" | "drew" | "turned_up":
                return self._replace(cards=(*self.cards, event["card"]), total=event["total"])
            case "bust":
                return self._replace(bust=True)
            case "result":
                outcome, reason = event["outcome"], event["reason"]
                return self._replace(gain=event["gain"], outcome=outcome, reason=reason)
            case "settled":
                return self._replace(gain=event["gain"])
        return self


class RoundSoFar(NamedTuple):
    """A round as its events tell it, for whatever looks back further than a view does."""

    number: int = 0
    boss: int = 0
    days: tuple[Workday, ...] = ()
    overtime: bool = False

    @property
    def employees(self) -> list[int]:
        """In the order of play."""
        return [(self.boss + step) % len(self.days) for step in range(1, len(self.days))]

    def seat_of(self, event: JackEvent) -> int:
        if event["type"] == "round_started" or event["type"] == "settled":
            return event["boss"]
        return self.boss if event["type"] == "over" else event["seat"]

    def after(self, event: JackEvent, seats: int) -> "RoundSoFar":
        if event["type"] == "round_started":
            return RoundSoFar(event["round"], event["boss"], (Workday(),) * seats)
        number, boss, days, overtime = self
        seat = self.seat_of(event)
        days = (*days[:seat], days[seat].after(event), *days[seat + 1 :])
        return RoundSoFar(number, boss, days, overtime or event["type"] == "joker")


def start_of_round(events: Sequence[JackEvent], index: int) -> int:
    """Where the round that holds `events[index]` begins."""
    while events[index]["type"] != "round_started":
        index -= 1
    return index


def round_of(events: Sequence[JackEvent], seats: int) -> RoundSoFar:
    """From one round's events."""
    played = RoundSoFar()
    for event in events:
        played = played.after(event, seats)
    return played


def latest_first(events: Sequence[JackEvent], seats: int) -> Iterator[RoundSoFar]:
    """The rounds from the present one backwards."""
    end = len(events)
    while end:
        start = start_of_round(events, end - 1)
        yield round_of(events[start:end], seats)
        end = start


def narrate(
    events: Sequence[JackEvent], names: Sequence[str], mode: str, since: int = 0
) -> list[LogLine]:
    """The lines for `events[since:]`. `events` holds the whole match so far."""
    if since >= len(events):
        return []
    lines = []
    first, played = start_of_round(events, since), RoundSoFar()
    told_of = {None, *(event.get("seat", event.get("boss")) for event in events[since:])}
    for index, event in enumerate(events[first:], start=first):
        if event.get("seat") in told_of:  # the other seats' hands are not needed
            played = played.after(event, len(names))
        if index >= since:
            lines += _lines(event, played, names, mode)
    return lines


def _lines(event: JackEvent, played: RoundSoFar, names: Sequence[str], mode: str) -> list[LogLine]:
    seat = played.seat_of(event)
    name, day, card = names[seat], played.days[seat], ""
    kind: str = event["type"]
    match event["type"]:
        case "round_started":
            heading = _("Round {round}: {name} is the boss", round=played.number, name=name)
            return [LogLine(heading, heading=True)]
        case "over":
            return [LogLine(pgettext("jack", "The match is over"), heading=True)]
        case "dealt" | "drew" | "turned_up":
            card = card_text(event["card"])
            kind = "came_in" if len(day.cards) == 1 else kind
        case "result":
            kind = "drew_level" if day.outcome == "drew" else day.outcome
    text = _(
        _SENTENCES[kind],
        name=name,
        chips=day.bet,
        card=card,
        time=hour_text(day.total),
        gain=gain_text(day.gain, mode),
        reason=reason_text(day.reason, day.outcome) if day.reason else "",
    )
    if card and day.white:
        return [LogLine(text, seat), LogLine(_("{name} has White Company!", name=name), seat)]
    return [LogLine(text, seat)]
