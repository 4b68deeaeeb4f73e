import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app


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
