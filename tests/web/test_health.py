"""What /healthz and the log tell a server's owner."""

import httpx
import pytest

from asobiba.store import room
from asobiba.tables import store, upkeep
from tests.serving import PATIENCE, wait_until
from tests.tables.setups import jack_deal
from tests.web.api.remote import Remote

LOBBY = {"game": "bbqp", "players": ["human"] * 3}


@pytest.fixture
def client(own_server, monkeypatch):
    monkeypatch.setattr(upkeep, "CHECK_LASTS_SECONDS", 0)
    with httpx.Client(base_url=own_server.url, trust_env=False, timeout=PATIENCE) as client:
        wait_until(lambda: client.get("/healthz").status_code == 200, PATIENCE)
        yield client


def warnings(client):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["status"]) == (200, "ok")
    return [warning["code"] for warning in answer.json().get("warnings", [])]


def test_a_server_that_cannot_save_says_so_once_and_recovers_by_itself(own_server, client, caplog):
    assert client.get("/healthz").json() == {"status": "ok"}
    writer = own_server.tables.database._db
    writer.execute("PRAGMA max_page_count = 1")  # no smaller than it is now
    assert client.post("/api/tables", json=LOBBY).status_code == 503
    for _ask in range(3):
        answer = client.get("/healthz")
        assert (answer.status_code, "disk is full" in answer.json()["message"]) == (503, True)
    assert caplog.text.count("Nothing can be saved") == 1

    writer.execute("PRAGMA max_page_count = 100000")
    assert warnings(client) == []
    assert caplog.text.count("Moves can be saved again") == 1
    assert client.post("/api/tables", json=LOBBY).status_code == 201


def test_a_disk_that_is_filling_is_a_warning(client, monkeypatch, caplog):
    with monkeypatch.context() as patched:
        patched.setattr(room, "free_bytes", lambda path: upkeep.LITTLE_ROOM - 1)
        assert warnings(client) == ["disk_nearly_full"]
    assert warnings(client) == []
    assert "under 100 MB free" in caplog.text
    assert "has room again" in caplog.text


def test_the_limit_of_tables_is_a_warning_as_moves_can_still_be_played(client, monkeypatch, caplog):
    monkeypatch.setattr(store, "MAX_TABLES", 10)
    tables = [Remote(client, jack_deal()) for _table in range(9)]
    assert warnings(client) == ["tables_nearly_full"]
    client.post("/api/tables", json=LOBBY)
    assert warnings(client) == ["tables_full"]
    assert caplog.text.count("holds its limit of 10 tables") == 1
    assert tables[0].play(1, "1 stand").is_success
