"""uvicorn's connections, made to drop clients that stall: no middleware can reach a transport."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from asobiba.web.guards.limits import Limits

_HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"Connection: close\r\nContent-Type: application/json\r\n\r\n"
    b'{"message": "The request\'s headers are too large."}'
)


class _AbortTimer:
    """A timer that aborts a connection. Closing it instead would wait for the client to read."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._timer: asyncio.TimerHandle | None = None

    def start(self, transport: asyncio.Transport) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, transport.abort)

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None


def http_protocol(limits: Limits) -> type[asyncio.Protocol]:
    class Http(HttpToolsProtocol):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self._slow_reader = _AbortTimer(limits.patience_seconds)
            self._slow_head = _AbortTimer(limits.patience_seconds)
            self._head_bytes: int | None = 0
            """How much of a request's head has come; `None` while its body is coming."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._slow_head.start(transport)

        def connection_lost(self, exc: Exception | None) -> None:
            self._slow_head.cancel()
            self._slow_reader.cancel()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            if self._head_bytes is not None:
                self._slow_head.start(self.transport)
                end = data.find(b"\r\n\r\n")
                self._head_bytes += len(data) if end < 0 else end
                if self._head_bytes > limits.head_bytes:
                    self.transport.write(_HEAD_TOO_LARGE)
                    self.transport.close()
                    return
            super().data_received(data)

        def on_headers_complete(self) -> None:
            self._head_bytes = None
            self._slow_head.cancel()
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._head_bytes = 0
            super().on_message_complete()

        def pause_writing(self) -> None:
            self._slow_reader.start(self.transport)
            super().pause_writing()

        def resume_writing(self) -> None:
            self._slow_reader.cancel()
            super().resume_writing()

    return Http


def socket_protocol(limits: Limits) -> type[asyncio.Protocol]:
    class Socket(WebSocketsSansIOProtocol):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self._slow_reader = _AbortTimer(limits.patience_seconds)

        def connection_lost(self, exc: Exception | None) -> None:
            self._slow_reader.cancel()
            super().connection_lost(exc)

        def pause_writing(self) -> None:
            self._slow_reader.start(self.transport)
            super().pause_writing()

        def resume_writing(self) -> None:
            self._slow_reader.cancel()
            super().resume_writing()

    return Socket
