"""The decorators that compile the rules, typed so that mypy sees through them.

`NUMBA_DISABLE_JIT=1` runs the same source as plain Python, for a debugger or coverage.

Three things break Numba's cache, silently: passing a compiled function as an argument or closing
over one, calling one function with two kinds of struct, and calling in a cycle.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from asobiba.core.cache import Locator

F = TypeVar("F", bound=Callable[..., Any])

_configuring = threading.Lock()


_IN_LINE = {
    "boundscheck": True,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def rule(function: F) -> F:
    """Compile `function` into the compiled code that calls it. From Python it runs as it is."""
    return cast(F, register_jitable(**_IN_LINE)(function))


def inner_rule(function: F) -> F:
    """A rule for a loop over NumPy arrays. It counts no references, so it cannot make an array."""
    return cast(F, register_jitable(_nrt=False, **_IN_LINE)(function))


def compiled(function: F) -> F:
    """Compile `function` on its first call and cache it. It runs without the GIL."""
    with _configuring:  # the locator is a global setting, and other users of Numba keep theirs
        theirs = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{Locator.__module__}.{Locator.__name__}"
        try:
            jit = numba.njit(cache=True, nogil=True, boundscheck=True, forceinline=True)
            return cast(F, jit(function))
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = theirs


@contextmanager
def announcing_compiles(announce: Callable[[], object]) -> Iterator[None]:
    """Call `announce` once if, inside the block, any thread must compile what is not cached."""
    pending = [announce]

    def on_start(_self: object, _event: object) -> None:
        if pending:
            pending.pop()()

    methods = {"on_start": on_start, "on_end": lambda _self, _event: None}
    with event.install_listener("numba:run_pass", type("Announcer", (event.Listener,), methods)()):
        yield
