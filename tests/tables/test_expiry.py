"""Which tables go by themselves, and which never do."""

import gc
import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from asobiba.tables import NoSuchTable, Settings, Tables, TooMany, expiry, store
from tests.tables.setups import HOST, KEYS, VERSION_1, jack_deal, lay, new_game, play, until

pytestmark = pytest.mark.anyio

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def wait(monkeypatch):
    """Let time pass, in which every table that nobody holds on to leaves memory."""
    skipped = []
    monkeypatch.setattr(expiry, "time", SimpleNamespace(time=lambda: time.time() + sum(skipped)))

    async def wait(tables, seconds):
        await tables.upkeep.do_a_round()
        tables._recent.clear()
        gc.collect(1)
        skipped.append(seconds)
        await tables.upkeep.do_a_round()

    return wait


async def lobby(tables, game="jack"):
    return (await tables.create(game, ["human"] * 3, host=HOST, sit={0: "Aki"})).id


def stored(tables):
    return {table_id for (table_id,) in tables.database.read("SELECT id FROM tables")}


async def test_a_lobby_expires_with_its_cards_30_days_after_its_last_visit(tables, wait):
    table_id = await lobby(tables, "bbqp")
    await wait(tables, 29 * DAY)
    await tables.get(table_id)
    await wait(tables, 29 * DAY)
    assert stored(tables) == {table_id}
    await wait(tables, 2 * DAY)
    with pytest.raises(NoSuchTable, match="expired, as nobody played"):
        await tables.get(table_id)
    with pytest.raises(NoSuchTable, match="no such table"):
        await tables.get("never-was")
    assert await tables.unfinished(HOST) == []
    assert tables.database.read("SELECT * FROM contents") == []


async def test_a_game_expires_if_only_bots_have_moved_and_never_once_a_person_has(db, wait):
    async with (tables := Tables(db)).running():
        made = [await lay(tables, new_game("jack", 3), ["human", "normal", "human"]) for _ in "ab"]
        assert all(table.state.moves for table in made)
        ignored, played = (table.id for table in made)
    async with (tables := Tables(db)).running():
        await play(await tables.get(played), "2 bet 2")
    async with (tables := Tables(db)).running():
        await wait(tables, 1000 * DAY)
        assert stored(tables) & {ignored, played} == {played}


async def test_a_finished_game_of_bots_and_a_position_from_another_game_stay(db, wait):
    async with (tables := Tables(db)).running():
        instant = Settings(pace="instant")
        bots = await tables.create("jack", ["easy"] * 3, host=HOST, settings=instant)
        await bots.start(HOST)
        await until(bots, lambda state: state.is_over)
        position = await tables.create_from(jack_deal(), ["human"] * 2, host=HOST)
        await tables.rematch(bots, HOST)
    async with (tables := Tables(db)).running():
        await wait(tables, 1000 * DAY)
        assert stored(tables) >= {bots.id, position.id}


async def test_a_rematch_that_expired_is_simply_opened_again(db, wait):
    async with (tables := Tables(db)).running():
        table = await lay(tables, jack_deal(rounds=1))
        while not table.state.is_over:
            await play(table, table.state.legal(table.state.due[0])[0])
        first = (await tables.rematch(table, KEYS[0])).id
    async with (tables := Tables(db)).running():
        await wait(tables, 31 * DAY)
        assert stored(tables) == {table.id}
        assert (await tables.rematch(await tables.get(table.id), KEYS[0])).id != first


async def test_a_table_that_a_spectator_has_open_stays_and_then_has_its_whole_time(tables, wait):
    table_id = await lobby(tables)
    with (await tables.get(table_id)).watch(None):
        await wait(tables, 100 * DAY)
    await wait(tables, 29 * DAY)
    assert stored(tables) == {table_id}
    await wait(tables, 2 * DAY)
    assert stored(tables) == set()


async def test_at_the_limit_the_longest_abandoned_table_makes_way(tables, wait, monkeypatch):
    monkeypatch.setattr(store, "MAX_TABLES", 3)
    played, older = (await lay(tables, jack_deal())).id, await lobby(tables)
    await wait(tables, 600)
    newer = await lobby(tables)
    with pytest.raises(TooMany) as refusal:
        await lobby(tables)
    assert refusal.value.seconds == pytest.approx(HOUR - 600, abs=60)

    await wait(tables, refusal.value.seconds)
    third = await lobby(tables)
    assert stored(tables) == {played, newer, third}
    with pytest.raises(NoSuchTable, match="expired"):
        await tables.get(older)

    await wait(tables, DAY)
    visited = await tables.get(newer)  # just now, so that no round has noted it
    fourth = await lobby(tables)
    assert stored(tables) == {played, visited.id, fourth}


async def test_only_so_many_expired_links_are_remembered(tables, wait, monkeypatch):
    monkeypatch.setattr(expiry, "MOST_REMEMBERED", 2)
    made = [await lobby(tables) for _table in range(3)]
    await wait(tables, 31 * DAY)
    assert [expiry.has_expired(tables.database, each) for each in made] == [False, True, True]


async def test_an_upgrade_deletes_nothing_and_only_a_table_with_no_seats_move_ever_goes(db, wait):
    shutil.copy(VERSION_1, db)
    with closing(sqlite3.connect(db)) as old, old:
        games = dict(old.execute("SELECT game, id FROM tables"))
        old.execute("UPDATE tables SET created = 0, updated = 0")
        old.execute("DELETE FROM moves WHERE table_id = ?", (games["jack"],))
    async with (tables := Tables(db)).running():
        await wait(tables, 29 * DAY)
        assert stored(tables) == set(games.values())
        await wait(tables, 1000 * DAY)
        assert stored(tables) == {games["bbqp"]}


async def test_a_server_that_was_full_of_lobbies_has_room_as_soon_as_it_is_upgraded(
    db, monkeypatch
):
    shutil.copy(VERSION_1, db)
    with closing(sqlite3.connect(db)) as old, old:
        older, newer = (each for (each,) in old.execute("SELECT id FROM tables ORDER BY id DESC"))
        old.execute("DELETE FROM moves")
        age = "strftime('%s') - 86400 * iif(id = ?, 3, 2)"
        old.execute(f"UPDATE tables SET has_chore = 0, updated = {age}", (older,))
    monkeypatch.setattr(store, "MAX_TABLES", 2)
    async with (tables := Tables(db)).running():
        new = await lobby(tables)
        assert stored(tables) == {newer, new}
