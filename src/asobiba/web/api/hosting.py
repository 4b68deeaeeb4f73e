"""Calls that arrange a table: the host's, and those that hand a seat over."""

from fastapi import APIRouter, Response

from asobiba.tables import DEFAULT_BOT, Settings, key_of, new_secret
from asobiba.web.api import models
from asobiba.web.api.models import state_response
from asobiba.web.api.tokens import Caller
from asobiba.web.context import AllTables, ThisTable

router = APIRouter(prefix="/api/tables/{table_id}", tags=["host"])


@router.put("/seats/{seat}", response_model=models.StateAnswer)
async def set_seat(table: ThisTable, key: Caller, seat: int, body: models.SeatPlayer) -> Response:
    """Before play, keep a seat for a person or give it to a bot."""
    return state_response(await table.set_seat(key, seat, body.player), key)


@router.delete("/seats/{seat}", response_model=models.StateAnswer)
async def leave_seat(table: ThisTable, key: Caller, seat: int) -> Response:
    """Before play, open a person's seat again. In play, hand it to a bot."""
    return state_response(await table.leave(key, seat), key)


@router.post("/shuffle", response_model=models.StateAnswer)
async def shuffle_seats(table: ThisTable, key: Caller) -> Response:
    """Before play, put the seats in a random order. Tokens follow their players."""
    return state_response(await table.shuffle(key), key)


@router.post("/fill", response_model=models.StateAnswer)
async def fill_seats(
    table: ThisTable, key: Caller, body: models.BotLevel | None = None
) -> Response:
    """Give every open seat to a bot."""
    return state_response(await table.fill(key, body.level if body else DEFAULT_BOT), key)


@router.put("/seats/{seat}/bot", response_model=models.StateAnswer)
async def hand_to_bot(
    table: ThisTable, key: Caller, seat: int, body: models.BotLevel | None = None
) -> Response:
    """Let a bot play your seat, or one whose player has been away for a minute."""
    level = body.level if body else DEFAULT_BOT
    return state_response(await table.hand_over(key, seat, level), key)


@router.delete("/seats/{seat}/bot", response_model=models.StateAnswer)
async def take_back(table: ThisTable, key: Caller, seat: int) -> Response:
    """Give a seat back to its person."""
    return state_response(await table.take_back(key, seat), key)


@router.post("/seats/{seat}/token")
async def reissue_token(
    tables: AllTables, table: ThisTable, key: Caller, seat: int
) -> models.TakenSeat:
    """A new token for your seat, or one whose player has been away for a minute.

    The token before stops working. What the seat has chosen in secret is hidden until revealed.
    """
    token = new_secret()
    await tables.transfer(table, key, seat, key_of(token))
    return models.TakenSeat(seat=seat, token=token)


@router.get("/settings")
async def read_settings(table: ThisTable) -> Settings:
    return table.state.settings


@router.patch("/settings")
async def change_settings(table: ThisTable, key: Caller, body: models.SettingsChange) -> Settings:
    return (await table.configure(key, body.model_dump(exclude_unset=True))).settings


@router.delete("", status_code=204)
async def delete_table(table: ThisTable, key: Caller) -> None:
    """Delete the table and its moves, for good."""
    await table.delete(key)
