"""`asobiba` and `asobiba serve`."""

import asyncio
import re
import shutil
import signal
import socket
import sqlite3
import sys
import webbrowser
from contextlib import closing

import httpx
import ifaddr
import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app
from asobiba.tables import Tables
from asobiba.web import server as web_server
from benchmarks import lab_crashes
from benchmarks.crashes import survive
from tests.serving import wait_until
from tests.tables.setups import jack_deal
from tests.web.api.remote import Remote


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Run the command up to its greeting. It listens on loopback whatever it is told."""
    opened, hosts, listen = [], [], web_server.listen

    def listen_on_loopback(host, port):
        hosts.append(host)
        return listen("127.0.0.1", port)

    def greet_and_stop(app, listener, greet):
        async def run():
            async with app.state.tables.running():
                greet()

        with listener:
            asyncio.run(run())

    def start(*arguments, port="0"):
        options = ["--db", str(tmp_path / "tables.db"), "--port", port, "--lang", "en"]
        result = CliRunner().invoke(app, [*arguments, *options], catch_exceptions=False)
        return result.output, hosts, opened

    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.20", 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    monkeypatch.setattr(web_server, "listen", listen_on_loopback)
    monkeypatch.setattr(web_server, "run", greet_and_stop)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    return start


def test_asobiba_alone_serves_on_loopback_and_opens_the_browser(start):
    output, hosts, opened = start()
    assert hosts == ["127.0.0.1"]
    lab_link, _mark, query = wait_until(lambda: opened)[0].partition("?")
    assert f"running at {lab_link.partition('/lab/open/')[0]}\n" in output
    assert f"keep this link to yourself): {lab_link}\n" in output
    assert query == "then=play"
    assert "add --lan" in output


def test_lan_prints_the_address_and_its_qr_code(start):
    output, hosts, opened = start("serve", "--lan")
    assert (hosts, opened) == (["0.0.0.0"], [])
    assert "Friends join at http://192.168.1.20:" in output
    assert "█" in output


def test_a_public_url_stays_on_loopback_behind_its_proxy(start):
    output, hosts, _opened = start("serve", "--public-url", "https://games.example/")
    assert hosts == ["127.0.0.1"]
    assert "Friends join at https://games.example\n" in output


def test_a_second_server_on_one_file_says_so(start, tmp_path):
    first = Tables(tmp_path / "tables.db")
    with pytest.raises(InvalidSetup, match="Another asobiba server"):
        start("serve")
    first.close()


def test_a_busy_port_gets_the_next_free_one_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(web_server, "DEFAULT_PORT", port)
        with web_server.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > port
        with pytest.raises(InvalidSetup, match=f"Port {port} is in use"):
            web_server.listen("127.0.0.1", port)


def test_version_prints_the_version():
    assert CliRunner().invoke(app, ["--version"]).output.startswith("asobiba 0.")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl-C")
def test_a_real_server_survives_kill_9_logs_no_secret_and_stops_cleanly(server_process):
    """One test, as each start costs seconds. benchmarks/crashes.py kills it 50 times."""
    server = server_process
    _tables, moves = survive(server, kills=1, tables=4, seconds=0.5)
    assert moves
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        table = Remote(client, jack_deal())
        table.play(1, "1 dance")
        table.path += "x"
        with pytest.raises(Exception, match="404"), table.socket():
            pass
        table.path = table.path[:-1]
        with table.listening(1):
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 0
    said = re.sub(r"You can play now\..*?once\.\n", "", server.output, flags=re.S)  # a cold cache
    assert said.endswith("Press Ctrl-C to stop.\nStopped. Every table is saved.\n")
    stored = server.db.read_bytes()
    for secret in (table.host, *table.tokens.values()):
        assert secret not in server.output
        assert secret.encode() not in stored
    assert table.id not in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_the_lab_survives_kill_9_and_a_closed_terminal_leaves_one_whole_file(
    server_process, tmp_path
):
    """One test, as each start costs seconds. benchmarks/lab_crashes.py kills it 20 times."""
    server = server_process
    designer = lab_crashes.Designer(server)
    with closing(designer.http):
        lab_crashes.survive(server, designer, kills=1, seconds=0.2)
        designer.save_rules()
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(20) == 0
    assert server.output.endswith("Stopped. Every table is saved.\n")
    with closing(sqlite3.connect(shutil.copy(server.db, tmp_path / "copy.db"))) as copy:
        *_earlier, note = designer.rules.values()
        assert (note,) in copy.execute("SELECT note FROM versions").fetchall()
