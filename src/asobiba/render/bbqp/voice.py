"""BBQP as a `Voice`."""

from collections.abc import Sequence
from typing import cast

from asobiba.core.language import N_, _
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.view import BbqpView
from asobiba.match import Match
from asobiba.render.bbqp import narration
from asobiba.render.bbqp.card_text import area_name, card_name
from asobiba.render.bbqp.terminal import draw
from asobiba.render.lines import Line

__all__ = ["draw", "move_text", "narrate", "situation"]

_WITH_A_CARD = {"use": N_("Use {card}"), "take": N_("Take {card}"), "plate": N_("Plate {card}")}
_PLAIN = {
    "take": N_("Take a pit"),
    "tend": N_("Tend the fire"),
    "appeal": N_("Move the die to Appeal"),
    "serve": N_("Serve the plate"),
    "guts": N_("Play the guts die"),
    "pass": N_("Save the guts die"),
    "keep": N_("Keep the roll"),
}


def narrate(match: Match, seat: int | None, names: Sequence[str], since: int) -> list[Line]:
    events = cast(list[BbqpEvent], match.events(seat))
    return narration.narrate(events, names, match.cards, since)


def move_text(match: Match, move: str) -> str:
    match move.split()[1:]:
        case ["roll", die]:
            return _("Pick the d{sides}", sides=die[1:])
        case ["place", area]:
            return _("Place it on {area}", area=area_name(area))
        case [verb, card] if card != "pit":
            return _(_WITH_A_CARD[verb], card=card_name(match.cards.by_id[card]))
    return _(_PLAIN[move.split()[1]])


def situation(match: Match, seat: int) -> str:
    view = cast(BbqpView, match.view(seat))
    number = view["round"]
    if view["due"] == "plates":
        return _("Judging: your plate")
    if view["die"] is None:
        return _("Round {round}: picking a worker", round=number)
    (die,) = (die for die in view["pitmasters"][seat]["workers"] if die["die"] == view["die"])
    if view["step"]:
        area = area_name(view["step"])
        return _(
            "Round {round}: your {value} in {area}", round=number, value=die["value"], area=area
        )
    if die["shows"] is None:
        return _("Round {round}: placing a d{sides}", round=number, sides=die["sides"])
    return _("Round {round}: you rolled a {value}", round=number, value=die["shows"])
