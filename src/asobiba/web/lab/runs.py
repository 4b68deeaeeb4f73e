"""The queue of runs: one at a time, each in a process that yields to the tables."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Literal

from fastapi import HTTPException

from asobiba.core.language import _, current_language
from asobiba.tables import new_secret
from asobiba.web.lab.tasks import Outcome, Task

MOST_UNFINISHED = 4
FINISHED_KEPT = 20
NICENESS = 15

State = Literal["waiting", "starting", "playing", "stopping", "done", "cancelled", "failed"]


class Run:
    """The queue's thread moves it along, and the pages read it."""

    def __init__(self, task: Task, game: str, title: str, typed: Mapping[str, str]) -> None:
        self.id = new_secret()
        self.path = f"/lab/runs/{self.id}"
        self.task, self.game, self.title, self.typed = task, game, title, typed
        self.state: State = "waiting"
        self.fraction = 0.0
        self.seconds_left: float | None = None
        self.outcome: Outcome | None = None
        self.refusal = ""
        self.process: subprocess.Popen[bytes] | None = None
        self._language = current_language()
        self._lock = threading.Lock()

    @property
    def is_over(self) -> bool:
        return self.state in ("done", "cancelled", "failed")

    def cancel(self) -> None:
        """Keep what is done. Before the first game there is nothing to keep, or to wait for."""
        with self._lock:
            if self.state == "playing" and self.process and self.process.stdin:
                self.state = "stopping"
                with suppress(OSError):  # it has just finished
                    os.write(self.process.stdin.fileno(), b"!")
            elif self.state != "stopping":
                self._abandon()

    def abandon(self) -> None:
        with self._lock:
            self._abandon()

    def perform(self) -> None:
        with self._lock:
            if self.is_over:
                return
            self.state = "starting"
        with suppress(OSError, EOFError, pickle.UnpicklingError), _worker() as process:
            try:
                self._follow(process)
            finally:
                self._end("failed")  # unless it has ended otherwise
                process.kill()
        self._end("failed")

    def _follow(self, process: subprocess.Popen[bytes]) -> None:
        with self._lock:
            if self.is_over:
                return
            self.process = process
        assert process.stdin
        assert process.stdout
        pickle.dump((self._language, self.task, f"{self.path}/games"), process.stdin)
        process.stdin.flush()
        while isinstance(message := pickle.load(process.stdout), tuple):
            with self._lock:
                self.fraction, self.seconds_left = message
                if self.state == "starting":
                    self.state = "playing"
        if isinstance(message, str):
            self.refusal = message
        else:
            self.outcome = message
            self._end("done" if message else "cancelled")

    def _abandon(self) -> None:
        if not self.is_over:
            self.state = "cancelled"
            if self.process:
                self.process.kill()

    def _end(self, state: State) -> None:
        with self._lock:
            if not self.is_over:
                self.state = state


class Runs:
    def __init__(self) -> None:
        self.all: list[Run] = []
        """Oldest first."""
        self._thread = ThreadPoolExecutor(1, "lab-runs")

    def add(self, run: Run) -> None:
        if sum(not each.is_over for each in self.all) >= MOST_UNFINISHED:
            message = _(
                "The Lab already has {count} runs to do. Wait for one, or cancel one.",
                count=MOST_UNFINISHED,
            )
            raise HTTPException(429, message)
        forgotten = [each for each in self.all if each.is_over][:-FINISHED_KEPT]
        self.all = [*(each for each in self.all if each not in forgotten), run]
        self._thread.submit(run.perform)

    def get(self, run_id: str) -> Run:
        for run in self.all:
            if run.id == run_id:
                return run
        raise HTTPException(404, _("The Lab no longer has this run. Run it again."))

    def ahead_of(self, run: Run) -> int:
        return sum(not each.is_over for each in self.all[: self.all.index(run)])

    def close(self) -> None:
        for run in reversed(self.all):
            run.abandon()
        self._thread.shutdown()


def _worker() -> subprocess.Popen[bytes]:
    # -P: a file in the current folder must not stand in for a module.
    command = [sys.executable, "-P", "-m", "asobiba.web.lab.worker"]
    flags = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    if sys.platform != "win32":
        with suppress(PermissionError):  # the server is already nicer than this
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process
