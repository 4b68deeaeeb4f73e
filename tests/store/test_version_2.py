"""A database of version 2 and a design's zip, as the product wrote them.

Never write either again: they stand for the files that people already have. A script made them
through the web app, and chose the moves of the player あき.
"""

import io
import json
import math
import shutil
import sqlite3
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from asobiba import Match
from asobiba.store import Database, schema
from asobiba.tables import expiry, key_of
from asobiba.web.visitor import DEVICE_COOKIE
from asobiba.workshop.design_zip import import_design
from asobiba.workshop.played_games import Feedback
from asobiba.workshop.workshop import Workshop
from tests.serving import ServerThread, running
from tests.web.pages.visitors import Visitor

VERSION_2 = Path(__file__).with_name("version-2.db")
DESIGN_ZIP = Path(__file__).with_name("design-1.zip")
AKI = "a" * 32
FINISHED, REMATCH = "bd08370a378f6d4cf01d339b", "32326bfca47e4e9c58bd11c7"
JACK = "62850d749fdbefbb61367480"
SCORES = [9, 9, 5]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    db = shutil.copy(VERSION_2, tmp_path_factory.mktemp("version-2") / "tables.db")
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(expiry, "KEPT_SECONDS", math.inf)  # nobody has played the rematch
        with running(ServerThread(db)) as server:
            yield server


@pytest.fixture
def aki(server):
    with ExitStack() as opened:
        aki = Visitor(server, opened)
        aki.http.cookies.set(DEVICE_COOKIE, AKI, domain="127.0.0.1")
        aki.http.get("/lab/open/A85Y7Pr2QUwl53jFYfrFqQ5L2nNygiqW")
        yield aki


@pytest.fixture
def lab(server):
    return server.app.state.workshop


def latest(lab, name):
    return next(each for each in lab.designs.latest_of_each() if each.design.name == name)


def test_its_schema_is_what_the_first_two_migrations_make(monkeypatch, tmp_path):
    """If this fails, a released migration has been edited. Add another instead."""

    def parts(path):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            return set(db.execute("SELECT name, sql FROM sqlite_master"))

    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:2])
    Database.for_a_server(tmp_path / "new.db").close()
    assert parts(tmp_path / "new.db") == parts(VERSION_2)


def test_its_tables_open_and_play_on(server, aki):
    assert Match.from_record(aki.record(f"/t/{FINISHED}")).scores == SCORES
    assert FINISHED in aki.read("/games")
    assert all(table in aki.read("/") for table in (REMATCH, JACK))
    assert all(part in aki.read(f"/t/{REMATCH}") for part in ("秋の試作 v2", "あき", "/pictures/"))

    assert len(aki.record(f"/t/{JACK}")["moves"]) > 0
    state, token = server.tables._live[JACK].state, {"Authorization": f"Bearer {AKI}"}
    move = {"moves": state.legal(1)[:1], "turn": state.turn(1)}
    assert aki.http.post(f"/api/tables/{JACK}/moves", json=move, headers=token).is_success


def test_its_uploaded_record_opens(lab):
    (saved,) = lab.saved_games.of(key_of(AKI))
    assert Match.from_record(lab.saved_games.record(saved.id)).scores == SCORES


def test_its_design_has_its_draft_its_link_and_its_playtest(lab, aki):
    version = latest(lab, "秋の試作")
    assert all(part in aki.read(version.path) for part in ("One round", "Too short"))
    draft = aki.http.post(f"{version.design.path}/draft", json={"edits": [], "known": {}})
    assert "Drafted brisket" in draft.text
    assert "秋の試作 v2" in aki.read(lab.playtests.links.of(version).path)
    (game,) = lab.playtests.games(version)
    assert game.feedback == {0: Feedback(4, "I01", "S29", "Too short")}
    assert [seat.score for seat in game.result.seats] == SCORES
    assert Match.from_record(lab.playtests.record(game.id)[1]).scores == SCORES


def test_its_run_has_its_report_its_figures_and_its_games(lab, aki):
    version = latest(lab, "Short shift")
    (run,) = lab.runs.of_version(version)
    assert "40 games" in aki.read(run.path)
    assert lab.runs.measures(version).games == 40
    assert (
        "seat-wins.csv"
        in zipfile.ZipFile(io.BytesIO(lab.runs.file(run.id, "tables.zip"))).namelist()
    )
    assert Match.from_record(json.loads(lab.runs.file(run.id, "game-blow-out.json"))).is_over


def test_the_zip_of_its_design_opens_as_that_design(lab, tmp_path):
    def whole(lab, design):
        versions = lab.designs.versions(design)
        blueprints = map(lab.designs.blueprint, versions)
        return design.name, [
            (version.note, each.seats, each.rules, each.rows, set(lab.albums.stored(each.album)))
            for version, each in zip(versions, blueprints, strict=True)
        ]

    with closing(Database.for_a_server(tmp_path / "other.db")) as database:
        other = Workshop(database)
        with DESIGN_ZIP.open("rb") as file:
            opened = whole(other, import_design(other.designs, other.albums, file, "design.zip"))
    assert opened == whole(lab, latest(lab, "秋の試作").design)
    (note, seats, rules, rows, pictures), _first = opened[1]
    assert (note, seats, rules, pictures) == ("One round", 3, {"rounds": 1}, {"art/a.jpg"})
    assert rows[0]["image"] == "art/a.jpg"
