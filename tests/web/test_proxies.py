"""The manual's proxy recipes, run on loopback with only their ports and certificate changed."""

import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets import InvalidStatus
from websockets.sync.client import connect

from asobiba import InvalidSetup
from asobiba.web.guards.limits import Limits
from asobiba.web.site import checked_proxies
from tests.serving import PATIENCE, ServerThread, running, wait_until
from tests.tables.setups import jack_deal
from tests.web.api.remote import Remote, frame

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NAME = "games.example.com"
PROGRAMS = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
ONE_EACH = Limits(new_tables_at_once=1, new_tables_a_second=0.001, sockets_an_address=1)
LOBBY = {"game": "jack", "players": ["human"] * 2}


def recipe(language, changes):
    (text,) = re.findall(rf"^```{language}\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new, 1)
    return text


def trusted_in_the_manual():
    (command,) = re.findall(r"^asobiba serve .*--public-url.*", MANUAL.read_text("utf-8"), re.M)
    words = shlex.split(command)
    return [words[words.index("--trusted-proxy") + 1]]


def opening_a_table(url, source, headers, trust=False):
    """The status that a visitor gets who connects from `source`, a loopback address."""
    with httpx.Client(transport=httpx.HTTPTransport(trust, local_address=source)) as client:
        options = {"headers": headers, "timeout": PATIENCE, "extensions": {"sni_hostname": NAME}}
        return client.post(f"{url}/api/tables", json=LOBBY, **options).status_code


def nginx(folder, port, upstream):
    """The recipe, inside a main file that logs requests and errors as Debian's does."""
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8765": upstream,
        "/path/to/fullchain.pem": "cert.pem",
        "/path/to/privkey.pem": "key.pem",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}\n"
        "http { access_log access.log;\n"
        + "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        + recipe("nginx", changes)
        + "}"
    )
    return ["-p", folder, "-c", "nginx.conf", "-e", "error.log"]


def caddy(folder, port, upstream):
    """The recipe, with no admin port and no certificate authority."""
    changes = {
        "{\n": "{\nadmin off\nauto_https off\nocsp_stapling off\n",
        f"{NAME} {{": f"https://{NAME}:{port} {{\nbind 127.0.0.1\ntls cert.pem key.pem",
        "127.0.0.1:8765": upstream,
    }
    (folder / "Caddyfile").write_text(recipe("caddyfile", changes))
    return ["run", "--config", "Caddyfile", "--pidfile", "caddy.pid"]


@contextmanager
def proxying(proxy, folder, port, upstream):
    certify = "openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem"
    names = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run([*certify.split(), *names], cwd=folder, check=True, capture_output=True)
    command = [shutil.which(proxy.__name__, path=PROGRAMS), *proxy(folder, port, upstream)]

    def is_listening():
        assert process.poll() is None, logs_in(folder)
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (folder / "output.log").open("wb") as log:
        home = {"HOME": str(folder)}
        process = subprocess.Popen(command, cwd=folder, env=home, stdout=log, stderr=log)
    try:
        wait_until(is_listening)
        yield ssl.create_default_context(cafile=folder / "cert.pem")
    finally:
        process.terminate()
        process.wait()


def logs_in(folder):
    return "".join(file.read_text("utf-8") for file in folder.glob("*.log"))


@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_a_recipe_carries_a_game_tells_visitors_apart_and_logs_no_address(proxy, tmp_path):
    if not shutil.which(proxy.__name__, path=PROGRAMS):
        pytest.skip(f"{proxy.__name__} is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = f"https://{NAME}:{port}"
    with (
        running(ServerThread(tmp_path / "t.db", ONE_EACH, site, trusted_in_the_manual())) as server,
        proxying(proxy, tmp_path, port, f"127.0.0.1:{server.port}") as trust,
        httpx.Client(
            base_url=f"https://127.0.0.1:{port}",
            headers={"Host": f"{NAME}:{port}", "Origin": site},
            event_hooks={"request": [lambda it: it.extensions.update(sni_hostname=NAME)]},
            verify=trust,
            trust_env=False,
            timeout=PATIENCE,
        ) as client,
    ):
        assert client.get("/").headers["set-cookie"].endswith("; Secure")
        table = Remote(client, jack_deal())
        with (
            socket.create_connection(("127.0.0.1", port)) as line,
            connect(f"wss://{NAME}:{port}{table.path}/live", sock=line, ssl=trust) as live,
        ):
            before = frame(live)
            assert table.play(1, "1 stand").is_success
            assert frame(live) != before

        def opening(source, claimed):
            headers = {"Host": f"{NAME}:{port}", "X-Forwarded-For": claimed}
            return opening_a_table(f"https://127.0.0.1:{port}", source, headers, trust)

        if sys.platform == "linux":  # where all of 127/8 is loopback
            assert opening("127.0.0.2", claimed="127.0.0.3") == 201
            assert opening("127.0.0.2", claimed="127.0.0.4") == 429
            assert opening("127.0.0.3", claimed="127.0.0.2") == 201
        assert client.get("/lab").status_code == 403

        client.headers["Referer"] = f"{site}/t/{table.id}"
        client.get(table.path, headers={"Cookie": "x" * 10_000})  # more than nginx takes
        server.stop()
        assert client.get(table.path).status_code == 502
    assert table.id not in logs_in(tmp_path)


@pytest.mark.parametrize(("proxy", "second"), [("127.0.0.0/8", 201), ("192.0.2.9", 429)])
def test_only_a_named_proxy_is_believed_and_no_address_opens_the_lab(
    tmp_path, monkeypatch, proxy, second
):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")  # uvicorn's own variable has no say
    with running(ServerThread(tmp_path / "tables.db", ONE_EACH, proxies=[proxy])) as server:
        forwarded = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2"]
        statuses = [
            opening_a_table(server.url, "127.0.0.1", {"X-Forwarded-For": each})
            for each in forwarded
        ]
        assert statuses == [201, second, 429]
        as_the_owner = {"X-Forwarded-For": "127.0.0.1"}
        lab = httpx.get(f"{server.url}/lab", headers=as_the_owner, trust_env=False)
        assert lab.status_code == 403


def test_one_visitor_cannot_take_every_socket(tmp_path):
    with (
        running(ServerThread(tmp_path / "tables.db", ONE_EACH, proxies=["127.0.0.1"])) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client,
    ):
        url = f"ws://127.0.0.1:{server.port}{Remote(client, jack_deal()).path}/live"

        def watching(address):
            return connect(url, additional_headers={"X-Forwarded-For": address}, proxy=None)

        with (
            watching("192.0.2.1"),
            watching("192.0.2.2"),
            pytest.raises(InvalidStatus, match="503"),
        ):
            watching("192.0.2.1")


@pytest.mark.parametrize("address", ["*", "0.0.0.0/0", "::/0", "localhost", "10.0.0.1/8", ""])
def test_a_proxy_that_is_anyone_or_no_address_is_refused(address):
    with pytest.raises(InvalidSetup, match="--trusted-proxy cannot be"):
        checked_proxies([address])


def test_an_ipv4_proxy_is_known_to_a_server_that_listens_on_ipv6():
    networks = checked_proxies(["172.17.0.0/16", "::1"])
    assert networks == ("172.17.0.0/16", "::ffff:172.17.0.0/112", "::1/128")
