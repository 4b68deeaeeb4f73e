"""Slow requests: their progress, their sharing, and their end when the browser goes."""

import asyncio
import socket
import threading
from contextlib import ExitStack

import pytest

from asobiba.core import slices
from asobiba.web import thinking
from asobiba.web.pages import review as review_pages
from asobiba.web.thinking import Answers
from tests.games.jack.bots.positions import QUICK
from tests.games.jack.office import office
from tests.serving import wait_until
from tests.web.pages.visitors import JSON, Visitor, table_at


@pytest.fixture
def endless_review(server, monkeypatch):
    """A visitor whose review never ends, the socket that asked for it, and whether it stopped."""
    stopped = threading.Event()

    def review(_match, _seat):
        try:
            while True:
                slices.pause(slices.Progress("Going over your decisions…", 0.25))
                with slices.aside():
                    stopped.wait(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(review_pages, "review", review)
    with ExitStack() as opened:
        boss, employee = Visitor(server, opened), Visitor(server, opened)
        match = office("1 bet 2, 8D 6S QS QD, 1 hit, JS", rounds=1, **QUICK)
        table = table_at(match, [boss, employee])
        cookies = "; ".join(f"{name}={value}" for name, value in employee.http.cookies.items())
        asking = opened.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        asking.sendall(
            f"POST {table}/review HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
            f"Cookie: {cookies}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            "Content-Length: 6\r\n\r\nseat=1".encode()
        )
        wait_until(lambda: employee.http.get("/progress").status_code == 200)
        yield boss, employee, table, asking, stopped


def test_a_review_tells_its_asker_its_progress_and_stops_when_they_go(endless_review):
    boss, employee, _table, asking, stopped = endless_review
    told = employee.http.get("/progress", headers={"Accept-Language": "ja"}).json()
    assert told == {"text": "あなたの手を一つずつ調べています…", "fraction": 0.25}
    assert boss.http.get("/progress").status_code == 204
    asking.close()
    assert stopped.wait(20)
    assert employee.http.get("/progress").status_code == 204


def test_a_review_s_address_waits_for_a_review_that_is_not_ready(endless_review):
    boss, employee, table, _asking, _stopped = endless_review
    assert "as soon as it is ready" in employee.read(f"{table}/review/1")
    assert boss.http.get(f"{table}/review/1").status_code == 403


def test_an_address_can_have_only_so_much_under_way(endless_review, monkeypatch):
    boss, _employee, table, asking, stopped = endless_review
    monkeypatch.setattr(thinking, "MOST_WAITING", 1)
    refused = boss.http.get(f"{table}/rules", headers=JSON)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    asking.close()
    assert stopped.wait(20)
    assert boss.http.get(f"{table}/rules").status_code == 200


@pytest.mark.anyio
async def test_an_answer_is_made_once_and_outlasts_the_asker_who_began_it():
    answers, made, ready = Answers(kept=1), [], asyncio.Event()

    async def make():
        made.append(1)
        await ready.wait()
        return "answer"

    first, second = (asyncio.create_task(answers.get("question", make)) for _asker in range(2))
    await asyncio.sleep(0)
    first.cancel()
    await asyncio.wait([first])
    ready.set()
    assert [await second, await answers.get("question", make), made] == ["answer", "answer", [1]]
