"""The thread that writes for the loop. What arrives during a commit shares the next fsync."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

Write = Callable[[sqlite3.Connection], None]


class _Job(NamedTuple):
    write: Write
    done: asyncio.Future[None]


class Writer:
    def __init__(
        self, transaction: Callable[[], AbstractContextManager[sqlite3.Connection]]
    ) -> None:
        self._transaction = transaction
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    async def commit(self, write: Write) -> None:
        """Return once `write` is on disk. If it raises, none of it is."""
        job = _Job(write, asyncio.get_running_loop().create_future())
        self._jobs.put(job)
        await job.done

    def close(self) -> None:
        """Finish what has been asked for."""
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for job in waiting if job]:
                self._commit_together(jobs)
            if None in waiting:
                return

    def _commit_together(self, jobs: list[_Job]) -> None:
        error = None
        try:
            with self._transaction() as db:
                for job in jobs:
                    job.write(db)
        except Exception as caught:
            if len(jobs) > 1:  # so that one table's trouble stays its own
                for job in jobs:
                    self._commit_together([job])
                return
            error = caught
        with suppress(RuntimeError):  # the loop has closed, and nobody is waiting
            jobs[0].done.get_loop().call_soon_threadsafe(_answer, jobs, error)


def _answer(jobs: list[_Job], error: Exception | None) -> None:
    for job in jobs:
        if job.done.cancelled():
            continue
        if error:
            job.done.set_exception(error)
        else:
            job.done.set_result(None)
