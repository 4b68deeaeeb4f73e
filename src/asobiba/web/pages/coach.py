"""The coach at a table: who may ask it, the queues in which it thinks, and its hint."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from fastapi import APIRouter, Request, Response

from asobiba.core.language import _
from asobiba.match import coach
from asobiba.render import advice
from asobiba.tables import Conflict, Key, NotAllowed, Snapshot, TooMany
from asobiba.tables.thinking import ThinkingThreads
from asobiba.web.context import Device, SeatField, ThisTable
from asobiba.web.pages.responses import update
from asobiba.web.pages.templating import render

router = APIRouter(prefix="/t/{table_id}")

T = TypeVar("T")

MAX_WAITING = 16
_REMEMBERED = 64


class AnswerQueue:
    """One thread, apart from the bots'. A question asked again gets the answer already made."""

    def __init__(self) -> None:
        self._thinking = ThinkingThreads(threads=1)
        self._answers: OrderedDict[Hashable, asyncio.Task[object]] = OrderedDict()

    async def answer(self, question: Hashable, work: Callable[[], T]) -> T:
        if question not in self._answers:
            if sum(not task.done() for task in self._answers.values()) >= MAX_WAITING:
                raise TooMany(_("The coach is busy with other tables. Ask again in a moment."))
            self._answers[question] = asyncio.create_task(self._thinking.run(work))
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        self._answers.move_to_end(question)
        return cast(T, await asyncio.shield(self._answers[question]))


class Coach:
    """A review takes seconds, so questions about one decision do not wait in its queue."""

    def __init__(self) -> None:
        self.decisions = AnswerQueue()
        self.reviews = AnswerQueue()


@router.post("/hint")
async def hint(request: Request, table: ThisTable, device: Device, seat: SeatField) -> Response:
    state = coached(table.state, device, seat)
    if not state.legal(seat):
        raise Conflict(_("It is not your turn."))
    match = state.match
    question = table.id, seat, len(match.events(seat)), state.turn(seat)
    said = await coach_of(request).decisions.answer(question, lambda: coach.hint(match, seat))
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


def coach_of(request: Request) -> Coach:
    return cast(Coach, request.app.state.coach)
