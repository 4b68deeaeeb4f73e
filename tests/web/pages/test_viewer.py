import asyncio
import gc
import json
import random
from contextlib import ExitStack
from weakref import WeakSet

import pytest

from asobiba import Match
from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.tables import LiveTable, Seat, Settings, Snapshot, key_of
from asobiba.web.board import Memory
from asobiba.web.pages import templating
from asobiba.web.pages.viewer import Viewer
from tests.web.pages.visitors import patched

KEYS = [key_of(f"device {seat}") for seat in range(3)]
ONLOOKERS = [(KEYS[0], "ja"), (KEYS[1], "en"), (KEYS[1], "ja"), (key_of("spectator"), "en")]
MATCHES = {
    "cook-off": ("bbqp", 3, {**COOKOFF.rules, "rounds": 2, "workers": [6, 8]}, COOKOFF.cards),
    "blind dice": ("bbqp", 3, {"rounds": 1, "roll": "after", "workers": [4, 8], "hot_bonus": 3}),
    "chips": ("jack", 3, {"rounds": 3}),
    "duel": ("jack", 2, {"mode": "duel"}),
}


def whole_game(match):
    rng = random.Random(1)
    seats = tuple(Seat(f"<Guest {seat}>", KEYS[seat]) for seat in range(match.seats))
    while True:
        match.play_chance(rng)
        yield Snapshot(
            seats=seats, hosts=(KEYS[0],), settings=Settings(), started=True, match=match
        )
        if match.is_over:
            return
        match = match.copy()
        legal = match.legal_moves()
        match.play(rng.choice([move for move in legal if " plate " in move] or legal))


async def pages_of(states, onlookers):
    """For each onlooker at one table, its page and its new log lines after every move."""
    table = LiveTable("0" * 24, states[0], None, None)
    table.stop()
    viewers = [Viewer(table, key, shared_url=None, guided=True, name="") for key, _ in onlookers]
    pieces, pages = [[] for _ in onlookers], [[] for _ in onlookers]
    with ExitStack() as watches:
        for key in KEYS:
            watches.enter_context(table.watch(key))
        for table.state in states:
            for at, (_key, language) in enumerate(onlookers):
                with speaking(language):
                    frame = json.loads(viewers[at].frame(table.state) or "{}")
                if frame:
                    pieces[at] = patched(pieces[at], frame["patch"])
                pages[at].append("".join(pieces[at]) + frame.get("log", ""))
    return pages


@pytest.mark.parametrize("name", MATCHES)
def test_each_page_at_a_table_is_what_would_be_rendered_afresh_for_it_alone(name, monkeypatch):
    states = list(whole_game(Match(*MATCHES[name])))
    together = asyncio.run(pages_of(states, ONLOOKERS))
    monkeypatch.setattr(templating, "_html", templating._html.__wrapped__)
    monkeypatch.setattr(Memory, "keep", lambda _self, _place, work, *arguments: work(*arguments))
    for onlooker, pages in zip(ONLOOKERS, together, strict=True):
        assert [pages] == asyncio.run(pages_of(states, [onlooker]))
        assert len(set(pages)) > len(states) / 2


@pytest.mark.parametrize("name", ["blind dice", "duel"])
def test_what_a_table_remembers_goes_with_its_last_viewer_and_needs_no_collector(name, monkeypatch):
    memories, begin = WeakSet(), Memory.__init__
    monkeypatch.setattr(Memory, "__init__", lambda self: (memories.add(self), begin(self))[1])
    gc.disable()
    try:
        asyncio.run(pages_of(list(whole_game(Match(*MATCHES[name]))), ONLOOKERS[:1]))
        assert not memories
    finally:
        gc.enable()
