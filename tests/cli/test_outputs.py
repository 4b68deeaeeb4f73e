"""One rule for every output: a command replaces its own kind, and anything else needs --force."""

import json
import signal
from pathlib import Path

import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup
from asobiba.cli import app
from asobiba.cli.outputs import Output
from asobiba.match.record import load_record

WORK = b"id,kind,name_en,round,suit,points\r\nM1,main,Brisket,1,beef,5\r\n"
TUNE = "cards tune set.csv --rule rounds=1 --games 2 --passes 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_given: None)  # `play` would keep its handlers
    Path("set.csv").write_bytes(WORK)


def run(line, lang="en", typed="q\n"):
    return CliRunner().invoke(app, [*line.split(), "--lang", lang], typed, catch_exceptions=False)


@pytest.mark.parametrize(
    "line",
    [
        "print bbqp --cards my.csv --rule rounds=1 -o my.csv",
        "simulate jack --games 2 --report my.csv",
        "compare jack --vary kings=true --games 20 --report my.csv",
        "play jack --save my.csv",
        "cards export my.csv",
        f"{TUNE} -o my.csv",
        f"{TUNE} -o new.csv --report my.csv",
    ],
)
def test_other_work_is_replaced_only_with_force(line):
    Path("my.csv").write_bytes(WORK)
    with pytest.raises(InvalidSetup, match=r"my\.csv already exists.*--force"):
        run(line)
    assert {file.read_bytes() for file in Path().iterdir()} == {WORK}
    run(f"{line} --force")
    assert Path("my.csv").read_bytes() != WORK


def test_figures_are_not_written_over_a_saved_game():
    run("play jack --save jack.json")
    with pytest.raises(InvalidSetup, match="--force"):
        run("findings regenerate jack --folder . --jobs 0")


@pytest.mark.parametrize(
    "line",
    [
        "print bbqp -o out.html",
        "simulate jack --games 2 --report out.html --csv .",
        "simulate bbqp --games 2 --bots random --report out.html --csv .",
        "compare jack --vary kings=true --games 20 --report out.html --csv .",
    ],
)
def test_a_command_replaces_its_own_output_in_either_language(line):
    for lang in ("en", "ja", "en"):
        run(line, lang)
        assert f'<html lang="{lang}">' in Path("out.html").read_text(encoding="utf-8")


def test_sheets_and_reports_do_not_replace_each_other():
    run("print bbqp -o sheets.html")
    run("simulate jack --games 2 --report report.html")
    for line in ("print bbqp -o report.html", "simulate jack --games 2 --report sheets.html"):
        with pytest.raises(InvalidSetup, match="--force"):
            run(line)


def test_a_table_spares_the_card_set_that_shares_its_name():
    Path("cards.csv").write_bytes(WORK)
    with pytest.raises(InvalidSetup, match=r"cards\.csv already exists"):
        run("simulate bbqp --games 2 --bots random --csv .")
    assert Path("cards.csv").read_bytes() == WORK
    assert Path("success-by-turn.csv").exists()


def test_a_tuned_set_is_not_replaced_by_its_own_report():
    with pytest.raises(InvalidSetup, match="a file each"):
        run(f"{TUNE} -o new.csv --report ./new.csv --force")


def test_a_file_that_appears_during_the_work_is_spared():
    output = Output(Path("late.html"), force=False)
    Path("late.html").write_bytes(WORK)
    with pytest.raises(InvalidSetup, match="--force"):
        output.write(b"report")


@pytest.mark.parametrize("more", ["", "--force"])
def test_a_saved_game_is_never_replaced_by_another(more):
    run("play jack --save game.json", typed="1\nq\n")
    first = load_record("game.json")
    with pytest.raises(InvalidSetup, match="--resume"):
        run(f"play jack --save game.json {more}")
    assert load_record("game.json") == first


def test_a_resumed_game_replaces_its_own_past_however_that_was_spelt():
    record = {"format": 1, "game": "jack", "seats": 2, "rules": {"rounds": 4}, "moves": []}
    Path("game.json").write_text(json.dumps(record), encoding="utf-8")
    run("play jack --resume game.json", typed="1\nq\n")
    assert load_record("game.json")["moves"]


def test_a_game_whose_file_was_taken_meanwhile_goes_to_a_new_one(monkeypatch):
    def quit_after_saving_other_work():
        Path("game.json").write_bytes(WORK)
        return "q"

    monkeypatch.setattr("builtins.input", quit_after_saving_other_work)
    said = run("play jack --save game.json").stderr
    (new,) = Path().glob("jack-*.json")
    assert Path("game.json").read_bytes() == WORK
    assert f"--resume {new}" in said
