"""How long an unrelated player waits, while others keep the server busy.

    python -m benchmarks.fairness                    # every load, in about three minutes
    python -m benchmarks.fairness prints review      # some of them

Beside each load, one player keeps asking for a `hard` bot's move, a hint, a replay's step and a
short review, in both games and at a new table each time. A load holds if each kind of wait is under
a second at the 99th percentile. Each load gets a server of its own on loopback, and begins with
Jack's solutions deleted from the cache, so that only the player's own rules have been solved.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from itertools import cycle, product
from pathlib import Path
from urllib.parse import urlencode

import psutil
import uvloop
from websockets.asyncio.client import connect

from asobiba import Match, bot
from asobiba.tables import new_secret
from asobiba.web.pages.rule_fields import as_typed
from asobiba.web.server import allow_open_files
from asobiba.web.visitor import DEVICE_COOKIE
from benchmarks.api_client import Connection, opening
from benchmarks.load import GAMES, ApiTable, BrowserTable, keep_moving
from benchmarks.solver import forget_solutions
from tests.serving import ServerProcess, running

LIMIT_SECONDS = 1.0
WAITS = ("bot", "hint", "step", "review")
SEATS = {"bbqp": 4, "jack": 2}
SHORT_GAMES = (("jack", 4, 4), ("jack", 2, 4))
"""A game, its seats and its rounds."""
LONG_GAME = ("jack", 6, 100)
_OPTIONS = {
    "kings": (False, True),
    "start_five": (False, True),
    "start_nine": (False, True),
    "boss_min": range(12, 19),
    "white_payout": (1, 1.5, 2),
}


@cache
def finished(game, seats, rounds):
    match, player, luck = Match(game, seats, {"rounds": rounds}), bot("easy", 1), random.Random(1)
    match.play_chance(luck)
    while match.to_move:
        match.play(player.choose(match, match.to_move[0]))
        match.play_chance(luck)
    return match


def decision(game):
    """A position early in a game, in which the first seat that is due has a choice."""
    match = Match(game, SEATS[game])
    match.play_chance()
    moves = random.randrange(12 if game == "bbqp" else 2)
    while moves > 0 or len(match.legal_moves(match.to_move[0])) < 2:
        match.play(random.choice(match.legal_moves()))
        match.play_chance()
        moves -= 1
    return match


def new_options():
    """Rules for Jack, each of which needs a solution of its own."""
    values = list(product(*_OPTIONS.values()))
    random.shuffle(values)
    return cycle([dict(zip(_OPTIONS, each, strict=True)) for each in values])


class Visitor:
    def __init__(self, port):
        self.connection = Connection(port)
        self._headers = {
            "Cookie": f"{DEVICE_COOKIE}={new_secret()}",
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    async def ask(self, method, path, **fields):
        body = urlencode(fields).encode()
        status, _head, answer = await self.connection.send(method, path, body, self._headers)
        if status >= 300:
            raise RuntimeError(f"{method} {path} answered {status}: {answer[:200].decode()}")

    @asynccontextmanager
    async def table(self, match, levels):
        """The id of a table in that position, with `normal` in each seat that `levels` lacks."""
        setup = {key: match.record()[key] for key in ("game", "rules", "moves")}
        setup["players"] = [levels.get(seat, "normal") for seat in range(match.seats)]
        opened = await self.connection.call("POST", "/api/tables", setup)
        yield opened["id"]
        token = {"Authorization": f"Bearer {opened['host_token']}"}
        await self.connection.send("DELETE", f"/api/tables/{opened['id']}", headers=token)

    def watch(self, table):
        url = f"ws://127.0.0.1:{self.connection.port}/api/tables/{table}/live"
        return connect(url, proxy=None, ping_interval=None)

    async def wait_for_a_bot(self, game):
        """From sitting down, which starts the game, to the table's next change."""
        match = decision(game)
        seat = match.to_move[0]
        levels = {seat: "hard", (seat + 1) % match.seats: "human"}
        async with self.table(match, levels) as table, self.watch(table) as socket:
            before = json.loads(await socket.recv())["view"]
            began = time.perf_counter()
            await self.ask("POST", f"/t/{table}/sit")
            while json.loads(await socket.recv())["view"] == before:
                pass
            return time.perf_counter() - began

    async def wait_for_the_coach(self, question, match):
        seat = next(iter(match.to_move), 0)
        async with self.table(match, {seat: "human"}) as table:
            await self.ask("POST", f"/t/{table}/sit")
            return await timed(self.ask("POST", f"/t/{table}/{question}", seat=seat))

    async def wait_for_a_step(self, match):
        """The first, which also plays the record through."""
        async with self.table(match, {}) as table:
            return await timed(self.ask("GET", f"/replays/{table}/steps/{random.randrange(8)}"))

    async def play(self, waits):
        for game, short in zip(GAMES, SHORT_GAMES, strict=True):
            waits["bot"].append(await self.wait_for_a_bot(game))
            waits["hint"].append(await self.wait_for_the_coach("hint", decision(game)))
            waits["step"].append(await self.wait_for_a_step(finished(game, SEATS[game], 3)))
            waits["review"].append(await self.wait_for_the_coach("review", finished(*short)))


