"""`asobiba backup`."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app
from asobiba.store import Database
from tests.tables.setups import VERSION_1


@pytest.fixture
def db(tmp_path):
    return shutil.copy(VERSION_1, tmp_path / "tables.db")


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "控え's ?.db"


def backup(db, target, *options):
    arguments = ["backup", str(target), "--db", str(db), "--lang", "en", *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [db.execute("PRAGMA user_version").fetchone(), *db.iterdump()]


def test_beside_a_server_it_has_all_that_is_committed_and_nothing_else(db, copy):
    with closing(Database.for_a_server(db)) as server:
        with server.transaction() as connection:
            connection.execute("INSERT INTO lab_browsers VALUES ('in the log only'), ('shut out')")
            connection.execute("DELETE FROM lab_browsers WHERE key = 'shut out'")
        with server.transaction() as connection:
            connection.execute("DELETE FROM moves")
            backup(db, copy)
            assert dump(copy) == dump(db)
    assert b"shut out" not in copy.read_bytes()
    with closing(Database.for_a_server(copy)) as restored:
        assert restored.read("SELECT key FROM lab_browsers") == [("in the log only",)]
        assert restored.read("SELECT * FROM moves")


def test_an_older_file_is_copied_as_it_is_and_nothing_else_is_left(db, copy):
    backup(db, copy)
    assert set(db.parent.iterdir()) == {db, copy}
    assert db.read_bytes() == VERSION_1.read_bytes()
    assert dump(copy) == dump(db)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_it_is_private_even_where_the_file_that_it_replaces_was_not(db, copy):
    backup(db, copy)
    copy.chmod(0o644)
    backup(db, copy)
    assert copy.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("other_work", [b"My notes", VERSION_1.read_bytes()], ids=["text", "db"])
def test_only_force_replaces_what_is_no_backup(db, copy, other_work):
    copy.write_bytes(other_work)
    with pytest.raises(InvalidSetup, match="--force"):
        backup(db, copy)
    assert copy.read_bytes() == other_work
    backup(db, copy, "--force")
    assert dump(copy) == dump(db)


@pytest.mark.parametrize("name", ["tables.db", "tables.db-wal", "other.db"])
def test_not_even_force_replaces_a_database_in_use(db, name):
    other = closing(Database.for_a_server(db.with_name("other.db")))
    with other, pytest.raises(InvalidSetup, match="in use"):
        backup(db, db.with_name(name), "--force")
    assert db.read_bytes() == VERSION_1.read_bytes()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda db: db.unlink(), "no such file"),
        (lambda db: db.write_bytes(b"My shopping list. " * 20), "not a database"),
        (lambda db: db.write_bytes(db.read_bytes()[:4096].ljust(40_960, b"\xff")), "malformed"),
    ],
)
def test_a_bad_database_leaves_the_earlier_backup_whole(db, copy, damage, cause):
    backup(db, copy)
    earlier = copy.read_bytes()
    damage(db)
    with pytest.raises(InvalidSetup, match=f"Cannot open the database .*{cause}"):
        backup(db, copy)
    assert copy.read_bytes() == earlier
    assert set(db.parent.iterdir()) <= {db, copy}
