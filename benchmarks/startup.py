"""Seconds from a command until a person's first move in the cook-off, and until the bots' answer.

    python -m benchmarks.startup [--runs 5] [--fresh]

`--fresh` also times `make run` in a new clone of the last commit, with nothing installed or
compiled. That installs with uv if it is on the path, and it needs the package index.
"""

import argparse
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from benchmarks.api_client import SETUPS
from benchmarks.targets import report
from tests.serving import PATIENCE, wait_until


def seconds_to_first_move(command, folder, **environment):
    """`command` makes a command line of the server's options."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)
    began = time.perf_counter()
    server = subprocess.Popen(
        command(["serve", "--port", str(port), "--db", str(folder / "tables.db")]),
        stdout=subprocess.DEVNULL,
        env=os.environ | environment,
        start_new_session=True,
    )
    try:
        wait_until(lambda: is_listening(port) or server.poll() is not None, PATIENCE)
        first, *_others, last = (time.perf_counter() - began for _move in play_a_turn(client))
        return first, last
    finally:
        os.killpg(server.pid, signal.SIGINT)
        server.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def play_a_turn(client):
    """Yields after each move of rolling and placing a die, and when the bots have done so too."""
    setup = {"game": "bbqp", "players": ["human", *["normal"] * 3], **SETUPS["bbqp"]}
    made = client.post("/api/tables", json=setup | {"settings": {"pace": "instant"}})
    path = f"/api/tables/{made.raise_for_status().json()['id']}"
    token = client.post(f"{path}/seats", json={"name": "Aki"}).json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"

    def own_turn():
        state = client.get(path).json()
        return state["legal"] and state

    move = ""
    while " place " not in move:
        state = wait_until(own_turn, PATIENCE)
        move = state["legal"][0]
        answer = client.post(f"{path}/moves", json={"moves": [move], "turn": state["turn"]})
        yield answer.raise_for_status()
    yield wait_until(own_turn, PATIENCE)


def row(title, target, moved, answered):
    return title, f"{answered:.1f} s", f"{target} s", f"{moved:.1f} s", moved <= target


def rows(options, folder):
    def warm():
        return seconds_to_first_move(lambda ours: [sys.executable, "-m", "asobiba", *ours], folder)

    subprocess.run([sys.executable, "-m", "asobiba.tables.precompile"], check=True)
    runs = [warm() for _run in range(options.runs)]
    yield row("a warm start", 2, *map(statistics.median, zip(*runs, strict=True)))
    if options.fresh:
        clone = folder / "clone"
        subprocess.run(["git", "clone", "--quiet", Path(__file__).parents[1], clone], check=True)
        seconds = seconds_to_first_move(
            lambda ours: ["make", "-C", clone, "run", f"ARGS={' '.join(ours)}"],
            folder,
            ASOBIBA_CACHE=str(folder / "cache"),
            PIP_NO_CACHE_DIR="1",
            UV_NO_CACHE="1",
            PYTHONPATH="",
        )
        yield row("`make run` in a fresh clone", 45, *seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--fresh", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report(["start", "bots' answer", "target", "first move"], rows(options, Path(folder)))


if __name__ == "__main__":
    main()
