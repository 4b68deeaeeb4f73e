"""What each cache on a page's way out saves, with each switched off in turn, in one run.

    python -m benchmarks.page_caches

Four people at one table are each sent the update for every move. The time is this thread's
processor time, and covers only the making of those four messages. BBQP is the cook-off.
"""

import argparse
import asyncio
import random
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext
from time import thread_time
from unittest import mock

from asobiba import Match, bot
from asobiba.games import GAME_IDS
from asobiba.tables import LiveTable, Seat, Settings, Snapshot, key_of
from asobiba.web.board import Memory, Scene
from asobiba.web.pages import templating, viewer
from asobiba.web.pages.scenes import SceneMaker
from benchmarks.api_client import SETUPS

KEYS = [key_of(f"device {seat}") for seat in range(4)]
DEFLATED = "patches, with deflate instead"


def whole_pages():
    return mock.patch.object(viewer, "patch", lambda old, new: ["".join(new)])


SWITCHED_OFF = {
    "nothing": nullcontext,
    "SceneMaker": lambda: mock.patch.object(
        viewer.Viewer, "_scene_maker", property(lambda self: SceneMaker(self._table.state.match))
    ),
    "Scene.shared": lambda: mock.patch.object(
        Scene, "shared", lambda self, work, *arguments: work(self.common or self, *arguments)
    ),
    "Memory.keep": lambda: mock.patch.object(
        Memory, "keep", lambda self, place, work, *arguments: work(*arguments)
    ),
    "Fragments": lambda: mock.patch.object(templating, "_html", templating._html.__wrapped__),
    "patches": whole_pages,
    DEFLATED: whole_pages,
}


def states(game: str, seed: int) -> Iterator[Snapshot]:
    """A table of `normal` players, whenever it waits for one of them."""
    match = Match(game, 4) if game == "jack" else Match(game, 4, **SETUPS[game])
    rng, player, settings = random.Random(seed), bot("normal", seed), Settings()
    seats = tuple(Seat(f"Guest {seed}{seat}", key) for seat, key in enumerate(KEYS))
    while True:
        match.play_chance(rng)
        yield Snapshot(seats=seats, hosts=(KEYS[0],), settings=settings, started=True, match=match)
        if match.is_over:
            return
        match = match.copy()
        match.play(player.choose(match, match.to_move[0]))


def cost(game: str, seed: int, off: str) -> Counter:
    """The moves, seconds and bytes of one game's updates."""
    first, *later = states(game, seed)
    table = LiveTable("0" * 24, first, store=None, scheduler=None)
    table.stop()
    spent = Counter(moves=len(later))
    with SWITCHED_OFF[off](), ExitStack() as watches:
        pages = []
        for key in KEYS:
            watches.enter_context(table.watch(key))
            page = viewer.Viewer(table, key, shared_url=None, guided=False, name="")
            page.frame(first)
            pages.append((page, zlib.compressobj(wbits=-12, memLevel=5)))  # as uvicorn would
        for table.state in later:
            started = thread_time()
            for page, deflate in pages:
                sent = page.frame(table.state) or b""
                if sent and off == DEFLATED:
                    sent = deflate.compress(sent) + deflate.flush(zlib.Z_SYNC_FLUSH)
                spent["bytes"] += len(sent)
            spent["seconds"] += thread_time() - started
    return spent


async def main(games: int) -> None:
    for game in GAME_IDS:
        totals = {off: Counter() for off in SWITCHED_OFF}
        for seed in range(1, games + 1):
            for off, total in totals.items():
                # Each starts as a server that has shown another game, and never this one.
                templating._html.cache_clear()
                cost(game, 0, "nothing")
                total.update(cost(game, seed, off))
        print(f"{game}, {totals['nothing']['moves']} moves; switched off:")
        for off, total in totals.items():
            print(
                f"  {off:30} {1000 * total['seconds'] / total['moves']:6.1f} ms"
                f" {total['seconds'] / totals['nothing']['seconds']:5.2f}×"
                f" {total['bytes'] / total['moves'] / 1000:7.1f} kB a move",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="of each game")
    asyncio.run(main(parser.parse_args().games))
