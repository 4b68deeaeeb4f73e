"""How quickly moves reach every seat, while many four-seat tables each make a move a second.

    python -m benchmarks.load                          # 500 tables on the JSON socket
    python -m benchmarks.load --browser                # 250 tables on the pages' socket
    python -m benchmarks.load --tables 500 700 900     # stops at the first load that does not hold
    python -m benchmarks.load --hard 2                 # while two more tables of hard bots think

Half the tables play Jack and half the cook-off, each from a random point, and a finished game gives
way to a new table. The time runs from when a move was due to the last of the four seats' updates.
The server is a process of its own, on loopback, and waits for the disk at each move.
"""

import argparse
import asyncio
import gc
import random
import re
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import orjson
import psutil
import uvloop
from websockets.asyncio.client import connect

from asobiba.core.language import LANGUAGES
from asobiba.tables import new_secret
from asobiba.web.server import allow_open_files
from asobiba.web.visitor import DEVICE_COOKIE
from benchmarks.api_client import (
    SEATS,
    Connection,
    open_a_table,
    opening,
    seat_a_table,
    visible_move,
)
from tests.serving import ServerProcess, running
from tests.web.pages.visitors import patched

P99_LIMIT_MS = 50
MEMORY_LIMIT_MB = 500
GAMES = ("bbqp", "jack")
MOVES = re.compile(r'(?:data-moves|value)="(\d [^"]+)"')
TURN = re.compile(r'data-turn="([^"]+)"')


class ApiTable:
    """Four people on the JSON socket, who move by POST."""

    def __init__(self, port, game):
        self._connection, self._game = Connection(port), game
        self._sockets = []

    async def open(self, moves):
        self._table = await seat_a_table(self._connection, self._game, moves)
        url = f"ws://127.0.0.1:{self._connection.port}{self._table.path}/live"
        self._sockets = [await connect(url, proxy=None, ping_interval=None) for _ in range(SEATS)]
        for socket, token in zip(self._sockets, self._table.tokens, strict=True):
            await socket.recv()
            await socket.send(orjson.dumps({"token": token}), text=True)
        self._frames = [await socket.recv() for socket in self._sockets]

    async def move(self):
        """Make a move, and return the seconds that it took."""
        state = orjson.loads(next(frame for frame in self._frames if '"legal":[]' not in frame))
        body = {"moves": [visible_move(state["legal"])], "turn": state["turn"]}
        token = self._table.tokens[state["seat"]]
        sent = time.perf_counter()
        await self._connection.call("POST", f"{self._table.path}/moves", body, token)
        self._frames = [await socket.recv() for socket in self._sockets]
        return time.perf_counter() - sent

    @property
    def is_over(self):
        return '"over":true' in self._frames[0]

    async def close(self):
        for socket in self._sockets:
            await socket.close()


class BrowserTable(ApiTable):
    """Four new phones, with the guide on. Each is sent its own HTML, and taps a move in it."""

    async def open(self, moves):
        table = await open_a_table(self._connection, self._game, moves)
        page = f"/t/{table.id}"
        self._sockets, self._pages = [], [[] for _seat in range(SEATS)]
        language = {"Accept-Language": random.choice(LANGUAGES)}
        phones = [{"Cookie": f"{DEVICE_COOKIE}={new_secret()}", **language} for _ in range(SEATS)]
        for seat, phone in enumerate(phones):
            form = {**phone, "Content-Type": "application/x-www-form-urlencoded"}
            name = f"name={table.id[:6]}{seat}".encode()  # so that tables share no fragment by name
            await self._connection.send("POST", f"{page}/sit", name, form)
        for phone in phones:
            await self._connection.send("GET", page, headers=phone)
            url = f"ws://127.0.0.1:{self._connection.port}{page}/live"
            self._sockets.append(
                await connect(url, additional_headers=phone, proxy=None, ping_interval=None)
            )
        for seat, socket in enumerate(self._sockets):
            await socket.send('{"type": "ping"}')
            while (frame := await socket.recv()) != b"{}":
                self._pages[seat] = patched(self._pages[seat], orjson.loads(frame)["patch"])

    async def move(self):
        seat = next(seat for seat, page in enumerate(self._pages) if " data-yours" in page[0])
        html = "".join(self._pages[seat])
        move = {"moves": [visible_move(MOVES.findall(html))], "turn": TURN.search(html)[1]}
        sent = time.perf_counter()
        await self._sockets[seat].send(orjson.dumps({"type": "moves", **move}), text=True)
        updates = [await self._until_logged(each, is_mover=each == seat) for each in range(SEATS)]
        taken = time.perf_counter() - sent
        for each, its in enumerate(updates):
            for update in its:
                self._pages[each] = patched(self._pages[each], update["patch"])
        return taken

    async def _until_logged(self, seat, is_mover):
        """A seat's updates, until its log tells of the move. The mover is answered too."""
        updates, awaited = [], {"log", "answer"} if is_mover else {"log"}
        while awaited:
            message = orjson.loads(await self._sockets[seat].recv())
            assert "error" not in message, message
            if message:
                updates.append(message)
            if not message or message["log"]:
                awaited.remove("log" if message else "answer")
        return updates

    @property
    def is_over(self):
        return " data-over" in self._pages[0][0]


