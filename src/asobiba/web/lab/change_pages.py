"""Two versions side by side: what changed, and what the bots made of it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.web.lab import figures
from asobiba.web.lab.access import OpenLab, ThisVersion, admitted_only
from asobiba.web.lab.bbqp.gallery import Gallery
from asobiba.web.lab.changes import rule_changes
from asobiba.web.lab.responses import lab_page
from asobiba.web.lab.run_form import TICK, RunForm
from asobiba.web.pages.responses import go
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.designs import Version
from asobiba.workshop.runs import Run
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/lab/versions/{version_id}/changes", dependencies=[admitted_only])


def _earlier(lab: OpenLab, version: ThisVersion, since: str = "") -> Version:
    """The version before it, unless `since` names another, which may be of another design."""
    if not since:
        return lab.designs.numbered(version.design, max(version.number - 1, 1))
    if (other := lab.designs.version(since)).game != version.game:
        raise InvalidSetup(_("Only versions of one game can be compared."))
    return other


Earlier = Annotated[Version, Depends(_earlier)]


@router.get("")
def changes_page(request: Request, lab: OpenLab, version: ThisVersion, since: Earlier) -> Response:
    pair = since, version
    old, new = map(lab.designs.blueprint, pair)
    then, now = map(lab.runs.measures, pair)
    names = (
        (f"v{since.number}", f"v{version.number}")
        if since.design == version.design
        else (since.label, version.label)
    )
    galleries = (Gallery.of(lab, old, then), Gallery.of(lab, new, now)) if new.cards else None
    are_alike = bool(then and now and then.is_played_like(now))
    return lab_page(
        request,
        "lab/changes.html",
        title=_("From {old} to {new}", old=names[0], new=names[1]),
        version=version,
        since=since,
        others=[*dict.fromkeys([*lab.designs.around(version), since])],
        names=names,
        rule_changes=rule_changes(version.game, old, new),
        is_look_changed=galleries and galleries[0].look != galleries[1].look,
        are_columns_changed=_designers_columns(old) != _designers_columns(new),
        galleries=galleries,
        card_changes=galleries[1].changes_since(galleries[0]) if galleries else [],
        measures=(then, now),
        are_alike=are_alike,
        figures=(then or now) and figures.side_by_side(names, then, now),
        verdict=figures.verdict,
        playing=next(iter(_unfinished_playtests(lab, *pair)), None),
        comparisons=_comparisons(lab, version, since),
    )


@router.post("")
async def playtest_both(
    request: Request, lab: OpenLab, version: ThisVersion, since: Earlier
) -> Response:
    """Playtest each that has no figures, in the way in which the other was."""

    def start() -> None:
        measures = {each: lab.runs.measures(each) for each in (since, version)}
        like = next(filter(None, measures.values()), None)
        typed = {"bot": like.bot, "games": str(like.games)} if like else {}
        lacking = [each for each, found in measures.items() if not found]
        orders = [RunForm(lab, each, typed).order() for each in lacking]
        for order in orders:
            if not _unfinished_playtests(lab, order.version):
                lab.runs.add(order)

    await asyncio.to_thread(start)
    return go(request, f"{version.path}/changes?since={since.id}")


def _comparisons(lab: Workshop, version: Version, other: Version) -> list[Run]:
    return [
        run
        for run in lab.runs.of_version(version)
        if run.kind == "compare"
        and run.typed.get("vary") == "versions"
        and TICK + other.id in run.typed
    ]


def _designers_columns(blueprint: Blueprint) -> object:
    return blueprint.cards and (blueprint.cards.locked, blueprint.cards.own_columns)


def _unfinished_playtests(lab: Workshop, *versions: Version) -> list[Run]:
    return [it for it in lab.runs.unfinished() if it.kind == "playtest" and it.version in versions]
