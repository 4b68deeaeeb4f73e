"""Opening a table, sitting down, and playing."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, cast

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from asobiba.match.record import FORMAT, Record
from asobiba.tables import Settings, key_of, new_secret
from asobiba.web.api import models
from asobiba.web.api.games import Event
from asobiba.web.api.models import state_response
from asobiba.web.api.tokens import Caller, OptionalCaller, caller, seat_of
from asobiba.web.context import AllTables, ThisTable, new_table_allowance

router = APIRouter(prefix="/api/tables", tags=["play"])


class _MovesRoute(APIRoute):
    """FastAPI takes longer to gather a move's three arguments than the table takes to play it.

    So a well-formed request is read here, and FastAPI is left to say what is wrong with any other.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await usual(request)
            try:
                body = models.Moves.model_validate_json(await request.body())
            except ValidationError:
                return await usual(request)
            table = await request.app.state.tables.get(request.path_params["table_id"])
            return await play_moves(table, await caller(request, table), body)

        return handle


async def play_moves(table: ThisTable, key: Caller, body: models.Moves) -> Response:
    """Play this seat's moves, all or none. The answer comes once they are on disk."""
    return state_response(await table.play(key, body.moves, str(body.turn)), key)


router.add_api_route(
    "/{table_id}/moves",
    play_moves,
    methods=["POST"],
    response_model=models.StateAnswer,
    route_class_override=_MovesRoute,
)


@router.get("/{table_id}", response_model=models.StateAnswer)
async def read_table(table: ThisTable, key: OptionalCaller) -> Response:
    """The state for the token's seat, or for a spectator."""
    return state_response(table.state, key)


@router.post("", status_code=201, dependencies=[new_table_allowance])
async def create_table(tables: AllTables, body: models.NewTable) -> models.CreatedTable:
    """Open a table. Play starts when every `human` seat is taken."""
    token = new_secret()
    host, settings = key_of(token), Settings(**body.settings.model_dump())
    if body.moves:
        setup = body.model_dump(include={"game", "rules", "cards", "moves"})
        record = {"format": FORMAT, "seats": len(body.players), **setup}
        table = await tables.create_from(record, body.players, host=host, settings=settings)
    else:
        table = await tables.create(
            body.game,
            body.players,
            host=host,
            rules=body.rules,
            cards=body.cards,
            settings=settings,
            starts_when_full=True,
        )
    return models.CreatedTable(id=table.id, host_token=token)


@router.post("/{table_id}/seats", status_code=201)
async def take_seat(table: ThisTable, body: models.Sitter) -> models.TakenSeat:
    """Take the first open seat."""
    token = new_secret()
    return models.TakenSeat(seat=await table.sit(key_of(token), body.name), token=token)


@router.get("/{table_id}/events")
async def read_events(
    table: ThisTable, key: OptionalCaller, since: Annotated[int, Query(ge=0)] = 0
) -> models.Events:
    """What has happened, as far as the token's seat, or a spectator, may know."""
    events = table.state.events(seat_of(table.state, key), since)
    return {"events": cast(list[Event], events), "next": since + len(events)}


@router.get("/{table_id}/record")
async def read_record(table: ThisTable) -> Record:
    """The record, cut before its first move that is still secret."""
    return table.state.record()


@router.post("/{table_id}/rematch", dependencies=[new_table_allowance])
async def rematch(tables: AllTables, table: ThisTable, key: Caller) -> models.Rematch:
    """The next game for the same players. It starts once each has used its token there."""
    return models.Rematch(id=(await tables.rematch(table, key)).id)
