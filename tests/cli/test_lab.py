import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from asobiba import InvalidSetup, load_cards
from asobiba.cli import app
from asobiba.cli.compare import read_variants
from asobiba.games.bbqp.cards.files import load_sheet

CARDS = """id,kind,name_en,round,suit,points,{heading}
M1,main,Brisket,1,beef,15,
M2,main,Ribs,1,pork,15,○
M3,main,Wings,1,chicken,15,no
M4,main,Chop,1,pork,4,
M5,main,Steak,1,beef,4,
M6,main,Thigh,1,chicken,4,
M7,main,Link,1,pork,4,
M8,main,Burger,1,beef,4,
"""
# Ctrl-C comes as soon as some games are done, however slow the machine is.
INTERRUPTED = """
import signal
from asobiba.cli import main
from asobiba.lab import running

progress = running._progress
def interrupting(*given, once=[signal.SIGINT]):
    if progress(*given).fraction and once:
        signal.raise_signal(once.pop())
    return progress(*given)
running._progress = interrupting
main()
"""


def run(line, *more, lang="en"):
    words = [*line.split(), *map(str, more), "--lang", lang]
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


def test_simulate_prints_the_promised_json():
    found = json.loads(
        run("simulate jack --seats 2 --games 50 --bots normal,random --seed 3 --json")
    )
    assert (found["games"], found["rounds"]) == (50, 200)
    assert found["steps"] > 1000
    assert found["seconds"] > 0
    assert sum(seat["mean_score"] for seat in found["seats"]) == pytest.approx(200)
    assert list(found["bots"]) == ["normal", "random"]
    for each in [*found["seats"], *found["bots"].values()]:
        assert each["low"] < each["win_rate"] < each["high"]
    assert found["employee_gain"]["low"] < found["employee_gain"]["high"]


def test_details_are_in_the_json_too():
    found = json.loads(run("simulate bbqp --games 4 --bots random --details --json"))
    assert found["details"]["measures"]["cards"][0]["card"] == "M01"


@pytest.mark.parametrize("line", ["simulate jack", "compare jack --vary kings=true"])
def test_a_report_and_its_tables_are_written_beside_the_json(line, tmp_path):
    page, tables = tmp_path / "report.html", tmp_path / "tables"
    assert json.loads(run(f"{line} --games 20 --json", "--report", page, "--csv", tables))
    assert "<table" in page.read_text(encoding="utf-8")
    assert list(tables.glob("*.csv"))


def test_simulate_speaks_japanese():
    assert "勝率" in run("simulate jack --games 5", lang="ja")


def test_ctrl_c_reports_the_games_that_are_done():
    command = [
        sys.executable,
        "-c",
        INTERRUPTED,
        "simulate",
        "jack",
        "--games",
        "999999999",
        "--json",
    ]
    done = subprocess.run(command, capture_output=True, timeout=300)
    found = json.loads(done.stdout)
    assert done.returncode == 128 + signal.SIGINT
    assert found["cancelled"]
    assert 0 < found["games"] < 999_999_999


def test_compare_says_plainly_where_there_is_no_difference():
    text = run("compare jack --vary jokers=2,0 --games 40 --second-bot easy")
    rows = {line.split("  ")[0]: line for line in text.splitlines()}
    assert "lower" in rows["Rounds in overtime"]
    assert "holds" in rows["Rounds in overtime"]
    assert "no clear difference" in rows["Mean score"]


