"""What the forms of a lobby or a menu ask of a table. The socket shows what came of it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from asobiba.tables import Key, Snapshot
from asobiba.tables.names import checked_name
from asobiba.web.context import (
    AllTables,
    Device,
    SeatField,
    TextField,
    ThisTable,
    new_table_allowance,
)
from asobiba.web.pages.preferences import remember_name, remember_pace
from asobiba.web.pages.responses import go

router = APIRouter(prefix="/t/{table_id}")


@router.post("/sit", status_code=204)
async def sit(response: Response, table: ThisTable, device: Device, name: TextField = "") -> None:
    seat = await table.sit(device, name)
    _remember_own_name(response, table.state, device, seat, name)


@router.post("/rename", status_code=204)
async def rename(
    response: Response, table: ThisTable, device: Device, seat: SeatField, name: TextField = ""
) -> None:
    _remember_own_name(response, await table.rename(device, seat, name), device, seat, name)


@router.post("/leave", status_code=204)
async def leave(table: ThisTable, device: Device, seat: SeatField) -> None:
    await table.leave(device, seat)


@router.post("/seat", status_code=204)
async def set_seat(table: ThisTable, device: Device, seat: SeatField, player: TextField) -> None:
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
async def hand_over(table: ThisTable, device: Device, seat: SeatField) -> None:
    await table.hand_over(device, seat)


@router.post("/take-back", status_code=204)
async def take_back(table: ThisTable, device: Device, seat: SeatField) -> None:
    await table.take_back(device, seat)


@router.post("/settings", status_code=204)
async def configure(
    response: Response,
    table: ThisTable,
    device: Device,
    pace: TextField,
    timer: TextField = "",
    coach: TextField = "on",
) -> None:
    changes = {"pace": pace, "timer": timer or None, "coach": coach == "on"}
    remember_pace(response, (await table.configure(device, changes)).settings.pace)


@router.post("/again", dependencies=[new_table_allowance])
async def rematch(
    request: Request, tables: AllTables, table: ThisTable, device: Device
) -> Response:
    return go(request, f"/t/{(await tables.rematch(table, device)).id}")


@router.post("/delete")
async def delete(request: Request, table: ThisTable, device: Device) -> Response:
    await table.delete(device)
    return go(request, "/")


def _remember_own_name(
    response: Response, state: Snapshot, device: Key, seat: int, name: str
) -> None:
    """As it was typed: a number that this table added is of no use at the next."""
    if state.seats_of(device) == [seat]:
        remember_name(response, checked_name(name))
