"""An address with a slash at its end leads to the same one without it."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class Slashes:
    """Starlette's own redirect names a scheme and a host, and behind a proxy both may be wrong."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and (path := scope["raw_path"]) != b"/" and path.endswith(b"/"):
            query = b"?" + scope["query_string"] if scope["query_string"] else b""
            app = RedirectResponse((b"/" + path.strip(b"/") + query).decode("latin-1"))
        await app(scope, receive, send)
