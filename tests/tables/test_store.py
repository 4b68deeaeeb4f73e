"""What is on disk, and what happens when the disk fails."""

import asyncio
import shutil
import sqlite3
import weakref
from contextlib import closing
from datetime import timedelta

import pytest

from asobiba.store import Database, schema
from asobiba.tables import (
    Damaged,
    NoSuchTable,
    StoreError,
    Tables,
    TooMany,
    handover,
    key_of,
    store,
)
from asobiba.tables import table as table_module
from asobiba.tables import tables as tables_module
from tests.tables.setups import (
    HOST,
    KEYS,
    VERSION_1,
    bbqp_plating,
    has_news,
    jack_deal,
    lay,
    new_game,
    plate_moves,
    play,
    until,
)

pytestmark = pytest.mark.anyio


def sql(db, script):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(script).fetchall()


def refuse_moves(db, table):
    sql(
        db,
        f"""CREATE TRIGGER broken BEFORE INSERT ON moves WHEN new.table_id = '{table.id}'
        BEGIN SELECT raise(ABORT, 'disk I/O error'); END""",
    )


async def test_a_restart_brings_back_seats_settings_and_secrets(db):
    async with (tables := Tables(db)).running():
        table = await lay(tables, bbqp_plating(), timer=600, coach=False)
        link = await table.issue_link(KEYS[2], 2)
        before = await play(table, plate_moves(table.state.match, 0)[0])
    async with (tables := Tables(db)).running():
        table = await tables.get(table.id)
        after = table.state
        assert (after.seats, after.settings) == (before.seats, before.settings)
        assert after.match.record() == before.match.record()
        assert (after.view(0), after.turn(0)) == (before.view(0), before.turn(0))
        assert handover.linked_seat(table.state, key_of(link)) == 2
    assert link.encode() not in db.read_bytes()


async def test_a_move_is_on_disk_before_anyone_hears_of_it(tables, db):
    table = await lay(tables, new_game("jack", 3))
    with table.watch(None) as watch, closing(sqlite3.connect(db)) as blocker:
        await anext(watch)
        blocker.execute("BEGIN IMMEDIATE")
        playing = asyncio.create_task(play(table, "1 bet 2"))
        assert not await has_news(watch)
        assert (playing.done(), list(table.state.moves)) == (False, [])
        blocker.rollback()
        await anext(watch)
        assert sql(db, "SELECT move FROM moves") == [("1 bet 2",)]
        await playing


async def test_a_caller_who_hangs_up_leaves_disk_and_memory_agreeing(tables, db):
    table = await lay(tables, new_game("jack", 3))
    with closing(sqlite3.connect(db)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        playing = asyncio.create_task(play(table, "1 bet 2"))
        await asyncio.sleep(0.01)
        playing.cancel()
    assert list((await until(table, lambda state: state.moves)).moves) == ["1 bet 2"]
    assert sql(db, "SELECT move FROM moves") == [("1 bet 2",)]


async def test_commits_wait_for_the_disk_in_wal_mode(tables):
    writer = tables.database._db
    assert writer.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert writer.execute("PRAGMA synchronous").fetchone() == (3,)


async def test_a_full_disk_refuses_what_does_not_fit_and_loses_nothing(tables):
    table = await lay(tables, jack_deal())
    writer = tables.database._db
    writer.execute("PRAGMA max_page_count = 1")  # no smaller than it is now
    with pytest.raises(StoreError, match="disk is full"):
        await lay(tables, new_game("bbqp", 3))
    assert [each.id for each in await tables.unfinished(HOST)] == [table.id]
    writer.execute("PRAGMA max_page_count = 100000")
    await lay(tables, new_game("bbqp", 3))
    await play(table, "1 stand")


async def test_an_empty_table_takes_2_kb_and_gives_them_back(tables):
    def size():
        return tables.database.read("SELECT * FROM pragma_page_count")[0][0] * 4096

    first = await tables.create("bbqp", ["human"] * 4, host=HOST)
    before = size()
    more = [await tables.create("bbqp", ["human"] * 4, host=HOST) for _table in range(40)]
    assert 0 < size() - before < 40 * 2500
    for table in more:
        await table.delete(HOST)
    tables.database.give_back_space()
    assert size() == before
    assert (await tables._store.load(first.id)).match.record() == first.state.match.record()


async def test_a_write_that_fails_fails_alone(tables, db):
    group = [await lay(tables, new_game("jack", 3)) for _table in range(4)]
    refuse_moves(db, group[2])
    moves = (play(table, "1 bet 2") for table in group)
    results = await asyncio.gather(*moves, return_exceptions=True)
    assert [isinstance(result, StoreError) for result in results] == [False, False, True, False]
    assert [len(table.state.moves) for table in group] == [1, 1, 0, 1]
    assert sql(db, "SELECT count(*) FROM moves") == [(3,)]


async def test_a_bot_whose_move_cannot_be_saved_tries_again(tables, db, monkeypatch, caplog):
    monkeypatch.setattr(table_module, "RETRY_SECONDS", 0.01)
    table = await lay(tables, new_game("jack", 2), ["human", "normal"], pace="fast")
    refuse_moves(db, table)
    async with asyncio.timeout(20):
        while "could not be saved" not in caplog.text:
            await asyncio.sleep(0.01)
    sql(db, "DROP TRIGGER broken")
    await until(table, lambda state: state.moves)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'chance 10C!' WHERE table_id = '{}' AND number = 4",
        "DELETE FROM moves WHERE table_id = '{}' AND number = 2",
        "UPDATE tables SET arrangement = 'junk', has_chore = 1 WHERE id = '{}'",
        "UPDATE setups SET record = '[]' WHERE table_id = '{}'",
        "DELETE FROM setups WHERE table_id = '{}'",
    ],
)
async def test_a_damaged_table_says_so_and_harms_no_other(db, damage):
    async with (tables := Tables(db)).running():
        damaged, sound = await lay(tables, jack_deal()), await lay(tables, jack_deal())
    sql(db, damage.format(damaged.id))
    async with (tables := Tables(db)).running():
        with pytest.raises(Damaged) as refusal:
            await tables.get(damaged.id)
        assert "10C" not in str(refusal.value)
        await play(await tables.get(sound.id), "1 stand")
        assert sound.id in [table.id for table in await tables.unfinished(HOST)]


