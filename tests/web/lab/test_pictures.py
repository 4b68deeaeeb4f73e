"""A zip's pictures, from the Lab to a table, a replay and paper, and out of the database again."""

import base64
import csv
import html
import io
import re
from contextlib import closing
from datetime import timedelta

import pytest

from asobiba.core.pictures.reading import read_picture
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.store import Database
from asobiba.store.albums import Albums
from asobiba.store.backup import back_up
from asobiba.tables.store import prune
from asobiba.workshop import designs
from tests.core.pictures.samples import BLUE, RED, painted, svg, zipped
from tests.games.bbqp.cards.samples import illustrated, workbook
from tests.serving import wait_until

DEFAULT = list(
    csv.reader(io.StringIO(export_bytes(Sheet(default_cards()), "csv").decode("utf-8-sig")))
)
TABLE = [row[: DEFAULT[0].index("amount") + 1] for row in DEFAULT]
FIRST, SECOND = TABLE[1][0], TABLE[2][0]
PHOTO = painted(RED, "JPEG")
LARGE, SMALL = read_picture(PHOTO)
SHEET = illustrated(TABLE, **{row[0]: "art/a.jpg" for row in TABLE[1:]} | {SECOND: "b.png"})
ZIP = zipped({"set/cards.csv": SHEET, "set/art/a.jpg": PHOTO, "set/unused.png": painted(BLUE)})
PRINT = {"paper": "a4", "seats": "3"}
BOTS = {"seats": "3", "pace": "instant", "rule-rounds": "1"}
BOTS |= {f"player{seat}": "random" for seat in range(3)}


def upload(client, data=ZIP, to="/lab/upload", name="set.zip", **fields):
    return client.post(to, data={"game": "bbqp", **fields}, files={"file": (name, data)})


def design_of(page):
    return re.search(r'href="/lab/designs/(\w+)"', page.text)[1]


def purge(designer, page):
    designer.post(f"/lab/designs/{design_of(page)}/delete")
    designer.post(f"/lab/deleted/{design_of(page)}/delete")


def addresses(page):
    return set(re.findall(r'<img src="(/pictures/\w+)"', page.text))


