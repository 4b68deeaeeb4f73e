"""Loading the compiled games at the start, so that no player's move waits for a compiler."""

import asyncio
from concurrent.futures import Future
from threading import Thread

from asobiba.games import GAME_IDS
from asobiba.match import Match, bot
from asobiba.tables.seating import DEFAULT_BOT


class Warming:
    def __init__(self) -> None:
        self._games: dict[str, Future[None]] = {game: Future() for game in GAME_IDS}
        for warmed in self._games.values():
            warmed.set_running_or_notify_cancel()  # from here on, no waiter can cancel it

    def begin(self) -> None:
        # A daemon, so that Ctrl-C need not wait for the compiler.
        Thread(target=self._work, name="warming", daemon=True).start()

    @property
    def is_done(self) -> bool:
        return all(warmed.done() and not warmed.exception() for warmed in self._games.values())

    async def wait(self, game: str) -> None:
        """Return once `game` can be played, or at once if there is no such game."""
        if game in self._games:
            await asyncio.wrap_future(self._games[game])

    def _work(self) -> None:
        for game, warmed in self._games.items():
            try:
                _play_through(game)
            except Exception as error:
                warmed.set_exception(error)
            else:
                warmed.set_result(None)


def _play_through(game: str) -> None:
    match, player = Match(game, rules={"rounds": 1}), bot(DEFAULT_BOT, seed=0)
    match.play_chance()
    while not match.is_over:
        match.view(0)
        match.play(player.choose(match, match.to_move[0]))
        match.play_chance()
    match.view(None)
    match.events(None)
