"""The order of turns, on one core and by a clock that only the jobs move."""

import asyncio
import threading
from collections import Counter

import pytest

from asobiba.core import slices
from asobiba.core.language import current_language, speaking
from asobiba.tables import scheduler
from asobiba.tables.scheduler import LAPSE_SECONDS, LONG_SECONDS, SLICE_SECONDS, Scheduler, Weight

pytestmark = pytest.mark.anyio


class Office:
    def __init__(self):
        self.scheduler = Scheduler(cores=1)
        self.now = 0.0
        self.turns = []
        self._used = Counter()

    def thread_time(self):
        return self._used[threading.current_thread()]

    def spend(self, seconds):
        self.now += seconds
        self._used[threading.current_thread()] += seconds

    def work(self, name, count):
        for _slice in range(count):
            self.turns.append(name)
            self.spend(SLICE_SECONDS)
            slices.pause()

    def job(self, name, count, weight=Weight.PROMPT, asker=None):
        return self.scheduler.run(lambda: self.work(name, count), asker or name, weight)

    async def together(self, *jobs):
        """All are in the line before any has a turn."""
        opened = threading.Event()
        tasks = [*map(asyncio.ensure_future, [self.scheduler.run(opened.wait, "door"), *jobs])]
        await asyncio.sleep(0)
        opened.set()
        return (await asyncio.gather(*tasks))[1:]


@pytest.fixture
async def office(monkeypatch):
    office = Office()
    monkeypatch.setattr(scheduler, "monotonic", lambda: office.now)
    monkeypatch.setattr(scheduler, "thread_time", office.thread_time)
    async with asyncio.timeout(20):
        yield office


async def test_short_work_does_not_wait_for_long_work_that_came_first(office):
    await office.together(office.job("L", 6), office.job("s", 2))
    assert "".join(office.turns) == "LsLsLLLL"


async def test_an_asker_gains_nothing_by_asking_many_times(office):
    greedy = [office.job("g", 20, asker="greedy") for _job in range(5)]
    await office.together(*greedy, office.job("m", 20))
    assert Counter(office.turns[:40]) == {"g": 20, "m": 20}


async def test_a_watched_table_has_ten_turns_for_each_of_an_unwatched_one(office):
    await office.together(office.job("u", 5, Weight.SPARE), office.job("w", 50, Weight.STEADY))
    assert Counter(office.turns[:35]) == {"w": 32, "u": 3}


async def test_a_hint_goes_before_many_tables_and_its_asker_s_own_print(office):
    tables = [office.job(f"table {number}", 3, Weight.STEADY) for number in range(20)]
    printing = office.job("print", 3, Weight.STEADY, asker="me")
    await office.together(*tables, printing, office.job("hint", 15, asker="me"))
    assert office.turns[:15] == ["hint"] * 15


async def test_a_stream_of_small_jobs_gets_no_more_than_its_weight(office):
    async def bots(name):
        for _move in range(5):
            await office.job(name, 1, Weight.SPARE)

    await office.together(office.job("hint", 50), *map(bots, "abc"))
    assert office.turns[:50] == ["hint"] * 50


async def test_prompt_work_that_turns_out_long_gives_way(office):
    def large_review():
        office.spend(2 * LONG_SECONDS)
        office.work("L", 10)

    await office.together(office.scheduler.run(large_review, "a"), office.job("s", 10))
    assert office.turns[-9:] == ["L"] * 9


async def test_a_job_that_does_not_pause_loses_its_hold_on_the_line(office):
    compiled = threading.Event()

    def compiling():
        office.spend(2 * LAPSE_SECONDS)
        return compiled.wait(20)

    run = office.scheduler.run
    assert await office.together(run(compiling, "a"), run(compiled.set, "b")) == [True, None]


