"""Two processes on one file."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from asobiba.store import Database, StoreError, schema
from asobiba.store import database as database_module
from tests.tables.setups import VERSION_1


@pytest.fixture
def path(tmp_path):
    return shutil.copy(VERSION_1, tmp_path / "tables.db")


class SlowCheckpoint:
    """A connection that calls `meanwhile` where SQLite checkpoints: after it has unlocked."""

    def __init__(self, db, meanwhile):
        self.execute, self._db, self._meanwhile = db.execute, db, meanwhile

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self._db.commit()
        self._meanwhile()


@contextmanager
def server_and_command(path):
    with (
        closing(Database.for_a_server(path)) as server,
        closing(Database.for_a_command(path)) as command,
    ):
        yield server, command


def touch(database):
    with database.transaction() as db:
        db.execute("UPDATE tables SET updated = updated + 1")


@pytest.mark.parametrize("order", [list, reversed], ids=["server first", "command first"])
def test_nobody_commits_while_another_process_may_be_checkpointing(path, monkeypatch, order):
    monkeypatch.setattr(database_module, "PATIENCE", 0.01)
    with server_and_command(path) as both:
        first, second = order(both)
        first._db = SlowCheckpoint(first._db, lambda: touch(second))
        with pytest.raises(StoreError, match="locked"):
            touch(first)
        touch(second)


def test_a_server_and_a_command_wait_for_each_other_and_lose_no_write(path):
    with server_and_command(path) as both, ThreadPoolExecutor(2) as threads:
        with both[0].transaction() as db:
            db.execute("UPDATE tables SET updated = 0")
        list(threads.map(touch, both * 20))
        assert both[0].read("SELECT DISTINCT updated FROM tables") == [(40,)]


def test_a_command_does_not_upgrade_the_file_under_an_older_server(path, monkeypatch):
    with closing(Database.for_a_server(path)):
        version = len(schema.MIGRATIONS)
        monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "CREATE TABLE later (x)"))
        with pytest.raises(StoreError, match="Stop it"):
            Database.for_a_command(path)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (version,)
    with closing(Database.for_a_command(path)) as database:
        assert database.read("SELECT * FROM later") == []
