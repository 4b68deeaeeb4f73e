"""The manual is true: its generated pages are current, its links lead somewhere, and it runs."""

import json
import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.testing import CliRunner

import asobiba
from asobiba.cli import app
from asobiba.core.rule_text import read_rules
from asobiba.store import Database
from scripts import card_tables, rule_options, rulebooks, shapes

ROOT = Path(__file__).parent.parent
PAGES = [
    *sorted(ROOT.glob("README*.md")),
    *sorted(page for page in (ROOT / "docs").rglob("*.md") if page.parent.name != "rules"),
]

ONLY_PARSED = re.compile(
    r"^asobiba( serve| findings| --lan|$)|--cluster|--sheet|--install-completion|--for |\.pdf"
)
"""These never return, are slow or need other machines. Each has tests of its own."""
SMALL = {
    "simulate": "--games 40",
    "compare": "--games 20",
    "--second-bot": "--second-bot easy --second-games 20",
    "tune": "--games 40",
    "prune": "--db tables.db",
    "backup": "--db tables.db",
}
"""Added to a command, so that it is quick and leaves your own tables alone."""


def blocks(page, *languages):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [text for language, text in fenced if language in languages]


def commands(page):
    lines = (line for block in blocks(page, "sh", "console") for line in block.splitlines())
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def having(find):
    return pytest.mark.parametrize("page", [p for p in PAGES if find(p)], ids=lambda p: p.name)


@pytest.mark.parametrize("script", [rule_options, shapes], ids=lambda script: script.PAGE.name)
def test_a_generated_page_is_current(script):
    written = script.PAGE.read_text(encoding="utf-8")
    assert written == script.page(), f"Run: python scripts/{Path(script.__file__).name}"


def test_the_rulebooks_in_the_docs_are_current():
    for path, page in rulebooks.pages().items():
        assert path.read_text(encoding="utf-8") == page, "Run: python scripts/rulebooks.py"


def links(page):
    """The file and the heading of each link and picture, but for those on the web."""
    found = re.findall(r'(?:\]\(|src=")([^)#:"]*)(?:#([^)]+))?[)"]', page.read_text("utf-8"))
    return [((page.parent / (file or page.name)).resolve(), heading) for file, heading in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_to_its_file_and_heading():
    broken = [
        f"{page.name} links to {file.name}#{heading}"
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for file, heading in links(page)
        if not file.exists() or (heading and heading not in anchors(file))
    ]
    assert broken == []


def test_the_index_lists_every_page_and_every_picture_is_shown():
    index = ROOT.resolve() / "docs" / "README.md"
    assert set(index.parent.rglob("*.md")) - {file for file, _ in links(index)} == {index}
    linked = {file for page in PAGES for file, _ in links(page)}
    assert set((index.parent / "images").iterdir()) - linked == set()


def test_both_readmes_give_the_same_commands():
    assert commands(ROOT / "README.md") == commands(ROOT / "README.ja.md")


@having(commands)
def test_its_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.toml").write_text("jokers = 0", encoding="utf-8")
    Path("b.toml").write_text("kings = true", encoding="utf-8")
    for name in ("a.csv", "b.csv"):
        shutil.copy(Path(asobiba.__file__).parent / "games/bbqp/cards/sets/starter.csv", name)
    Database.for_a_server(Path("tables.db")).close()
    for words in commands(page):
        if words[0] == "make":
            assert f"\n{words[1]}:" in (ROOT / "Makefile").read_text(encoding="utf-8")
        elif words[0] == "python":
            path = words[2].replace(".", "/") + ".py" if words[1] == "-m" else words[1]
            assert (ROOT / path).exists() or find_spec(words[2])
        elif words[0] == "asobiba" and ONLY_PARSED.search(shlex.join(words)):
            result = CliRunner().invoke(app, [*words[1:], "--help"])
            assert result.exit_code == 0, result.output
        elif words[0] == "asobiba":
            small = " ".join(SMALL.get(word, "") for word in words)
            result = CliRunner().invoke(app, [*words[1:], *small.split()], catch_exceptions=False)
            assert result.exit_code == 0, result.output


@having(lambda page: page.name != "http-api.md" and blocks(page, "python"))
def test_its_python_runs(page, capsys):
    """The API's client needs a server, and is run among the API's tests."""
    for block in blocks(page, "python"):
        exec(block, {})
    assert capsys.readouterr().out


def test_its_record_and_its_rules_file_are_good():
    (record,) = blocks(ROOT / "docs" / "program" / "python-api.md", "json")
    assert asobiba.Match.from_record(json.loads(record)).scores == [0, 1]
    (rules,) = blocks(ROOT / "docs" / "play" / "rule-options.md", "toml")
    assert asobiba.Match("bbqp", rules=read_rules(rules.encode(), "rules.toml")).rules


@pytest.mark.parametrize("page", card_tables.PAGES, ids=lambda page: page.name)
def test_the_card_tables_are_up_to_date(page):
    assert page.read_text(encoding="utf-8") == card_tables.page(page), (
        "Run: python scripts/card_tables.py"
    )
