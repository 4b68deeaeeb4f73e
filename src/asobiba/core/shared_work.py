"""Long work that is done once, however many threads ask for it at a time."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Hashable, Sequence
from concurrent.futures import Future
from itertools import count
from statistics import fmean
from threading import Lock
from time import sleep
from typing import Generic, TypeVar

from asobiba.core.slices import Progress, aside, pause

K = TypeVar("K", bound=Hashable)
P = TypeVar("P")
T = TypeVar("T")

Steps = Generator[float, None, P]
"""A part of the work. After each slice it yields how far it has got, and it never pauses."""

_REST_SECONDS = 0.02


class SharedWork(ABC, Generic[K, P, T]):
    """Each asker does the next slice of any part that no other is in the middle of.

    So the work goes at the pace of its most urgent asker, and ends when the last has gone.
    """

    def __init__(self, stage: str, most_at_once: int) -> None:
        """`most_at_once` bounds the memory: the asker of one more result waits for room."""
        self._stage, self._most = stage, most_at_once
        self._under_way: dict[K, _Undertaking[P, T]] = {}
        self._lock = Lock()

    @abstractmethod
    def known(self, key: K) -> T | None:
        """What `finish` made earlier, if it is still there."""

    @abstractmethod
    def parts(self, key: K) -> Sequence[Steps[P]]: ...

    @abstractmethod
    def finish(self, key: K, parts: Sequence[P]) -> T: ...

    def result(self, key: K) -> T:
        while (known := self.known(key)) is None:
            if work := self._join(key):
                try:
                    return self._help(key, work)
                finally:
                    self._leave(key, work)
            pause(Progress(self._stage, 0.0))
            _rest()
        return known

    def _help(self, key: K, work: "_Undertaking[P, T]") -> T:
        while not work.outcome.done():
            try:
                number = work.unclaimed.pop()
            except IndexError:
                _rest()
            else:
                self._advance(key, work, number)
            pause(Progress(self._stage, fmean(work.fractions)))
        return work.outcome.result()

    def _advance(self, key: K, work: "_Undertaking[P, T]", number: int) -> None:
        try:
            if work.advance(number):
                work.outcome.set_result(self.finish(key, work.results))
        except BaseException as error:  # the other askers must not wait for this part
            with self._lock:
                if not work.outcome.done():
                    work.outcome.set_exception(error)

    def _join(self, key: K) -> "_Undertaking[P, T] | None":
        with self._lock:
            if key not in self._under_way:
                if len(self._under_way) >= self._most:
                    return None
                self._under_way[key] = _Undertaking(self.parts(key))
            self._under_way[key].askers += 1
            return self._under_way[key]

    def _leave(self, key: K, work: "_Undertaking[P, T]") -> None:
        with self._lock:
            work.askers -= 1
            if not work.askers:
                del self._under_way[key]


class _Undertaking(Generic[P, T]):
    def __init__(self, parts: Sequence[Steps[P]]) -> None:
        self.askers = 0
        self.outcome: Future[T] = Future()
        self.fractions = [0.0] * len(parts)
        self.unclaimed = list(reversed(range(len(parts))))
        """A stack, so that a part that has begun is finished before another takes up memory."""
        self._parts = parts
        self._results: dict[int, P] = {}
        self._finishing = count(1)

    @property
    def results(self) -> list[P]:
        return [self._results[number] for number in range(len(self._parts))]

    def advance(self, number: int) -> bool:
        """Do a slice of a claimed part, and say whether that was the last of the whole work."""
        try:
            self.fractions[number] = next(self._parts[number])
        except StopIteration as end:
            self._results[number], self.fractions[number] = end.value, 1.0
            return next(self._finishing) == len(self._parts)
        self.unclaimed.append(number)
        return False


def _rest() -> None:
    with aside():
        sleep(_REST_SECONDS)
