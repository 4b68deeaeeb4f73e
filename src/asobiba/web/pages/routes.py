"""Every route that a browser uses."""

from fastapi import FastAPI

from asobiba.web import errors
from asobiba.web.pages import (
    actions,
    assets,
    coach,
    exports,
    findings,
    front,
    my_games,
    pictures,
    preferences,
    printing,
    progress,
    replays,
    review,
    setup,
    sharing,
    table,
)
from asobiba.web.pages.responses import error_page


def install(app: FastAPI) -> None:
    """Add the pages' routes, and answer a browser's errors with a page."""
    for module in (
        assets,
        pictures,
        front,
        my_games,
        preferences,
        setup,
        table,
        actions,
        sharing,
        coach,
        review,
        replays,
        printing,
        progress,
        exports,
        findings,
    ):
        app.include_router(module.router, include_in_schema=False)
    errors.install(app, error_page)
