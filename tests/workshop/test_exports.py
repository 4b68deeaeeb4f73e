"""The queue of exports, with a job that the test ends in place of a browser."""

import json
import weakref
from contextlib import closing
from threading import Event

import pytest

from asobiba import Match
from asobiba.exports.order import ExportOrder
from asobiba.tables import TooMany
from asobiba.workshop import exports as queue
from asobiba.workshop.errors import NotKept
from asobiba.workshop.exports import DESIGNER, GUESTS, Exports, Share
from asobiba.workshop.job import Result
from asobiba.workshop.tasks import Outcome
from tests.serving import wait_until


class HeldJob:
    language, fraction = "en", 0.0

    def __init__(self, *_order):
        self.stage, self.result, self._over = "waiting", None, Event()

    def perform(self):
        self.stage = "playing"
        self._over.wait()
        return self.result

    def finish(self, size):
        files = {"data": b"x" * size, "words": json.dumps([[], []]).encode()}
        self.result = Result("done", Outcome(files, cancelled=False))
        self._over.set()

    def abandon(self):
        self._over.set()


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(queue, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def exports(monkeypatch, clock):
    monkeypatch.setattr(queue, "Job", HeldJob)
    with closing(Exports()) as exports:
        yield exports


def add(exports, share):
    return exports.add(Match("jack"), ExportOrder("pdf", "jack"), share, "/")


def begun(export):
    wait_until(lambda: export.job.stage == "playing")
    return export


def finished(export, size=1):
    export.job.finish(size)
    wait_until(lambda: not export.job)
    return export


def test_one_is_made_at_a_time_and_the_designer_goes_before_a_waiting_guest(exports):
    first, second = begun(add(exports, GUESTS)), add(exports, GUESTS)
    with pytest.raises(TooMany, match="Other files"):
        add(exports, GUESTS)
    designers = add(exports, DESIGNER)
    assert [exports.ahead_of(each) for each in (first, designers, second)] == [0, 1, 2]
    finished(first)
    begun(designers)
    assert second.job.stage == "waiting"


def test_guests_share_a_tenth_of_the_time_even_if_they_cancel(exports, clock):
    for _each in range(2):
        export = begun(add(exports, GUESTS))
        clock[0] += 110
        exports.cancel(export)
        wait_until(lambda export=export: not export.job)
    with pytest.raises(TooMany, match="3 minutes") as refusal:
        add(exports, GUESTS)
    assert finished(add(exports, DESIGNER)).made
    clock[0] += refusal.value.seconds
    assert finished(add(exports, GUESTS)).made


def test_a_file_that_takes_too_long_or_grows_too_large_is_given_up(exports):
    slow = add(exports, Share(1, 0.01, 10))
    wait_until(lambda: not slow.job)
    assert "not ready after" in slow.refusal
    large = finished(add(exports, Share(1, 60, 10)), size=11)
    assert (large.made, "would be over" in large.refusal) == (None, True)


def test_old_files_make_room_for_their_own_kind_and_all_go_after_an_hour(exports, clock):
    small = Share(1, 60, 10)
    designers = finished(add(exports, DESIGNER), size=50)
    old, new = (finished(add(exports, small), size=6) for _each in range(2))
    assert (exports.get(designers.id), exports.get(new.id)) == (designers, new)
    with pytest.raises(NotKept):
        exports.get(old.id)
    clock[0] += 3601
    with pytest.raises(NotKept, match="Make it again"):
        exports.get(designers.id)


def test_an_expired_file_leaves_memory_though_nobody_asks_for_another(exports, clock, monkeypatch):
    monkeypatch.setattr(queue, "KEPT_SECONDS", 0.01)
    export = weakref.ref(begun(add(exports, DESIGNER)))
    export().job.finish(10)
    wait_until(lambda: export().job is None)
    clock[0] = 1
    wait_until(lambda: export() is None)
