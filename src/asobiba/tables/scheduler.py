"""Who gets the processor: the one line for bots, hints, reviews, replays, solving and printing.

Each job has a thread, which runs only in its turn. A turn ends at the job's first `pause` (see
`core/slices.py`) after `SLICE_SECONDS`. The order is that of self-clocked fair queueing: each asker
gets time in proportion to its weight, however many jobs it has, and none is left out for good.
"""

import asyncio
import contextvars
import os
import sys
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from enum import IntEnum
from math import inf
from threading import Event, Lock, Thread
from time import monotonic, thread_time
from typing import TypeVar

from asobiba.core.slices import Abandoned, Job, Progress, this_job

T = TypeVar("T")

SLICE_SECONDS = 0.005
LAPSE_SECONDS = 0.05
"""A job that has not paused for this long, as when it compiles, holds up no urgent job."""
STUCK_SECONDS = 1.0
"""And after this long, no other. Sooner, a busy machine would end up running every job at once."""
LONG_SECONDS = 2.0
"""Of processor time, after which prompt work goes on as steady work."""


class Weight(IntEnum):
    SPARE = 1
    """A bot at a table that nobody watches."""
    STEADY = 10
    """A bot that someone is waiting for, as it can think less, and work known to be long."""
    PROMPT = 1000
    """The answer to a tap: a hint, a replay's step, a review."""