async def timed(request):
    began = time.perf_counter()
    await request
    return time.perf_counter() - began


async def keep_playing(port, setups):
    """Games of bots, each with a spectator, so that they count as much as the player's own."""
    visitor = Visitor(port)
    for setup in setups:
        opened = await visitor.connection.call("POST", "/api/tables", setup)
        async with visitor.watch(opened["id"]) as socket:
            while not json.loads(await socket.recv())["over"]:
                pass
        await asyncio.sleep(0.5)  # an address may open only so many tables


async def keep_printing(port, options):
    visitor = Visitor(port)
    for rules in options:
        await visitor.ask("POST", "/print/jack", paper="a4", **as_typed(rules))


async def keep_reviewing(port):
    visitor = Visitor(port)
    while True:
        await visitor.wait_for_the_coach("review", finished(*LONG_GAME))


async def nothing(_port):
    return []


async def hard_tables(port):
    setup = {"game": "bbqp", "players": ["hard"] * 4}
    return [keep_playing(port, cycle([setup])) for _table in range(20)]


async def jack_tables(port):
    setups = ({"game": "jack", "players": ["hard"] * 2, "rules": each} for each in new_options())
    return [keep_playing(port, setups) for _table in range(12)]


async def prints(port):
    options = new_options()
    return [keep_printing(port, options) for _print in range(10)]


async def large_review(port):
    finished(*LONG_GAME)
    return [keep_reviewing(port)]


async def peoples_tables(kind, count, port):
    tables = [kind(port, GAMES[number % 2]) for number in range(count)]
    for number, table in enumerate(tables):
        await table.open(opening(GAMES[number % 2], random.randrange(50)))
    return [keep_moving(table, 3600, []) for table in tables]


LOADS = {
    "none": ("nothing", nothing),
    "hard": ("20 tables of hard bots", hard_tables),
    "jack": ("12 tables of Jack, new options", jack_tables),
    "prints": ("10 prints of Jack, new options", prints),
    "review": ("a large review", large_review),
    "browser": ("250 browser tables", partial(peoples_tables, BrowserTable, 250)),
    "json": ("500 tables on the JSON socket", partial(peoples_tables, ApiTable, 500)),
}


async def measure(server, load, seconds):
    """The waits by kind, the server's greatest memory, and whether every wait ended."""
    player, waits, megabytes = Visitor(server.port), defaultdict(list), 0
    await player.play(defaultdict(list))  # loads compiled code, and solves the default rules
    others = [asyncio.create_task(each) for each in await load(server.port)]
    await asyncio.sleep(0.5)
    end = time.perf_counter() + seconds
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds + 2 * len(WAITS) * LIMIT_SECONDS):
                while time.perf_counter() < end:
                    await player.play(waits)
                    memory = psutil.Process(server.process.pid).memory_info().rss
                    megabytes = max(megabytes, memory / 1e6)
                return waits, megabytes, True
        return waits, megabytes, False
    finally:
        for other in others:
            if other.done():
                other.result()  # a load that has failed proves nothing
            other.cancel()


def p99(seconds):
    if len(seconds) < 2:
        return max(seconds, default=float("inf"))
    return statistics.quantiles(seconds, n=100, method="inclusive")[98]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("loads", nargs="*", help=f"any of: {', '.join(LOADS)}")
    parser.add_argument("--seconds", type=int, default=12)
    options = parser.parse_args()
    if unknown := set(options.loads) - LOADS.keys():
        parser.error(f"there is no load {unknown.pop()}")
    allow_open_files(5000)
    gc.disable()  # the generator's own pauses would be counted against the server
    print(f"{'p99 in seconds, beside':32}{''.join(f'{kind:>8}' for kind in WAITS)}  of each")
    all_hold = True
    for name in options.loads or LOADS:
        title, load = LOADS[name]
        forget_solutions()
        with (
            tempfile.TemporaryDirectory() as folder,
            running(ServerProcess(Path(folder) / "tables.db")) as server,
        ):
            waits, megabytes, kept_up = uvloop.run(measure(server, load, options.seconds))
        holds = kept_up and all(p99(waits[kind]) < LIMIT_SECONDS for kind in WAITS)
        all_hold &= holds
        print(
            f"{title:32}{''.join(f'{p99(waits[kind]):8.2f}' for kind in WAITS)}"
            f"{len(waits['review']):9}  {megabytes:4.0f} MB  "
            + ("holds" if holds else "DOES NOT HOLD" if kept_up else "DOES NOT HOLD: gave up"),
            flush=True,
        )
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
