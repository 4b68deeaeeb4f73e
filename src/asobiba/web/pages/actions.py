"""What the forms of a lobby or a menu ask of a table. The socket shows what came of it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.tables import Key, NotAllowed, State, Table
from asobiba.tables.names import checked_name
from asobiba.web.context import AllTables, Device, ThisSite, ThisTable, new_table_allowance
from asobiba.web.errors import STATUSES
from asobiba.web.games import BOARDS
from asobiba.web.pages.preferences import remember_name, remember_pace, remembered_name
from asobiba.web.pages.responses import go, page, update
from asobiba.web.pages.sharing import qr_code
from asobiba.web.pages.templating import render

router = APIRouter(prefix="/t/{table_id}")

Seat = Annotated[int, Form()]
Text = Annotated[str, Form()]


@router.post("/sit", status_code=204)
async def sit(response: Response, table: ThisTable, device: Device, name: Text = "") -> None:
    seat = await table.sit(device, name)
    _remember_own_name(response, table.state, device, seat, name)


@router.post("/rename", status_code=204)
async def rename(
    response: Response, table: ThisTable, device: Device, seat: Seat, name: Text = ""
) -> None:
    _remember_own_name(response, await table.rename(device, seat, name), device, seat, name)


@router.post("/leave", status_code=204)
async def leave(table: ThisTable, device: Device, seat: Seat) -> None:
    await table.leave(device, seat)


@router.post("/seat", status_code=204)
async def set_seat(table: ThisTable, device: Device, seat: Seat, player: Text) -> None:
    await table.set_seat(device, seat, player)


@router.post("/resize", status_code=204)
async def resize(table: ThisTable, device: Device, seats: Annotated[int, Form()]) -> None:
    await table.resize(device, seats)


@router.post("/shuffle", status_code=204)
async def shuffle(table: ThisTable, device: Device) -> None:
    await table.shuffle(device)


@router.post("/start", status_code=204)
async def fill_and_start(table: ThisTable, device: Device) -> None:
    await table.start(device)


@router.post("/hand-over", status_code=204)
async def hand_over(table: ThisTable, device: Device, seat: Seat) -> None:
    await table.hand_over(device, seat)


@router.post("/take-back", status_code=204)
async def take_back(table: ThisTable, device: Device, seat: Seat) -> None:
    await table.take_back(device, seat)


@router.post("/settings", status_code=204)
async def configure(
    response: Response,
    table: ThisTable,
    device: Device,
    pace: Text,
    timer: Text = "",
    coach: Text = "on",
) -> None:
    changes = {"pace": pace, "timer": timer or None, "coach": coach == "on"}
    remember_pace(response, (await table.configure(device, changes)).settings.pace)


@router.post("/link")
async def issue_link(
    request: Request, table: ThisTable, device: Device, site: ThisSite, seat: Seat
) -> Response:
    secret = await table.issue_link(device, seat)
    url = site.shared_url and f"{site.shared_url}/t/{table.id}/claim?seat={seat}#{secret}"
    dialog = render(
        "table/personal_link.html",
        name=table.state.name_of(seat),
        seat=table.state.seats[seat],
        url=url,
        qr=url and qr_code(url),
    )
    return update(request, {"title": _("Personal link"), "html": dialog})


@router.get("/claim")
async def claim_page(
    request: Request, table: ThisTable, device: Device, seat: int | None = None
) -> Response:
    """Opening a personal link moves nothing yet: chat apps open every link that they are sent."""
    if seat in table.state.seats_of(device):
        return go(request, _without_link(table))
    return _claim_form(request, table, seat, remembered_name(request))


@router.post("/claim")
async def claim(
    request: Request,
    tables: AllTables,
    table: ThisTable,
    device: Device,
    seat: int | None = None,
    link: Text = "",
    name: Text = "",
) -> Response:
    """`seat` only says what to show. The link's secret decides which seat moves."""
    response = go(request, _without_link(table))
    if seat in table.state.seats_of(device):
        return response
    try:
        await tables.claim(table, device, link, name)
    except (NotAllowed, InvalidSetup) as error:
        return _claim_form(request, table, seat, name, error)
    if name and seat is not None:
        _remember_own_name(response, table.state, device, seat, name)
    return response


@router.post("/again", dependencies=[new_table_allowance])
async def rematch(
    request: Request, tables: AllTables, table: ThisTable, device: Device
) -> Response:
    return go(request, f"/t/{(await tables.rematch(table, device)).id}")


@router.post("/delete")
async def delete(request: Request, table: ThisTable, device: Device) -> Response:
    await table.delete(device)
    return go(request, "/")


def _claim_form(
    request: Request, table: Table, number: int | None, name: str, error: Exception | None = None
) -> Response:
    state = table.state
    seat = None if number is None else dict(enumerate(state.seats)).get(number)
    return page(
        request,
        "pages/claim.html",
        STATUSES[type(error)] if error else 200,
        title=BOARDS[state.match.game].title,
        here=f"/t/{table.id}",
        back=f"/t/{table.id}/claim" + (f"?seat={number}" if seat else ""),
        seat=seat,
        seat_name=state.name_of(number) if seat and number is not None else "",
        my_name=name,
        error=error or "",
        is_refused=isinstance(error, NotAllowed),
    )


def _without_link(table: Table) -> str:
    """The table's address. Without the `#`, a redirect would carry the link's secret along."""
    return f"/t/{table.id}#"


def _remember_own_name(response: Response, state: State, device: Key, seat: int, name: str) -> None:
    """As it was typed: a number that this table added is of no use at the next."""
    if state.seats_of(device) == [seat]:
        remember_name(response, checked_name(name))
