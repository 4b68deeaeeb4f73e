"""A run's page: its progress, and then its report and files."""

from collections.abc import Mapping
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from asobiba.core.language import _
from asobiba.web.context import AllTables
from asobiba.web.lab.form import KINDS
from asobiba.web.lab.progress import status
from asobiba.web.lab.runs import Run
from asobiba.web.lab.state import OpenLab, admitted_only
from asobiba.web.lab.tasks import Outcome
from asobiba.web.pages.replays import shelve
from asobiba.web.pages.responses import go, page, update

T = TypeVar("T")

router = APIRouter(prefix="/lab/runs/{run_id}", dependencies=[admitted_only])


async def _run(lab: OpenLab, run_id: str) -> Run:
    return lab.runs.get(run_id)


ThisRun = Annotated[Run, Depends(_run)]


def finished(run: Run) -> Outcome:
    if run.outcome is None:
        raise HTTPException(404)
    return run.outcome


def attachment(data: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(data, 200, {"Content-Disposition": disposition}, "application/octet-stream")


@router.get("")
async def run_page(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    title = _(KINDS[run.typed.get("kind", "playtest")])
    is_over = run.is_over  # read first: the run may end while the page is made
    return page(
        request, "lab/run.html", title=title, run=run, is_over=is_over, status=status(lab.runs, run)
    )


@router.get("/progress")
async def run_progress(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    now = {"over": run.is_over, "fraction": run.fraction, "text": status(lab.runs, run)}
    return update(request, now)


@router.post("/cancel")
async def cancel_run(request: Request, run: ThisRun) -> Response:
    run.cancel()
    return go(request, run.path)


@router.get("/files/{name}")
async def run_file(run: ThisRun, name: str) -> Response:
    return attachment(_part(finished(run).files, name), f"{run.game}-{name}")


@router.get("/games/{name}")
async def watch_odd_game(request: Request, tables: AllTables, run: ThisRun, name: str) -> Response:
    return go(request, await shelve(request, tables, _part(finished(run).games, name)))


def _part(parts: Mapping[str, T], name: str) -> T:
    if name not in parts:
        raise HTTPException(404)
    return parts[name]