async def test_an_idle_table_leaves_memory_and_comes_back_whole(db, monkeypatch):
    monkeypatch.setattr(tables_module, "IDLE_SECONDS", 0.02)
    async with (tables := Tables(db)).running():
        idle, watched = await lay(tables, jack_deal()), await lay(tables, jack_deal())
        table_id, moves, idle = idle.id, idle.state.moves, weakref.ref(idle)
        async with asyncio.timeout(20):
            while idle():
                await asyncio.sleep(0.05)
        assert await tables.get(watched.id) is watched
        one, two = await asyncio.gather(tables.get(table_id), tables.get(table_id))
        assert one is two
        assert list(one.state.moves) == list(moves)


async def test_a_second_server_on_one_file_is_refused(tables, db):
    with pytest.raises(StoreError, match="Another asobiba server is already using"):
        Tables(db)


async def test_a_server_holds_only_so_many_tables(tables, monkeypatch):
    monkeypatch.setattr(store, "MAX_TABLES", 1)
    table = await lay(tables, jack_deal())
    with pytest.raises(TooMany, match="asobiba prune"):
        await lay(tables, jack_deal())
    await table.delete(HOST)
    await lay(tables, jack_deal())


async def test_a_table_pruned_under_a_running_server_is_gone(tables, db):
    table = await lay(tables, jack_deal())
    with closing(Database.for_a_command(db)) as database:
        assert store.prune(database, timedelta(0), finished_only=False, dry_run=False) == 1
    with pytest.raises(NoSuchTable):
        await play(table, "1 stand")
    with pytest.raises(NoSuchTable):
        await tables.get(table.id)
    assert sql(db, "SELECT * FROM moves") == []


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda db: db.write_text("My shopping list. " * 20), "not a database"),
        (lambda db: sql(db, "CREATE TABLE recipes (name)"), "another program"),
        (lambda db: sql(shutil.copy(VERSION_1, db), "PRAGMA user_version = 99"), "newer version"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(db, make, reason):
    make(db)
    before = db.read_bytes()
    with pytest.raises(StoreError, match=reason):
        Tables(db)
    assert db.read_bytes() == before


@pytest.mark.parametrize("later", [(), ("ALTER TABLE tables ADD COLUMN later TEXT",)])
async def test_a_version_1_database_opens_and_plays_on(db, monkeypatch, later):
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS + later)
    shutil.copy(VERSION_1, db)
    assert sql(db, "PRAGMA user_version") == [(1,)]
    async with (tables := Tables(db)).running():
        listed = {table.game: table.id for table in await tables.unfinished(key_of("host"))}
        jack, bbqp = await tables.get(listed["jack"]), await tables.get(listed["bbqp"])
        assert (jack.state.name_of(1), jack.state.settings.coach) == ("あき", False)
        assert (await play(jack, "1 stand")).view(None)["round"]["hands"][0]["total"] == 18
        assert len(bbqp.state.view(0)["plate"]) == 1
        assert bbqp.state.seats_of(KEYS[0]) == [0]
        assert (await play(bbqp, "0 serve")).match.is_over
        await lay(tables, jack_deal())
    assert sql(db, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