@dataclass
class Result:
    tables: int
    milliseconds: list[float]
    seconds: float
    memory_mb: float
    cpu_seconds: float
    own_cpu_seconds: float

    @property
    def p99(self):
        return statistics.quantiles(self.milliseconds, n=100, method="inclusive")[98]

    @property
    def holds(self):
        kept_up = len(self.milliseconds) >= 0.95 * self.tables * self.seconds
        return kept_up and self.p99 < P99_LIMIT_MS and self.memory_mb < MEMORY_LIMIT_MB

    def __str__(self):
        moves = len(self.milliseconds)
        return (
            f"{self.tables:5} tables  {moves / self.seconds:6.0f} moves/s  "
            f"median {statistics.median(self.milliseconds):6.1f} ms  p99 {self.p99:7.1f} ms  "
            f"{self.memory_mb:4.0f} MB  {1000 * self.cpu_seconds / moves:5.2f} ms of CPU a move "
            f"(and {1000 * self.own_cpu_seconds / moves:.2f} in this script)  "
            + ("holds" if self.holds else "DOES NOT HOLD")
        )


async def keep_moving(table, seconds, times):
    start = time.perf_counter() + random.random()
    for second in range(seconds):
        await asyncio.sleep(max(start + second - time.perf_counter(), 0))
        late = max(time.perf_counter() - start - second, 0)
        if second + late > seconds:
            return
        times.append(1000 * (late + await table.move()))
        if table.is_over:
            await table.close()
            await table.open([])


async def keep_thinking(port):
    connection = Connection(port)
    while True:
        setup = {"game": "bbqp", "players": ["hard"] * SEATS}
        path = f"/api/tables/{(await connection.call('POST', '/api/tables', setup))['id']}"
        while not (await connection.call("GET", path))["over"]:
            await asyncio.sleep(0.5)


async def measure(server, kind, count, seconds, hard):
    tables = [kind(server.port, GAMES[number % 2]) for number in range(count)]
    for number, table in enumerate(tables):
        await table.open(opening(GAMES[number % 2], random.randrange(400)))
    thinkers = [asyncio.create_task(keep_thinking(server.port)) for _ in range(hard)]
    await asyncio.sleep(2 if hard else 0)  # the search is loaded on its first move
    process, times = psutil.Process(server.process.pid), []
    cpu, own = sum(process.cpu_times()[:2]), time.process_time()
    await asyncio.gather(*(keep_moving(table, seconds, times) for table in tables))
    cpu, own = sum(process.cpu_times()[:2]) - cpu, time.process_time() - own
    result = Result(count, times, seconds, process.memory_info().rss / 1e6, cpu, own)
    for thinker in thinkers:
        if thinker.done():
            thinker.result()
        thinker.cancel()
    await asyncio.gather(*(table.close() for table in tables))
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, nargs="+", help="default: 500, or 250 of browsers")
    parser.add_argument("--browser", action="store_true", help="use the pages' socket")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--hard", type=int, default=0, help="more tables, of hard bots only")
    parser.add_argument("--folder", help="for the database; it must be on a real disk")
    options = parser.parse_args()
    kind, usual = (BrowserTable, 250) if options.browser else (ApiTable, 500)
    counts = options.tables or [usual]
    allow_open_files(10 * max(counts))
    gc.disable()  # the generator's own pauses would be counted against the server
    for count in counts:
        with (
            tempfile.TemporaryDirectory(dir=options.folder) as folder,
            running(ServerProcess(Path(folder) / "tables.db")) as server,
        ):
            result = uvloop.run(measure(server, kind, count, options.seconds, options.hard))
        print(result, flush=True)
        if not result.holds:
            break


if __name__ == "__main__":
    main()
