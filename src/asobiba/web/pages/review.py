"""The review screen: a finished game from one seat, with its chance of winning and its slips."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from asobiba.core.language import _
from asobiba.match import Match, coach
from asobiba.match.review import Decision, Review, review
from asobiba.render import advice
from asobiba.render.games import VOICES
from asobiba.tables import Conflict, Key, LiveTable
from asobiba.web.board import Scene
from asobiba.web.context import Device, SeatField, Thinking, ThisTable
from asobiba.web.pages.coach import coached
from asobiba.web.pages.replays import Replay, replay_of_table, step_update
from asobiba.web.pages.responses import go, html, page, update
from asobiba.web.pages.scenes import render_log, render_page, render_scene
from asobiba.web.thinking import Thinker

router = APIRouter(prefix="/t/{table_id}/review")

Moves = Annotated[list[str], Query(default_factory=list, max_length=64)]


class Plot(NamedTuple):
    """A point of the graph, in percent of its width and of its height."""

    x: float
    before: float
    after: float
    """The chance of winning, before and after a decision."""


@dataclass(frozen=True)
class Tour:
    """A review, laid along the steps of its game's replay."""

    table_id: str
    review: Review
    replay: Replay

    @property
    def here(self) -> str:
        return f"/t/{self.table_id}/review/{self.review.seat}"

    @property
    def last(self) -> int:
        return len(self.replay.stops) - 1

    @cached_property
    def decisions(self) -> dict[int, Decision]:
        """By step."""
        return {self.replay.step_at(each.moves_before): each for each in self.review.decisions}

    @cached_property
    def slips(self) -> list[int]:
        return [step for step, decision in self.decisions.items() if decision.slip]

    @cached_property
    def graph(self) -> dict[int, Plot]:
        """By step: the start, each decision and the result."""
        chances = {0: (self.review.start, 0.0)}
        chances |= {step: (each.chance, each.cost) for step, each in self.decisions.items()}
        chances[self.last] = self.review.result, 0.0
        return {
            step: Plot(self.x_of(step), round(100 * (chance + cost), 1), round(100 * chance, 1))
            for step, (chance, cost) in chances.items()
        }

    def x_of(self, step: int) -> float:
        return round(100 * step / max(self.last, 1), 2)

    def scene(self, step: int, *, following: bool = False) -> Scene:
        """The board offers moves only where the seat did decide."""
        scene = self.replay.scene(step, following=following, seat=self.review.seat)
        return scene if step in self.decisions else replace(scene, legal=())


class Commentary(NamedTuple):
    """What the coach says at a step. At most one of these is set, apart from `hint`."""

    trying: bool = False
    played: coach.Verdict | None = None
    tried: coach.Verdict | None = None
    hint: coach.Hint | None = None
    """For a choice that is as good as any, which has no contrast to explain it."""


def _finished(table: LiveTable, device: Key, seat: int) -> Match:
    match = coached(table.state, device, seat).match
    if not match.is_over:
        raise Conflict(_("The game is not over yet."))
    return match


async def _reviewed(thinking: Thinker, table: LiveTable, device: Key, seat: int) -> Review:
    match, reviews = _finished(table, device, seat), thinking.reception.reviews
    return await thinking.answer(reviews, (table.id, seat), lambda: review(match, seat))


async def _tour(table: ThisTable, thinking: Thinking, device: Device, seat: int) -> Tour:
    found = await _reviewed(thinking, table, device, seat)
    return Tour(table.id, found, await replay_of_table(table, thinking))


ThisTour = Annotated[Tour, Depends(_tour)]


@router.post("")
async def open_review(
    request: Request, table: ThisTable, thinking: Thinking, device: Device, seat: SeatField
) -> Response:
    """The button spins while the coach thinks, and the page then opens at once."""
    await _reviewed(thinking, table, device, seat)
    return go(request, f"/t/{table.id}/review/{seat}")


