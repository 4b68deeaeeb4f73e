"""The JSON socket."""

from fastapi import APIRouter, HTTPException, WebSocket
from pydantic import BaseModel, ValidationError

from asobiba.core.language import _
from asobiba.store import StoreError
from asobiba.tables import Snapshot, TableError
from asobiba.web.api.models import state_json
from asobiba.web.api.tokens import admit
from asobiba.web.context import ThisTable
from asobiba.web.sockets import follow

BAD_MESSAGE = 4400
BAD_TOKEN = 4401
SERVER_FAULT = 1011

router = APIRouter()


class _Greeting(BaseModel):
    token: str


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table: ThisTable) -> None:
    await socket.accept()
    with table.watch(None) as watch:
        last = b""

        def frame(state: Snapshot) -> str | None:
            nonlocal last
            before, last = last, state_json(state, watch.key)
            return None if last == before else last.decode()

        async def heard(text: str) -> None:
            nonlocal last
            try:
                key = await admit(table, _Greeting.model_validate_json(text).token)
            except ValidationError:
                await refuse(BAD_MESSAGE, _("This socket takes one kind of message: a token."))
            except HTTPException as error:
                await refuse(BAD_TOKEN, error.detail)
            except (TableError, StoreError) as error:  # its arrival at a rematch could not be saved
                await refuse(SERVER_FAULT, str(error))
            else:
                last = b""  # a token is always answered with a frame, even an unchanged one
                table.switch(watch, key)

        async def refuse(code: int, message: str) -> None:
            await socket.send_json({"message": message})
            await socket.close(code)

        await follow(socket, watch, frame, heard)