async def test_only_urgent_work_starts_beside_a_job_that_is_merely_slow(office):
    hinted = threading.Event()

    def slow():
        office.spend(2 * LAPSE_SECONDS)
        hinted.wait(20)
        office.turns.append("slow")

    run = office.scheduler.run
    jobs = [*map(asyncio.create_task, [run(slow, "a"), office.job("print", 1, Weight.STEADY)])]
    await asyncio.sleep(0)
    await office.job("hint", 1)
    hinted.set()
    await asyncio.gather(*jobs)
    assert office.turns == ["hint", "slow", "print"]


async def test_a_job_that_waits_aside_lets_others_run(office):
    answered = threading.Event()

    def waiting():
        with slices.aside():
            return answered.wait(20)

    run = office.scheduler.run
    assert await office.together(run(waiting, "a"), run(answered.set, "b")) == [True, None]


async def test_cancelled_work_stops_at_its_next_pause_or_never_begins(office):
    began, stopped = threading.Event(), threading.Event()

    def endless():
        began.set()
        try:
            while True:
                slices.pause()
        finally:
            stopped.set()

    running = asyncio.create_task(office.scheduler.run(endless, "a"))
    waiting = asyncio.create_task(office.job("never", 1))
    await asyncio.to_thread(began.wait)
    waiting.cancel()
    await asyncio.wait([waiting])
    running.cancel()
    assert await asyncio.to_thread(stopped.wait, 20)
    await office.job("next", 1)
    assert office.turns == ["next"]


@pytest.mark.parametrize(("rivals", "thought"), [(0, range(100, 101)), (9, range(2, 8))])
async def test_a_bot_is_pressed_by_others_work_and_never_by_its_own(office, rivals, thought):
    def think():
        while office.turns.count("bot") < 100 and not slices.is_pressed():
            office.work("bot", 1)

    bot = office.scheduler.run(think, "table", Weight.STEADY, patience=0.2)
    await office.together(bot, *(office.job(str(n), 10, Weight.STEADY) for n in range(rivals)))
    assert office.turns.count("bot") in thought


@pytest.mark.parametrize(("weight", "is_next"), [(Weight.STEADY, True), (Weight.SPARE, False)])
async def test_a_late_bot_that_someone_waits_for_goes_to_the_front(office, weight, is_next):
    def hint():
        office.work("hint", 10)
        office.scheduler._line.bring_late_bots_forward()
        office.work("hint", 10)

    bot = office.scheduler.run(lambda: office.work("bot", 1), "table", weight, patience=0.04)
    await office.together(bot, office.scheduler.run(hint, "me"))
    assert (office.turns.index("bot") <= 11) == is_next


async def test_only_a_bot_puts_work_off_and_it_is_done_once_afterwards(office):
    done, finish = [], threading.Event()

    def solve():
        with slices.aside():
            finish.wait(20)
        done.append("solved")

    def think():
        return slices.put_off("rules", solve)

    run = office.scheduler.run
    bots = [run(think, table, patience=1) for table in "ab"]
    assert await office.together(run(think, "hint"), *bots) == [False, True, True]
    finish.set()
    await asyncio.gather(*office.scheduler._put_off.values())
    assert done == ["solved"]


async def test_progress_is_told_only_to_its_asker_and_only_meanwhile(office):
    told, finish = threading.Event(), threading.Event()

    def work():
        slices.pause(slices.Progress("Solving", 0.5))
        slices.pause()
        told.set()
        finish.wait(20)

    job = asyncio.create_task(office.scheduler.run(work, "me"))
    await asyncio.to_thread(told.wait)
    assert [*map(office.scheduler.progress_of, ["me", "you"])] == [("Solving", 0.5), None]
    finish.set()
    await job
    assert office.scheduler.progress_of("me") is None


async def test_work_speaks_its_caller_s_language_and_its_error_reaches_the_caller(office):
    with pytest.raises(ZeroDivisionError):
        await office.scheduler.run(lambda: 1 / 0, "a")
    with speaking("ja"):
        assert await office.scheduler.run(current_language, "a") == "ja"
