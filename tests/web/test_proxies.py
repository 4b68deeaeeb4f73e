"""The manual's proxy recipes, run on loopback with only their ports and certificate changed."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.serving import PATIENCE, ServerThread, running, wait_until
from tests.tables.setups import jack_deal
from tests.web.api.remote import Remote, frame

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NAME = "games.example.com"
PROGRAMS = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])


def recipe(language, changes):
    (text,) = re.findall(rf"^```{language}\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new, 1)
    return text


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
def test_a_recipe_carries_a_game_keeps_the_cookie_secure_and_logs_no_address(proxy, tmp_path):
    if not shutil.which(proxy.__name__, path=PROGRAMS):
        pytest.skip(f"{proxy.__name__} is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = f"https://{NAME}:{port}"
    with (
        running(ServerThread(tmp_path / "tables.db", public_url=site)) as server,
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

        client.headers["Referer"] = f"{site}/t/{table.id}"
        client.get(table.path, headers={"Cookie": "x" * 10_000})  # more than nginx takes
        server.stop()
        assert client.get(table.path).status_code == 502
    assert table.id not in logs_in(tmp_path)
