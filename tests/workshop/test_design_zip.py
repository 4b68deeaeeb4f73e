import io
import json
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from asobiba.core.errors import InvalidSetup
from asobiba.core.pictures.reading import read_picture
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.store import Database
from asobiba.store.backup import back_up
from asobiba.workshop import design_zip
from asobiba.workshop.bbqp.sheets import sheet_of
from asobiba.workshop.blueprints import Blueprint, WrittenCards
from asobiba.workshop.design_zip import INDEX, export_design, import_design, is_design_zip
from asobiba.workshop.designs import NewVersion
from asobiba.workshop.workshop import Workshop
from tests.core.pictures.samples import RED, painted, svg, zipped

ROW = {"id": "S1", "kind": "side", "name_ja": "漬物", "image": "../絵/a.png"}
CARDS = WrittenCards(rows=[ROW], locked=["S1"], own_columns=[("メモ", {"S1": "=強い?"})])


@pytest.fixture
def database(tmp_path):
    with closing(Database.for_a_server(tmp_path / "tables.db")) as database:
        yield database


@pytest.fixture
def lab(database):
    return Workshop(database)


@pytest.fixture
def design(lab):
    """Its second version adds a picture and rules, and its third is its first again."""
    photo = {ROW["image"]: read_picture(painted(RED, "JPEG"))}
    with lab.albums.adding(photo) as album:
        first = Blueprint(seats=3, cards=CARDS, album=album)
        design = lab.designs.create("bbqp", "秋の新作", first, "はじめ").design
    with lab.albums.adding(photo | {"back.svg": read_picture(svg("<g/>"))}) as album:
        changes = {"album": album, "rules": {"workers": [4, 4]}}
        lab.designs.save(design, first.but(**changes), "<b>two</b>")
    lab.designs.save(design, first)
    return design


@pytest.fixture
def files(lab, design):
    with zipfile.ZipFile(io.BytesIO(export_design(lab.designs, lab.albums, design))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def imported(lab, files):
    file = io.BytesIO(zipped(files))
    assert is_design_zip(file)
    return import_design(lab.designs, lab.albums, file, "mine.zip")


def described(lab, design):
    """All but the pictures' bytes, as an import draws each afresh."""
    return [
        (each.note, each.created, blueprint.but(album=""), {*lab.albums.get(blueprint.album).small})
        for each in lab.designs.versions(design)
        for blueprint in [lab.designs.blueprint(each)]
    ]


def with_index(files, last=None, **changes):
    index = json.loads(files[INDEX]) | changes
    if last:
        index["versions"][-1] |= last
    return files | {INDEX: json.dumps(index).encode()}


def test_a_design_comes_back_whole_and_each_file_is_packed_once(lab, design, files):
    folders = sorted(name.partition("/")[0] for name in files)
    assert folders == ["albums", "albums", INDEX, "cards", "pictures", "pictures"]
    copy = imported(lab, files)
    assert (copy.name, described(lab, copy)) == ("秋の新作 (2)", described(lab, design))


def test_a_zip_that_was_unpacked_and_packed_again_reads_the_same(lab, design, files):
    files[INDEX] = files[INDEX].decode().replace("\n", "\r\n").encode("utf-8-sig")
    again = {f"mine/{name}": data for name, data in files.items()}
    again[f"__MACOSX/mine/._{INDEX}"] = b"\0"
    assert described(lab, imported(lab, again)) == described(lab, design)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2, "versions": "in another shape"}, "A newer version of asobiba wrote"),
        ({"format": 0}, "at 'format'"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"game": "jack"}, "v1: .* at 'cards'"),
        ({"versions": []}, "at 'versions'"),
        ({"last": {"seats": 9}}, "v3: .* at 'seats'"),
        ({"last": {"created": "0001-01-01T00:00:00Z"}}, "at 'versions.2.created'"),
        ({"last": {"rules": {"rounds": 99}}}, "v3: rounds cannot be 99"),
        ({"last": {"note": "x" * 501}}, "at most 500 characters"),
        ({"last": {"cards": "../tables.db"}}, "lacks '../tables.db'"),
        ({"last": {"pictures": INDEX}}, "no usable value"),
    ],
)
def test_a_fault_is_named_and_nothing_is_kept(lab, database, files, changes, cause):
    def rows():
        tables = ("designs", "versions", "contents", "pictures")
        return [database.read(f"SELECT count(*) FROM {table}") for table in tables]

    before = rows()
    with pytest.raises(InvalidSetup, match=cause):
        imported(lab, with_index(files, **changes))
    assert rows() == before


@pytest.mark.parametrize("start", [INDEX, "cards/", "albums/", "pictures/"])
def test_a_damaged_file_is_named(lab, files, start):
    name = next(name for name in files if name.startswith(start))
    with pytest.raises(InvalidSetup, match=f"'{name}' in mine.zip is damaged"):
        imported(lab, files | {name: files[name][:40]})


