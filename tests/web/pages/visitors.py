"""A browser's requests and socket, without the browser."""

import html
import json
import re

import httpx
from websockets.sync.client import connect

from asobiba.web.visitor import DEVICE_COOKIE
from tests.serving import PATIENCE

JSON = {"Accept": "application/json"}


class Visitor:
    def __init__(self, server, opened):
        self._server, self._opened = server, opened
        self.http = opened.enter_context(
            httpx.Client(
                base_url=server.url,
                headers={"Accept": "text/html"},
                trust_env=False,
                timeout=PATIENCE,
                verify=False,
            )
        )
        self.http.get("/rules/jack")

    def read(self, path):
        response = self.http.get(path)
        assert response.status_code == 200, response.text
        return html.unescape(response.text)

    def ask(self, path, **fields):
        """Post as the page's script does, and return the answer."""
        response = self.http.post(path, data=fields, headers=JSON)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def open_table(self, game, *players, **fields):
        seats = {f"player{seat}": player for seat, player in enumerate(players)}
        form = {"seats": len(players), "pace": "instant", **seats, **fields}
        return self.ask(f"/new/{game}", **form)["go"]

    def record(self, table):
        return self.http.get(f"{table}/record").json()

    def watch(self, table):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"ws://127.0.0.1:{self._server.port}{table}/live"
        socket = connect(url, additional_headers={"Cookie": cookies}, proxy=None)
        return Page(self._opened.enter_context(socket))


def patched(pieces, patch):
    parts = ([part] if isinstance(part, str) else pieces[slice(*part)] for part in patch)
    return [piece for part in parts for piece in part]


class Page:
    """`frames` has every update, as it came."""

    def __init__(self, socket):
        self.socket, self.frames, self._pieces = socket, [], []
        self._receive()

    @property
    def html(self):
        return html.unescape("".join(self._pieces))

    @property
    def turn(self):
        return re.search(r'data-turn="([^"]*)"', self.html)[1]

    def send(self, kind, **fields):
        """Send a message, catch up, and return the error that it met, if any."""
        self.socket.send(json.dumps({"type": kind, **fields}))
        error = self._answer().get("error")
        self.catch_up()
        return error

    def play(self, *moves):
        assert self.send("moves", moves=moves, turn=self.turn) is None

    def catch_up(self):
        self.socket.send('{"type": "ping"}')
        self._answer()
        return self

    def _answer(self):
        while "patch" in (message := self._receive()):
            pass
        return message

    def _receive(self):
        text = self.socket.recv(timeout=20).decode()
        if "patch" in (message := json.loads(text)):
            self._pieces = patched(self._pieces, message["patch"])
            self.frames.append(text)
        return message


def table_at(match, holders):
    """The path of a new table in `match`'s position. The first seat's holder is its host."""
    setup = {key: match.record()[key] for key in ("game", "rules", "moves")}
    host = holders[0].http
    opened = host.post("/api/tables", json={**setup, "players": ["human"] * match.seats}).json()
    host.cookies.set(DEVICE_COOKIE, opened["host_token"], domain="127.0.0.1")
    for holder in holders:
        holder.ask(f"/t/{opened['id']}/sit")
    return f"/t/{opened['id']}"


def link_for(seat, table, person):
    """The path of a new personal link, and its secret."""
    dialog = person.ask(f"{table}/link", seat=seat)["html"]
    return re.search(r'example([^"#]+)#([\w-]+)"', html.unescape(dialog)).groups()
