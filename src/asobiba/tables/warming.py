"""Loading the compiled games at the start, so that no player's move waits for a compiler."""

import asyncio
import logging
import random
from concurrent.futures import Future
from functools import partial
from threading import Thread

from asobiba.games import GAME_IDS
from asobiba.match import Match, bot
from asobiba.tables.seating import DEFAULT_BOT
from asobiba.tables.thinking import settle

log = logging.getLogger(__name__)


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
            settle(warmed, partial(_play_through, game))
            if error := warmed.exception():
                log.error("%s cannot be loaded.", game, exc_info=error)


def _play_through(game: str) -> None:
    """Call all that a table calls on the event loop, where a compile would stop every table."""
    match, player, rng = Match(game, rules={"rounds": 1}), bot(DEFAULT_BOT, 0), random.Random(0)
    match.play_chance(rng)
    while not match.is_over:
        match.previews(seat := match.to_move[0])
        match.play(player.choose(match, seat))
        match.play_chance(rng)
    match.view(None)
    match.events(None)
