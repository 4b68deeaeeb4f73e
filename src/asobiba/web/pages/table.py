"""A table's page, and the socket that keeps it up to date."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.requests import HTTPConnection

from asobiba.core.errors import IllegalMove
from asobiba.core.language import _
from asobiba.tables import Damaged, Key, LiveTable, NoSuchTable, StaleTurn, StoreError, TableError
from asobiba.web.context import AllTables, Device, ThisSite, ThisTable
from asobiba.web.pages.preferences import remembered_name, wants_guide
from asobiba.web.pages.responses import download, html
from asobiba.web.pages.viewer import Viewer
from asobiba.web.site import Site
from asobiba.web.sockets import TABLE_DELETED, follow

router = APIRouter(prefix="/t/{table_id}")


class _Choice(BaseModel):
    type: Literal["moves", "draft"]
    moves: list[str]
    turn: str
    """The page's `data-turn`: the seat, a slash, and the table's own value for its turn."""


class _Uncover(BaseModel):
    type: Literal["uncover"]
    seat: int


class _Reading(BaseModel):
    type: Literal["reading"]
    sheet: bool
    """Whether a sheet lies over the board."""


class _Ping(BaseModel):
    type: Literal["ping"]


_MESSAGE: TypeAdapter[_Choice | _Uncover | _Reading | _Ping] = TypeAdapter(
    Annotated[_Choice | _Uncover | _Reading | _Ping, Field(discriminator="type")]
)


@router.get("")
async def table_page(
    request: Request, table: ThisTable, device: Device, site: ThisSite
) -> Response:
    await table.attend(device)
    return html(request, _viewer(request, table, device, site).page())


@router.websocket("/live")
async def table_socket(
    socket: WebSocket, table_id: str, tables: AllTables, device: Device, site: ThisSite
) -> None:
    try:
        table = await tables.get(table_id)
    except (NoSuchTable, Damaged):
        # A page cannot read a refused handshake, and would try again for ever.
        await socket.accept()
        await socket.close(TABLE_DELETED)
        return
    await socket.accept()
    viewer = _viewer(socket, table, device, site)
    with table.watch(device) as watch:

        async def obey(text: str) -> None:
            match _MESSAGE.validate_json(text):
                case _Choice(type="moves", moves=moves, turn=turn):
                    await table.play(device, moves, turn.partition("/")[2])
                case _Choice(moves=moves, turn=turn):
                    viewer.preview(moves, turn)
                    watch.wake()
                case _Uncover(seat=seat):
                    viewer.uncover(seat)
                    watch.wake()
                case _Reading(sheet=sheet):
                    table.set_reading(watch, sheet)

        async def heard(text: str) -> None:
            """Every message is answered: that is how a page knows that its socket is alive."""
            answer = {}
            try:
                await obey(text)
            except ValidationError:
                answer["error"] = _("The server did not understand this page. Reload it.")
            except StaleTurn:
                answer["error"] = _("That move has already been made.")
            except (TableError, StoreError, IllegalMove) as error:
                answer["error"] = str(error)
            await socket.send_json(answer, "binary")

        await follow(socket, watch, viewer.frame, heard)


@router.get("/record")
async def table_record(table: ThisTable) -> Response:
    return download(table.state.record(), table.id[:6])


def _viewer(connection: HTTPConnection, table: LiveTable, device: Key, site: Site) -> Viewer:
    return Viewer(
        table,
        device,
        shared_url=site.shared_url,
        guided=wants_guide(connection, table.state.match.game),
        name=remembered_name(connection),
    )
