"""`core.jit.rule` for the innermost loops, where a call's own cost shows."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])


def inlined(function: F) -> F:
    """Compile `function` in line, counting no references to arrays. So it cannot make one."""
    register = register_jitable(
        _nrt=False,
        forceinline=True,
        boundscheck=True,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
    )
    return cast(F, register(function))
