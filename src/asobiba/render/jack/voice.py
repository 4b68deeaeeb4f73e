"""Black Company Jack as a `Voice`."""

from collections.abc import Sequence

from asobiba.core.language import _, pgettext
from asobiba.match import Match
from asobiba.render.jack import narration
from asobiba.render.jack.terminal import draw
from asobiba.render.jack.words import hour_text
from asobiba.render.lines import Line

__all__ = ["draw", "move_text", "narrate", "situation"]


def narrate(match: Match, seat: int | None, names: Sequence[str], since: int) -> list[Line]:
    return narration.narrate(match.events(seat), names, match.rules, since)


def move_text(match: Match, move: str) -> str:
    match move.split()[1:]:
        case ["bet", chips]:
            return _("Bet {chips} chips", chips=chips)
        case ["start", hour]:
            return _("Come in at {time}", time=hour_text(int(hour)))
        case ["hit"]:
            return pgettext("jack", "Work")
    return pgettext("jack", "Go home")


def situation(match: Match, seat: int) -> str:
    view = match.view(seat)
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
