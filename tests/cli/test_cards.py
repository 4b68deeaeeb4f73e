import json
import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app
from asobiba.cli.compare import read_variants
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.rows import to_rows
from tests.games.bbqp.cards.samples import CSV, TABLE, VERSIONS, workbook


def cards(*arguments):
    words = ["cards", *map(str, arguments), "--lang", "en"]
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


@pytest.mark.parametrize("name", ["my.csv", "MY.XLSX"])
def test_what_export_writes_check_reads(name, tmp_path):
    assert "90 cards" in cards("export", tmp_path / name)
    checked = json.loads(cards("check", tmp_path / name, "--json"))
    assert checked == {"cards": to_rows(default_cards()), "warnings": []}


def test_export_replaces_a_designers_file_only_when_forced(tmp_path):
    file = tmp_path / "my.csv"
    file.write_text(CSV, encoding="utf-8")
    with pytest.raises(InvalidSetup, match="--force"):
        cards("export", file)
    assert file.read_text(encoding="utf-8") == CSV
    cards("export", file, "--force")
    assert "Mains: 30" in cards("check", file)


def test_check_notes_a_missing_round_and_a_suit_that_looks_like_a_slip(tmp_path):
    file = tmp_path / "my.csv"
    file.write_text(CSV + "M3,main,,Ribs,1,prok,5", encoding="utf-8")
    report = cards("check", file)
    assert "round 3 has no main" in report
    assert "'prok' counts as a suit of its own. Did you mean pork?" in report


def test_check_ends_with_status_2_on_faults_and_never_imports_numba(tmp_path):
    file = tmp_path / "my.csv"
    file.write_text(CSV.replace("beef,6", "beef,60"), encoding="utf-8")
    program = "import sys; sys.modules['numba'] = None; from asobiba.cli import main; main()"
    command = [sys.executable, "-c", program, "cards", "check", file, "--json", "--lang", "en"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert "Row 2, column points: '60'" in result.stderr


def test_check_notes_lost_icons_blank_points_and_columns_that_do_nothing(tmp_path):
    rows = [f"M{n},main,Rib,{'?' * (n == 2)},{n},pork,{n - 1 or ''},3,ok" for n in range(1, 6)]
    file = tmp_path / "my.csv"
    file.write_text("\n".join(["id,kind,name_en,icon,round,suit,points,cost,My notes", *rows]))
    idle, _sides, _items, blank, icon = json.loads(cards("check", file, "--json"))["warnings"]
    assert "worth 0: M1." in blank
    assert "“?” on M2." in icon
    assert idle.endswith("columns: 'cost'.")


def test_converting_a_workbook_keeps_the_designers_own_cells(tmp_path):
    book = Workbook()
    book.active.append(["Memo", "id", "kind", "name_en", "round", "suit", "Memo", "Cost"])
    book.active.append([date(2026, 5, 1), "M1", "main", "Rib", 1, "pork", "007", -1.5])
    book.save(tmp_path / "my.xlsx")
    cards("export", tmp_path / "my.csv", "--cards", tmp_path / "my.xlsx")
    headings, row = (tmp_path / "my.csv").read_text(encoding="utf-8").splitlines()
    assert headings.endswith(",image,Memo,Memo,Cost")
    assert row.endswith(",2026-05-01,007,-1.5")
    cards("export", tmp_path / "again.csv", "--cards", tmp_path / "my.csv")
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "my.csv").read_bytes()


def test_a_terminal_that_cannot_show_japanese_still_gets_its_answer(tmp_path):
    cards("export", tmp_path / "my.csv")
    command = [sys.executable, "-m", "asobiba", "cards", "check", "my.csv", "--lang", "ja"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"my.csv" in subprocess.check_output(command, cwd=tmp_path, env=environment)


@pytest.fixture
def versions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.xlsx").write_bytes(VERSIONS)


@pytest.mark.parametrize(
    "command",
    [
        "cards check my.xlsx",
        "cards export out.csv --cards my.xlsx",
        "cards tune my.xlsx -o out.csv",
        "play bbqp --cards my.xlsx",
        "print bbqp --cards my.xlsx -o out.html",
        "simulate bbqp --cards my.xlsx",
        "compare bbqp --cards my.xlsx",
    ],
)
@pytest.mark.parametrize(
    ("choice", "said"),
    [("", "'v1'. Not read, as they repeat ids: 'v2'."), ("--sheet v2", "'v2'. Not chosen: 'v1'.")],
)
def test_every_command_says_which_sheet_it_read(versions, command, choice, said):
    # The set has too few rounds for a game, so none is played.
    result = CliRunner().invoke(app, f"{command} {choice} --lang en".split())
    assert f"sheets read: {said}" in result.output
    assert ("--sheet NAME" in result.output) == (not choice)


def test_faults_in_the_first_sheet_come_with_word_of_the_others(tmp_path):
    (file := tmp_path / "my.xlsx").write_bytes(workbook([*TABLE, ["X"]], TABLE, names="ab"))
    result = CliRunner().invoke(app, ["cards", "check", str(file), "--lang", "en"])
    assert "repeat ids: 'b'" in result.stderr
    assert "Sheet 'a': Row 7" in str(result.exception)


def test_compare_sets_one_sheet_against_another(versions):
    given = read_variants("bbqp", None, (), (), (), [Path("my.xlsx")], sheets=["v1", "v2"])
    points = {name: setup.cards.by_id["M1"].points for name, setup in given.items()}
    assert points == {"my.xlsx [v1]": 6, "my.xlsx [v2]": 9}


def test_print_takes_what_changed_since_another_sheet(versions):
    command = "print bbqp --cards my.xlsx --sheet v2 --since-sheet v1 --rule rounds=2 -o new.html"
    CliRunner().invoke(app, [*command.split(), "--lang", "en"], catch_exceptions=False)
    page = Path("new.html").read_text(encoding="utf-8").replace("<wbr>", "")
    assert "Chuck, smoked" in page
    assert "Wings" not in page


def test_a_sheet_without_a_workbook_is_refused(versions):
    with pytest.raises(InvalidSetup, match="that --cards names"):
        cards("export", "out.csv", "--sheet", "v2")


def test_check_says_in_words_each_skill_that_is_more_than_an_items_effect(tmp_path):
    rows = ["P1,pitmaster,,Dusty,,,,,,gain_appeal,,3", "P1,skill,,,,,,,,gain_pit,,1"]
    (tmp_path / "my.csv").write_text(CSV + "\n".join(rows), encoding="utf-8")
    report = cards("check", tmp_path / "my.csv")
    [line] = [line for line in report.splitlines() if line.startswith("  ")]
    assert line.startswith("  P1 Dusty: ")
    assert "gain 3 appeal" in line
    assert "Pitmasters: 1." in report


def test_diff_names_the_cards_that_were_added_removed_and_changed(tmp_path):
    cards("export", new := tmp_path / "new.csv")
    assert cards("diff", "starter", new) == "The two sets have the same cards.\n"
    head, first, _second, *rest = new.read_text(encoding="utf-8").splitlines()
    edited = [head, first.replace(",main,", ",main,改"), *rest, "X1,side,,Slaw"]
    new.write_text("\n".join(edited), encoding="utf-8")
    found = json.loads(cards("diff", "starter", new, "--json"))
    assert found == {"added": ["X1"], "removed": ["M02"], "changed": ["M01"]}
    lines = cards("diff", "starter", new).splitlines()
    name = default_cards().by_id["M01"].name_ja
    assert lines[1:3] == [f"    name_ja {name} → 改{name}", "+ X1 Slaw"]
    assert lines[-1] == "Added: 1, removed: 1, changed: 1."
