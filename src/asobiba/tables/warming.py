"""Loading the compiled games at the start, so that no player's move waits for a compiler."""

import asyncio
from concurrent.futures import Future
from threading import Thread

from asobiba.games import GAME_IDS
from asobiba.tables.rehearsal import QUICK, STRONG, Compilers, is_compiled, rehearse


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
                other.exception()  # waits: a first move comes before a first hint
            self._compilers.compile(game, STRONG)
