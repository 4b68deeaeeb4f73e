"""Kill the server at random moments under load: no acknowledged move may be lost.

    python -m benchmarks.crashes [--kills 50] [--tables 20]

Tables play as fast as the server answers. After each `kill -9` and restart, every table ever made
must open, each seat's `turn` must count at least the moves that were acknowledged, and the record
must replay and begin with the last one seen.
"""

import argparse
import asyncio
import random
import tempfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from asobiba import Match
from benchmarks.api_client import SEATS, Connection, Seated, seat_a_table
from tests.serving import ServerProcess, running


@dataclass
class Played:
    table: Seated
    acknowledged: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    turns: dict[int, int] = field(default_factory=dict)
    record: list[str] = field(default_factory=list)
    is_over: bool = False


async def play(connection, game, history, under_way):
    """Play the last table in `history`, and then new ones, until the server dies."""
    while True:
        if not history or history[-1].is_over:
            history.append(Played(await seat_a_table(connection, game)))
        played = history[-1]
        path, tokens = played.table.path, played.table.tokens
        spectator = await connection.call("GET", path)
        played.is_over = spectator["over"]
        for seat in spectator["view"]["to_move"][:1]:
            state = await connection.call("GET", path, token=tokens[seat])
            body = {"moves": [random.choice(state["legal"])], "turn": state["turn"]}
            state = await connection.call("POST", f"{path}/moves", body, tokens[seat])
            played.acknowledged[seat] += body["moves"]
            played.turns[seat] = int(state["turn"])
            under_way.set()


async def play_until_killed(server, histories, seconds):
    under_way = asyncio.Event()

    async def until_it_dies(game, history):
        connection = Connection(server.port)
        with suppress(OSError, asyncio.IncompleteReadError):
            await play(connection, game, history, under_way)
        connection.close()

    async with asyncio.TaskGroup() as players:
        for number, history in enumerate(histories):
            players.create_task(until_it_dies(("jack", "bbqp")[number % 2], history))
        await asyncio.wait_for(under_way.wait(), 60)
        await asyncio.sleep(random.uniform(0, seconds))
        await asyncio.to_thread(server.kill)


async def check(server, tables):
    connection = Connection(server.port)
    for played in tables:
        record = await connection.call("GET", f"{played.table.path}/record")
        assert record["moves"][: len(played.record)] == played.record, "a record was rewritten"
        if record["moves"] != played.record:
            Match.from_record(record)
        played.record = record["moves"]
        for seat in range(SEATS):
            state = await connection.call("GET", played.table.path, token=played.table.tokens[seat])
            assert int(state["turn"]) >= played.turns.get(seat, 0), "a move was lost"
            shown = [move for move in played.record if move.startswith(f"{seat} ")]
            if len(shown) == int(state["turn"]):  # the record hides none of this seat's moves
                remaining = iter(shown)
                assert all(move in remaining for move in played.acknowledged[seat]), (
                    "a move changed"
                )
    connection.close()


def survive(server, kills, tables, seconds=1.0):
    """Return how many tables and acknowledged moves came through."""
    histories = [[] for _table in range(tables)]
    for _kill in range(kills):
        asyncio.run(play_until_killed(server, histories, seconds))
        server.start()
        everything = [played for history in histories for played in history]
        asyncio.run(check(server, everything))
    moves = sum(len(each) for played in everything for each in played.acknowledged.values())
    return len(everything), moves


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--tables", type=int, default=20)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        running(ServerProcess(Path(folder) / "tables.db")) as server,
    ):
        tables, moves = survive(server, options.kills, options.tables)
    print(f"{options.kills} kills: all {tables} tables open, with all {moves} acknowledged moves")


if __name__ == "__main__":
    main()
