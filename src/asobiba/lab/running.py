"""Sharing batches of games out among threads or machines, and adding up what comes back."""

import heapq
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.lab.cluster import cluster

T = TypeVar("T")

MAX_JOBS = 256
_POLL_SECONDS = 0.1


Stop = Callable[[], bool]


class Stopped(Exception):
    """A batch was given up part-way."""


class Progress(NamedTuple):
    fraction: float
    seconds_left: float | None


class Cancelled(Exception):
    """The run was cancelled before it had anything to report."""


@dataclass(frozen=True)
class Control:
    """How a run is carried out. Both callbacks are called often, on the caller's thread."""

    jobs: int | None = None
    """Threads. Left out, one for each core."""
    cluster: str | None = None
    """A Dask scheduler's address, in place of threads."""
    progress: Callable[[Progress], object] = field(default=lambda _progress: None)
    cancelled: Callable[[], bool] = field(default=lambda: False)

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise InvalidSetup(
                _("jobs must be from 1 to {most}, not {jobs}.", most=MAX_JOBS, jobs=self.jobs)
            )


class Work(Protocol[T]):
    """Numbered games that can be played in any order, anywhere. It can be pickled."""

    @property
    def games(self) -> int: ...

    @property
    def batch_size(self) -> int: ...

    def warm(self) -> None:
        """Compile or load all that `play` needs."""

    def play(self, games: range, stop: Stop) -> T: ...

    def merged(self, one: T, other: T) -> T:
        """Two results as one. Their order makes no difference."""


class Job(Generic[T]):
    """Work, and how far it has come."""

    def __init__(self, work: Work[T]) -> None:
        self.work = work
        self.total: T | None = None
        self.done = 0
        self.seconds = 0.0
        """Its share of the time on the clock."""

    def add(self, games: range, result: T, seconds: float) -> None:
        self.total = result if self.total is None else self.work.merged(self.total, result)
        self.done += len(games)
        self.seconds += seconds


def perform(jobs: Sequence[Job[Any]], control: Control) -> None:
    """Do the jobs side by side, so that a cancelled run has done the same share of each."""
    batches = heapq.merge(*map(_batches, jobs), key=lambda batch: batch.share_before)
    warm = partial(_warm, [job.work for job in jobs])
    if control.cluster is None:
        workers = _threads(control.jobs or cores(), warm)
    else:
        workers = cluster(control.cluster, warm)
    with workers as (submit, width):
        started, elapsed = time.perf_counter(), 0.0
        pending: dict[Future[tuple[Any, float]], _Batch] = {}
        while not control.cancelled():
            for batch in islice(batches, width - len(pending)):
                pending[submit(_play_timed, batch.job.work, batch.games)] = batch
            if not pending:
                break
            for future in wait(pending, _POLL_SECONDS, FIRST_COMPLETED).done:
                batch = pending.pop(future)
                batch.job.add(batch.games, *future.result())
            elapsed = time.perf_counter() - started
            control.progress(_progress(jobs, elapsed))
    for future, batch in pending.items():  # those that ended while a cancelled run wound down
        if future.done() and not future.cancelled() and not future.exception():
            batch.job.add(batch.games, *future.result())
            elapsed = time.perf_counter() - started
    busy = sum(job.seconds for job in jobs)
    for job in jobs:
        job.seconds *= elapsed / busy if busy else 0


def completed(work: Work[T], control: Control) -> T:
    """The result of all the work, for when a part of it is of no use."""
    job = Job(work)
    perform([job], control)
    if job.total is None or job.done < work.games:
        raise Cancelled
    return job.total


def part_of(control: Control, start: float, end: float) -> Control:
    """For a step of a longer run, whose progress is told as going from `start` to `end`."""

    def progress(part: Progress) -> None:
        fraction, left = end - (end - start) * (1 - part.fraction), part.seconds_left
        if fraction == 1 or left is None:
            control.progress(Progress(fraction, left))
        elif fraction < end:  # a finished step's pace is not known here
            control.progress(Progress(fraction, left * (1 - fraction) / (end - fraction)))

    return replace(control, progress=progress)


def _play_timed(work: Work[T], games: range, stop: Stop = lambda: False) -> tuple[T, float]:
    started = time.perf_counter()
    if stop():
        raise Stopped
    return work.play(games, stop), time.perf_counter() - started


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class _Batch(NamedTuple):
    job: Job[Any]
    games: range
    share_before: float


def _batches(job: Job[Any]) -> Iterator[_Batch]:
    games, size = job.work.games, job.work.batch_size
    for first in range(0, games, size):
        yield _Batch(job, range(first, min(first + size, games)), first / games)


def _progress(jobs: Sequence[Job[Any]], elapsed: float) -> Progress:
    fraction = sum(job.done for job in jobs) / sum(job.work.games for job in jobs)
    return Progress(fraction, elapsed * (1 - fraction) / fraction if fraction else None)


def _warm(works: Sequence[Work[Any]]) -> None:
    for work in works:
        work.warm()


@contextmanager
def _threads(
    threads: int, warm: Callable[[], None]
) -> Iterator[tuple[Callable[..., Future[Any]], int]]:
    """As `cluster`, on this machine. Leaving the block stops the batches that are still out."""
    warm()
    over = threading.Event()
    with ThreadPoolExecutor(threads, "lab") as pool:
        try:
            yield partial(pool.submit, stop=over.is_set), 2 * threads
        finally:
            over.set()