def carried(page):
    fields = re.findall(r'type="hidden" name="(cards[\w-]*)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in fields}


def embedded(page):
    return [base64.b64decode(each) for each in re.findall(r'image/jpeg;base64,([^"]+)', page.text)]


@pytest.fixture
def stored(own_server):
    """How many files the database holds: a set's sheet is one, and each picture two."""
    return lambda: own_server.tables.database.read("SELECT count(*) FROM contents")[0][0]


def test_a_set_shows_small_copies_and_notes_the_missing(designer, stored):
    page = upload(designer)
    [address] = addresses(page)
    answer = designer.get(address)
    assert (answer.content, answer.headers["content-type"]) == (SMALL, "image/webp")
    assert f"the icon stands in: {SECOND} 'b.png'" in html.unescape(page.text)
    again = upload(designer, version=page.url.path.split("/")[-1])
    assert (again.url.path, stored()) == (page.url.path, 3)


def test_a_sheet_by_itself_asks_for_a_zip(designer):
    assert "Upload a zip of the sheet" in upload(designer, SHEET, name="cards.csv").text


def test_an_svg_is_served_in_a_sandbox(designer):
    page = upload(designer, zipped({"a.csv": SHEET, "b.png": svg("<script>a()</script><g/>")}))
    answer = designer.get(*addresses(page))
    assert answer.headers["content-type"] == "image/svg+xml"
    assert answer.headers["content-security-policy"].endswith("sandbox")
    assert answer.text.endswith('"><g /></svg>')


def test_a_picture_that_two_sets_share_is_stored_once_and_goes_with_the_last(designer, stored):
    other = zipped({"other.csv": SHEET.replace(b"M09", b"X9"), "b.png": PHOTO})
    pages = [upload(designer), upload(designer, other)]
    [address] = addresses(pages[0]) | addresses(pages[1])
    for page, files in zip(pages, (4, 3), strict=True):
        assert (stored(), designer.get(address).content) == (files, SMALL)
        purge(designer, page)
    assert (stored(), designer.get(address).status_code) == (0, 404)


def test_a_deleted_design_keeps_its_pictures_until_the_undo_lapses(
    designer, restart, stored, monkeypatch
):
    page = upload(designer)
    designer.post(f"/lab/designs/{design_of(page)}/delete")
    restart()
    assert stored() == 3
    monkeypatch.setattr(designs, "UNDO_LASTS", timedelta(0))
    restart()
    assert stored() == 0


def test_the_next_version_keeps_the_pictures_that_its_file_does_not_bring(designer):
    first = upload(designer)
    onto = {"version": first.url.path.split("/")[-1]}
    edited = SHEET.replace(b"M09", b"X9")
    assert addresses(upload(designer, edited, name="a.csv", **onto)) == addresses(first)
    one_more = upload(designer, zipped({"a.csv": SHEET, "b.png": painted(BLUE)}), **onto)
    assert addresses(one_more) > addresses(first)
    spoilt = upload(designer, zipped({"a.csv": SHEET, "art/a.jpg": b"no picture"}), **onto)
    assert (addresses(spoilt), "the picture is damaged" in spoilt.text) == (set(), True)


def test_a_refused_zip_stores_nothing(designer, stored):
    faulty = zipped({"a.csv": SHEET.replace(b",main,", b",mian,", 1), "art/a.jpg": PHOTO})
    assert (upload(designer, faulty).status_code, stored()) == (422, 0)


def test_another_sheet_of_the_workbook_finds_its_own_pictures(designer):
    tables = [illustrated(TABLE, **images) for images in ({}, {FIRST: "a.jpg"})]
    book = workbook(*(csv.reader(io.StringIO(t.decode())) for t in tables), names=["v1", "v2"])
    page = upload(designer, zipped({"a.xlsx": book, "a.jpg": PHOTO}))
    choose = re.search(r'action="(\S+/sheets)"', page.text)[1]
    assert not addresses(designer.post(choose, data={"game": "bbqp", "tab": "v1"}))
    assert addresses(designer.post(choose, data={"game": "bbqp", "tab": "v2"}))


def test_a_table_keeps_its_pictures_for_good(designer, own_server, restart, stored):
    page = upload(designer)
    [address] = addresses(page)
    table = designer.post("/new/bbqp", data=carried(page) | BOTS)
    assert addresses(table) == {address}
    purge(designer, page)
    restart()
    replay = table.url.path.replace("/t/", "/replays/")
    wait_until(lambda: designer.get(replay).status_code == 200)
    played_on = {"move": "0", "seat": "0", "level": "random"}
    for later in (
        designer.get(table.url),
        designer.get(replay),
        designer.post(f"{replay}/play", data=played_on),
        designer.post(f"{table.url.path}/again"),
    ):
        assert addresses(later) == {address}, later.url
    assert designer.get(address).content == SMALL
    assert address.split("/")[-1] not in designer.get(f"{replay}/record").text
    prune(own_server.tables.database, timedelta(0), finished_only=False, dry_run=False)
    assert stored() == 0


def test_the_sets_button_carries_its_pictures_to_a_table_with_friends(designer, stored):
    page = upload(designer)
    form = designer.post("/new/bbqp", data={**carried(page), "redraw": "yes"})
    table = designer.post("/new/bbqp", data=carried(form) | BOTS)
    assert addresses(table) == addresses(page)
    purge(designer, page)
    assert stored() == 3  # the table's cards and its picture
    designer.post(f"{table.url.path}/delete")
    assert stored() == 0


def test_the_sets_button_carries_its_pictures_to_paper_while_they_last(designer):
    page = upload(designer)
    form = designer.post("/print/bbqp", data=carried(page))
    assert embedded(designer.post("/print/bbqp", data=carried(form) | PRINT)) == [LARGE]
    purge(designer, page)
    assert "Choose its zip again" in designer.post("/print/bbqp", data=carried(form) | PRINT).text


def test_a_stranger_prints_pictures_but_stores_none(stranger, stored):
    assert embedded(upload(stranger, to="/print/bbqp", **PRINT)) == [LARGE]
    form = upload(stranger, to="/print/bbqp", redraw="yes", **PRINT)
    assert "Choose its zip again" in form.text
    assert (upload(stranger).status_code, stored()) == (403, 0)


def test_a_designers_pictures_outlast_a_refused_form_until_a_restart(designer, restart, stored):
    form = upload(designer, to="/print/bbqp", **PRINT, **{"rule-rounds": "99"})
    assert form.status_code == 422
    assert embedded(designer.post("/print/bbqp", data=carried(form) | PRINT)) == [LARGE]
    restart()
    assert stored() == 0


@pytest.mark.parametrize("to", ["/lab/upload", "/print/bbqp", "/score/bbqp"])
def test_only_an_admitted_browser_may_send_a_large_zip(stranger, link, to):
    large = zipped({"a.csv": SHEET, "art/a.jpg": PHOTO, "a.psd": bytes(3_200_000)}, method=0)
    assert upload(stranger, large, to).status_code == 413
    stranger.get(link)
    assert upload(stranger, large, to).status_code in (200, 303)
    assert upload(stranger, large, "/lab/new/bbqp/starter").status_code == 413


def test_a_backup_holds_the_pictures(designer, own_server, tmp_path):
    album = carried(upload(designer))["cards-album"]
    back_up(own_server.db, tmp_path / "copy.db")
    with closing(Database.for_a_command(tmp_path / "copy.db")) as database:
        assert Albums(database).large_copies(album) == {"art/a.jpg": LARGE}
