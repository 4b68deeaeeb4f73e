"""What a table does by itself."""

import asyncio
import threading
from contextlib import ExitStack

import pytest

from asobiba.tables import Tables, clock, playing, presence
from asobiba.tables.scheduler import Weight
from tests.tables.setups import (
    HOST,
    KEYS,
    bbqp_plating,
    jack_deal,
    lay,
    new_game,
    plate_moves,
    play,
    until,
)

pytestmark = pytest.mark.anyio


@pytest.fixture
def hurried(monkeypatch):
    """The pace `fast` becomes a hundred times faster than `normal`."""
    monkeypatch.setitem(clock._PACES, "fast", 0.01)


@pytest.fixture
def deep_thought(monkeypatch):
    """A `hard` bot thinks until `done` is set, and then plays its first legal move."""
    began, done, quick = threading.Event(), threading.Event(), playing._bot_moves

    def think(match, seat, level):
        if level != "hard":
            return quick(match, seat, level)
        began.set()
        assert done.wait(20)
        return match.legal_moves(seat)[:1]

    monkeypatch.setattr(playing, "_bot_moves", think)
    yield began, done
    done.set()


def is_over(state):
    return state.match.is_over


@pytest.mark.parametrize("game", ["jack", "bbqp"])
async def test_bots_play_a_whole_game_with_nobody_there(tables, game):
    table = await lay(tables, new_game(game, 3, rounds=2), ["random", "easy", "normal"])
    assert (await until(table, is_over)).match.winners


async def test_paced_bots_wait_and_a_change_of_pace_takes_effect_at_once(tables):
    table = await lay(tables, new_game("jack", 2), ["human", "normal"], pace="slow")
    await asyncio.sleep(0.05)
    assert not table.state.moves
    assert (await table.configure(HOST, {"pace": "instant"})).moves[0].startswith("1 bet")


async def test_the_pause_is_longest_after_a_round_is_settled(tables):
    async def pause_after(**rules):
        table = await lay(tables, jack_deal(**rules), pace="normal")
        await play(table, "1 stand")
        return table._clock.ready_at - table._clock._moved_at

    assert await pause_after(boss_chooses=False) > 3 * await pause_after(boss_chooses=True)


async def test_a_bot_s_plate_arrives_whole(tables, hurried):
    record = bbqp_plating()
    table = await lay(tables, record, ["human", "human", "normal"], pace="fast")
    state = await until(table, lambda state: len(state.moves) > len(record["moves"]))
    assert " plate " in state.moves[-2]
    assert state.moves[-1] == "2 serve"


async def test_a_secret_move_touches_no_pause_and_no_countdown(tables):
    table = await lay(tables, bbqp_plating(), pace="normal", timer=60)
    before = table._clock.ready_at, dict(table._clock.deadlines)
    await play(table, plate_moves(table.state.match, 0)[0])
    assert (table._clock.ready_at, table._clock.deadlines) == before


async def test_a_seat_is_handed_to_a_bot_and_taken_back(tables):
    table = await lay(tables, new_game("jack", 3))
    assert (await table.hand_over(KEYS[1], 1)).moves[0].startswith("1 bet")
    await table.take_back(KEYS[1], 1)
    assert (await play(table, "2 bet 2")).due == [1]


async def test_to_move_is_to_take_the_seat_back(tables):
    table = await lay(tables, jack_deal(), pace="slow")
    await table.hand_over(KEYS[1], 1)
    assert not (await play(table, "1 stand")).seats[1].bot


async def test_the_timer_hands_over_only_the_seat_that_is_due(tables):
    table = await lay(tables, new_game("jack", 3), timer=1)
    await play(table, "1 bet 2")
    assert [table.seconds_left(seat) is not None for seat in range(3)] == [False, False, True]
    state = await until(table, lambda state: state.seats[2].bot)
    assert [seat.bot for seat in state.seats] == [None, None, "normal"]
    assert state.moves[1].startswith("2 bet")


async def test_one_seat_s_move_buys_another_no_time(tables):
    table = await lay(tables, new_game("jack", 3), timer=60)
    before = table.seconds_left(2)
    await play(table, "1 bet 2")
    assert table.seconds_left(2) < before


async def test_people_who_share_a_device_are_timed_one_after_the_other(tables):
    table = await tables.create(
        "jack", ["human"] * 2, host=HOST, rules={"mode": "duel"}, sit={0: "Aki", 1: "Ben"}
    )
    await table.configure(HOST, {"timer": 60, "pace": "instant"})
    await table.start(HOST)
    first = dict(table._clock.deadlines)
    await table.play(HOST, ["0 start 6"], table.state.turn(0))
    assert (list(first), list(table._clock.deadlines)) == ([0], [1])
    assert table._clock.deadlines[1] > first[0]


