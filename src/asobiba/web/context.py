"""What a route or a socket can ask for, as FastAPI dependencies."""

from typing import Annotated, cast

from fastapi import Depends, Form, Request
from starlette.requests import HTTPConnection

from asobiba.tables import Key, LiveTable, Tables
from asobiba.web.guards.limits import Allowances
from asobiba.web.site import Site
from asobiba.web.thinking import LabFiles, Thinker
from asobiba.workshop.workshop import Workshop


async def _tables(connection: HTTPConnection) -> Tables:
    return cast(Tables, connection.app.state.tables)


async def _table(connection: HTTPConnection, table_id: str) -> LiveTable:
    return await (await _tables(connection)).get(table_id)


async def _workshop(connection: HTTPConnection) -> Workshop:
    return cast(Workshop, connection.app.state.workshop)


async def _uploading(connection: HTTPConnection) -> LabFiles:
    return cast(LabFiles, connection.app.state.uploading)


async def _thinker(request: Request) -> Thinker:
    return Thinker(request, request.app.state.reception)


async def _site(connection: HTTPConnection) -> Site:
    return cast(Site, connection.app.state.site)


async def _device(connection: HTTPConnection) -> Key:
    return cast(Key, connection.state.device)


def _is_admitted(connection: HTTPConnection) -> bool:
    return cast(Workshop, connection.app.state.workshop).access.admits(connection.state.device)


async def _spend_a_table(connection: HTTPConnection) -> None:
    address = connection.client.host if connection.client else ""
    cast(Allowances, connection.app.state.new_tables).spend(address)


AllTables = Annotated[Tables, Depends(_tables)]
ThisTable = Annotated[LiveTable, Depends(_table)]
"""The table that the path's `{table_id}` names."""
TheWorkshop = Annotated[Workshop, Depends(_workshop)]
"""It waits for the disk, so a route that uses it is a plain `def`, or calls it on a thread."""
Uploading = Annotated[LabFiles, Depends(_uploading)]
"""For admitted browsers' card files, whose pictures can take a minute."""
Thinking = Annotated[Thinker, Depends(_thinker)]
"""For any other work that is too slow for the event loop."""
ThisSite = Annotated[Site, Depends(_site)]
Device = Annotated[Key, Depends(_device)]
"""The key of the browser that asks. The API has none: it goes by tokens alone."""
Admitted = Annotated[bool, Depends(_is_admitted)]
"""Whether this browser has opened the Lab's link."""
SeatField = Annotated[int, Form()]
TextField = Annotated[str, Form()]

new_table_allowance = Depends(_spend_a_table)
"""Belongs in the `dependencies` of every route that makes a table."""
