import json
from dataclasses import replace

import pytest

from asobiba import InvalidSetup
from asobiba.lab.findings import games
from asobiba.lab.findings.jack import study as jack
from asobiba.lab.findings.store import Store
from tests.cli.test_lab import run


def test_repeat_compares_with_the_figures_on_the_page():
    [check] = json.loads(run("findings repeat jack favoured --json"))["favoured"]
    assert check["repeated"]["value"] == check["stored"]["value"] == -0.047288
    assert (check["inside"], check["differs"]) == (True, False)


def test_a_question_that_there_is_not_is_refused_with_the_nearest():
    with pytest.raises(InvalidSetup, match="Did you mean seats"):
        run("findings repeat bbqp seat")


def test_regenerate_writes_to_the_folder_given(tmp_path, monkeypatch):
    played = next(each for each in jack.STUDY.experiments() if each.bot == "normal")
    brief = jack.STUDY._replace(experiments=lambda: [replace(played, games=50)])
    monkeypatch.setitem(games._STUDIES, "jack", brief)
    assert str(tmp_path) in run("findings regenerate jack --folder", tmp_path)
    assert Store.load(tmp_path / "jack.json").results[played.id].figures["gain"].games == 50