def test_its_cards_are_checked_as_a_sheets_are(lab, files):
    def with_cards(**changes):
        cards = {"c.json": CARDS.but(**changes).model_dump_json().encode()}
        return imported(lab, with_index(files, {"cards": "c.json"}) | cards)

    with pytest.raises(InvalidSetup, match="column points"):
        with_cards(rows=[ROW | {"points": "many"}])
    latest = lab.designs.latest(with_cards(own_columns=[("a\0", {"S1": "b\x07"})]))
    sheet = sheet_of(lab.designs.blueprint(latest))
    assert (sheet.own_columns, bool(export_bytes(sheet, "xlsx"))) == ((("a", {"S1": "b"}),), True)


def test_a_zip_that_unpacks_past_the_limit_is_refused(lab, files, monkeypatch):
    monkeypatch.setattr(design_zip, "MOST_UNPACKED_BYTES", 1024 * 1024)
    with pytest.raises(InvalidSetup, match="unpacks to more than 1 MB"):
        imported(lab, files | {"zeros": bytes(1024 * 1024)})


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_UNPACKED_BYTES", "MOST_FILES", "MAX_BYTES"])
def test_a_design_that_could_not_be_imported_is_not_exported(lab, design, monkeypatch, limit):
    monkeypatch.setattr(design_zip, limit, 3)
    with pytest.raises(InvalidSetup, match="too large for a zip"):
        export_design(lab.designs, lab.albums, design)


def test_a_stored_zip_of_format_1_opens_whole(lab):
    with Path(__file__).with_name("design-format-1.zip").open("rb") as file:
        design = import_design(lab.designs, lab.albums, file, "mine.zip")
    (note, _created, second, paths), (first_note, *_rest) = described(lab, design)
    assert (design.name, first_note, note) == ("秋の新作", "はじめ", "With pictures")
    assert (second.seats, second.rules) == (3, {"rounds": 1, "workers": [4, 4]})
    assert paths == {"絵/a.png", "backs/main.svg", "colours.toml"}
    assert ([row["id"] for row in second.rows], second.cards.locked) == (["M1", "S1", "S1"], ["M1"])
    assert second.cards.own_columns == [("メモ", {"M1": "=強い?", "S1": "", "S1#1": 3})]


def test_an_old_export_in_a_designers_folder_is_not_taken_for_the_upload(files):
    old = {f"mine/old/{name}": data for name, data in files.items()}
    assert is_design_zip(io.BytesIO(zipped(old | {"mine/.DS_Store": b""})))
    assert not is_design_zip(io.BytesIO(zipped(old | {"mine/cards.csv": b"id,kind"})))


def with_cards(files, **changes):
    name = next(name for name in files if name.startswith("cards/"))
    return files | {name: CARDS.but(**changes).model_dump_json().encode()}


def test_locks_and_notes_of_cards_that_are_not_there_are_dropped(lab, files):
    notes = [("メモ", {"S1": "=強い?", "gone": "x"}), ("", {})]
    design = imported(lab, with_cards(files, locked=["S1", "gone"], own_columns=notes))
    assert lab.designs.blueprint(lab.designs.latest(design)).cards == CARDS


@pytest.mark.parametrize("heading", ["点数", "skill_if", "locked"])
def test_a_column_of_notes_cannot_have_the_heading_of_one_of_ours(lab, files, heading):
    with pytest.raises(InvalidSetup, match="appears twice"):
        imported(lab, with_cards(files, own_columns=[(heading, {})]))


def test_an_import_that_a_crash_cut_off_never_shows_and_is_cleared(lab, database, design, tmp_path):
    first = lab.designs.numbered(design, 1)
    with lab.designs.assembling("bbqp", "Half") as assembly:
        assembly.add(NewVersion(lab.designs.blueprint(first), "", first.created))
        assert (len(lab.designs.latest_of_each()), lab.designs.deleted()) == (1, [])
        back_up(tmp_path / "tables.db", tmp_path / "crashed.db")
    with closing(Database.for_a_server(tmp_path / "crashed.db")) as crashed:
        restarted = Workshop(crashed)
        restarted.designs.tidy()
        assert crashed.read("SELECT name FROM designs") == [(design.name,)]
        assert described(restarted, design) == described(lab, design)


def test_a_sheet_that_many_versions_share_is_read_once(lab, monkeypatch):
    sheets = [CARDS, CARDS.but(locked=[])] * 3
    design = lab.designs.create("bbqp", "To and fro", Blueprint(seats=3, cards=CARDS)).design
    for cards in sheets[1:]:
        lab.designs.save(design, Blueprint(seats=3, cards=cards))
    packed, read = io.BytesIO(export_design(lab.designs, lab.albums, design)), []
    monkeypatch.setattr(design_zip, "checked", lambda cards: read.append(cards) or cards)
    versions = lab.designs.versions(import_design(lab.designs, lab.albums, packed, "a.zip"))
    assert [lab.designs.blueprint(each).cards for each in reversed(versions)] == sheets
    assert read == sheets[:2]
