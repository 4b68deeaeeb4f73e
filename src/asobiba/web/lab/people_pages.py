"""The designer's side of people's playtests: the link, the games, and a real table's result."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.text import plain
from asobiba.tables import TooMany
from asobiba.web.context import ThisSite
from asobiba.web.lab.access import OpenLab, Posted, ThisVersion, admitted_only
from asobiba.web.lab.people import PeoplesGames
from asobiba.web.lab.responses import lab_page
from asobiba.web.pages import rule_fields
from asobiba.web.pages.real_results import real_result
from asobiba.web.pages.responses import REDRAW, attachment, go
from asobiba.web.pages.sharing import qr_code
from asobiba.web.site import to_share
from asobiba.workshop.designs import Version

router = APIRouter(prefix="/lab/versions/{version_id}", dependencies=[admitted_only])

_GAMES_A_PAGE = 50


@router.get("/link")
def link_page(request: Request, lab: OpenLab, version: ThisVersion, site: ThisSite) -> Response:
    link = lab.playtests.links.of(version)
    url = to_share((site.shared_url or site.local_url) + link.path) if link and link.is_on else ""
    return lab_page(
        request,
        "lab/playtest_link.html",
        title=_("Playtest link"),
        version=version,
        link=link,
        url=url,
        qr=url and site.shared_url and qr_code(url),
    )


@router.post("/link")
def switch_link(
    request: Request,
    lab: OpenLab,
    version: ThisVersion,
    to: Annotated[Literal["on", "off", "new"], Form()],
) -> Response:
    lab.playtests.links.switch(version, on=to != "off", renew=to == "new")
    return go(request, f"{version.path}/link")


@router.get("/people")
def peoples_games_page(
    request: Request, lab: OpenLab, version: ThisVersion, skip: Annotated[int, Query(ge=0)] = 0
) -> Response:
    return lab_page(
        request,
        "lab/peoples_games.html",
        title=_("People's games"),
        version=version,
        people=PeoplesGames.of(lab, version),
        skip=skip,
        until=skip + _GAMES_A_PAGE,
    )


@router.get("/people.csv")
def export_peoples_games(lab: OpenLab, version: ThisVersion) -> Response:
    table = PeoplesGames.of(lab, version).csv()
    return attachment(table, f"{version.label}-people.csv", "text/csv; charset=utf-8")


@router.post("/people/{game_id}/delete")
def delete_peoples_game(
    request: Request, lab: OpenLab, version: ThisVersion, game_id: str
) -> Response:
    lab.playtests.delete(version, game_id)
    return go(request, f"{version.path}#people")


@router.get("/result")
def result_page(request: Request, lab: OpenLab, version: ThisVersion) -> Response:
    """For a game that has no score pad."""
    return _result_page(request, version, {"seats": str(lab.designs.blueprint(version).seats)})


@router.post("/result")
def save_result(request: Request, lab: OpenLab, version: ThisVersion, typed: Posted) -> Response:
    if REDRAW in typed:
        return _result_page(request, version, typed)
    try:
        if not (seats := rule_fields.seat_choices(version.game).get(typed.get("seats", ""))):
            raise InvalidSetup(_("Choose the number of players."))
        scores = [_score(typed, seat) for seat in range(seats)]
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        lab.playtests.add_real_table(version, real_result(typed, scores, winners))
    except (InvalidSetup, TooMany) as refusal:
        return _result_page(request, version, typed, refusal)
    return go(request, f"{version.path}#people")


def _score(typed: Mapping[str, str], seat: int) -> int:
    text = plain(typed.get(f"score{seat}", "")).strip()
    if not re.fullmatch("-?[0-9]{1,6}", text):
        raise InvalidSetup(_("Give player {number}'s score as a whole number.", number=seat + 1))
    return int(text)


def _result_page(
    request: Request, version: Version, typed: Mapping[str, str], refusal: Exception | None = None
) -> Response:
    return lab_page(
        request,
        "lab/real_result.html",
        refusal,
        title=_("Enter a real table's result"),
        back=f"{version.path}/result",
        version=version,
        typed=typed,
        seat_counts=rule_fields.seat_choices(version.game),
        error=refusal or "",
    )
