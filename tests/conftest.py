"""Servers for any test, each on a temporary database."""

import gc
import os
import time

import httpx
import pytest

from asobiba.core.garbage import collect_seldom
from asobiba.store import room
from asobiba.tables import presence
from tests.serving import PATIENCE, ServerProcess, ServerThread, running


def pytest_configure():
    collect_seldom()
    room.RESERVE_BYTES = 4096  # or each test's database would write megabytes


def pytest_collection_modifyitems(items):
    """The slow files go first, so that no core is left idle at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "webkit"))


def pytest_collection_finish():
    gc.freeze()  # all that the tests import is here to stay


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as a test of a server or a browser often waits."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def wait_a_minute(monkeypatch):
    """Call it, and whoever is not connected has been away for a minute. No page is told."""
    skipped = []
    monkeypatch.setattr(presence, "monotonic", lambda: time.monotonic() + sum(skipped))
    return lambda seconds=60: skipped.append(seconds)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server that tests share. They make their own tables, and leave it running."""
    with running(ServerThread(tmp_path_factory.mktemp("server") / "tables.db")) as server:
        yield server


@pytest.fixture(scope="session")
def public_server(tmp_path_factory):
    """A shared server that believes itself behind a tunnel, and so has links to hand out."""
    db = tmp_path_factory.mktemp("public") / "tables.db"
    with running(ServerThread(db, public_url="https://games.example")) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    with running(ServerThread(tmp_path / "tables.db")) as server:
        yield server


@pytest.fixture
def server_process(tmp_path):
    with running(ServerProcess(tmp_path / "tables.db")) as server:
        yield server


@pytest.fixture
def client(server):
    """A device of its own at the shared server: it keeps cookies, and follows no redirect."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE, verify=False) as c:
        yield c
