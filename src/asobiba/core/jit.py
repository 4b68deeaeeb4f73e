"""The decorators that compile the rules, typed so that mypy sees through them.

`NUMBA_DISABLE_JIT=1` runs the same source as plain Python, for a debugger or coverage.

Three things break cached code, silently: passing a compiled function as an argument or closing
over one, calling one function with two kinds of struct, and calling in a cycle.
"""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.extending import register_jitable

from asobiba.core.cache import folder_for, keep, recall

F = TypeVar("F", bound=Callable[..., Any])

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


def large_rule(function: F) -> F:
    """A rule that is called, and not copied into each of its many callers."""
    return cast(F, register_jitable(**_IN_LINE | {"forceinline": False})(function))


def compiled(function: F) -> F:
    """Compile `function` on its first call and cache it. It runs without the GIL."""
    dispatcher = numba.njit(nogil=True, boundscheck=True, forceinline=True)(function)
    if not numba.config.DISABLE_JIT:
        dispatcher._cache = _CompiledCode(function)
    return cast(F, dispatcher)


class _CompiledCode(NullCache):  # type: ignore[misc]
    """A function's machine code, in a file for each signature and processor.

    It replaces Numba's own cache, which runs a damaged file unchecked and fails on a full disk.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder = folder_for(function.__module__)
        self._name = f"{function.__name__}-{function.__code__.co_firstlineno}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        data = recall(self._file(signature, context.codegen()))
        return None if data is None else CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses that hold only in this process
            keep(self._file(signature, result.codegen), serialize.dumps(result._reduce()))

    def _file(self, signature: Any, codegen: Any) -> Path:
        key = hashlib.sha256(repr((signature, codegen.magic_tuple())).encode())
        return self._folder / f"{self._name}-{key.hexdigest()[:16]}"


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
