"""Who is following a table, and who has been away for a minute.

Nothing here is stored, so after a restart everyone has a fresh minute to come back.
"""

import asyncio
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from time import monotonic
from typing import Self

from asobiba.tables.keys import Key
from asobiba.tables.state import Snapshot


class Watch:
    """Yields the present state at once, then the latest whenever its viewer may see a change.

    Nothing queues: a slow reader skips states, and holds nobody up. It ends when the table is
    deleted.
    """

    def __init__(self, key: Key | None, latest: Callable[[], Snapshot | None]) -> None:
        self.key = key
        self.reading_since: float | None = None
        """When a round's result came to lie over its board, until that is put away."""
        self._latest = latest
        self._news = asyncio.Event()
        self._news.set()

    def wake(self) -> None:
        """Make the watch yield again, as when its viewer has ticked a move to preview."""
        self._news.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Snapshot:
        await self._news.wait()
        self._news.clear()
        state = self._latest()
        if state is None:
            raise StopAsyncIteration
        return state


AWAY_SECONDS = 60.0
READING_SECONDS = 12.0
"""How long a reader may keep the other players waiting for a bot."""


class Presence:
    """A table's watches. It wakes them when a member connects, leaves, or becomes absent.

    The members are the keys that hold a seat or host the table.
    """

    def __init__(self, members: Set[Key]) -> None:
        self.watches: set[Watch] = set()
        self.connected: Set[Key] = frozenset()
        """The members with a page or a socket open."""
        self._last_seen: dict[Key, float] = {}
        self._announced_absent: Set[Key] = frozenset()
        self._alarm: asyncio.TimerHandle | None = None
        self._stirred = asyncio.Event()
        self.set_members(members)

    @property
    def absent(self) -> Set[Key]:
        """The members who have been neither connected nor heard from for `AWAY_SECONDS`."""
        limit = monotonic() - AWAY_SECONDS
        return {
            key for key in self._last_seen.keys() - self.connected if self._last_seen[key] <= limit
        }

    def set_members(self, members: Set[Key]) -> None:
        if members != self._last_seen.keys():
            self._last_seen = {key: self._last_seen.get(key, monotonic()) for key in members}
            self._review()

    def hear_from(self, key: Key) -> None:
        if key in self._last_seen:
            self._last_seen[key] = monotonic()
            if key in self._announced_absent:
                self._review()

    @contextmanager
    def keeping(self, watch: Watch) -> Iterator[None]:
        self.watches.add(watch)
        self._review()
        try:
            yield
        finally:
            self.watches.remove(watch)
            self._review()

    def switch(self, watch: Watch, key: Key) -> None:
        watch.key = key
        watch.wake()
        self._review()

    def set_reading(self, watch: Watch, is_reading: bool) -> None:
        watch.reading_since = (watch.reading_since or monotonic()) if is_reading else None
        self._stirred.set()

    async def wait_for_readers(self, players: Set[Key]) -> None:
        """Until none of `players` is reading. That has no limit while nobody else is waiting."""
        while True:
            watches = [watch for watch in self.watches if watch.key in players]
            waiting = {watch.key for watch in watches if watch.reading_since is None}
            began = [w.reading_since for w in watches if w.reading_since and w.key not in waiting]
            if not began:
                return
            self._stirred.clear()
            patience = max(began) + READING_SECONDS - monotonic() if waiting else None
            try:
                async with asyncio.timeout(patience):
                    await self._stirred.wait()
            except TimeoutError:
                return

    def wake_all(self) -> None:
        for watch in self.watches:
            watch.wake()

    def _review(self) -> None:
        """Tell the watches of any change, and set the alarm for the next member's minute."""
        self._stirred.set()
        before = self.connected, self._announced_absent
        for key in self._last_seen.keys() & self.connected:
            self._last_seen[key] = monotonic()
        watching = {watch.key for watch in self.watches}
        self.connected = {key for key in self._last_seen if key in watching}
        self._announced_absent = self.absent
        if (self.connected, self._announced_absent) != before:
            self.wake_all()

        if self._alarm:
            self._alarm.cancel()
        leaving = self._last_seen.keys() - self.connected - self._announced_absent
        if leaving and self.watches:
            wait = min(self._last_seen[key] for key in leaving) + AWAY_SECONDS - monotonic()
            self._alarm = asyncio.get_running_loop().call_later(wait, self._review)
