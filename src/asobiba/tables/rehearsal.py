"""Playing a short game, which loads its compiled code, or else compiles it into the cache."""

import os
import subprocess
import sys
from pathlib import Path
from threading import Lock

from asobiba.core.cache import folder_for
from asobiba.games import game_class
from asobiba.match import Match, bot, coach
from asobiba.tables.seating import DEFAULT_BOT

QUICK, STRONG = DEFAULT_BOT, "hard:8"
"""A first move needs the one. The other brings the search, the solver and the coach."""


def rehearse(game: str, level: str) -> None:
    counts = game_class(game).seat_counts
    for seats in (counts[0], counts[-1]) if level == STRONG else (counts[0],):
        match, player = Match(game, seats, {"rounds": 1}), bot(level, seed=0)
        match.play_chance()
        while due := match.to_move:
            match.previews(due[0])
            if level == STRONG:
                coach.appraise(match, due[0], quick=True)
            match.play(player.choose(match, due[0]))
            match.play_chance()
    _stamp(game, level).touch()


def is_compiled(game: str, level: str) -> bool:
    return _stamp(game, level).exists()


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
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            self._children.append(child)
        child.wait()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for child in self._children:
                child.terminate()


def _stamp(game: str, level: str) -> Path:
    return folder_for("asobiba.match") / f"{game}-{level.partition(':')[0]}"
