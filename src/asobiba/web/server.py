"""Running the app on a port."""

import asyncio
import ctypes
import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import thread_time

import uvicorn
from fastapi import FastAPI

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE
from asobiba.core.language import _
from asobiba.web.guards.limits import Limits
from asobiba.web.guards.protocols import http_protocol, socket_protocol
from asobiba.web.pages import pictures
from asobiba.web.pages.templating import load_templates
from asobiba.web.site import DEFAULT_PORT

_PORTS_TO_TRY = 100
_GARBAGE_SECONDS = 10
_TURNS_A_FULL_PASS = 30
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on `port`, or else on the first free one from the default upwards."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY) if port is None else [port]
    for candidate in ports:
        try:
            return _listening(host, candidate)
        except (OSError, UnicodeError) as error:
            # Windows reserves ranges of ports, and answers EACCES for them.
            busy = (errno.EADDRINUSE, errno.EACCES) if port is None else (errno.EADDRINUSE,)
            if getattr(error, "errno", None) not in busy:
                raise InvalidSetup(
                    _(
                        "Cannot listen on {host}, port {port}: {reason}.",
                        host=host,
                        port=candidate,
                        reason=getattr(error, "strerror", error),
                    )
                ) from None
    raise InvalidSetup(_("Port {port} is in use. Choose another with --port.", port=ports[0]))


def server_for(app: FastAPI, limits: Limits) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        http=http_protocol(limits),
        ws=socket_protocol(limits),
        lifespan="on",
        # Below `warning`, uvicorn logs paths, and a table's or a personal link's is a secret.
        log_level="warning",
        access_log=False,
        proxy_headers=bool(app.state.site.proxies),
        forwarded_allow_ips=list(app.state.site.proxies),
        server_header=False,
        ws_per_message_deflate=False,  # updates are small, and not worth the time
        ws_max_size=limits.message_bytes,
        ws_ping_interval=limits.ping_seconds,
        ws_ping_timeout=limits.ping_seconds,
        limit_concurrency=limits.connections,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def run(app: FastAPI, listener: socket.socket, greet: Callable[[], None]) -> None:
    """Serve until Ctrl-C or the closing of the terminal. `greet` is called at the start."""
    limits = Limits()
    server = server_for(app, limits)
    # Under nohup the signal is ignored, and must stay so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)
    allow_open_files(limits.connections + 100)
    _give_large_blocks_back()
    # A move needs the GIL several times, so a thread that compiles or replays must yield it soon.
    sys.setswitchinterval(0.001)

    async def start_up() -> None:
        greet()
        await asyncio.to_thread(load_templates)
        await asyncio.to_thread(pictures.built_in)  # or the first table's page holds the loop up
        gc.set_threshold(20_000, 1, 100)  # collect seldom, as each pass visits every table
        gc.enable()
        while not app.state.tables.warming.is_done:
            await asyncio.sleep(0.1)
        # Numba's heap is large and lasts. Left in, each full collection stalls every table.
        gc.freeze()
        await _collect_garbage()

    async def serve() -> None:
        starting = asyncio.create_task(start_up())
        await server.serve([listener])
        starting.cancel()

    with (
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner,
    ):
        runner.run(serve())


async def _collect_garbage() -> None:
    """By the clock, as every table waits meanwhile, and as a move leaves almost no garbage.

    A busy server's tables replace their objects all the time, so even a pass over the young ones
    would be long. It makes do with a full pass every few minutes.
    """
    gc.set_threshold(500_000, 1, 1)
    for turn in count(1):
        before = thread_time()
        await asyncio.sleep(_GARBAGE_SECONDS)
        if turn % _TURNS_A_FULL_PASS == 0:
            gc.collect()
        elif thread_time() - before < _GARBAGE_SECONDS / 10:
            gc.collect(1)


def _listening(host: str, port: int) -> socket.socket:
    families = {info[0] for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)}
    family = socket.AF_INET if socket.AF_INET in families else socket.AF_INET6
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _give_large_blocks_back() -> None:
    """Left to itself, glibc keeps a solver's freed tables for reuse, a few for each thread."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # musl has no such setting, and no need of it
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_MMAP_THRESHOLD, 2 * MEGABYTE)
            mallopt(_M_TRIM_THRESHOLD, 4 * MEGABYTE)


def allow_open_files(wanted: int) -> None:
    """macOS starts a process with room for 256 connections, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
