"""`asobiba prune`."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app
from asobiba.store import Database
from asobiba.workshop.saved_games import SavedGames
from tests.tables.setups import VERSION_1


@pytest.fixture
def db(tmp_path):
    """A game of Jack that ended 10 days ago, and one of BBQP that was left 40 days ago."""
    path = shutil.copy(VERSION_1, tmp_path / "tables.db")
    with closing(sqlite3.connect(path)) as db, db:
        age = "strftime('%s') - 86400 * iif(game = 'jack', 10, 40)"
        db.execute(f"UPDATE tables SET is_over = game = 'jack', updated = {age}")
    return path


def prune(db, *options):
    arguments = ["prune", "--db", str(db), "--lang", "en", *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "said", "left"),
    [
        ("--days 50", "Deleted 0 tables.", {"jack", "bbqp"}),
        ("--days 30", "Deleted 1 table.", {"jack"}),
        ("--days 5 --finished", "Deleted 1 table.", {"bbqp"}),
        ("--days 5 --dry-run", "2 tables would be deleted.", {"jack", "bbqp"}),
    ],
)
def test_only_what_was_asked_for_is_deleted(db, options, said, left):
    assert prune(db, *options.split()).output == f"{said}\n"
    with closing(sqlite3.connect(db)) as connection:
        assert {game for (game,) in connection.execute("SELECT game FROM tables")} == left


def test_json_gives_the_count(db):
    assert json.loads(prune(db, "--days", "5", "--json").output) == {"tables": 2, "deleted": True}


def test_the_age_must_be_given(db):
    assert prune(db).exit_code == 2


def test_a_missing_database_is_not_created(tmp_path):
    with pytest.raises(InvalidSetup, match="no such file"):
        prune(tmp_path / "typo.db", "--days", "1")
    assert list(tmp_path.iterdir()) == []


def test_saved_games_are_pruned_only_when_asked_for_and_then_alone(db):
    record = {"format": 1, "game": "jack", "seats": 2, "moves": []}
    with closing(Database.for_a_server(db)) as server:
        games = SavedGames(server)
        games.add("someone", "a.json", record)
        assert prune(db, "--days", "30").output == "Deleted 1 table.\n"
        assert prune(db, "--days", "1", "--saved-games").output == "Deleted 0 records.\n"
        assert "1 record would" in prune(db, "--days", "0", "--saved-games", "--dry-run").output
        assert prune(db, "--days", "0", "--saved-games").output == "Deleted 1 record.\n"
        assert (games.of("someone"), server.read("SELECT game FROM tables")) == ([], [("jack",)])
