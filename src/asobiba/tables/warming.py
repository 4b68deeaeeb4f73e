"""Compiling and loading the games behind a server that is already playing them."""

import os
import subprocess
import sys
from functools import cache, partial
from pathlib import Path
from threading import Lock, Thread

from asobiba.core.cache import folder_for, keep, recall
from asobiba.core.jit import load_behind
from asobiba.games import GAME_IDS, game_class
from asobiba.match import Match, bot, coach
from asobiba.tables.seating import DEFAULT_BOT

QUICK, STRONG = DEFAULT_BOT, "hard:8"
"""Bots' levels. `QUICK` needs the least code; `STRONG` adds search, solver and coach."""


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
        self.is_stopped = False

    def compile(self, game: str, level: str) -> None:
        """Wait for it. If it fails, the first use compiles instead, and says what is wrong."""
        with self._lock:
            if self.is_stopped or is_compiled(game, level):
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
            self.is_stopped = True
            for child in self._children:
                child.terminate()


def _stamp(game: str, level: str) -> Path:
    return folder_for("asobiba.match") / f"{game}-{level.partition(':')[0]}"


class Warming:
    """Games can be played from the start: as plain Python, until their code has been loaded."""

    def __init__(self) -> None:
        self._compilers = Compilers()
        self._loaders: list[Thread] = []

    def begin(self) -> None:
        self._loaders = [load_behind(partial(self._load, game)) for game in GAME_IDS]

    def stop(self) -> None:
        self._compilers.stop()

    @property
    def must_compile(self) -> bool:
        return not all(is_compiled(game, STRONG) for game in GAME_IDS)

    @property
    def is_done(self) -> bool:
        return not any(loader.is_alive() for loader in self._loaders)

    def _load(self, game: str) -> None:
        self._compilers.compile(game, QUICK)
        if not self._compilers.is_stopped:
            rehearse(game, QUICK)
            self._compilers.compile(game, STRONG)
