"""Black Company Jack's table in a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from asobiba.core.language import _, pgettext
from asobiba.match import Match
from asobiba.render.jack.words import card_text, hour_text
from asobiba.render.terminal import grid, round_title, seat_text

_BET = 4
"""The column that only a match for chips has."""


def draw(match: Match, seat: int, names: Sequence[str]) -> RenderableType:
    view = match.view(seat)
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
        del headings[_BET]
        for row in rows:
            del row[_BET]
    if played["overtime"]:
        aim = Text(_("Overtime! The later hour wins, up to 23:00."), style="bold red")
    else:
        aim = Text(_("18:00 is best, then 19:00 to 23:00, then 17:00 and earlier."), style="dim")
    return Group(grid(title, headings, rows), aim)


def _row(view: Mapping[str, Any], seat: int, name: str) -> list[Text | str]:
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
