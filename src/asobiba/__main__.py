"""The `asobiba` command, and `python -m asobiba` for when that is not on the path."""

import atexit
import os
import signal
import sys
import threading
from contextlib import suppress

from asobiba.core.garbage import collect_seldom


def main() -> None:
    """Run the command line. Ctrl-C ends it quietly, even while it is still being imported."""
    status = 1  # as after a traceback
    atexit.register(lambda: _leave_threads_be(status))  # the first to register is the last to run
    collect_seldom()
    try:
        from asobiba import cli

        cli.main()
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    except SystemExit as end:
        status = int(end.code or 0)
    sys.exit(status)


def _leave_threads_be(status: int) -> None:
    """End at once if a thread is still at work: it would crash as LLVM is torn down under it."""
    if threading.active_count() > 1:
        with suppress(OSError):  # the terminal has been closed
            sys.stdout.flush()
        os._exit(status)


if __name__ == "__main__":
    main()
