import os
import re
import signal
import subprocess
import sys
from functools import partial

import pexpect
import pytest
from rich.cells import cell_len
from typer.testing import CliRunner

from asobiba import Match
from asobiba.cli import app, play
from asobiba.match.record import load_record

PLAY = [sys.executable, "-m", "asobiba", "play"]
needs_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal")


def in_a_terminal(*arguments):
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    command, *rest = map(str, [*PLAY, *arguments])
    # Tests run in the background have Ctrl-C ignored, and a child would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    child = pexpect.spawn(
        command, rest, env=environment, encoding="utf-8", timeout=240, preexec_fn=heed
    )
    child.delaybeforesend = None
    return child


@pytest.fixture
def screen_after(monkeypatch):
    """Play in this process, which saves starting another, and return what was printed."""
    monkeypatch.setattr(play, "_stop_quietly_on_signals", lambda: None)

    def screen_after(typed, *arguments):
        result = CliRunner().invoke(app, ["play", *map(str, arguments), "--lang", "en"], typed)
        assert result.exit_code == 0, result.output
        return result.stdout

    return screen_after


@needs_a_pty
@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_a_whole_game_in_japanese_keeps_its_boxes_straight(game, tmp_path):
    child = in_a_terminal(game, "--save", tmp_path / "game.json", "--lang", "ja")
    screen, answers = "", iter(["9999", "ｈ"])
    while child.expect([r"1〜(\d+).*> ", pexpect.EOF]) == 0:
        screen += child.before
        child.sendline(next(answers, "２"))
    child.close()
    screen = re.sub(r"\x1b\[[\d;]*m", "", screen + child.before)
    assert child.exitstatus == 0
    assert "コーチのおすすめ" in screen
    assert Match.from_record(load_record(tmp_path / "game.json")).is_over
    boxes = re.findall(r"^╭.*?╯", screen, re.MULTILINE | re.DOTALL)
    assert len(boxes) > 10
    assert all(len({cell_len(line) for line in box.splitlines()}) == 1 for box in boxes)


def test_bots_are_named_for_the_pitmasters_that_they_are_dealt(screen_after, tmp_path):
    file = tmp_path / "game.json"
    said = screen_after("q\n", "bbqp", "--preset", "cookoff", "--save", file)
    match = Match.from_record(load_record(file))
    first, _yours, *others = (character.name_en for character in match.characters.values())
    assert match.names == [first, "Player 2", *others]
    assert f"{first} enters the cook-off" in said


@needs_a_pty
def test_ctrl_c_saves_a_game_that_can_be_resumed(screen_after, tmp_path):
    file = tmp_path / "my game.json"
    child = in_a_terminal("jack", "--seats", 2, "--save", file, "--lang", "en")
    child.expect("quit > ")
    child.sendline("3")
    child.expect("quit > ")
    child.sendintr()
    child.expect(pexpect.EOF)
    assert "--resume" in child.before
    assert "Traceback" not in child.before
    before = load_record(file)["moves"]
    assert before[0] == "1 bet 6"
    screen_after("2\nq\n", "jack", "--resume", file)
    assert load_record(file)["moves"][: len(before) + 1] == [*before, "1 stand"]


@needs_a_pty
def test_a_game_that_is_killed_has_been_saved_up_to_its_last_question(tmp_path):
    file = tmp_path / "game.json"
    child = in_a_terminal("jack", "--seats", 2, "--save", file, "--lang", "en")
    child.expect("quit > ")
    child.sendline("3")
    child.expect("quit > ")
    child.kill(signal.SIGKILL)
    child.expect(pexpect.EOF)
    assert load_record(file)["moves"][0] == "1 bet 6"


def test_the_end_of_input_saves_to_a_new_file(tmp_path):
    command = [*PLAY, "bbqp", "--seat", "0", "--lang", "en"]
    result = subprocess.run(command, input="1\n", capture_output=True, text=True, cwd=tmp_path)
    (file,) = tmp_path.iterdir()
    assert (result.returncode, result.stderr.startswith("Saved.")) == (0, True)
    assert "0 roll d4" in load_record(file)["moves"]


def test_a_closed_pipe_saves_the_game_without_a_traceback(tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PLAY, "jack", "--lang", "en"], cwd=tmp_path, **pipes) as child:
        child.stdout.close()
        assert child.stderr.read().startswith(b"Saved.")
    (file,) = tmp_path.iterdir()
    assert load_record(file)["game"] == "jack"


def test_the_rules_are_a_key_away_and_a_slip_is_named(screen_after, tmp_path):
    screen = screen_after("zz\nr\nq\n", "bbqp", "--save", tmp_path / "game.json")
    assert "'zz' is not one of the choices." in screen
    assert "Our ruling" in screen


def test_help_is_in_the_locales_language():
    environment = os.environ | {"LC_ALL": "ja_JP.UTF-8", "PYTHONUTF8": "1"}
    screen = subprocess.check_output([*PLAY, "--help"], env=environment, encoding="utf-8")
    assert "ターミナルでボットと遊びます" in screen
