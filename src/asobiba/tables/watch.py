"""Following a table."""

import asyncio
from collections.abc import Callable
from typing import Self

from asobiba.tables.keys import Key
from asobiba.tables.state import State


class Watch:
    """Yields the present state at once, then the latest whenever its viewer may see a change.

    Nothing queues: a slow reader skips states, and holds nobody up. It ends when the table is
    deleted.
    """

    def __init__(self, key: Key | None, latest: Callable[[], State | None]) -> None:
        self.key = key
        self._latest = latest
        self._news = asyncio.Event()
        self._news.set()

    def wake(self) -> None:
        """Make the watch yield again, as when its viewer has changed language."""
        self._news.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> State:
        await self._news.wait()
        self._news.clear()
        state = self._latest()
        if state is None:
            raise StopAsyncIteration
        return state