@router.get("/{seat}")
async def review_page(
    request: Request,
    table: ThisTable,
    thinking: Thinking,
    device: Device,
    seat: int,
    move: int | None = None,
) -> Response:
    """It opens on the result, or after `move` of the record's moves."""
    if (table.id, seat) not in thinking.reception.reviews:  # as after a restart
        _finished(table, device, seat)
        return page(
            request, "coach/waiting.html", title=_("Review"), table=f"/t/{table.id}", seat=seat
        )
    tour = await _tour(table, thinking, device, seat)
    step = tour.last if move is None else tour.replay.step_at(move)
    said = await _on_what_was_played(thinking, tour, step)

    def whole_page() -> Markup:
        scene = tour.scene(step)
        table, log = _render(tour, step, scene, said), render_log(scene)
        return render_page(scene.game, scene, table, log, script="review.js", address=tour.here)

    return html(request, await thinking.run(whole_page))


@router.get("/{seat}/steps/{step}")
async def review_step(
    request: Request, thinking: Thinking, tour: ThisTour, step: int, after: int | None = None
) -> Response:
    """The update for a page that shows the step `after`."""
    if step not in range(tour.last + 1):
        raise HTTPException(404)
    following = step > 0 and after == step - 1
    said = await _on_what_was_played(thinking, tour, step)

    def shown() -> dict[str, object]:
        scene = tour.scene(step, following=following)
        return step_update(scene, _render(tour, step, scene, said), following=following)

    return update(request, await thinking.run(shown))


@router.get("/{seat}/steps/{step}/try")
async def try_again(
    request: Request, thinking: Thinking, tour: ThisTour, step: int, draft: Moves, answer: Moves
) -> Response:
    """The position to play, with the `draft` of a plate; or the verdict on an `answer`."""
    if step not in tour.decisions:
        raise HTTPException(404)
    said = Commentary(trying=True)
    if answer:
        choice = coach.first_choice(tour.decisions[step].position, tour.review.seat, answer)
        verdict = await _verdict(thinking, tour, step, choice)
        said = Commentary(tried=verdict, hint=await _hint_for(thinking, tour, step, verdict))

    def shown() -> dict[str, object]:
        scene = tour.scene(step)
        scene = replace(scene, draft=[move for move in scene.legal if move in draft])
        return {"html": _render(tour, step, scene, said), "log": ""}

    return update(request, await thinking.run(shown))


@router.get("/{seat}/rules")
async def review_rules(table: ThisTable) -> Response:
    return RedirectResponse(f"/t/{table.id}/rules")


async def _on_what_was_played(thinking: Thinker, tour: Tour, step: int) -> Commentary:
    if step not in tour.decisions:
        return Commentary()
    decision = tour.decisions[step]
    return Commentary(played=decision.slip or await _verdict(thinking, tour, step, decision.played))


async def _verdict(thinking: Thinker, tour: Tour, step: int, choice: coach.Choice) -> coach.Verdict:
    position, seat = tour.decisions[step].position, tour.review.seat
    return await thinking.answer(
        thinking.reception.advice,
        (tour.here, step, choice),
        lambda: coach.judge(position, seat, choice),
    )


async def _hint_for(
    thinking: Thinker, tour: Tour, step: int, verdict: coach.Verdict
) -> coach.Hint | None:
    if verdict.contrast:
        return None
    return await thinking.answer(
        thinking.reception.advice, (tour.here, step), lambda: coach.hint_from(verdict.weighing)
    )


def _render(tour: Tour, step: int, scene: Scene, said: Commentary) -> Markup:
    decision = tour.decisions.get(step)
    if verdict := said.played or said.tried:
        scene = replace(scene, draft=[move for move in scene.legal if move in verdict.choice])
    return render_scene(
        "coach/screen.html",
        scene,
        tour=tour,
        step=step,
        said=said,
        situation=decision and VOICES[scene.game].situation(decision.position, tour.review.seat),
        coaching=advice,
    )
