"""A second asker comes during one of the first's pauses, on the same thread."""

import pytest

from asobiba.core.shared_work import SharedWork
from asobiba.core.slices import Abandoned, Job
from tests.jobs import WatchedJob, doing


class Spelling(SharedWork):
    """A word is spelt in two parts, a letter a slice."""

    def __init__(self, most_at_once=2):
        super().__init__("Spelling", most_at_once)
        self.slices, self._known = [], {}

    def known(self, key):
        return self._known.get(key)

    def parts(self, key):
        return [self._spell(key[:2]), self._spell(key[2:])]

    def finish(self, key, parts):
        self._known[key] = "".join(parts)
        return self._known[key]

    def _spell(self, letters):
        for done, letter in enumerate(letters, start=1):
            if letter == "!":
                raise ValueError(letter)
            self.slices.append(letter)
            yield done / len(letters)
        return letters.upper()


def leave():
    raise Abandoned


def test_two_askers_share_the_work():
    spelling, second = Spelling(), []

    def ask_too():
        with doing(Job()):
            second.append(spelling.result("jack"))

    with doing(WatchedJob(ask_too)):
        assert [spelling.result("jack")] == second == ["JACK"]
    assert spelling.slices == list("jack")


def test_the_work_outlasts_one_asker_and_tells_its_progress():
    spelling = Spelling()

    def help_for_a_slice():
        if len(spelling.slices) == 1:
            with doing(WatchedJob(leave)), pytest.raises(Abandoned):
                spelling.result("jack")

    with doing(WatchedJob(help_for_a_slice)) as job:
        assert spelling.result("jack") == "JACK"
    assert spelling.slices == list("jack")
    assert [fraction for _stage, fraction in job.pauses] == [0.25, 0.5, 0.75, 1, 1]


def test_work_that_all_have_left_is_dropped_and_frees_its_room():
    spelling = Spelling(most_at_once=1)
    with doing(WatchedJob(leave)), pytest.raises(Abandoned):
        spelling.result("jack")
    assert spelling.result("bbqp") == "BBQP"
    assert spelling.slices == list("jbbqp")


def test_no_more_work_is_begun_than_there_is_room_for():
    spelling = Spelling(most_at_once=1)

    def ask_for_another():
        with doing(WatchedJob(leave)), pytest.raises(Abandoned):
            spelling.result("bbqp")

    with doing(WatchedJob(ask_for_another)):
        spelling.result("jack")
    assert spelling.slices == list("jack")


def test_an_error_reaches_every_asker():
    spelling = Spelling()

    def ask_too():
        with doing(Job()), pytest.raises(ValueError, match="!"):
            spelling.result("ja!k")

    with doing(WatchedJob(ask_too)), pytest.raises(ValueError, match="!"):
        spelling.result("ja!k")
    assert spelling.slices == list("ja")
