"""A table as a program sees it."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect


class Remote:
    """Opens a table from `record`'s set-up and moves, and takes `sitters` seats, or all."""

    def __init__(self, client, record, players=None, sitters=None, **more):
        players = players or ["human"] * record["seats"]
        setup = {key: record[key] for key in ("game", "rules", "moves")}
        made = client.post("/api/tables", json={**setup, "players": players, **more})
        assert made.status_code == 201, made.text
        self._client, self.id, self.host = client, made.json()["id"], made.json()["host_token"]
        self.path = f"/api/tables/{self.id}"
        self.tokens = {}
        for _person in range(players.count("human") if sitters is None else sitters):
            taken = self.call("POST", "/seats", json={"name": "Aki"}).json()
            self.tokens[taken["seat"]] = taken["token"]

    def call(self, method, path="", token=None, **more):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self._client.request(method, self.path + path, headers=headers, **more)

    def state(self, seat=None):
        return self.call("GET", token=self.tokens.get(seat)).json()

    def play(self, seat, *moves):
        body = {"moves": moves, "turn": self.state(seat)["turn"]}
        return self.call("POST", "/moves", self.tokens[seat], json=body)

    def socket(self, **options):
        url = self._client.base_url.copy_with(scheme="ws", path=f"{self.path}/live")
        return connect(str(url), proxy=None, **options)

    @contextmanager
    def listening(self, seat=None):
        """The socket as `seat`, with the frames so far already read."""
        with self.socket() as socket:
            frame(socket)
            if seat is not None:
                socket.send(json.dumps({"token": self.tokens[seat]}))
                frame(socket)
            yield socket


def frame(socket):
    return json.loads(socket.recv(timeout=20))