class Scheduler:
    def __init__(self, cores: int | None = None) -> None:
        self._line = _Line(cores or min(4, max(2, (os.cpu_count() or 1) - 1)))
        self._jobs: dict[_ScheduledJob, None] = {}
        """In the order of their coming."""
        self._alarm: asyncio.TimerHandle | None = None
        self._put_off: dict[Hashable, asyncio.Task[None]] = {}
        self._catching_up = asyncio.Lock()

    async def run(
        self,
        work: Callable[[], T],
        asker: Hashable,
        weight: Weight = Weight.PROMPT,
        patience: float = inf,
    ) -> T:
        """Do `work`, in the caller's language. Once cancelled, it stops at its next pause.

        A bot has `patience`: the seconds that it may lose to other work before it `is_pressed`.
        """
        job = _ScheduledJob(self._line, asker, weight, patience)
        answer: Future[T] = Future()
        answer.set_running_or_notify_cancel()  # it is the job that gets cancelled
        # A daemon, or Ctrl-C would wait for it to finish compiling a search.
        context = contextvars.copy_context()
        Thread(target=context.run, args=[job.do, work, answer], name="job", daemon=True).start()
        self._jobs[job] = None
        self._line.join(job)
        self._alarm = self._alarm or self._set_alarm()
        try:
            result = await asyncio.wrap_future(answer)
        finally:
            del self._jobs[job]
            self._line.abandon(job)
        for name, later in job.for_later.items():
            if name not in self._put_off:
                self._put_off[name] = asyncio.create_task(self._catch_up(name, later))
        return result

    def progress_of(self, asker: Hashable) -> Progress | None:
        """Of the asker's latest job that has any to tell."""
        told = (job.progress for job in reversed(self._jobs) if job.asker == asker)
        return next(filter(None, told), None)

    def close(self) -> None:
        for task in self._put_off.values():
            task.cancel()

    async def _catch_up(self, name: Hashable, work: Callable[[], object]) -> None:
        try:
            async with self._catching_up:
                await self.run(work, self, Weight.STEADY)
        finally:
            del self._put_off[name]

    def _set_alarm(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(LAPSE_SECONDS / 2, self._watch_the_clock)

    def _watch_the_clock(self) -> None:
        self._line.bring_late_bots_forward()
        self._line.move_up()  # past any job whose turn has lapsed
        self._alarm = self._set_alarm() if self._jobs else None


class _Line:
    """The jobs that have a turn, and those that wait for one. Any thread may call it."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._lock = Lock()
        self._running: dict[_ScheduledJob, float] = {}
        """When each one's turn began."""
        self._waiting: dict[_ScheduledJob, float] = {}
        """Each one's place. The lowest goes next."""
        self._served = 0.0
        """The place of the last to get a turn."""

    def join(self, job: "_ScheduledJob") -> None:
        """End the job's turn, if it has one, and give it a place behind its asker's other jobs."""
        with self._lock:
            now = monotonic()
            cost = min(max(now - self._running.pop(job, now), SLICE_SECONDS), LAPSE_SECONDS)
            if not job.is_abandoned:
                job.may_run.clear()
                own = (place for other, place in self._waiting.items() if other.share == job.share)
                self._waiting[job] = max(own, default=self._served) + cost / job.weight
        self.move_up()

    def leave(self, job: "_ScheduledJob") -> None:
        with self._lock:
            self._running.pop(job, None)
        self.move_up()

    def abandon(self, job: "_ScheduledJob") -> None:
        with self._lock:
            self._waiting.pop(job, None)
            job.is_abandoned = True
            job.may_run.set()

    def bring_late_bots_forward(self) -> None:
        """Once each, as one turn is enough to stop thinking and move."""
        with self._lock:
            front = self._served + SLICE_SECONDS / Weight.PROMPT
            for job, place in self._waiting.items():
                if job.weight == Weight.STEADY and not job.was_brought_forward and job.is_pressed():
                    self._waiting[job], job.was_brought_forward = min(place, front), True

    def move_up(self) -> None:
        with self._lock:
            while self._has_a_core(LAPSE_SECONDS):
                anyone = self._has_a_core(STUCK_SECONDS)
                may_go = (job for job in self._waiting if anyone or job.is_urgent)
                if (job := min(may_go, key=self._waiting.__getitem__, default=None)) is None:
                    return
                self._served = max(self._served, self._waiting.pop(job))
                self._running[job] = monotonic()
                job.may_run.set()

    def _has_a_core(self, longest_turn: float) -> bool:
        since = monotonic() - longest_turn
        return sum(began > since for began in self._running.values()) < self._cores


class _ScheduledJob(Job):
    def __init__(self, line: _Line, asker: Hashable, weight: Weight, patience: float) -> None:
        self.asker, self.weight = asker, weight
        self.may_run = Event()
        self.is_abandoned = self.was_brought_forward = False
        self.progress: Progress | None = None
        self.for_later: dict[Hashable, Callable[[], object]] = {}
        self._line = line
        self._pressed_at = monotonic() + patience
        self._turn_ends = inf
        self._used = 0.0
        """Processor time, up to the end of the last turn."""

    @property
    def share(self) -> Hashable:
        """Jobs with the same one divide it. A visitor's hint does not wait for their own print."""
        return self.asker, self.weight

    @property
    def is_urgent(self) -> bool:
        return self.weight == Weight.PROMPT or self.was_brought_forward

    def do(self, work: Callable[[], T], answer: Future[T]) -> None:
        this_job.set(self)
        if self.weight < Weight.PROMPT:
            _give_way_to_moves()
        try:
            self._wait_for_a_turn()
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)
        finally:
            self._line.leave(self)

    def pause(self, progress: Progress | None) -> None:
        self.progress = progress or self.progress
        if self.is_abandoned:
            raise Abandoned
        if monotonic() < self._turn_ends:
            return
        self._used = thread_time()
        if self.weight == Weight.PROMPT and self._used > LONG_SECONDS:
            self.weight = Weight.STEADY
            _give_way_to_moves()
        self._line.join(self)
        self._wait_for_a_turn()

    @contextmanager
    def aside(self) -> Iterator[None]:
        self._turn_ends = inf
        self._line.leave(self)
        try:
            yield
        finally:
            self._line.join(self)
            self._wait_for_a_turn()

    def is_pressed(self) -> bool:
        # Its own thinking does not count, so an idle server spends the whole of any budget.
        return monotonic() - self._used > self._pressed_at

    def put_off(self, name: Hashable, work: Callable[[], object]) -> bool:
        if self._pressed_at < inf:
            self.for_later[name] = work
        return name in self.for_later

    def _wait_for_a_turn(self) -> None:
        self.may_run.wait()
        if self.is_abandoned:
            raise Abandoned
        self._turn_ends = monotonic() + SLICE_SECONDS


def _give_way_to_moves() -> None:
    if sys.platform == "linux":  # only there does a thread have a priority of its own
        with suppress(OSError):
            os.nice(10)
