"""How long work shares the processor: it calls `pause` every few milliseconds.

On a server, `tables/scheduler.py` lets other work run during a pause. Anywhere else, as in the lab
and the Python API, nothing here has any effect, so results do not depend on the machine's load.
"""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Abandoned(BaseException):
    """Raised in a pause, once nobody wants the result. Like a cancellation, it is no error."""


class Progress(NamedTuple):
    stage: str
    """What is being done, as a message that is yet to be translated."""
    fraction: float


class Job:
    """The work that a thread is doing. This kind has the processor to itself."""

    def pause(self, progress: Progress | None) -> None:
        pass

    def aside(self) -> AbstractContextManager[None]:
        return nullcontext()

    def is_pressed(self) -> bool:
        return False

    def put_off(self, name: Hashable, work: Callable[[], object]) -> bool:
        return False


this_job: ContextVar[Job] = ContextVar("job", default=Job())  # noqa: B039  # it has no state


def pause(progress: Progress | None = None) -> None:
    """End a slice of work. Hold no lock here, as the next slice may be a long way off."""
    this_job.get().pause(progress)


def in_slices(total: int, most: int) -> Iterator[int]:
    """Counts of at most `most` that add up to `total`, with a pause after each."""
    for done in range(0, total, most):
        yield min(most, total - done)
        pause()


def with_progress(stage: str, items: Collection[T]) -> Iterator[T]:
    """The items, with a pause before each that tells how many have been dealt with."""
    for done, item in enumerate(items):
        pause(Progress(stage, done / len(items)))
        yield item


def aside() -> AbstractContextManager[None]:
    """For a block that only waits, during which other work may have the processor."""
    return this_job.get().aside()


def is_pressed() -> bool:
    """Whether this is a bot's move, and so late through others' work that it should be made now."""
    return this_job.get().is_pressed()


def put_off(name: Hashable, work: Callable[[], object]) -> bool:
    """Have `work` done after this bot's move, if a table is waiting for that. Say whether it is."""
    return this_job.get().put_off(name, work)
