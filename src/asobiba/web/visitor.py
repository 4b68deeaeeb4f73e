"""Who is asking: each request's language, and each browser's device cookie."""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from asobiba.core.language import LANGUAGES, Language, speaking
from asobiba.tables import key_of, new_secret
from asobiba.web.errors import is_for_a_program
from asobiba.web.site import Site

DEVICE_COOKIE = "asobiba_device"
LANGUAGE_COOKIE = "lang"
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow."""

_SECRET = re.compile(r"[\w-]{32}", re.ASCII)
_WEIGHTED_LANGUAGE = re.compile(r"(?:^|,)\s*(ja|en)\b[^,;]*(?:;\s*q=([01](?:\.\d*)?))?")


class Languages:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        language = "en" if scope["type"] == "lifespan" else _language_of(HTTPConnection(scope))
        with speaking(language):
            await self._app(scope, receive, send)


class Devices:
    """Gives a browser a secret on its first page, and knows it by that secret afterwards."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or is_for_a_program(scope):
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        secret = connection.cookies.get(DEVICE_COOKIE, "")
        if not _SECRET.fullmatch(secret):
            secret = new_secret()
        connection.state.device = key_of(secret)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Only what no cache will keep may carry it. Each page renews its life.
                if "no-store" in headers.setdefault("Cache-Control", "no-store"):
                    headers.append("Set-Cookie", self._cookie(connection, secret))
            await send(message)

        await self._app(scope, receive, send_with_cookie if scope["type"] == "http" else send)

    def _cookie(self, connection: HTTPConnection, secret: str) -> str:
        # Lax, not Strict: a table's link, tapped in a chat app, must find its seat.
        cookie = (
            f"{DEVICE_COOKIE}={secret}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        )
        is_secure = f"https://{connection.headers.get('host')}" == self._site.public_url
        return f"{cookie}; Secure" if is_secure else cookie


def _language_of(connection: HTTPConnection) -> Language:
    """The language that this device chose, or else the one that its browser likes better."""
    liked = _WEIGHTED_LANGUAGE.findall(connection.headers.get("accept-language", "").lower())
    liked.sort(key=lambda entry: -float(entry[1] or 1))
    for wish in (connection.cookies.get(LANGUAGE_COOKIE), *(name for name, _weight in liked)):
        if wish in LANGUAGES:
            return wish
    return "en"
