"""One task, from waiting its turn to its end, in a process that yields to the tables."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Literal, NamedTuple

from asobiba.core.language import current_language
from asobiba.workshop.tasks import Facts, Outcome, Task

NICENESS = 15

Stage = Literal["waiting", "starting", "playing", "stopping"]
Ending = Literal["done", "partly done", "cancelled", "failed"]

_WORKER = "asobiba.workshop.worker"
_STOPPED = {-each for each in signal.Signals if each.name in ("SIGHUP", "SIGINT", "SIGTERM")}
"""The exit codes of a worker that was stopped along with its server, as by a closed terminal."""


class Result(NamedTuple):
    ending: Ending
    outcome: Outcome | None = None
    refusal: str = ""


class Job:
    """The queue's thread moves it along, and any other may read it or stop it."""

    def __init__(self, task: Task, viewer: str, facts: Facts) -> None:
        self.language = current_language()
        self.stage: Stage = "waiting"
        self.fraction = 0.0
        self.seconds_left: float | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self._order = (self.language, task, viewer, facts)
        self._is_abandoned = False
        self._lock = threading.Lock()

    def wind_up(self) -> bool:
        """Ask for a report of what is done. Before the first game there can be none: say no."""
        with self._lock:
            if self.stage == "playing" and self.process and self.process.stdin:
                self.stage = "stopping"
                with suppress(OSError, ValueError):  # it has just finished
                    os.write(self.process.stdin.fileno(), b"!")
            return self.stage == "stopping"

    def abandon(self) -> None:
        with self._lock:
            self._is_abandoned = True
            if self.process:
                self.process.kill()

    def perform(self) -> Result | None:
        """Wait for the end. A job that was abandoned, or stopped from outside, has no result."""
        result = None
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            with self._lock:
                if self._is_abandoned:
                    return None
                self.stage, self.process = "starting", start_worker(_WORKER, NICENESS)
            with self.process as process:
                try:
                    result = self._follow(process)
                finally:
                    process.kill()
        was_stopped = self._is_abandoned or (self.process and self.process.returncode in _STOPPED)
        return result or (None if was_stopped else Result("failed"))

    def _follow(self, process: subprocess.Popen[bytes]) -> Result:
        assert process.stdin
        assert process.stdout
        pickle.dump(self._order, process.stdin)
        process.stdin.flush()
        while isinstance(message := pickle.load(process.stdout), tuple):
            with self._lock:
                self.fraction, self.seconds_left = message
                if self.stage == "starting":
                    self.stage = "playing"
        if isinstance(message, Outcome):
            return Result("partly done" if message.cancelled else "done", message)
        return Result("cancelled") if message is None else Result("failed", refusal=message)


def start_worker(module: str, niceness: int) -> subprocess.Popen[bytes]:
    # -P: a file in the current folder must not stand in for a module.
    command = [sys.executable, "-P", "-m", module]
    flags = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    if sys.platform != "win32":
        with suppress(PermissionError):  # the server is already nicer than this
            os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
    return process
