"""The threads on which bots and the coach think, so that no table waits for another's."""

import asyncio
import contextvars
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


class Thinking:
    def __init__(self, threads: int | None = None) -> None:
        threads = threads or min(4, max(2, (os.cpu_count() or 1) - 1))
        self._pool = ThreadPoolExecutor(threads, "thinking", initializer=_give_way)

    async def run(self, work: Callable[[], T]) -> T:
        """Do `work` in the caller's language. Cancelled before it begins, it never does."""
        context = contextvars.copy_context()
        return await asyncio.wrap_future(self._pool.submit(context.run, work))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _give_way() -> None:
    # Only on Linux does a thread have a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)
