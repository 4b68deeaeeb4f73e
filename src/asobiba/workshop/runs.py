"""Runs: queued, performed one at a time, and kept with their reports until they are deleted.

A run is stored before it starts, with no ending. One that has no ending and no job was cut off, so
a server that is killed need write nothing for that to be known.
"""

import json
import logging
import secrets
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from threading import RLock
from typing import Literal

from asobiba.core.language import _, speaking
from asobiba.store import Database, StoreError, contents
from asobiba.tables import TooMany
from asobiba.workshop.designs import VERSION_COLUMNS, Design, Version
from asobiba.workshop.errors import NotKept
from asobiba.workshop.job import Ending, Job, Result, Stage
from asobiba.workshop.measures import Measures, read_measures
from asobiba.workshop.tasks import MEASURES, Facts, Task

MOST_UNFINISHED = 4
MOST_RUNS = 5000
RUN_PATH = "/lab/runs/{run_id}"
"""A report's links to its odd games begin with this."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    """A run that has been asked for. Its words are in the language of whoever asked."""

    task: Task
    version: Version
    title: str
    """What sets it apart from a plain run of its version. It may be empty."""
    typed: Mapping[str, str]
    """With `kind`, `seats` and `bot`."""
    games: int
    facts: Facts = ()


@dataclass(frozen=True)
class Run:
    """A run at one moment."""

    id: str
    version: Version
    title: str
    typed: Mapping[str, str]
    games: int
    state: Stage | Ending | Literal["cut off"]
    refusal: str
    created: datetime
    is_over: bool = True
    fraction: float = 0.0
    seconds_left: float | None = None
    ahead: int = 0
    """How many runs come before it in the queue."""

    @property
    def path(self) -> str:
        return RUN_PATH.format(run_id=self.id)

    @property
    def kind(self) -> str:
        return self.typed["kind"]

    @property
    def has_report(self) -> bool:
        return self.state in ("done", "partly done")


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.jobs: dict[str, Job] = {}
        """The unfinished runs by id, in the order of the queue."""
        self._lock = RLock()  # so that `jobs` and the database are seen to agree
        self._thread = ThreadPoolExecutor(1, "lab-runs")

    def of_design(self, design: Design, most: int) -> list[Run]:
        """Newest first."""
        return self._where("runs.design_id = ?", design.id, most)

    def of_version(self, version: Version) -> list[Run]:
        """Newest first."""
        return self._where("version_id = ?", version.id)

    def unfinished(self) -> list[Run]:
        """In the order of the queue."""
        with self._lock:
            return [run for run_id in self.jobs for run in self._where("runs.id = ?", run_id)]

    def measures(self, version: Version, seats: int | None = None) -> Measures | None:
        """What the version's playtests found.

        Of several, one with `seats` players, or else with its own number, that was played to the
        end goes first, and then the newest.
        """
        query = """
            SELECT data FROM runs
            JOIN versions ON versions.id = version_id
            JOIN run_files ON run_id = runs.id AND name = ?
            JOIN contents USING (hash)
            WHERE version_id = ?
            ORDER BY
                json_extract(form, '$.seats') + 0
                    = coalesce(?, json_extract(blueprint, '$.seats')) DESC,
                ending = 'done' DESC,
                runs.created DESC
            LIMIT 1
        """
        rows = self._database.read(query, MEASURES, version.id, seats)
        return read_measures(rows[0][0]) if rows else None

    def get(self, run_id: str) -> Run:
        for run in self._where("runs.id = ?", run_id):
            return run
        raise _not_kept()

    def file(self, run_id: str, name: str) -> bytes:
        query = (
            "SELECT data FROM run_files JOIN contents USING (hash) WHERE run_id = ? AND name = ?"
        )
        for (data,) in self._database.read(query, run_id, name):
            return bytes(data)
        raise _not_kept()

    def add(self, order: Order) -> Run:
        with self._lock:
            if self._database.read("SELECT count(*) FROM runs")[0][0] >= MOST_RUNS:
                raise TooMany(
                    _(
                        "The Lab holds its limit of {limit} runs. Delete one to make room.",
                        limit=f"{MOST_RUNS:,}",
                    )
                )
            return self._start(secrets.token_hex(16), order)

    def start_again(self, run_id: str, order: Order) -> Run:
        """Begin afresh, under the same id, a run that ended with no report."""
        with self._lock:
            run = self.get(run_id)
            return self._start(run_id, order) if run.is_over and not run.has_report else run

    def cancel(self, run_id: str) -> None:
        """Keep what is done. Before the first game there is nothing to keep, or to wait for."""
        with self._lock:
            if (job := self.jobs.get(run_id)) and not job.wind_up():
                self._save(run_id, Result("cancelled"))
                self.jobs.pop(run_id).abandon()

    def delete(self, run_id: str) -> None:
        with self._lock:
            with self._database.transaction() as db:
                db.execute("DELETE FROM runs WHERE id = ?", (run_id,))
            if job := self.jobs.pop(run_id, None):
                job.abandon()

    def close(self) -> None:
        with self._lock:
            for job in reversed(self.jobs.values()):
                job.abandon()
        self._thread.shutdown()

    def _start(self, run_id: str, order: Order) -> Run:
        if len(self.jobs) >= MOST_UNFINISHED:
            running = next(iter(self.jobs.values()))
            raise TooMany(
                _(
                    "The Lab already has {count} runs to do. Wait for one, or cancel one.",
                    count=MOST_UNFINISHED,
                ),
                seconds=running.seconds_left or 60,  # it has no estimate until its first games
            )
        version, form = order.version, json.dumps(order.typed)
        with self._database.transaction() as db:
            row = (run_id, version.id, version.design.id, order.title, form, order.games)
            db.execute(
                "REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, NULL, '', ?)", (*row, time.time())
            )
        viewer = RUN_PATH.format(run_id=run_id) + "/games"
        job = self.jobs[run_id] = Job(order.task, viewer, order.facts)
        self._thread.submit(self._perform, run_id, job)
        return self.get(run_id)

    def _perform(self, run_id: str, job: Job) -> None:
        result: Result | None = Result("failed")
        try:
            result = job.perform()
        except Exception:
            log.exception("A run of the Lab failed")
        with self._lock, speaking(job.language):
            if self.jobs.get(run_id) is not job:  # it was cancelled or deleted meanwhile
                return
            del self.jobs[run_id]
            try:
                if result:
                    self._save(run_id, result)
            except StoreError as error:  # a disk too full for a report may still hold the reason
                log.error("A run of the Lab: %s", error)
                self._save(run_id, Result("failed", refusal=str(error)))

    def _save(self, run_id: str, result: Result) -> None:
        with self._database.transaction() as db:
            end = "UPDATE runs SET ending = ?, refusal = ?, games = ifnull(?, games) WHERE id = ?"
            games = result.outcome and result.outcome.games
            db.execute(end, (result.ending, result.refusal, games, run_id))
            for name, data in result.outcome.files.items() if result.outcome else ():
                row = (run_id, name, contents.keep(db, data))
                db.execute("INSERT INTO run_files VALUES (?, ?, ?)", row)

    def _where(self, condition: str, value: str, most: int = MOST_RUNS) -> list[Run]:
        query = f"""
            SELECT runs.id, title, form, games, ending, refusal, runs.created, {VERSION_COLUMNS}
            FROM runs
            JOIN versions ON versions.id = version_id
            JOIN designs ON designs.id = runs.design_id AND deleted IS NULL
            WHERE {condition} ORDER BY runs.created DESC LIMIT ?
        """
        with self._lock:
            rows, jobs = self._database.read(query, value, most), dict(self.jobs)
        runs = []
        for run_id, title, form, games, ending, refusal, created, *of_version in rows:
            version, when = Version.from_columns(*of_version), datetime.fromtimestamp(created, UTC)
            typed = json.loads(form)
            run = Run(run_id, version, title, typed, games, ending or "cut off", refusal, when)
            if job := jobs.get(run_id):
                run = replace(
                    run,
                    state=job.stage,
                    is_over=False,
                    fraction=job.fraction,
                    seconds_left=job.seconds_left,
                    ahead=list(jobs).index(run_id),
                )
            runs.append(run)
        return runs


def _not_kept() -> NotKept:
    return NotKept(_("The Lab no longer has this run. Run it again."))
