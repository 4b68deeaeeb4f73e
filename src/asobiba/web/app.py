"""The application: guards, the API and the pages, around the tables and the workshop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from asobiba.tables import Tables
from asobiba.web import api
from asobiba.web.bbqp import look, score_pad
from asobiba.web.guards.gate import Gate
from asobiba.web.guards.limits import Allowances, Limits
from asobiba.web.lab import routes as lab
from asobiba.web.pages import routes
from asobiba.web.playtests import feedback, invitation
from asobiba.web.site import Site
from asobiba.web.thinking import LabFiles, Reception
from asobiba.web.visitor import Devices, Languages
from asobiba.workshop.workshop import Workshop


def create_app(tables: Tables, site: Site | None = None, limits: Limits | None = None) -> FastAPI:
    """The app runs `tables` for as long as it runs itself, and then closes them."""
    site, limits = site or Site(), limits or Limits()
    workshop = Workshop(tables.database)
    tables.record_with(workshop.playtests)
    workshop.designs.tidy()
    workshop.albums.drop_holds()

    @asynccontextmanager
    async def running(_app: FastAPI) -> AsyncIterator[None]:
        async with tables.running():
            with closing(workshop):
                yield

    app = FastAPI(
        title="asobiba",
        summary="Tables of Black Company Jack and BBQP.",
        version=version("asobiba"),
        lifespan=running,
        docs_url=None,  # these two pages need a CDN
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        strict_content_type=False,  # the gate checks Origin
        telemetry={"tracing": False, "metrics": False, "logs": False},  # paths hold secrets
    )
    app.state.tables = tables
    app.state.workshop = workshop
    app.state.uploading = LabFiles()
    app.state.reception = Reception(tables.scheduler)
    app.state.lab_link = workshop.access.serve_at(site.public_url or site.local_url)
    app.state.site = site
    app.state.new_tables = Allowances(limits.new_tables_at_once, limits.new_tables_a_second)
    api.install(app)
    routes.install(app)
    lab.install(app)
    for module in (look, score_pad, invitation, feedback):
        app.include_router(module.router, include_in_schema=False)
    app.add_middleware(_TrailingSlashes)
    app.add_middleware(Devices, site)
    app.add_middleware(Gate, site, limits, workshop.access.admits)
    app.add_middleware(Languages)
    return app


class _TrailingSlashes:
    """Leads from an address with a slash at its end to the same one without it.

    Starlette's own redirect names a scheme and a host, and behind a proxy both may be wrong.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and (path := scope["raw_path"]) != b"/" and path.endswith(b"/"):
            query = b"?" + scope["query_string"] if scope["query_string"] else b""
            app = RedirectResponse((b"/" + path.strip(b"/") + query).decode("latin-1"))
        await app(scope, receive, send)
