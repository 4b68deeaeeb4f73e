"""Compiling a function with Numba, and keeping its machine code between runs."""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import Compiler, CompileResult
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from asobiba.core.cache import keep, recall
from asobiba.core.compiler import memory  # noqa: F401  (it teaches Numba our structs)


class _Thorough(Compiler):  # type: ignore[misc]
    """Numba's own pipeline, at the level of optimisation that it was started with."""

    level = numba.config.OPT

    def compile_extra(self, function: Any) -> Any:
        outer, numba.config.OPT = numba.config.OPT, self.level
        try:
            return super().compile_extra(function)
        finally:
            numba.config.OPT = outer


class _Light(_Thorough):
    """For a rule. It is optimised again in each of its callers, so more would be wasted."""

    level = type(numba.config.OPT)(1)


def add_rule(function: Callable[..., Any], *, in_line: bool, makes_arrays: bool) -> None:
    """Let compiled code call `function`."""
    register_jitable(
        boundscheck=True,
        forceinline=in_line,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        _nrt=makes_arrays,
        pipeline_class=_Light,
    )(function)


def entry_point(function: Callable[..., Any]) -> Any:
    """What Python calls. It compiles `function` at its first call."""
    return numba.njit(
        nogil=True,
        boundscheck=True,
        forceinline=True,
        no_cfunc_wrapper=True,
        pipeline_class=_Thorough,
    )(function)


def cached(function: Callable[..., Any], stem: Path, on_miss: Callable[[], object]) -> Any:
    """An entry point, kept in the files at `stem`. It calls `on_miss` before it compiles."""
    dispatcher = entry_point(function)
    if not numba.config.DISABLE_JIT:
        dispatcher._cache = _CachedCode(stem, on_miss)
    return dispatcher


class _CachedCode(NullCache):  # type: ignore[misc]
    """A function's machine code, in a file for each signature and processor.

    It replaces Numba's own cache, which runs a damaged file unchecked and fails on a full disk.
    """

    def __init__(self, stem: Path, on_miss: Callable[[], object]) -> None:
        self._stem, self._on_miss = stem, on_miss

    def load_overload(self, signature: Any, context: Any) -> Any:
        data = recall(self._file(signature, context.codegen()))
        if data is None:
            self._on_miss()
            return None
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses that hold only in this process
            keep(self._file(signature, result.codegen), serialize.dumps(result._reduce()))

    def _file(self, signature: Any, codegen: Any) -> Path:
        key = hashlib.sha256(repr((signature, codegen.magic_tuple())).encode())
        return self._stem.with_name(f"{self._stem.name}-{key.hexdigest()[:16]}")
