"""Each limit, on a server where it is small."""

import json
import socket
from contextlib import suppress

import httpx
import pytest
from websockets import ConnectionClosed, InvalidStatus

from asobiba.tables import TooMany
from asobiba.web.guards.limits import Allowance, Allowances, Limits
from tests.serving import ServerThread, running, wait_until
from tests.tables.setups import jack_deal, new_game
from tests.web.api.remote import Remote

SMALL = Limits(
    body_bytes=5000,
    head_bytes=5000,
    message_bytes=100,
    messages_at_once=5,
    messages_a_second=0.001,
    sockets=2,
    patience_seconds=1,
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(ServerThread(tmp_path_factory.mktemp("small") / "tables.db", SMALL)) as server:
        yield server


@pytest.fixture
def raw(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        yield connection


def close_code(live):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: live.recv(timeout=20), None))
    return closed.value.rcvd.code


def test_a_large_body_is_refused_before_it_is_sent(raw):
    raw.sendall(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5001\r\n\r\n")
    assert raw.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_of_no_stated_length_is_refused_once_it_is_too_large(client):
    answer = client.post("/api/tables", content=(b" " * 1000 for _chunk in range(6)))
    assert (answer.status_code, "5,000" in answer.json()["message"]) == (413, True)


@pytest.mark.parametrize("ending", [b"", b"\r\n\r\n"])
def test_large_headers_are_refused(raw, ending):
    raw.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nX: " + b"x" * 6000 + ending)
    assert raw.recv(100).startswith(b"HTTP/1.1 431")


@pytest.mark.parametrize("sent", [b"", b"GET / HT"])
def test_a_request_that_never_arrives_is_dropped(raw, sent):
    raw.sendall(sent)
    with suppress(ConnectionResetError):
        assert raw.recv(100) == b""


def test_a_body_that_never_arrives_is_408(raw):
    raw.sendall(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
    assert raw.recv(100).startswith(b"HTTP/1.1 408")


def test_a_large_message_closes_its_socket(client):
    with Remote(client, jack_deal()).listening() as live:
        live.send("x" * 101)
        assert close_code(live) == 1009


def test_a_flood_of_messages_closes_its_socket(client):
    table = Remote(client, jack_deal())
    with table.listening() as live:
        for _message in range(6):
            live.send(json.dumps({"token": table.tokens[0]}))
        assert close_code(live) == 1008


def test_sockets_past_the_limit_are_refused_until_one_closes(server, client):
    table = Remote(client, jack_deal())
    with table.listening():
        with table.listening(), pytest.raises(InvalidStatus, match="503"), table.socket():
            pass
        wait_until(lambda: len(server.tables._live[table.id]._presence.watches) == 1)
        with table.listening():
            pass


def test_a_reader_that_stalls_is_dropped_and_never_waited_for(server, client):
    table = Remote(client, new_game("bbqp", 4), sitters=1)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(
            f"GET {table.path}/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        watches = server.tables._live[table.id]._presence.watches
        wait_until(lambda: watches)
        # The system would first swallow megabytes.
        for connection in list(server.uvicorn.server_state.connections):
            sending = connection.transport.get_extra_info("socket")
            sending.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        for level in ["easy", "normal"] * 25:
            table.call("PUT", "/seats/3", table.host, json={"player": level}).raise_for_status()
        wait_until(lambda: not watches)


def test_an_address_may_open_only_so_many_tables(tmp_path):
    limits = Limits(new_tables_at_once=2, new_tables_a_second=0.001)
    with (
        running(ServerThread(tmp_path / "tables.db", limits)) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=300) as client,
    ):
        table = Remote(client, jack_deal())
        assert client.post("/play/jack").status_code < 400
        setup = {"game": "jack", "players": ["human"] * 2}
        answer = client.post("/api/tables", json=setup, headers={"X-Forwarded-For": "192.0.2.1"})
        assert (answer.status_code, "2 tables" in answer.json()["message"]) == (429, True)
        page = client.post("/play/jack", headers={"Accept": "text/html"})
        assert all(900 < int(each.headers["Retry-After"]) <= 1000 for each in (answer, page))
        assert table.play(1, "1 stand").status_code == 200


def test_a_club_may_open_300_tables_at_once_and_an_allowance_comes_back(monkeypatch):
    monkeypatch.setattr("asobiba.web.guards.limits.monotonic", lambda: 0)
    club = Allowance(Limits().new_tables_at_once, Limits().new_tables_a_second)
    assert 300 < sum(club.take() for _table in range(5000)) < 5000
    monkeypatch.setattr("asobiba.web.guards.limits.monotonic", lambda: 60)
    assert club.take()


def test_a_refused_address_is_let_in_exactly_when_it_was_told(monkeypatch):
    now = [0]
    monkeypatch.setattr("asobiba.web.guards.limits.monotonic", lambda: sum(now))
    allowances = Allowances(1, 1 / 8)
    allowances.spend("192.0.2.1")
    for wait in (8, 4):
        with pytest.raises(TooMany) as refusal:
            allowances.spend("192.0.2.1")
        assert refusal.value.seconds == wait
        now.append(4)
    allowances.spend("192.0.2.1")


@pytest.mark.parametrize(
    ("addresses", "let_in"),
    [
        (["192.0.2.1", "192.0.2.2", "::ffff:192.0.2.3", "::ffff:192.0.2.4"], 4),
        (["192.0.2.1", "::ffff:192.0.2.1"], 1),
        (["2001:db8::1", "2001:DB8:0:0:ffff::2", "2001:db8::3%eth0"], 1),
        (["2001:db8::1"] * 9 + ["2001:db8:0:1::1"], 2),
        ([f"2001:db8:0:{network}::1" for network in range(9)] + ["2001:db8:1::1"], 4 + 1),
        (["unknown", "anything else", ""], 1),
    ],
)
def test_a_visitor_gains_nothing_by_changing_address_within_a_network(addresses, let_in):
    allowances, spent = Allowances(1, 0.001), 0
    for address in addresses:
        with suppress(TooMany):
            allowances.spend(address)
            spent += 1
    assert spent == let_in
