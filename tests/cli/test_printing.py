import csv
import sys

import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app
from tests.core.pictures.samples import BLUE, RED, painted, zipped
from tests.games.bbqp.cards.samples import illustrated


def run(*arguments):
    CliRunner().invoke(app, [*map(str, arguments), "--lang", "en"], catch_exceptions=False)


def test_the_sheets_follow_the_seats_and_options(tmp_path):
    file = tmp_path / "sheets.html"
    run("print", "bbqp", "-o", file, "--seats", 3, "--rule", "pit_cards=9", "--rule", "good_from=8")
    html = file.read_text(encoding="utf-8")
    assert (html.count('<div class="card">'), html.count('<section class="mat"')) == (99, 3)
    assert "8 or more, +1" in html


def test_a_set_that_has_not_changed_prints_nothing(tmp_path):
    run("cards", "export", tmp_path / "old.xlsx")
    with pytest.raises(InvalidSetup, match="nothing to print"):
        run("print", "bbqp", "-o", tmp_path / "sheets.html", "--since", tmp_path / "old.xlsx")
    assert not (tmp_path / "sheets.html").exists()


def test_a_picture_is_embedded_once_and_a_repainted_card_prints_again(tmp_path):
    run("cards", "export", tmp_path / "default.csv")
    table = list(csv.reader((tmp_path / "default.csv").read_text("utf-8-sig").splitlines()))
    first, second, third = (row[0] for row in table[1:4])
    table = [row[: table[0].index("amount") + 1] for row in table]
    sheet = illustrated(table, **{first: "a.png", second: "a.png", third: "b.png"})
    for version, colour in {"old": RED, "new": BLUE}.items():
        files = {"cards.csv": sheet, "a.png": painted(colour), "b.png": painted(RED)}
        (tmp_path / f"{version}.zip").write_bytes(zipped(files))

    def printed(*options):
        run("print", "bbqp", "-o", tmp_path / "a.html", "--cards", tmp_path / "new.zip", *options)
        html = (tmp_path / "a.html").read_text(encoding="utf-8")
        return html.count("<img "), html.count("data:image/jpeg")

    assert printed() == (3, 2)
    assert printed("--since", tmp_path / "old.zip") == (2, 1)
    assert printed("--ink-saving") == (0, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o a.zip", "--for writes a .zip"),
        ("-o a.pdf --for shop", "--for writes a .zip"),
        ("-o a.zip --for tts --since old.csv", "--since does nothing.*--for shop"),
        ("-o a.pdf --size 44x63", "--size does nothing"),
        ("-o a.zip --for shop --size 10x10", "63x88, 58x89"),
        ("-o a.zip --for tts --address example.com", "where the pictures will be"),
        ("-o mine.zip --for shop", "may hold other work"),
        ("-o mine.pdf", "may hold other work"),
    ],
)
def test_an_export_that_cannot_be_made_is_refused_at_once(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.zip").write_bytes(zipped({"cards.csv": "id"}))
    (tmp_path / "mine.pdf").write_bytes(b"%PDF-1.4\n1 0 obj\n<</Title (My thesis)")
    with pytest.raises(InvalidSetup, match=cause):
        run("print", "bbqp", *arguments.split())


def test_with_no_browser_or_no_extra_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("ASOBIBA_BROWSER", str(tmp_path / "nothing"))
    with pytest.raises(InvalidSetup, match="Google Chrome, Microsoft Edge or Chromium"):
        run("print", "bbqp", "-o", tmp_path / "a.pdf")
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    with pytest.raises(InvalidSetup, match=r"pip install '\.\[export\]'"):
        run("print", "bbqp", "-o", tmp_path / "a.pdf")
    run("print", "bbqp", "-o", tmp_path / "a.html")
    assert [path.name for path in tmp_path.iterdir()] == ["a.html"]
