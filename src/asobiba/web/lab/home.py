"""The Lab's front page: its designs, and the ways to begin one."""

from fastapi import APIRouter, HTTPException, Request, Response

from asobiba.core.language import _
from asobiba.web.games import BOARDS, CARD_READERS
from asobiba.web.lab.access import OpenLab, admitted_only
from asobiba.web.lab.responses import lab_page
from asobiba.web.pages.responses import ThisGame, go
from asobiba.workshop.starts import starts

router = APIRouter(prefix="/lab", dependencies=[admitted_only])


@router.get("")
def home_page(request: Request, lab: OpenLab, deleted: str = "") -> Response:
    """`deleted` is the design that has just gone."""
    gone = lab.designs.deleted()
    return lab_page(
        request,
        "lab/home.html",
        title=_("Lab"),
        latest=lab.designs.latest_of_each(),
        runs=lab.runs.unfinished(),
        starts={game: starts(game) for game in reversed(list(BOARDS))},
        with_cards=CARD_READERS,
        deleted=gone,
        just_deleted=next((each.design for each in gone if each.design.id == deleted), None),
    )


@router.post("/new/{game}/{name}")
def begin_design(request: Request, lab: OpenLab, game: ThisGame, name: str) -> Response:
    if not (start := starts(game).get(name)):
        raise HTTPException(404)
    title = _("My {name}", name=start.title if start.blueprint.cards else BOARDS[game].title)
    note = _("Begun from {name}", name=start.title)
    return go(request, lab.designs.create(game, title, start.blueprint, note).path)


@router.post("/deleted/{design_id}/undo")
def bring_design_back(request: Request, lab: OpenLab, design_id: str) -> Response:
    return go(request, lab.designs.bring_back(design_id).path)


@router.post("/deleted/{design_id}/delete")
def purge_design(request: Request, lab: OpenLab, design_id: str) -> Response:
    lab.designs.purge(design_id)
    return go(request, "/lab")
