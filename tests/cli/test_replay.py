import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from asobiba.cli import app
from tests.games.jack.office import office

STORED = Path(__file__).parent.parent / "match" / "records"


def saved(tmp_path, record):
    file = tmp_path / "record.json"
    file.write_text(json.dumps(record), encoding="utf-8")
    return str(file)


def replay(*arguments):
    return CliRunner().invoke(app, ["replay", *arguments], catch_exceptions=False).stdout


@pytest.mark.parametrize(("name", "phrase"), [("jack-chips", "ラウンド"), ("bbqp", "プレート")])
def test_a_record_is_checked_and_told(name, phrase, tmp_path):
    stored = json.loads((STORED / f"{name}.json").read_text(encoding="utf-8"))
    file = saved(tmp_path, stored.pop("record"))
    assert json.loads(replay(file, "--json")) == {"over": True, **stored}
    assert phrase in replay(file, "--lang", "ja")


def test_a_name_stays_text_and_an_unfinished_record_says_so(tmp_path):
    record = office("1 bet 2").record() | {"names": ["[red]A[/]\x1b[2J", ""]}
    told = replay(saved(tmp_path, record), "--lang", "en")
    assert "[red]A[/][2J is the boss" in told
    assert "not over yet" in told


def test_an_illegal_move_is_one_message_and_status_2(tmp_path):
    file = saved(tmp_path, office().record() | {"moves": ["1 hit"]})
    command = [sys.executable, "-m", "asobiba", "replay", file, "--json", "--lang", "en"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Move 1 of the record: '1 hit' is not allowed.")