async def test_the_timer_runs_neither_in_the_lobby_nor_once_switched_off(tables):
    lobby = await tables.create("jack", ["human"] * 2, host=HOST, sit={1: ""})
    await lobby.configure(HOST, {"timer": 5})
    assert lobby.seconds_left(1) is None
    table = await lay(tables, jack_deal(), timer=5)
    await table.configure(HOST, {"timer": None})
    assert table.seconds_left(1) is None


async def test_thinking_delays_no_other_table(tables, deep_thought):
    began, done = deep_thought
    thinkers = [await lay(tables, jack_deal(), ["human", "hard"]) for _table in range(6)]
    await asyncio.to_thread(began.wait)
    await until(await lay(tables, new_game("jack", 2), ["normal", "normal"]), is_over)
    assert await tables.scheduler.run(lambda: "a replay", HOST) == "a replay"
    assert all("1 hit" not in table.state.moves for table in thinkers)
    done.set()
    await until(thinkers[-1], lambda state: "1 hit" in state.moves)


async def test_a_table_that_someone_waits_at_has_more_weight(tables, monkeypatch, wait_a_minute):
    weights = asyncio.Queue()

    async def note(_work, _table, weight, _patience):
        weights.put_nowait(weight)
        await asyncio.Future()

    bots = await lay(tables, jack_deal(), ["hard", "hard"], pace="slow")
    mixed = await lay(tables, jack_deal(), ["human", "hard"], pace="slow")
    bots.stop()
    mixed.stop()
    monkeypatch.setattr(tables.scheduler, "run", note)

    async def weight_at(table):
        table._plan()
        return await weights.get()

    assert (await weight_at(bots), await weight_at(mixed)) == (Weight.SPARE, Weight.STEADY)
    wait_a_minute()
    with bots.watch(None):
        assert (await weight_at(bots), await weight_at(mixed)) == (Weight.STEADY, Weight.SPARE)


async def test_a_bot_s_late_answer_is_dropped(tables, deep_thought):
    began, done = deep_thought
    table = await lay(tables, jack_deal())
    await table.hand_over(KEYS[1], 1, "hard")
    await asyncio.to_thread(began.wait)
    before = await table.take_back(KEYS[1], 1)
    done.set()
    await asyncio.sleep(0.1)
    assert table.state is before


async def test_a_bot_that_fails_does_not_freeze_its_table(tables, monkeypatch, caplog):
    def think(match, seat, level, sound=playing._bot_moves):
        return 1 / 0 if level == "hard" else sound(match, seat, level)

    monkeypatch.setattr(playing, "_bot_moves", think)
    await until(await lay(tables, new_game("jack", 2, rounds=1), ["hard", "hard"]), is_over)
    assert "ZeroDivisionError" in caplog.text


async def test_bots_carry_on_after_a_restart_with_no_tab_open(db, monkeypatch):
    async with (first := Tables(db)).running():
        await lay(first, new_game("jack", 2, rounds=1), ["normal", "normal"], pace="slow")
        assert await first.unfinished(HOST)
    monkeypatch.setitem(clock._PACES, "slow", 0.001)
    async with (second := Tables(db)).running(), asyncio.timeout(20):
        while await second.unfinished(HOST):
            await asyncio.sleep(0.01)


async def is_held(table):
    moves = table.state.moves
    await asyncio.sleep(0.1)
    return table.state.moves == moves


async def test_bots_wait_while_the_only_player_reads_a_result(tables, hurried, monkeypatch):
    monkeypatch.setattr(presence, "READING_SECONDS", 0)
    table = await lay(tables, new_game("jack", 2), ["human", "normal"], pace="slow")
    with table.watch(KEYS[0]) as watch:
        table.set_reading(watch, True)
        await table.configure(HOST, {"pace": "fast"})
        assert await is_held(table)
        table.set_reading(watch, False)
        await until(table, lambda state: state.moves)


@pytest.mark.parametrize("reader", ["has left", "only watches", "keeps a friend waiting"])
async def test_no_reader_stops_a_table_for_good(tables, hurried, monkeypatch, reader):
    monkeypatch.setattr(presence, "READING_SECONDS", 0.05)
    table = await lay(tables, new_game("jack", 3), ["human", "human", "normal"], pace="slow")
    with ExitStack() as pages:
        table.set_reading(
            pages.enter_context(table.watch(HOST if reader == "only watches" else KEYS[0])), True
        )
        await table.configure(HOST, {"pace": "fast"})
        if reader != "only watches":
            assert await is_held(table)
        if reader == "has left":
            pages.close()
        elif reader == "keeps a friend waiting":
            pages.enter_context(table.watch(KEYS[1]))
        await until(table, lambda state: state.moves)
