"""What a device chooses for itself, in cookies: language, name, the bots' speed and the guide."""

import re
from typing import Annotated, get_args
from urllib.parse import quote, unquote

from fastapi import APIRouter, Form, Request, Response
from starlette.requests import HTTPConnection

from asobiba.core.language import Language
from asobiba.tables import Pace, Settings
from asobiba.web.pages.responses import ThisGame, go
from asobiba.web.visitor import COOKIE_SECONDS, LANGUAGE_COOKIE

router = APIRouter()

_NAME_COOKIE = "asobiba_name"
_PACE_COOKIE = "asobiba_pace"
_OWN_PATH = re.compile(r"/(?!/)[\w/?=&%.-]*", re.ASCII)


def remembered_name(connection: HTTPConnection) -> str:
    return unquote(connection.cookies.get(_NAME_COOKIE, ""))


def remember_name(response: Response, name: str) -> None:
    _keep(response, _NAME_COOKIE, quote(name, safe=""))


def remembered_pace(connection: HTTPConnection) -> Pace:
    wish = connection.cookies.get(_PACE_COOKIE)
    return next((pace for pace in get_args(Pace) if pace == wish), Settings().pace)


def remember_pace(response: Response, pace: Pace) -> None:
    _keep(response, _PACE_COOKIE, pace)


def wants_guide(connection: HTTPConnection, game: str) -> bool:
    """A device is guided until it has finished a game of this kind, or skipped the guide."""
    return connection.cookies.get(_guide_cookie(game)) != "off"


@router.post("/language")
async def choose_language(
    request: Request, language: Annotated[Language, Form()], back: Annotated[str, Form()] = "/"
) -> Response:
    response = go(request, back if _OWN_PATH.fullmatch(back) else "/")
    _keep(response, LANGUAGE_COOKIE, language)
    return response


@router.post("/guide/{game}", status_code=204)
async def choose_guide(response: Response, game: ThisGame, shown: Annotated[bool, Form()]) -> None:
    _keep(response, _guide_cookie(game), "on" if shown else "off")


def _guide_cookie(game: str) -> str:
    return f"asobiba_guide_{game}"


def _keep(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, COOKIE_SECONDS, httponly=True, samesite="lax")
