"""`prune` and `backup` on a disk that is really full: a tmpfs, where one may be mounted."""

import errno
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app
from asobiba.store import Database, StoreError, room
from asobiba.store.errors import DiskFull
from tests.tables.setups import VERSION_1

BULK = "x" * 20_000
OLD_TABLES = """
    WITH RECURSIVE old (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM old WHERE n < 120)
    INSERT INTO tables SELECT n, 'jack', hex(randomblob(8000)), 0, 0, 0, 0 FROM old
"""


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("mounting a disk takes root, on Linux")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (folder := tmp_path / "elsewhere").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(room, "RESERVE_BYTES", 8_000_000)
    return folder


def first_releases(folder):
    """Its two tables, as if played today, among 2 MB of old ones."""
    path = shutil.copy(VERSION_1, folder / "tables.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE tables SET updated = strftime('%s')")
        db.execute(OLD_TABLES)
    return path


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    assert shutil.disk_usage(disk).free == 0


def run(path, *words):
    arguments = [*map(str, words), "--db", str(path), "--lang", "en"]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [db.execute(f"SELECT * FROM {name}").fetchall() for name in ("moves", "members")]


def write_until_refused(database):
    with pytest.raises(DiskFull):  # noqa: PT012
        while True:
            with database.transaction() as db:
                db.execute("INSERT INTO tables VALUES (hex(randomblob(9)), '', ?, 0,0,0,0)", [BULK])


@pytest.mark.parametrize("upgraded", [False, True])
def test_prune_gives_the_space_back(tmp_path, upgraded):
    path = first_releases(tmp_path)
    if upgraded:
        Database.for_a_server(path).close()
    before, kept = path.stat().st_size, contents(path)
    assert "Deleted 120 tables.\nThe database has shrunk" in run(path, "prune", "--days", 1)
    assert path.stat().st_size < before - 1_800_000
    assert contents(path) == kept


def test_prune_makes_room_beside_a_server_that_has_filled_its_disk(disk):
    path = first_releases(disk)
    with closing(Database.for_a_server(path)) as server:
        room.fill_reserve(path)
        reserved = (disk / "tables.db.reserve").stat().st_size
        fill(disk)
        write_until_refused(server)
        assert not server.try_writing()
        assert "Deleted" in run(path, "prune", "--days", 1)
        assert server.try_writing()
        assert server.read("SELECT count(*) FROM tables") == [(2,)]
    assert (disk / "tables.db.reserve").stat().st_size == reserved > 0


def test_with_no_reserve_it_asks_for_the_server_to_stop_and_then_keeps_what_the_log_held(disk):
    path = first_releases(disk)
    with closing(Database.for_a_server(path)) as server:
        with server.transaction() as db:
            db.execute("INSERT INTO tables VALUES ('new', '', ?, 0, 0, 0, strftime('%s'))", [BULK])
        fill(disk)
        write_until_refused(server)
        with pytest.raises(InvalidSetup, match="Stop it and try again"):
            run(path, "prune", "--days", 1)
    fill(disk)
    assert (disk / "tables.db-wal").exists()
    assert "Deleted 120 tables." in run(path, "prune", "--days", 1)
    with closing(Database.for_a_server(path)) as server:
        assert server.read("SELECT arrangement FROM tables WHERE id = 'new'") == [(BULK,)]


def test_the_first_releases_file_is_backed_up_and_pruned_on_a_full_disk(disk, elsewhere, tmp_path):
    path = first_releases(disk)
    path.chmod(0o600)
    os.chown(path, 1234, 1234)
    kept = contents(path)
    fill(disk)
    with pytest.raises(StoreError, match="`asobiba prune` can make room"):
        Database.for_a_server(path)
    run(path, "backup", tmp_path / "copy.db")
    assert contents(tmp_path / "copy.db") == kept
    assert "120 tables would be" in run(path, "prune", "--days", 1, "--dry-run")
    assert "Deleted 120 tables." in run(path, "prune", "--days", 1)

    assert shutil.disk_usage(disk).free > 1_500_000
    now = path.lstat()
    assert (now.st_mode, now.st_uid, list(elsewhere.iterdir())) == (0o100600, 1234, [])
    assert contents(path) == kept


def test_with_no_room_anywhere_it_says_what_to_do_and_changes_nothing(disk, monkeypatch):
    path = first_releases(disk)
    before = path.read_bytes()
    fill(disk)
    monkeypatch.setenv("TMPDIR", str(disk))
    with pytest.raises(InvalidSetup, match="set TMPDIR to a folder on another disk"):
        run(path, "prune", "--days", 1)
    assert path.read_bytes() == before


def test_a_copy_that_cannot_be_put_back_stands_in_for_the_database(tmp_path, monkeypatch):
    def no_room(*_files):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = first_releases(tmp_path)
    kept = contents(path)
    monkeypatch.setattr(room, "free_bytes", lambda path: 0)
    monkeypatch.setattr(shutil, "copyfileobj", no_room)
    with (
        pytest.raises(StoreError, match="The database is whole, but it is now"),
        room.copy_elsewhere(path, put_back=True),
    ):
        pass
    assert contents(path) == kept
