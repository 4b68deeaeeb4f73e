import json

import pytest
from typer.testing import CliRunner

from asobiba.cli import app
from asobiba.core.errors import InvalidSetup
from asobiba.games.jack.solver.solution import solve

QUICK = ["--rule", "jokers=0", "--rule", "mode=duel"]


def run(*arguments):
    return CliRunner().invoke(app, ["solve", *arguments], catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def solution():
    return solve({"jokers": 0, "mode": "duel"})


def test_json_holds_the_values_and_the_charts(solution):
    document = json.loads(run("jack", "--json", *QUICK))
    assert document["employee_value"] == solution.summary.employee_value
    assert document["duel"]["value"] == pytest.approx(3 * document["employee_value"])
    assert len(document["pairings"]) == 9
    assert [chart["role"] for chart in document["charts"]] == ["employee", "boss"]


@pytest.mark.parametrize(("lang", "title"), [("en", "Boss, in a normal"), ("ja", "社長：通常")])
def test_the_report_is_in_the_language_asked_for(solution, lang, title):
    report = run("jack", "--lang", lang, *QUICK)
    assert f"{solution.summary.employee_value:+.6f}" in report
    assert title in report
    assert "…" not in report


@pytest.mark.parametrize("arguments", [["bbqp"], ["jack", "--seats", "3"]])
def test_what_cannot_be_solved_is_refused(arguments):
    with pytest.raises(InvalidSetup, match="Only jack with 2 seats"):
        run(*arguments, "--lang", "en")
