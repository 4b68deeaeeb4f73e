"""Python's garbage collector, set for a process that loads Numba."""

import atexit
import gc


def collect_seldom() -> None:
    """Numba makes a great many objects that last, and every full collection visits them all.

    Call this first thing in a process of our own. A library must leave the collector alone.
    """
    gc.set_threshold(50_000, 10, 10)
    atexit.register(gc.freeze)  # or the interpreter collects several times as it ends
