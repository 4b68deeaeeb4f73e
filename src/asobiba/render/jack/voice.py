"""Black Company Jack as a `Voice`: its moves in words, and its table in a terminal."""

from collections.abc import Sequence
from typing import cast

from rich.console import Group, RenderableType
from rich.text import Text

from asobiba.core.advice import Ground
from asobiba.core.language import _, pgettext
from asobiba.games.jack.shown.events import JackEvent
from asobiba.games.jack.shown.view import JackView
from asobiba.match import Match
from asobiba.render.jack import grounds, narration
from asobiba.render.jack.words import card_text, hour_text
from asobiba.render.lines import LogLine, Phrase
from asobiba.render.terminal import grid, round_title, seat_text

_BET_COLUMN = 4
"""Only a match for chips has it."""


def narrate(match: Match, seat: int | None, names: Sequence[str], since: int) -> list[LogLine]:
    events = cast(list[JackEvent], match.events(seat))
    return narration.narrate(events, names, match.rules["mode"], since)


def move_text(match: Match, move: str) -> str:
    match move.split()[1:]:
        case ["bet", chips]:
            return _("Bet {chips} chips", chips=chips)
        case ["start", hour]:
            return _("Come in at {time}", time=hour_text(int(hour)))
        case ["hit"]:
            return pgettext("jack", "Work")
    return pgettext("jack", "Go home")


def choice_text(match: Match, moves: Sequence[str]) -> Phrase:
    return Phrase([move_text(match, moves[0])])


def ground_text(match: Match, ground: Ground) -> Phrase:
    return Phrase([grounds.ground_text(ground, match.rules["mode"])])


def situation(match: Match, seat: int) -> str:
    view = cast(JackView, match.view(seat))
    played = view["round"]
    number, time = played["number"], hour_text(played["hands"][seat]["total"])
    if view["phase"] == "betting":
        return _("Round {round}: your bet", round=number)
    if view["phase"] == "picking":
        return _("Round {round}: your start card", round=number)
    if played["overtime"]:
        time = _("{time} in overtime", time=time)
    if seat == played["boss"]:
        return _("Round {round}: as boss at {time}", round=number, time=time)
    return _("Round {round}: as an employee at {time}", round=number, time=time)


def draw(match: Match, seat: int, names: Sequence[str]) -> RenderableType:
    view = cast(JackView, match.view(seat))
    played = view["round"]
    title = round_title(played["number"], view["rounds"])
    headings = [
        "",
        pgettext("terminal", "Cards"),
        pgettext("terminal", "Time"),
        "",
        pgettext("terminal", "Bet"),
        _("Chips") if view["mode"] == "chips" else _("Wins"),
    ]
    rows = [_row(view, each, names[each]) for each in range(match.seats)]
    if view["mode"] != "chips":
        del headings[_BET_COLUMN]
        for row in rows:
            del row[_BET_COLUMN]
    if played["overtime"]:
        aim = Text(_("Overtime! The later hour wins, up to 23:00."), style="bold red")
    else:
        aim = Text(_("18:00 is best, then 19:00 to 23:00, then 17:00 and earlier."), style="dim")
    return Group(grid(title, headings, rows), aim)


def _row(view: JackView, seat: int, name: str) -> list[Text | str]:
    hand, is_boss = view["round"]["hands"][seat], seat == view["round"]["boss"]
    cards = [
        Text(card_text(card), style="red" if card[-1] in "HD" else "") for card in hand["cards"]
    ]
    notes = {
        pgettext("terminal", "boss"): is_boss,
        pgettext("terminal", "White Company"): hand["white"],
        pgettext("terminal", "gone home"): hand["status"] == "home",
        pgettext("terminal", "missed the train"): hand["status"] == "bust",
    }
    return [
        seat_text(seat, name),
        Text(" ").join(cards + [Text("??")] * (is_boss and view["face_down"])),
        hour_text(hand["total"]) if cards else "",
        " / ".join(note for note, holds in notes.items() if holds),
        str(hand["bet"] or ""),
        str(view["scores"][seat]),
    ]
