"""The loop that the API's socket and the pages' socket share."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from asobiba.tables import Snapshot, Watch

TABLE_DELETED = 4404
"""The close code after which a client should not reconnect."""

Frame = Callable[[Snapshot], str | bytes | None]
"""The message that tells of a state, or None if it holds no news."""


async def follow(
    socket: WebSocket,
    watch: Watch,
    frame: Frame,
    heard: Callable[[str], Awaitable[None]],
) -> None:
    """Send each state's `frame`, and pass each message to `heard`.

    Returns when either side closes the socket, which must have been accepted.
    """
    sending = asyncio.create_task(_send_frames(socket, watch, frame))
    try:
        await asyncio.sleep(0)  # the first frame goes out before any message can change it
        with suppress(WebSocketDisconnect):
            async for text in _messages(socket):
                await heard(text)
    finally:
        sending.cancel()
    if sending.done() and not sending.cancelled():
        sending.result()


async def _send_frames(socket: WebSocket, watch: Watch, frame: Frame) -> None:
    with suppress(WebSocketDisconnect):
        try:
            async for state in watch:
                news = frame(state)
                if news and _is_open(socket):
                    kind = "text" if isinstance(news, str) else "bytes"
                    await socket.send({"type": "websocket.send", kind: news})
                del news  # a first frame is large, and the next may be hours away
        except Exception:
            if _is_open(socket):
                await socket.close(1011)
            raise
        if _is_open(socket):
            await socket.close(TABLE_DELETED)


async def _messages(socket: WebSocket) -> AsyncIterator[str]:
    while _is_open(socket):
        message = await socket.receive()
        if message["type"] == "websocket.receive":
            yield message.get("text") or (message.get("bytes") or b"").decode(errors="replace")


def _is_open(socket: WebSocket) -> bool:
    return socket.client_state == socket.application_state == WebSocketState.CONNECTED
