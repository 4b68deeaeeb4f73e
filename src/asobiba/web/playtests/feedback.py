"""The form in which a player tells the designer what they made of a game."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from markupsafe import Markup

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.tables import Conflict, LiveTable, NotAllowed
from asobiba.web.context import Device, TextField, TheWorkshop, ThisTable
from asobiba.web.errors import as_refusal
from asobiba.web.lab.bbqp.gallery import Gallery
from asobiba.web.pages.responses import REDRAW, go, page
from asobiba.workshop.played_games import FUN, LONGEST_COMMENT, Feedback
from asobiba.workshop.playtests import CARD_NAMES, FinishedTable
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/t/{table_id}/feedback")


@dataclass(frozen=True)
class _Respondent:
    """One of the seats that a device's people played."""

    table: LiveTable
    kept: FinishedTable
    seats: list[int]
    seat: int
    sent: dict[int, Feedback]

    @property
    def path(self) -> str:
        return f"/t/{self.table.id}/feedback?seat={self.seat}"


def _respondent(
    table: ThisTable, workshop: TheWorkshop, device: Device, seat: int | None = None
) -> _Respondent:
    """With no `seat`, the device's first that has not answered."""
    state = table.state
    if not state.origin:
        raise HTTPException(404)
    if not state.is_over:
        raise Conflict(_("The game is not over yet."))
    seats = state.seats_played_by(device)
    if not seats or seat not in (None, *seats):
        raise NotAllowed(_("Only those who played this game can give feedback on it."))
    kept = workshop.playtests.finished(table.id)
    sent = workshop.playtests.feedback_by(device, kept.game_id)
    if seat is None:
        seat = min(seats, key=lambda each: each in sent)
    return _Respondent(table, kept, seats, seat, sent)


Respondent = Annotated[_Respondent, Depends(_respondent)]


@router.get("")
def feedback_page(
    request: Request, workshop: TheWorkshop, who: Respondent, thanks: bool = False
) -> Response:
    if thanks and who.seat in who.sent:
        return page(request, "playtests/thanks.html", title=_("Thank you!"), who=who)
    return _form_page(request, workshop, who, who.sent.get(who.seat, Feedback()))


@router.post("")
def give_feedback(
    request: Request,
    workshop: TheWorkshop,
    device: Device,
    who: Respondent,
    fun: Annotated[int | None, Form()] = None,
    best: TextField = "",
    worst: TextField = "",
    comment: TextField = "",
    redraw: Annotated[str, Form(alias=REDRAW)] = "",
    withdraw: TextField = "",
) -> Response:
    typed = Feedback() if withdraw else Feedback(fun, best, worst, comment)
    if redraw:
        return _form_page(request, workshop, who, typed)
    try:
        workshop.playtests.give(device, who.kept, who.seat, typed)
    except (InvalidSetup, Conflict) as refusal:
        return _form_page(request, workshop, who, typed, refusal)
    return go(request, f"{who.path}&thanks=1" if any(typed) else f"/t/{who.table.id}")


def _form_page(
    request: Request,
    workshop: Workshop,
    who: _Respondent,
    typed: Feedback,
    refusal: Exception | None = None,
) -> Response:
    version, result = who.kept.version, who.kept.result
    blueprint = workshop.designs.blueprint(version)
    seen, own = result.cards_seen, result.seats[who.seat].cards
    names = {
        card: name for card, name in CARD_NAMES[version.game](blueprint).items() if card in seen
    }
    gallery = Gallery.of(workshop, blueprint, None) if blueprint.cards else None
    faces: dict[str, Markup] = {}
    if gallery:
        faces = {card: gallery.face(gallery.sheet.cards.by_id[card]) for card in names}
    shown = page(
        request,
        "playtests/feedback.html",
        title=_("How was the game?"),
        back=who.path,
        who=who,
        typed=typed,
        own_cards={card: name for card, name in names.items() if gallery and card in own},
        other_cards={card: name for card, name in names.items() if not (gallery and card in own)},
        faces=faces,
        card_styles=gallery and gallery.styles,
        ratings={rating: rating for rating in FUN},
        longest=LONGEST_COMMENT,
        error=refusal or "",
    )
    return as_refusal(shown, refusal)
