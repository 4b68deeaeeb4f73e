"""The coach at a table: who may ask it, and its hint."""

from fastapi import APIRouter, Request, Response

from asobiba.core.language import _
from asobiba.match import coach
from asobiba.render import advice
from asobiba.tables import Conflict, Key, NotAllowed, Snapshot
from asobiba.web.context import Device, SeatField, Thinking, ThisTable
from asobiba.web.pages.responses import update
from asobiba.web.pages.templating import render

router = APIRouter(prefix="/t/{table_id}")


@router.post("/hint")
async def hint(
    request: Request, table: ThisTable, thinking: Thinking, device: Device, seat: SeatField
) -> Response:
    state = coached(table.state, device, seat)
    if not state.legal(seat):
        raise Conflict(_("It is not your turn."))
    match = state.match
    question = table.id, seat, len(match.events(seat)), state.turn(seat)
    said = await thinking.answer(
        thinking.reception.advice, question, lambda: coach.hint(match, seat)
    )
    if table.state.turn(seat) != state.turn(seat):  # it would read as advice on the next move
        return Response(status_code=204)
    html = render("coach/advice.html", coaching=advice, hint=said)
    return update(request, {"title": _("Hint"), "html": html, "dialog": "advice"})


def coached(state: Snapshot, device: Key, seat: int) -> Snapshot:
    if seat not in state.seats_of(device):
        raise NotAllowed(_("The coach speaks only of your own seat."))
    if not state.settings.coach:
        raise NotAllowed(_("The host has switched the coach off."))
    return state
