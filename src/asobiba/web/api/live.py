"""The JSON socket."""

from fastapi import APIRouter, HTTPException, WebSocket
from pydantic import BaseModel, ValidationError

from asobiba.core.language import _
from asobiba.tables import State
from asobiba.web.api.states import state_json
from asobiba.web.api.tokens import checked_key, seat_of
from asobiba.web.context import ThisTable
from asobiba.web.sockets import follow

BAD_MESSAGE = 4400
BAD_TOKEN = 4401

router = APIRouter()


class _Greeting(BaseModel):
    token: str


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table: ThisTable) -> None:
    await socket.accept()
    with table.watch(None) as watch:

        def frame(state: State) -> str:
            return state_json(state, watch.key).decode()

        async def heard(text: str) -> None:
            try:
                key = checked_key(table, _Greeting.model_validate_json(text).token)
            except ValidationError:
                await refuse(BAD_MESSAGE, _("This socket takes one kind of message: a token."))
            except HTTPException as error:
                await refuse(BAD_TOKEN, error.detail)
            else:
                is_same = seat_of(table.state, key) == seat_of(table.state, watch.key)
                table.switch(watch, key)
                if is_same:  # no frame would follow, and the client is waiting for one
                    await socket.send_text(frame(table.state))

        async def refuse(code: int, message: str) -> None:
            await socket.send_json({"message": message})
            await socket.close(code)

        await follow(socket, watch, frame, heard)
