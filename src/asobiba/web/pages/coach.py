"""The coach at a table: a hint in play, and a review after it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, cast

from fastapi import APIRouter, Request, Response

from asobiba.core.language import _
from asobiba.match import coach
from asobiba.render import advice
from asobiba.render.games import VOICES
from asobiba.tables import Conflict, Key, NotAllowed, Snapshot, TooMany
from asobiba.tables.thinking import ThinkingThreads
from asobiba.web.context import Device, SeatField, ThisTable
from asobiba.web.pages.responses import update
from asobiba.web.pages.templating import render

router = APIRouter(prefix="/t/{table_id}")

T = TypeVar("T")

MAX_WAITING = 16
_REMEMBERED = 64


class AnswerQueue(Generic[T]):
    """One thread, apart from the bots'. A question asked again gets the answer already made."""

    def __init__(self) -> None:
        self._thinking = ThinkingThreads(threads=1)
        self._answers: OrderedDict[Hashable, asyncio.Task[T]] = OrderedDict()

    async def answer(self, question: Hashable, work: Callable[[], T]) -> T:
        if question not in self._answers:
            if sum(not task.done() for task in self._answers.values()) >= MAX_WAITING:
                raise TooMany(_("The coach is busy with other tables. Ask again in a moment."))
            self._answers[question] = asyncio.create_task(self._thinking.run(work))
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        return await asyncio.shield(self._answers[question])


class Coach:
    """A review takes seconds, so hints do not wait in its queue."""

    def __init__(self) -> None:
        self.hints: AnswerQueue[coach.Hint] = AnswerQueue()
        self.reviews: AnswerQueue[list[coach.Slip]] = AnswerQueue()


@router.post("/hint")
async def hint(request: Request, table: ThisTable, device: Device, seat: SeatField) -> Response:
    state = _coached(table.state, device, seat)
    if not state.legal(seat):
        raise Conflict(_("It is not your turn."))
    match = state.match
    question = table.id, seat, len(match.events(seat)), state.turn(seat)
    said = await _coach(request).hints.answer(question, lambda: coach.hint(match, seat))
    if table.state.turn(seat) != state.turn(seat):  # it would read as advice on the next move
        return Response(status_code=204)
    return _dialog(request, _("Hint"), "coach/advice.html", match=match, hint=said)


@router.post("/review")
async def review(request: Request, table: ThisTable, device: Device, seat: SeatField) -> Response:
    match = _coached(table.state, device, seat).match
    if not match.is_over:
        raise Conflict(_("The game is not over yet."))
    slips = await _coach(request).reviews.answer(
        (table.id, seat), lambda: coach.review(match, seat)
    )
    return _dialog(
        request,
        _("Review"),
        "coach/slips.html",
        slips=slips,
        seat=seat,
        voice=VOICES[match.game],
        table_id=table.id,
    )


def _coached(state: Snapshot, device: Key, seat: int) -> Snapshot:
    if seat not in state.seats_of(device):
        raise NotAllowed(_("The coach speaks only of your own seat."))
    if not state.settings.coach:
        raise NotAllowed(_("The host has switched the coach off."))
    return state


def _coach(request: Request) -> Coach:
    return cast(Coach, request.app.state.coach)


def _dialog(request: Request, title: str, template: str, **context: Any) -> Response:
    return update(request, {"title": title, "html": render(template, words=advice, **context)})
