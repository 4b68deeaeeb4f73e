"""The page behind a playtest link, from which anyone opens a table on that one version."""

import asyncio
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.games import seat_counts_for
from asobiba.render.setup_text import house_rules
from asobiba.tables import DEFAULT_BOT, HUMAN, Origin, Settings, TooMany
from asobiba.web.context import AllTables, Device, TextField, TheWorkshop, new_table_allowance
from asobiba.web.errors import as_refusal
from asobiba.web.games import BOARDS
from asobiba.web.pages.preferences import remember_name, remembered_name, remembered_pace
from asobiba.web.pages.responses import go, page
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.designs import Version
from asobiba.workshop.playtest_links import LINK_PATH

router = APIRouter()


def _linked(workshop: TheWorkshop, secret: str) -> tuple[Version, Blueprint]:
    version = workshop.playtests.links.version(secret)
    return version, workshop.designs.blueprint(version)


Linked = Annotated[tuple[Version, Blueprint], Depends(_linked)]


@router.get(LINK_PATH)
def invitation_page(request: Request, linked: Linked) -> Response:
    """It opens no table yet: chat apps visit every link that they are sent."""
    return _page(request, *linked, {"name": remembered_name(request)})


@router.post(LINK_PATH, dependencies=[new_table_allowance])
async def open_playtest_table(
    request: Request,
    tables: AllTables,
    device: Device,
    linked: Linked,
    secret: str,
    seats: TextField = "",
    name: TextField = "",
    company: TextField = "",
) -> Response:
    version, blueprint = linked
    others = DEFAULT_BOT if company == "bots" else HUMAN
    try:
        if not (count := _seat_choices(version, blueprint).get(seats)):
            raise InvalidSetup(_("Choose the number of players."))
        table = await tables.create(
            version.game,
            [HUMAN, *[others] * (count - 1)],
            host=device,
            rules=blueprint.rules,
            cards=blueprint.rows,
            album=blueprint.album,
            settings=Settings(pace=remembered_pace(request)),
            sit={0: name},
            starts_when_full=others != HUMAN,
            origin=Origin(version.id, version.label, link=secret),
        )
    except (InvalidSetup, TooMany) as refusal:
        typed = {"name": name, "seats": seats}
        return await asyncio.to_thread(_page, request, version, blueprint, typed, refusal)
    response = go(request, f"/t/{table.id}")
    remember_name(response, table.state.seats[0].name)
    return response


def _seat_choices(version: Version, blueprint: Blueprint) -> dict[str, int]:
    return {str(count): count for count in seat_counts_for(version.game, blueprint.rules)}


def _page(
    request: Request,
    version: Version,
    blueprint: Blueprint,
    typed: Mapping[str, str],
    refusal: Exception | None = None,
) -> Response:
    """The template is given nothing of the version but its name, so its id and note stay in."""
    game = version.game
    shown = page(
        request,
        "playtests/invitation.html",
        title=version.label,
        back=request.url.path,
        game=game,
        board=BOARDS[game],
        typed={"seats": str(blueprint.seats), **typed},
        seat_counts=_seat_choices(version, blueprint),
        changes=house_rules(game, blueprint.seats, blueprint.options(game)),
        error=refusal or "",
    )
    return as_refusal(shown, refusal)
