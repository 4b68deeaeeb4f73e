"""A file that the first release wrote, and the files that are stored once."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from asobiba.store import Database, StoreError, schema
from asobiba.tables import key_of
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.workshop import Workshop
from tests.tables.setups import VERSION_1

RECORD = {"format": 1, "game": "jack", "seats": 2, "moves": []}


@pytest.fixture
def path(tmp_path):
    return shutil.copy(VERSION_1, tmp_path / "tables.db")


def first_releases_rows(path):
    with closing(sqlite3.connect(path)) as db:
        queries = [f"SELECT * FROM {each}" for each in ("tables", "setups", "moves", "members")]
        return [db.execute(query).fetchall() for query in ["PRAGMA user_version", *queries]]


def test_a_version_1_file_keeps_every_row_and_gains_a_lab(path):
    version, *before = first_releases_rows(path)
    assert (version, all(before)) == ([(1,)], True)
    with closing(Database.for_a_server(path)) as database:
        designs, blueprint = Workshop(database).designs, Blueprint(seats=2, rules={"jokers": 1})
        assert designs.blueprint(designs.create("jack", "Mine", blueprint)) == blueprint
        assert database.read("PRAGMA integrity_check") == [("ok",)]
    assert first_releases_rows(path) == [[(2,)], *before]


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
        games = Workshop(database).saved_games
        kept = {owner: games.add(owner, "a.json", RECORD) for owner in map(key_of, "ab")}
        for owner, game_id in kept.items():
            assert database.read("SELECT count(*) FROM contents") == [(1,)]
            assert games.record(game_id) == RECORD
            games.delete(owner, game_id)
        assert database.read("SELECT count(*) FROM contents") == [(0,)]
