"""A bare HTTP client for the server benchmarks. They share cores with the server: it is cheap."""

import asyncio
import random
import re
from dataclasses import dataclass

import orjson

from asobiba import Match
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.games.bbqp.cards.rows import to_rows

SETUPS = {
    "jack": {"rules": {"rounds": 100}},
    "bbqp": {"rules": dict(COOKOFF.rules), "cards": to_rows(COOKOFF.cards)},
}
"""BBQP is the cook-off, which players are offered first, and which costs a server the most."""
SEATS = 4


class Connection:
    """One keep-alive connection to a server on loopback."""

    def __init__(self, port):
        self.port = port
        self._streams = None

    async def send(self, method, path, body=b"", headers=None):
        """Return the status, the head and the body."""
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        headers = {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(body), **(headers or {})}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"content-length: (\d+)", head)
        return int(head.split()[1]), head, await reader.readexactly(int(length[1]) if length else 0)

    async def call(self, method, path, document=None, token=None):
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        body = b"" if document is None else orjson.dumps(document)
        status, _head, answer = await self.send(method, path, body, headers)
        if status >= 300:
            raise RuntimeError(f"{method} answered {status}: {answer.decode()}")
        return orjson.loads(answer)

    def close(self):
        if self._streams:
            self._streams[1].close()


@dataclass
class Seated:
    id: str
    tokens: list[str]

    @property
    def path(self):
        return f"/api/tables/{self.id}"


async def open_a_table(connection, game, moves=()):
    setup = {"game": game, "players": ["human"] * SEATS, "moves": moves, **SETUPS[game]}
    return Seated((await connection.call("POST", "/api/tables", setup))["id"], [])


async def seat_a_table(connection, game, moves=()):
    table = await open_a_table(connection, game, moves)
    for seat in range(SEATS):
        taken = await connection.call("POST", f"{table.path}/seats", {"name": f"Seat {seat}"})
        table.tokens.append(taken["token"])
    return table


def opening(game, length):
    """Some random moves, so that tables are measured at every stage of a game."""
    match = Match(game, SEATS, **SETUPS[game])
    for _move in range(length):
        if match.is_choosing_in_secret:  # BBQP is all but over, so go back to anywhere in it
            return match.moves[: random.randrange(len(match.moves))]
        match.play(random.choice(match.legal_moves()))
    return list(match.moves)


def visible_move(legal):
    """A random move that every seat hears of."""
    return random.choice([move for move in legal if " plate " not in move])
