"""How a request has its slow work done: in its visitor's turns, and only while they wait."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache
from fastapi import HTTPException, Request
from starlette.concurrency import run_in_threadpool

from asobiba.core.language import _
from asobiba.tables import TooMany
from asobiba.tables.scheduler import Scheduler, Weight
from asobiba.web.guards.limits import client_network

T = TypeVar("T")

MOST_WAITING = 64
"""Requests from one address. Each holds a thread and its working memory."""
_FILES_AT_ONCE = 2
_CLIENT_CLOSED_REQUEST = 499


class Answers:
    """A question that is asked again gets the answer already made, or the one being made."""

    def __init__(self, kept: int) -> None:
        self._made: LRUCache[Hashable, object] = LRUCache(kept)
        self._making: dict[Hashable, asyncio.Task[object]] = {}
        self._askers: Counter[Hashable] = Counter()

    def __contains__(self, question: Hashable) -> bool:
        return question in self._made

    async def get(self, question: Hashable, make: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Making it is cancelled when the last of its askers is."""
        if question in self._made:
            return cast(T, self._made[question])
        if question not in self._making:
            self._making[question] = asyncio.create_task(make())
        self._askers[question] += 1
        try:
            answer = self._made[question] = await asyncio.shield(self._making[question])
        finally:
            self._askers[question] -= 1
            if not self._askers[question]:
                del self._askers[question]
                self._making.pop(question).cancel()
        return cast(T, answer)


class Reception:
    """What all of a server's requests share on their way to the scheduler."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self.advice = Answers(kept=64)
        self.reviews = Answers(kept=32)
        self.replays = Answers(kept=32)
        self.waiting: Counter[str] = Counter()
        """By address."""
        self.reading_files = asyncio.Semaphore(_FILES_AT_ONCE)


class Thinker:
    """One request's. Use it only after the body has been read."""

    def __init__(self, request: Request, reception: Reception) -> None:
        self.reception = reception
        self._request = request

    async def run(self, work: Callable[[], T], weight: Weight = Weight.PROMPT) -> T:
        return await self._while_connected(self._scheduled(work, weight))

    async def answer(self, answers: Answers, question: Hashable, work: Callable[[], T]) -> T:
        return await self._while_connected(answers.get(question, lambda: self._scheduled(work)))

    async def read_files(self, work: Callable[[], T]) -> T:
        """For a stranger's workbook or pictures, which can unpack to a great size."""

        async def when_there_is_room() -> T:
            async with self.reception.reading_files:
                return await self._scheduled(work, Weight.STEADY)

        return await self._while_connected(when_there_is_room())

    async def _scheduled(self, work: Callable[[], T], weight: Weight = Weight.PROMPT) -> T:
        address = client_network(self._request.scope)
        waiting = self.reception.waiting
        if waiting[address] >= MOST_WAITING:
            raise TooMany(
                _("This address has asked for too much at once. Try again in a moment."), seconds=1
            )
        waiting[address] += 1
        try:
            return await self.reception.scheduler.run(work, self._request.state.device, weight)
        finally:
            waiting[address] -= 1
            if not waiting[address]:
                del waiting[address]

    async def _while_connected(self, coroutine: Coroutine[Any, Any, T]) -> T:
        working, leaving = asyncio.create_task(coroutine), asyncio.create_task(self._departure())
        try:
            await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            working.cancel()
            leaving.cancel()
        if working.done():
            return working.result()
        raise leaving.result()

    async def _departure(self) -> HTTPException:
        """Waits until the browser has gone, and returns an answer that nobody will read."""
        while (await self._request.receive())["type"] != "http.disconnect":
            pass
        return HTTPException(_CLIENT_CLOSED_REQUEST, "")


class LabFiles:
    """Admitted browsers' uploads and downloads, one at a time, as their pictures fill memory.

    They write to the database, so they are not the scheduler's: every move would wait for a write
    that had lost its turn, and one that has begun must finish.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, work: Callable[[], T]) -> T:
        async with self._lock:
            return await run_in_threadpool(work)
