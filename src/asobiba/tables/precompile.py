"""`python -m asobiba.tables.precompile [GAME LEVEL]`: one rehearsal, or all that a server needs."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from threading import Thread

from asobiba.core.garbage import collect_seldom
from asobiba.games import GAME_IDS
from asobiba.tables.warming import QUICK, STRONG, Compilers, rehearse


def main(arguments: list[str]) -> None:
    if arguments:
        game, level = arguments
        collect_seldom()
        Thread(target=_end_with_the_parent, daemon=True).start()
        if hasattr(os, "nice"):
            os.nice(10)  # tables are being played meanwhile
        rehearse(game, level)
        return
    for level in (QUICK, STRONG):
        with ThreadPoolExecutor() as pool:
            list(pool.map(Compilers().compile, GAME_IDS, repeat(level)))


def _end_with_the_parent() -> None:
    """The parent holds our input open, and writes nothing. It ends however the parent does."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main(sys.argv[1:])
