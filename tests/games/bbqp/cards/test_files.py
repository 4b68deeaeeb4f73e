"""Finding a sheet's pictures, on disk and in a zip."""

import io
import unicodedata
import zipfile
from pathlib import Path

import pytest

from asobiba import InvalidSetup, load_cards
from asobiba.core.pictures.model import MAX_BYTES, Flaw
from asobiba.games.bbqp.cards.files import MAX_ZIP_BYTES, load_sheet, opened
from tests.core.pictures.samples import BLUE, RED, painted, shown, zipped
from tests.games.bbqp.cards.samples import TABLE, illustrated, workbook

PICTURE = painted(RED)


def from_zip(data, seconds=60):
    with opened(io.BytesIO(data), "set.zip") as found:
        return found.read_with_pictures(seconds=seconds)


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path):
    """Reads `set/cards.csv` among some files, from the disk or from a zip of them."""

    def read(files):
        if request.param == "zip":
            return from_zip(zipped(files))
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
        return load_sheet(tmp_path / "set/cards.csv", with_pictures=True)

    return read


@pytest.mark.parametrize(
    "path",
    [
        "art/バラ.png",
        "ART\\バラ.PNG",
        "./art//バラ.png",
        "art¥バラ.png",
        "ａｒｔ／ﾊﾞﾗ.png",
        "x/../art/バラ.png",
    ],
)
def test_a_path_may_be_written_for_any_system(read, path):
    as_macos_keeps_it = unicodedata.normalize("NFD", "set/art/バラ.png")
    sheet = read({"set/cards.csv": illustrated(M1=path), as_macos_keeps_it: PICTURE})
    assert (list(sheet.pictures), sheet.picture_flaws) == ([sheet.cards.by_id["M1"].image], {})


def test_the_exact_name_wins_over_one_in_another_case():
    files = {
        "c.csv": illustrated(M1="a.png"),
        "A.png": PICTURE,
        "a.png": painted(BLUE, size=(7, 7)),
    }
    assert shown(from_zip(zipped(files)).pictures["a.png"].small).size == (7, 7)


@pytest.mark.parametrize(
    ("path", "flaw"),
    [
        ("../beyond.png", Flaw.OUTSIDE),
        ("art\\..\\..\\beyond.png", Flaw.OUTSIDE),
        ("/beyond.png", Flaw.OUTSIDE),
        ("C:\\beyond.png", Flaw.OUTSIDE),
        ("https://games.example/a.png", Flaw.OUTSIDE),
        ("beyond.png", Flaw.MISSING),
        ("art", Flaw.MISSING),
        ("cards.csv/a.png", Flaw.MISSING),
        ("cards.csv", Flaw.UNREADABLE),
        ("art/huge.png", Flaw.TOO_LARGE),
    ],
)
def test_a_missing_or_bad_picture_is_a_note_that_names_its_card(read, path, flaw):
    huge = bytes(MAX_BYTES + 1 if flaw == Flaw.TOO_LARGE else 1)
    files = {"set/cards.csv": illustrated(S1=path), "beyond.png": PICTURE, "set/art/huge.png": huge}
    sheet = read(files)
    assert (sheet.pictures, sheet.picture_flaws) == ({}, {path: flaw})
    assert any(f"S1 '{path}'".replace("\\", "/") in note for note in sheet.notes)


def test_a_link_is_followed_only_within_the_folder(tmp_path):
    (folder := tmp_path / "set").mkdir()
    for place in (tmp_path, folder):
        (place / "a.png").write_bytes(PICTURE)
    for name, target in {
        "in.png": "a.png",
        "out.png": "../a.png",
        "up": "..",
        "loop": "loop",
    }.items():
        (folder / name).symlink_to(target)
    (folder / "c.csv").write_bytes(illustrated(M1="in.png", M2="out.png", S1="up/a.png", I1="loop"))
    sheet = load_sheet(folder / "c.csv", with_pictures=True)
    assert list(sheet.pictures) == ["in.png"]
    assert sheet.picture_flaws == {"out.png": "outside", "up/a.png": "outside", "loop": "missing"}


@pytest.mark.parametrize(
    ("encoding", "folder", "name"),
    [("cp932", "表\\", "ソース"), ("utf-8", "表/", "ソース"), ("cp437", "café/", "entrée")],
)
def test_a_zips_names_are_read_in_any_systems_encoding(encoding, folder, name):
    files = {
        f"__MACOSX/{folder}._{name}.csv": b"\0\5\26\7",
        f"{folder}": b"",
        f"{folder}~${name}.xlsx": b"a lock",
        f"{folder}README.txt": b"Thanks for playing.",
        f"{folder}credits.csv": b"file,artist\n",
        f"{folder}old/{name}.csv": illustrated(),
        f"{folder}{name}.csv": illustrated(M1=f"art/{name}.png"),
        f"{folder}art/{name}.png": PICTURE,
    }
    assert list(from_zip(zipped(files, encoding)).pictures) == [f"art/{name}.png"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"a.png": PICTURE}), "set.zip holds no card sheet"),
        (zipped({}), "set.zip holds no card sheet"),
        (zipped({"a.csv": illustrated(), "b.xlsx": workbook(TABLE)}), "'a.csv', 'b.xlsx'"),
        (
            zipped({"a.csv": illustrated().replace(b",side,", b",sied,")}),
            "set.zip/a.csv has 1 fault",
        ),
        (zipped({"a.csv": bytes(3_000_000)}), "set.zip/a.csv is larger than the limit of 2 MB"),
        (zipped({"a.csv": illustrated()})[:-30], "set.zip is damaged"),
        (zipped({"a.csv": illustrated()}, method=zipfile.ZIP_BZIP2), "an unusual way"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_without_one_good_sheet_says_what_is_wrong(data, message):
    with pytest.raises(InvalidSetup, match=message):
        from_zip(data)


def test_an_xls_is_read_from_the_disk_and_in_a_visitors_zip_is_passed_over_if_it_lies_deeper():
    xls = Path(__file__).with_name("merged.xls")
    data = zipped({"a.csv": illustrated(), "old/a.xls": xls.read_bytes()})
    assert from_zip(data).cards.by_id.keys() == load_cards(xls).by_id.keys()


def test_a_zip_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "set.zip").open("wb") as file:
        file.write(zipped({"a.csv": illustrated()}))
        file.truncate(MAX_ZIP_BYTES + 1)
    with pytest.raises(InvalidSetup, match="limit of 200 MB"):
        load_cards(tmp_path / "set.zip")


def test_pictures_are_not_begun_once_their_time_is_up():
    data = zipped({"a.csv": illustrated(M1="a.png"), "a.png": PICTURE})
    assert from_zip(data, seconds=0).picture_flaws == {"a.png": Flaw.OUT_OF_TIME}


def test_load_cards_takes_a_zip_and_warns_of_a_missing_picture(tmp_path):
    data = zipped({"a.csv": illustrated(M1="a.png", M2="b.png"), "a.png": PICTURE})
    (tmp_path / "set.zip").write_bytes(data)
    with pytest.warns(UserWarning, match=r"stands in: M2 'b\.png'\.$"):
        assert load_cards(tmp_path / "set.zip").by_id["M1"].image == "a.png"
