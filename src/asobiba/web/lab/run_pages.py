"""A run's page: its progress, and then its report and files."""

import asyncio
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup

from asobiba.core.language import _
from asobiba.web.context import AllTables
from asobiba.web.lab.access import OpenLab, admitted_only
from asobiba.web.lab.form import KINDS, LabForm
from asobiba.web.lab.progress import status
from asobiba.web.pages.replays import odd_game_path
from asobiba.web.pages.responses import go, page, update
from asobiba.workshop.runs import RUN_PATH, Run
from asobiba.workshop.tasks import ARTICLE

router = APIRouter(prefix=RUN_PATH, dependencies=[admitted_only])


def _run(lab: OpenLab, run_id: str) -> Run:
    return lab.runs.get(run_id)


ThisRun = Annotated[Run, Depends(_run)]


def attachment(data: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(data, 200, {"Content-Disposition": disposition}, "application/octet-stream")


@router.get("")
def run_page(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    title = _(KINDS[run.typed.get("kind", "playtest")])
    article = Markup(lab.runs.file(run.id, ARTICLE).decode() if run.has_report else "")
    return page(request, "lab/run.html", title=title, run=run, article=article, status=status(run))


@router.get("/progress")
def run_progress(request: Request, run: ThisRun) -> Response:
    return update(request, {"over": run.is_over, "fraction": run.fraction, "text": status(run)})


@router.post("/cancel")
def cancel_run(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    lab.runs.cancel(run.id)
    return go(request, run.path)


@router.post("/again")
async def start_run_again(
    request: Request, lab: OpenLab, tables: AllTables, run: ThisRun
) -> Response:
    await tables.ready()
    order = await asyncio.to_thread(LabForm(lab, run.game, run.typed).order)
    await asyncio.to_thread(lab.runs.start_again, run.id, order)
    return go(request, run.path)


@router.post("/delete")
def delete_run(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    lab.runs.delete(run.id)
    return go(request, f"/lab/{run.game}")


@router.get("/files/{name}")
def run_file(lab: OpenLab, run: ThisRun, name: str) -> Response:
    return attachment(lab.runs.file(run.id, name), f"{run.game}-{name}")


@router.get("/games/{name}")
def watch_odd_game(request: Request, run: ThisRun, name: str) -> Response:
    return go(request, odd_game_path(run.id, name))
