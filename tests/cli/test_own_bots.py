import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from asobiba import IllegalMove, InvalidSetup
from asobiba.cli import app

SOURCE = """
import random

print("loaded")


class Dice:
    def choose(self, match, seat):
        print("thinking")
        assert match.events(seat)[0]["type"] == "round_started"
        return random.choice(match.legal_moves(seat))


class Reckless:
    def choose(self, match, seat):
        legal = match.legal_moves(seat)
        return legal[-1] if "bet" in legal[0] else f"{seat} hit"
"""


@pytest.fixture(autouse=True)
def _my_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Mine.py").write_text(SOURCE)


def run(line, typed=None):
    words = [*line.split(), "--lang", "en"]
    return CliRunner().invoke(app, words, input=typed, catch_exceptions=False).stdout


def test_a_bot_takes_each_seat_in_turn_and_is_measured_like_ours():
    found = json.loads(
        run("simulate jack --seats 2 --games 40 --bots Mine.py:Reckless,Easy --json")
    )
    assert list(found["bots"]) == ["Mine.py:Reckless", "easy"]
    assert found["bots"]["Mine.py:Reckless"]["high"] < 0.2
    assert all(seat["low"] < 0.5 < seat["high"] for seat in found["seats"])


@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_a_seed_gives_the_same_figures_with_any_number_of_jobs(game):
    line = f"simulate {game} --games 6 --rule rounds=2 --bots Mine.py:Dice,random --json --jobs"
    one, two = (json.loads(run(f"{line} {jobs}")) | {"seconds": 0} for jobs in (1, 3))
    assert one == two


def test_reports_and_comparisons_name_the_bot():
    small = "bbqp --seats 3 --rule rounds=1 --bots Mine.py:Dice,random,random"
    run(f"simulate {small} --games 3 --report report.html")
    assert "Mine.py:Dice" in Path("report.html").read_text(encoding="utf-8")
    printed = run(f"compare {small} --games 20 --vary start_pits=1,2")
    assert "Wins of “Mine.py:Dice” bots" in printed


def test_a_failure_in_the_lab_names_the_game_too():
    with pytest.raises(IllegalMove, match=r"Game 1 of seed 7: The bot Mine\.py:Reckless failed in"):
        run("simulate bbqp --bots random,Mine.py:Reckless --seed 7")


def test_a_bot_is_not_sent_to_a_cluster():
    with pytest.raises(InvalidSetup, match="only on this machine"):
        run("simulate jack --bots Mine.py:Dice --cluster tcp://127.0.0.1:1")


def test_a_bot_plays_in_the_terminal():
    run("play jack --seats 2 --seat 0 --rule rounds=1 --bots Mine.py:Reckless --save a.json", "2\n")
    moves = json.loads(Path("a.json").read_text(encoding="utf-8"))["moves"]
    assert {move for move in moves if move.startswith("1 ")} == {"1 bet 20", "1 hit"}
