"""A file that the first release wrote, and the files that are stored once."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from asobiba.store import Database, StoreError, schema
from asobiba.store.records import SplitRecord
from asobiba.tables import key_of
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.workshop import Workshop
from tests.tables.setups import VERSION_1, new_game


@pytest.fixture
def path(tmp_path):
    return shutil.copy(VERSION_1, tmp_path / "tables.db")


def first_releases_rows(path):
    with closing(sqlite3.connect(path)) as db:
        queries = [f"SELECT * FROM {each}" for each in ("tables", "moves", "members")]
        return [db.execute(query).fetchall() for query in ["PRAGMA user_version", *queries]]


def test_a_version_1_file_keeps_every_row_and_gains_a_lab(path):
    version, *before = first_releases_rows(path)
    assert (version, all(before)) == ([(1,)], True)
    with closing(Database.for_a_server(path)) as database:
        designs, blueprint = Workshop(database).designs, Blueprint(seats=2, rules={"jokers": 1})
        assert designs.blueprint(designs.create("jack", "Mine", blueprint)) == blueprint
        assert database.read("PRAGMA integrity_check") == [("ok",)]
    assert first_releases_rows(path) == [[(2,)], *before]


def test_the_upgrade_stores_each_card_set_once_and_every_set_up_comes_back_to_the_byte(path):
    with closing(sqlite3.connect(path)) as db, db:
        (bbqp,) = db.execute("SELECT record FROM setups WHERE record LIKE '%bbqp%'").fetchone()
        changed = json.loads(bbqp)
        changed["cards"][0]["name_ja"] = '肉 "🍖" \\'
        for number, record in enumerate([bbqp, bbqp, json.dumps(changed), "[]", "{cut sh"]):
            db.execute("INSERT INTO tables VALUES (?, 'bbqp', '', 0, 0, 0, 0)", (number,))
            db.execute("INSERT INTO setups VALUES (?, ?)", (number, record))
        before = dict(db.execute("SELECT * FROM setups"))
        db.execute("INSERT INTO setups VALUES ('of a table that was deleted by hand', '{}')")
    with closing(Database.for_a_server(path)) as database:
        query = "SELECT table_id, record, data FROM setups LEFT JOIN contents ON hash = cards"
        after = {
            table_id: json.dumps(SplitRecord(rest, cards).whole()) if cards else rest
            for table_id, rest, cards in database.read(query)
        }
        assert after == before
        assert database.read("SELECT count(*) FROM contents") == [(2,)]


def test_a_migration_that_breaks_off_leaves_the_file_as_it_was(path, monkeypatch):
    before, (first, second) = first_releases_rows(path), schema.MIGRATIONS
    with monkeypatch.context() as patched:
        patched.setattr(schema, "MIGRATIONS", (first, f"{second}; SELECT no_such_function()"))
        with pytest.raises(StoreError):
            Database.for_a_server(path)
    assert first_releases_rows(path) == before
    Database.for_a_server(path).close()


def test_equal_files_are_stored_once_and_go_with_the_last_that_names_them(path):
    with closing(Database.for_a_server(path)) as database:
        database.repeat("DELETE FROM tables")
        games, one, other = Workshop(database).saved_games, new_game("bbqp", 3), new_game("bbqp", 4)
        uploads = [(key_of("a"), one), (key_of("b"), one), (key_of("b"), other)]
        kept = [games.add(owner, "a.json", record) for owner, record in uploads]
        assert games.add(key_of("a"), "again.json", one) == kept[0]
        for (owner, record), game_id, files in zip(uploads, kept, [3, 3, 2], strict=True):
            assert database.read("SELECT count(*) FROM contents") == [(files,)]
            assert json.dumps(games.record(game_id)) == json.dumps(record)
            games.delete(owner, game_id)
        assert database.read("SELECT count(*) FROM contents") == [(0,)]
