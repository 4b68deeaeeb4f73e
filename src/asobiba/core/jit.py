"""The decorators that compile the rules, typed so that mypy sees through them.

Numba takes a while to import, so it is left until the first compiled call.
`NUMBA_DISABLE_JIT=1` runs the same source as plain Python, for a debugger or coverage.

Two things break cached code, silently: passing a compiled function as an argument or closing over
one, and calling in a cycle.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, update_wrapper
from pathlib import Path
from threading import Thread, current_thread
from types import ModuleType
from typing import Any, TypeVar, cast

from asobiba.core.cache import folder_for

F = TypeVar("F", bound=Callable[..., Any])

_lessons: deque[Callable[[], None]] = deque()
_announcers: list[Callable[[], object]] = []
_loaders: set[Thread] = set()


def rule(function: F) -> F:
    """Compile `function` into the compiled code that calls it. From Python it runs as it is."""
    return _rule(function)


def inner_rule(function: F) -> F:
    """A rule for a loop over NumPy arrays. It counts no references, so it cannot make an array."""
    return _rule(function, makes_arrays=False)


def large_rule(function: F) -> F:
    """A rule that is called, and not copied into each of its many callers."""
    return _rule(function, in_line=False)


def compiled(function: F) -> F:
    """Compile `function` on its first call and cache it. It runs without the GIL."""
    return cast(F, _EntryPoint(function, is_brief=False))


def compiled_when_ready(function: F) -> F:
    """The same, for work so brief that it can run as plain Python during `load_behind`."""
    return cast(F, _EntryPoint(function, is_brief=True))


def uncached(function: F) -> F:
    """Compile `function` in every process: for a test or a benchmark, which may use closures."""
    _prepare_to_compile()
    return cast(F, _compiler().entry_point(function))


def before_compiling(lesson: Callable[[], None]) -> None:
    """Call `lesson`, which teaches Numba something, before anything more is compiled."""
    _lessons.append(lesson)


def load_behind(load: Callable[[], None]) -> Thread:
    """Start a thread that gets the compiled code ready, so that no other thread compiles it."""

    def work() -> None:
        try:
            load()
        finally:
            _loaders.remove(loader)

    loader = Thread(target=work, name="loader", daemon=True)  # Ctrl-C need not wait for it
    _loaders.add(loader)
    loader.start()
    return loader


def is_loading() -> bool:
    """Whether some rules may still run as plain Python, which is hundreds of times slower."""
    return bool(_loaders)


def is_being_compiled(function: Callable[..., Any]) -> bool:
    """Whether a call would have to wait for a compiler, and not only for the cache."""
    return cast(_EntryPoint, function).is_being_compiled


@contextmanager
def announcing_compiles(announce: Callable[[], object]) -> Iterator[None]:
    """Call `announce` once if, inside the block, any thread must compile what is not cached."""
    _announcers.append(announce)
    try:
        yield
    finally:
        if announce in _announcers:
            _announcers.remove(announce)


class _EntryPoint:
    def __init__(self, function: Callable[..., Any], is_brief: bool) -> None:
        update_wrapper(self, function)
        self._function, self._is_brief = function, is_brief
        self._is_loaded = False

    def __call__(self, *arguments: Any) -> Any:
        if self._is_loaded:
            return self._dispatcher(*arguments)
        if self._is_brief and self._is_left_to_a_loader:
            return self._function(*arguments)
        while self.is_being_compiled:
            time.sleep(0.2)
        result = self._dispatcher(*arguments)
        self._is_loaded = True
        return result

    @property
    def is_being_compiled(self) -> bool:
        stem = self._stem
        return self._is_left_to_a_loader and not any(stem.parent.glob(f"{stem.name}-*"))

    @property
    def _is_left_to_a_loader(self) -> bool:
        return bool(_loaders) and not self._is_loaded and current_thread() not in _loaders

    @cached_property
    def _stem(self) -> Path:
        """How the names of its files in the cache begin."""
        code = self._function.__code__
        return folder_for(self._function.__module__) / f"{code.co_name}-{code.co_firstlineno}"

    @cached_property
    def _dispatcher(self) -> Any:
        return _compiler().cached(self._function, self._stem, _prepare_to_compile)

    @property
    def _numba_type_(self) -> Any:
        """How Numba finds the dispatcher, when other compiled code calls this."""
        return self._dispatcher._numba_type_


def _rule(function: F, *, in_line: bool = True, makes_arrays: bool = True) -> F:
    before_compiling(
        lambda: _compiler().add_rule(function, in_line=in_line, makes_arrays=makes_arrays)
    )
    return function


def _compiler() -> ModuleType:
    from asobiba.core.compiler import machine_code

    return machine_code


def _prepare_to_compile() -> None:
    while _announcers:
        _announcers.pop()()
    while _lessons:
        _lessons.popleft()()
