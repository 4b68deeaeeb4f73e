"""Exports that browsers ask for: made one at a time in another process, and held for an hour.

Anyone may ask for a PDF, so guests, whom the Lab has not admitted, share a small ration of time and
wait behind the designer. Nothing is written to disk.
"""

import json
import logging
import secrets
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from math import ceil
from threading import Lock, Timer
from time import monotonic
from typing import TYPE_CHECKING, Any

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE
from asobiba.core.language import _, ngettext, speaking
from asobiba.exports.order import Exported, ExportOrder
from asobiba.match import Match
from asobiba.tables import TooMany
from asobiba.workshop.errors import NotKept
from asobiba.workshop.job import Job
from asobiba.workshop.tasks import Facts, Outcome

if TYPE_CHECKING:
    from asobiba.lab.running import Control

KEPT_SECONDS = 3600

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Share:
    """What the designer may have of the machine, or all the guests together."""

    unfinished: int
    seconds_each: float
    held_bytes: int
    """Past this, the oldest files go."""


DESIGNER = Share(unfinished=8, seconds_each=900, held_bytes=1000 * MEGABYTE)
GUESTS = Share(unfinished=2, seconds_each=120, held_bytes=100 * MEGABYTE)
GUESTS_SECONDS_AT_ONCE = 180
GUESTS_PART_OF_THE_TIME = 0.1


@dataclass(frozen=True)
class Exporting:
    """The worker's task."""

    game: str
    seats: int
    rules: dict[str, Any]
    cards: object
    order: ExportOrder

    def perform(self, control: "Control", viewer: str, facts: Facts) -> Outcome:
        from asobiba.exports.browser import launched
        from asobiba.exports.making import make
        from asobiba.lab.running import Progress

        match = Match(self.game, self.seats, self.rules, self.cards)
        with launched() as browser:
            control.progress(Progress(0.05, None))
            data, *words = make(
                browser, match, self.order, lambda done: control.progress(Progress(done, None))
            )
        return Outcome({"data": data, "words": json.dumps(words).encode()}, cancelled=False)


@dataclass(eq=False)
class Export:
    name: str
    """Of its file."""
    back: str
    """The path of the page that asked for it."""
    share: Share
    job: Job | None
    """Until it is over."""
    created: float
    made: Exported | None = None
    refusal: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def path(self) -> str:
        return f"/exports/{self.id}"


class Exports:
    def __init__(self) -> None:
        self._held: dict[str, Export] = {}
        """Oldest first."""
        self._lock = Lock()
        self._thread = ThreadPoolExecutor(1, "exports")
        self._guests_paid_up = monotonic()
        """When the guests will have their whole ration again."""
        self._alarm: Timer | None = None
        """For when the oldest file expires."""

    def add(self, match: Match, order: ExportOrder, share: Share, back: str) -> Export:
        task = Exporting(match.game, match.seats, match.rules, match.cards, order)
        export = Export(order.file_name, back, share, Job(task, "", ()), monotonic())
        with self._lock:
            self._check_room(share)
            self._held[export.id] = export
        self._thread.submit(self._make_the_next)
        return export

    def get(self, export_id: str) -> Export:
        with self._lock:
            export = self._held.get(export_id)
        if export and not _has_expired(export):
            return export
        raise NotKept(_("This file is no longer held. Make it again."))

    def ahead_of(self, export: Export) -> int:
        with self._lock:
            queue = self._queue()
            return queue.index(export) if export in queue else 0

    def cancel(self, export: Export) -> None:
        with self._lock:
            self._held.pop(export.id, None)
            if export.job:
                export.job.abandon()

    def close(self) -> None:
        for export in reversed(list(self._held.values())):
            self.cancel(export)
        self._thread.shutdown()
        if self._alarm:
            self._alarm.cancel()

    def _queue(self) -> Sequence[Export]:
        """The one that has begun, then the designer's, then the guests'."""
        jobs = {each: each.job for each in self._held.values() if each.job}
        return sorted(jobs, key=lambda each: (jobs[each].stage == "waiting", each.share == GUESTS))

    def _check_room(self, share: Share) -> None:
        if sum(each.share == share for each in self._queue()) >= share.unfinished:
            raise TooMany(_("Other files are being made. Try again in a minute."), seconds=60)
        owed = self._guests_paid_up - monotonic()
        wait = owed - GUESTS_SECONDS_AT_ONCE / GUESTS_PART_OF_THE_TIME
        if share == GUESTS and wait > 0:
            raise TooMany(
                ngettext(
                    "This server has made its share of PDFs for now. Try again in {n} minute, or "
                    "make the sheets as a web page.",
                    "This server has made its share of PDFs for now. Try again in {n} minutes, or "
                    "make the sheets as a web page.",
                    ceil(wait / 60),
                ),
                seconds=wait,
            )

    def _make_the_next(self) -> None:
        with self._lock:
            export = next(iter(self._queue()), None)
        if not (export and (job := export.job)):
            return
        began = monotonic()
        with speaking(job.language):
            try:
                export.made = _made(job, export.share)
            except InvalidSetup as refusal:
                export.refusal = str(refusal)
            except Exception:
                log.exception("An export failed")
                export.refusal = _failed()
        with self._lock:
            export.job = None
            if export.share == GUESTS:
                spent = (monotonic() - began) / GUESTS_PART_OF_THE_TIME
                self._guests_paid_up = max(self._guests_paid_up, began) + spent
            self._keep_within(export.share)
        self._drop_the_expired()

    def _keep_within(self, share: Share) -> None:
        room = share.held_bytes
        for export in reversed(list(self._held.values())):
            size = len(export.made.data) if export.made and export.share == share else 0
            room -= size
            if size and room < 0:
                del self._held[export.id]

    def _drop_the_expired(self) -> None:
        with self._lock:
            self._held = {key: each for key, each in self._held.items() if not _has_expired(each)}
            if self._alarm:
                self._alarm.cancel()
            if oldest := next((each for each in self._held.values() if not each.job), None):
                seconds = oldest.created + KEPT_SECONDS - monotonic()
                self._alarm = Timer(seconds, self._drop_the_expired)
                self._alarm.daemon = True
                self._alarm.start()


def _has_expired(export: Export) -> bool:
    return not export.job and monotonic() - export.created > KEPT_SECONDS


def _made(job: Job, share: Share) -> Exported:
    alarm = Timer(share.seconds_each, job.abandon)
    alarm.start()
    try:
        result = job.perform()
    finally:
        alarm.cancel()
    if result is None:
        raise InvalidSetup(
            _(
                "The file was not ready after {seconds} seconds, so it was given up. Use simpler "
                "pictures, or `asobiba print`, which has no limit.",
                seconds=share.seconds_each,
            )
        )
    if not result.outcome:
        raise InvalidSetup(result.refusal or _failed())
    data, words = result.outcome.files["data"], result.outcome.files["words"]
    if len(data) > share.held_bytes:
        raise InvalidSetup(
            _(
                "The file would be over {limit} MB. Use smaller pictures, or `asobiba print`, "
                "which has no limit.",
                limit=share.held_bytes // MEGABYTE,
            )
        )
    return Exported(data, *json.loads(words))


def _failed() -> str:
    return _("The file could not be made. The server's terminal says why.")
