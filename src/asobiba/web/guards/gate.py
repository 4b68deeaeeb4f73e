"""The middleware that every request and socket passes first."""

import asyncio
from collections import Counter
from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.tables import Key, key_of
from asobiba.web.errors import is_for_a_program, refusal
from asobiba.web.guards.limits import Allowance, Limits, client_network
from asobiba.web.site import Site
from asobiba.web.visitor import DEVICE_COOKIE

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; media-src 'self'; manifest-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": CONTENT_SECURITY_POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    # A table's address is its secret. `no-referrer` would also blank the Origin of our own forms.
    b"referrer-policy": b"same-origin",
    b"x-robots-tag": b"noindex",
}
_API_HEADERS = {**_HEADERS, b"cache-control": b"no-store"}
_POLICY_VIOLATION = 1008
_CARD_UPLOADS = ("/lab/upload", "/lab/look", "/lab/picture", "/print/bbqp", "/score/bbqp")


class Gate:
    def __init__(
        self, app: ASGIApp, site: Site, limits: Limits, admits: Callable[[Key], bool]
    ) -> None:
        self._app = app
        self._admits = admits
        self._site = site
        self._limits = limits
        self._sockets = 0
        self._sockets_by_network = Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if scope["type"] == "http":
            send = _with_headers(send, _API_HEADERS if is_for_a_program(scope) else _HEADERS)
        most = await self._most_bytes(scope)
        if response := self._refusal(scope, most):
            await response(scope, receive, send)
        elif scope["type"] == "http":
            await self._app(scope, self._limited_body(receive, most), send)
        else:
            network = client_network(scope)
            self._sockets += 1
            self._sockets_by_network[network] += 1
            try:
                await self._app(scope, self._limited_messages(receive, send), send)
            finally:
                self._sockets -= 1
                self._sockets_by_network[network] -= 1
                if not self._sockets_by_network[network]:
                    del self._sockets_by_network[network]

    async def _most_bytes(self, scope: Scope) -> int:
        """Settled before any of the body is read, so a stranger cannot fill the disk with one."""
        if scope.get("method") == "POST" and scope["path"] in _CARD_UPLOADS:
            device = key_of(HTTPConnection(scope).cookies.get(DEVICE_COOKIE, ""))
            if await asyncio.to_thread(self._admits, device):
                return self._limits.upload_bytes
        return self._limits.body_bytes

    def _refusal(self, scope: Scope, most_bytes: int) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._site.answers_to(host):
            message = _(
                "This server does not answer to the name {host}. To use that name, start it with "
                "--public-url.",
                host=quoted(host),
            )
            return refusal(400, message)
        own = (None, f"http://{host}", f"https://{host}", self._site.public_url)
        if origin not in own and scope.get("method") not in ("GET", "HEAD"):
            return refusal(403, _("A page from {origin} may not act here.", origin=quoted(origin)))
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > most_bytes:
            return refusal(413, _too_large(most_bytes))
        return self._socket_refusal(scope) if scope["type"] == "websocket" else None

    def _socket_refusal(self, scope: Scope) -> Response | None:
        most = self._limits.sockets_an_address
        if self._site.proxies and self._sockets_by_network[client_network(scope)] >= most:
            message = _(
                "This address has its limit of {limit} live connections. Close some.",
                limit=f"{most:,}",
            )
            return refusal(503, message)
        if self._sockets >= self._limits.sockets:
            message = _(
                "This server has its limit of {limit} live connections. Try again later.",
                limit=f"{self._limits.sockets:,}",
            )
            return refusal(503, message)
        return None

    def _limited_body(self, receive: Receive, most_bytes: int) -> Receive:
        size, is_complete = 0, False

        async def limited() -> Message:
            nonlocal size, is_complete
            try:
                async with asyncio.timeout(None if is_complete else self._limits.patience_seconds):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, _("The request took too long to arrive.")) from None
            size += len(message.get("body", b""))
            is_complete = not message.get("more_body")
            if size > most_bytes:
                raise HTTPException(413, _too_large(most_bytes))
            return message

        return limited

    def _limited_messages(self, receive: Receive, send: Send) -> Receive:
        allowance = Allowance(self._limits.messages_at_once, self._limits.messages_a_second)

        async def limited() -> Message:
            message = await receive()
            if message["type"] != "websocket.receive" or allowance.take():
                return message
            closing = {"code": _POLICY_VIOLATION, "reason": "too many messages"}
            await send({"type": "websocket.close", **closing})
            return {"type": "websocket.disconnect", **closing}

        return limited


def _too_large(most_bytes: int) -> str:
    return _("A request can hold at most {limit} bytes.", limit=f"{most_bytes:,}")


def _with_headers(send: Send, defaults: dict[bytes, bytes]) -> Send:
    """A route that sets one of these headers itself keeps its own."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = list(message.get("headers", ()))
            own = {name for name, _value in headers}
            message["headers"] = headers + [pair for pair in defaults.items() if pair[0] not in own]
        await send(message)

    return sending
