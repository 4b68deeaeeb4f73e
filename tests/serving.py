"""Real servers on loopback: one on a thread, and one in a process that can be killed."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from asobiba.tables import Tables
from asobiba.web.app import create_app
from asobiba.web.guards.limits import Limits
from asobiba.web.server import listen, server_for
from asobiba.web.site import LOOPBACK, Site, checked_proxies

PATIENCE = 300
"""Seconds. The first start compiles both games."""


def wait_until(condition, seconds=20):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


class ServerThread:
    """Starts in milliseconds, and a test can reach into it. `stop`, then `start`, is a restart."""

    def __init__(self, db, limits=None, public_url=None, proxies=()):
        self.db, self.port, self._proxies = db, 0, checked_proxies(proxies)
        self._limits, self._public_url = limits or Limits(), public_url

    @property
    def url(self):
        return f"http://{LOOPBACK}:{self.port}"

    def start(self):
        listener = listen(LOOPBACK, self.port)
        self.port = listener.getsockname()[1]
        self.tables = Tables(self.db)
        site = Site(LOOPBACK, self.port, self._public_url, self._proxies)
        self.app = create_app(self.tables, site, self._limits)
        self.uvicorn = server_for(self.app, self._limits)
        self._thread = threading.Thread(target=self.uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        # Until the games are loaded, this process's own calls would get the stand-ins too.
        wait_until(lambda: self.uvicorn.started and self.tables.warming.is_done, PATIENCE)
        return self

    def stop(self):
        self.uvicorn.should_exit = True
        self._thread.join()


class ServerProcess:
    """`asobiba serve`. `kill`, then `start`, brings it back on the same port and database."""

    def __init__(self, db, *options):
        self.db, self._options = db, options
        self._log = Path(f"{db}.log")
        with socket.create_server((LOOPBACK, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}"

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        command = [sys.executable, "-m", "asobiba", "serve", "--lang", "en", *self._options]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), "--db", str(self.db)],
                stdout=log,
                stderr=log,
                env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            )
        try:
            with httpx.Client(trust_env=False) as client:
                wait_until(lambda: self._is_healthy(client), PATIENCE)
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    stop = kill

    def _is_healthy(self, client):
        assert self.process.poll() is None, self.output
        try:
            return client.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


@contextmanager
def running(server):
    server.start()
    try:
        yield server
    finally:
        server.stop()
