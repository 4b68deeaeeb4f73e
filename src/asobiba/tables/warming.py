"""Loading the compiled games at the start, so that no player's move waits for a compiler."""

import asyncio
import os
import subprocess
import sys
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from threading import Lock, Thread

from asobiba.core.cache import folder_for, keep, recall
from asobiba.games import GAME_IDS, game_class
from asobiba.match import Match, bot, coach
from asobiba.tables.seating import DEFAULT_BOT

QUICK, STRONG = DEFAULT_BOT, "hard:8"
"""Bots' levels. A first move needs `QUICK`; `STRONG` adds search, solver and coach."""


@cache  # once loaded, the code stays loaded
def rehearse(game: str, level: str) -> None:
    """Play a short game, which loads its compiled code, or else compiles it into the cache."""
    counts = game_class(game).seat_counts
    for seats in (counts[0], counts[-1]) if level == STRONG else (counts[0],):
        match, player = Match(game, seats, {"rounds": 1}), bot(level, seed=0)
        match.play_chance()
        while due := match.to_move:
            match.previews(due[0])
            if level == STRONG:
                coach.rehearse(match, due[0])
            match.play(player.choose(match, due[0]))
            match.play_chance()
    keep(_stamp(game, level), b"")


def is_compiled(game: str, level: str) -> bool:
    return recall(_stamp(game, level)) is not None


class Compilers:
    """Rehearsals in processes of their own, which use every core and hold no table's GIL."""

    def __init__(self) -> None:
        self._children: list[subprocess.Popen[bytes]] = []
        self._lock = Lock()
        self._stopped = False

    def compile(self, game: str, level: str) -> None:
        """Wait for it. If it fails, the first use compiles instead, and says what is wrong."""
        with self._lock:
            if self._stopped or is_compiled(game, level):
                return
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", "asobiba.tables.precompile", game, level],
                env=os.environ | {"ASOBIBA_CACHE": str(_stamp(game, level).parents[2])},
                stdin=subprocess.PIPE,  # it closes when this process dies, and that ends the child
                stderr=subprocess.DEVNULL,
            )
            self._children.append(child)
        with child:
            child.wait()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for child in self._children:
                child.terminate()


def _stamp(game: str, level: str) -> Path:
    return folder_for("asobiba.match") / f"{game}-{level.partition(':')[0]}"


class Warming:
    def __init__(self) -> None:
        self._compilers = Compilers()
        self._games: dict[str, Future[None]] = {game: Future() for game in GAME_IDS}
        for warmed in self._games.values():
            warmed.set_running_or_notify_cancel()  # from here on, no waiter can cancel it

    def begin(self) -> None:
        # Daemons, so that Ctrl-C need not wait for the compiler.
        for game in GAME_IDS:
            Thread(target=self._work, args=[game], name="warming", daemon=True).start()

    def stop(self) -> None:
        self._compilers.stop()

    @property
    def must_compile(self) -> bool:
        return not all(is_compiled(game, QUICK) for game in GAME_IDS)

    @property
    def is_done(self) -> bool:
        return all(warmed.done() and not warmed.exception() for warmed in self._games.values())

    async def wait(self, game: str) -> None:
        """Return once `game` can be played, or at once if there is no such game."""
        if game in self._games:
            await asyncio.wrap_future(self._games[game])

    def _work(self, game: str) -> None:
        warmed = self._games[game]
        try:
            self._compilers.compile(game, QUICK)
            rehearse(game, QUICK)
        except Exception as error:
            warmed.set_exception(error)
        else:
            warmed.set_result(None)
            for other in self._games.values():
                other.exception()  # waits until every game can be played, which matters more
            self._compilers.compile(game, STRONG)
