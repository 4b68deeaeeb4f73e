"""The threads on which bots and the coach think, so that no table waits for another's."""

import asyncio
import contextvars
import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


class ThinkingThreads:
    """Not a `ThreadPoolExecutor`: Ctrl-C would wait for that to finish compiling a search."""

    def __init__(self, threads: int | None = None, niceness: int = 10) -> None:
        self._niceness = niceness
        self._most = threads or min(4, max(2, (os.cpu_count() or 1) - 1))
        self._started = 0
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    async def run(self, work: Callable[[], T]) -> T:
        """Do `work` in the caller's language. Cancelled before it begins, it never does."""
        if self._started < self._most:
            self._started += 1
            Thread(target=self._serve, name="thinking", daemon=True).start()
        answer: Future[T] = Future()
        self._jobs.put(partial(contextvars.copy_context().run, settle, answer, work))
        return await asyncio.wrap_future(answer)

    def close(self) -> None:
        for _thread in range(self._started):
            self._jobs.put(None)

    def _serve(self) -> None:
        if sys.platform == "linux":  # only there does a thread have a priority of its own
            with suppress(OSError):
                os.nice(self._niceness)
        while job := self._jobs.get():
            job()
            del job  # or an idle thread would keep its last table in memory


def settle(answer: Future[T], work: Callable[[], T]) -> None:
    """Put what `work` returns or raises into `answer`, unless that has been cancelled."""
    if answer.running() or answer.set_running_or_notify_cancel():
        try:
            answer.set_result(work())
        except Exception as error:
            answer.set_exception(error)
