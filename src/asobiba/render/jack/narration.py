"""Black Company Jack's events in plain words, for the log, the replay and the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from asobiba.core.language import N_, _, pgettext
from asobiba.render.jack.rounds import Event, Round, start_of_round
from asobiba.render.jack.words import card_text, gain_text, hour_text, reason_text
from asobiba.render.lines import Line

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


def narrate(
    events: Sequence[Event], names: Sequence[str], rules: Mapping[str, Any], since: int = 0
) -> list[Line]:
    """The lines for `events[since:]`. `events` holds the whole match so far."""
    if since >= len(events):
        return []
    lines = []
    first = start_of_round(events, since)
    for index, event in enumerate(events[first:], start=first):
        if event["type"] == "round_started":
            played = Round.started_by(event, len(names))
        played = played.after(event)
        if index >= since:
            lines += _lines(event, played, names, rules["mode"])
    return lines


def _lines(event: Event, played: Round, names: Sequence[str], mode: str) -> list[Line]:
    seat = event.get("seat", played.boss)
    name, day, kind = names[seat], played.days[seat], event["type"]
    if kind == "round_started":
        heading = _("Round {round}: {name} is the boss", round=played.number, name=name)
        return [Line(heading, heading=True)]
    if kind == "over":
        return [Line(pgettext("jack", "The match is over"), heading=True)]
    if kind == "dealt" and len(day.cards) == 1:
        kind = "came_in"
    elif kind == "result":
        kind = "drew_level" if day.outcome == "drew" else day.outcome
    text = _(
        _SENTENCES[kind],
        name=name,
        chips=day.bet,
        card=card_text(event["card"]) if "card" in event else "",
        time=hour_text(day.total),
        gain=gain_text(day.gain, mode),
        reason=reason_text(day.reason, day.outcome) if day.reason else "",
    )
    if "card" in event and day.white:
        return [Line(text, seat), Line(_("{name} has White Company!", name=name), seat)]
    return [Line(text, seat)]