def test_compare_says_which_cards_and_base_rules_it_played(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.csv").write_text(CARDS.format(heading="note"), encoding="utf-8")
    line = "compare bbqp --cards my.csv --rule rounds=1 --vary clash_penalty=9 --games 20"
    seats, cards, rules, base, varied = run(line, "--report", "r.html").splitlines()[:5]
    assert (seats, rules) == ("Number of players: 4", "Base rules: Rounds: 1")
    assert cards.startswith("Card set used: my.csv (")
    assert base == "“base”: No other change"
    assert re.fullmatch(r"“clash_penalty=9”: [^:]+: 9", varied)
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<dt>Base rules</dt><dd>Rounds: 1</dd>" in page
    assert "<dd>my.csv (" in page
    first, second = json.loads(run(line, "--json"))["setups"]
    assert (first["cards_name"], len(first["cards"])) == ("my.csv", 8)
    assert second["rules"] == first["rules"] | {"rounds": 1, "clash_penalty": 9}


def test_compare_names_the_cards_that_differ(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, points in {"a.csv": ",15", "b.csv": ",4"}.items():
        sheet = CARDS.format(heading="note").replace(",15", points, 1)
        Path(name).write_text(sheet, encoding="utf-8")
    line = "compare bbqp --cards a.csv --cards b.csv --rule rounds=1 --games 20 --bots random"
    assert re.search(r"\n  M1 .*: points 15 → 4\n", run(line))
    setups = json.loads(run(line, "--json", "--report", "r.html"))["setups"]
    assert setups[1]["card_changes"] == {"added": [], "removed": [], "changed": ["M1"]}
    page = Path("r.html").read_text(encoding="utf-8")
    assert "points 15 → 4" in page
    assert "To see what each card is worth, playtest both." in page


@pytest.mark.parametrize(
    ("vary", "names"),
    [
        (["clash=suit,card"], ["clash=suit", "clash=card"]),
        (["guts_die=8"], ["base", "guts_die=8"]),
        (["guts_die=8", "roll=after"], ["base", "guts_die=8", "roll=after"]),
        (["workers=4,4,6", "workers=6,6"], ["workers=4,4,6", "workers=6,6"]),
        (["seats=4,4"], ["seats=4", "seats=4 (2)"]),
    ],
)
def test_values_of_one_option_meet_each_other_and_anything_else_meets_the_base(vary, names):
    assert list(read_variants("bbqp", None, [], vary, [], [])) == names


def test_a_lone_file_is_compared_unless_something_else_is(tmp_path):
    file = tmp_path / "short.toml"
    file.write_text("rounds = 3", encoding="utf-8")
    alone = read_variants("bbqp", None, [], [], [file], [])
    assert [each.rules for each in alone.values()] == [{}, {"rounds": 3}]
    beside = read_variants("bbqp", None, [], ["clash=card"], [file], [])
    assert [each.rules["rounds"] for each in beside.values()] == [3, 3]


@pytest.mark.parametrize("heading", ["Locked", "固定"])
def test_tune_writes_a_new_file_and_leaves_what_is_locked(heading, tmp_path):
    old, new = tmp_path / "old.csv", tmp_path / "new.xlsx"
    old.write_text(CARDS.format(heading=heading), encoding="utf-8")
    assert load_sheet(old).locked == {"M2"}
    line = "cards tune --lock M[3-8] --rule rounds=1 --games 150 --passes 1 --json"
    found = json.loads(run(line, old, "-o", new))
    assert [(each["card"], each["old"]) for each in found["changes"]] == [("M1", "15")]
    assert load_cards(new).by_id["M1"].points == int(found["changes"][0]["new"]) < 15
    assert load_sheet(new).locked == {f"M{number}" for number in range(2, 9)}
    with pytest.raises(InvalidSetup, match="--force"):
        run(line, old, "-o", new)


def test_details_list_the_flags_and_each_pitmasters_wins(tmp_path):
    cards = tmp_path / "cards.csv"
    mains = [f"M{n},main,Meat,1,beef,{15 if n == 1 else 5},," for n in range(1, 7)]
    pitmasters = [f"P{n},pitmaster,Cook,,,,gain_good,1" for n in range(1, 5)]
    lines = ["id,kind,name_en,round,suit,points,effect,amount", *mains, *pitmasters]
    cards.write_text("\n".join(lines), encoding="utf-8")
    line = "simulate bbqp --rule rounds=1 --rule pitmasters=true --games 100 --details --json"
    found = json.loads(run(line, "--cards", cards))
    assert {"flag": "dominant", "cards": ["M1"]} in found["flags"]
    assert list(found["pitmasters"]) == ["P1", "P2", "P3", "P4"]
    assert sum(each["win_rate"] for each in found["pitmasters"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate jack --jobs 0", "jobs must be"),
        ("simulate jack --report no/such/folder.html", "its folder is missing"),
        ("compare jack", "what to compare"),
        ("compare jack --vary jokers=1,7", "jokers cannot be 7"),
        ("compare jack --vary seats=2,many", "2 to 6 seats"),
    ],
)
def test_bad_input_is_refused_before_any_game(line, cause):
    with pytest.raises(InvalidSetup, match=cause):
        run(line)
