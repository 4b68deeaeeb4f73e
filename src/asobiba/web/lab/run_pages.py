"""Runs: the form that starts one, and its page, with its progress and then its report."""

import asyncio
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.render.setup_text import levels
from asobiba.tables import TooMany
from asobiba.web.lab.access import OpenLab, Posted, ThisRun, ThisVersion, admitted_only
from asobiba.web.lab.responses import lab_page
from asobiba.web.lab.run_form import USUAL_GAMES, RunForm
from asobiba.web.lab.run_text import KINDS, kind_of, status
from asobiba.web.pages import rule_fields
from asobiba.web.pages.replays import odd_game_path
from asobiba.web.pages.responses import REDRAW, attachment, go, update
from asobiba.workshop.errors import NotKept
from asobiba.workshop.runs import RUN_PATH
from asobiba.workshop.tasks import ARTICLE

router = APIRouter(dependencies=[admitted_only])

_FORM_PATH = "/lab/versions/{version_id}/runs"


@router.get(_FORM_PATH)
def run_form_page(
    request: Request, lab: OpenLab, version: ThisVersion, kind: str = "playtest", again: str = ""
) -> Response:
    """`again` fills the form in as that run had it."""
    typed = lab.runs.get(again).typed if again else {"kind": kind}
    return _form_page(request, RunForm(lab, version, typed))


@router.post(_FORM_PATH)
async def start_run(
    request: Request, lab: OpenLab, version: ThisVersion, typed: Posted
) -> Response:
    form = RunForm(lab, version, typed)
    if REDRAW in typed:
        return await asyncio.to_thread(_form_page, request, form)
    try:
        run = await asyncio.to_thread(lambda: lab.runs.add(form.order()))
    except (InvalidSetup, NotKept, TooMany) as refusal:
        return await asyncio.to_thread(_form_page, request, form, refusal)
    return go(request, run.path)


@router.get(RUN_PATH)
def run_page(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    article = Markup(lab.runs.file(run.id, ARTICLE).decode() if run.has_report else "")
    title = f"{kind_of(run)} · {run.version.label}"
    is_latest = run.version == lab.designs.latest(run.version.design)
    return lab_page(
        request,
        "lab/run.html",
        title=title,
        run=run,
        article=article,
        has_cards_to_edit=is_latest and bool(lab.designs.blueprint(run.version).cards),
    )


@router.get(RUN_PATH + "/progress")
def run_progress(request: Request, run: ThisRun) -> Response:
    return update(request, {"over": run.is_over, "fraction": run.fraction, "text": status(run)})


@router.post(RUN_PATH + "/cancel")
def cancel_run(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    lab.runs.cancel(run.id)
    return go(request, run.path)


@router.post(RUN_PATH + "/again")
async def start_run_again(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    order = await asyncio.to_thread(RunForm(lab, run.version, run.typed).order)
    await asyncio.to_thread(lab.runs.start_again, run.id, order)
    return go(request, run.path)


@router.post(RUN_PATH + "/delete")
def delete_run(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    lab.runs.delete(run.id)
    return go(request, run.version.path)


@router.get(RUN_PATH + "/files/{name}")
def run_file(lab: OpenLab, run: ThisRun, name: str) -> Response:
    started = f"{run.created.astimezone():%Y%m%d-%H%M%S}"
    whole_name = f"{run.version.label}-{run.kind}-{started}-{name}"
    return attachment(lab.runs.file(run.id, name), whole_name)


@router.get(RUN_PATH + "/games/{name}")
def watch_odd_game(request: Request, run: ThisRun, name: str) -> Response:
    return go(request, odd_game_path(run.id, name))


def _form_page(request: Request, form: RunForm, refusal: Exception | None = None) -> Response:
    version, has_cards = form.version, bool(form.blueprint.cards)
    typed: Mapping[str, str] = form.filled_in()
    return lab_page(
        request,
        "lab/run_form.html",
        refusal,
        title=_("What to find out"),
        back=f"{version.path}/runs",
        version=version,
        typed=typed,
        others=form.lab.designs.around(version),
        seat_counts=rule_fields.seat_choices(version.game),
        fields=rule_fields.fields(version.game, {}),
        kinds={name: _(word) for name, word in KINDS.items() if has_cards or name != "tune"},
        usual_games={name: f"{games:,}" for name, games in USUAL_GAMES.items()},
        levels=levels(),
        error=refusal and rule_fields.in_form_words(version.game, str(refusal)),
    )
