import re
from dataclasses import replace

import pytest

from asobiba.core.errors import InvalidSetup
from asobiba.core.pictures.model import Picture
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.lab.running import Control
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.web.lab.run_form import RunForm
from asobiba.workshop.bbqp.sheets import sheet_of, written
from asobiba.workshop.errors import NotKept
from asobiba.workshop.job import Job, Result
from asobiba.workshop.starts import standard
from tests.games.bbqp.cards.samples import read_cards
from tests.serving import PATIENCE, wait_until

FIRST, SECOND, *REST = default_cards().cards
PLANTED = CardSet((replace(FIRST, points=20), replace(SECOND, points=20), *REST))


@pytest.fixture
def begin(lab):
    def begin(game="bbqp", sheet=None, **changes):
        cards = {"cards": written(sheet)} if sheet else {}
        return lab.designs.create(game, "Mine", standard(game).but(**cards, **changes))

    return begin


@pytest.fixture
def variants(lab):
    def variants(version, **typed):
        return RunForm(lab, version, {"kind": "compare", **typed}).order().task.variants

    return variants


def values(variants, key):
    return [setup.rules[key] for setup in variants.values()]


def test_an_option_is_compared_from_the_versions_value(begin, variants):
    four = begin(rules={"rounds": 4})
    assert values(variants(four, vary="rounds", values="３ / 4、5"), "rounds") == [4, 3, 5]
    workers = values(variants(four, vary="workers", values="4,4 / 6,6,6"), "workers")
    assert workers[1:] == [[4, 4], [6] * 3]
    assert values(variants(four), "rounds") == [5, 4]


def test_a_choice_meets_all_its_values_and_a_table_all_its_sizes(begin, variants):
    assert "card" in values(variants(begin(), vary="clash"), "clash")
    sizes = variants(begin("jack", seats=3), vary="seats")
    assert [setup.seats for setup in sizes.values()] == [3, 2, 4, 5, 6]


def test_versions_are_compared_by_name_each_with_its_own_cards_and_rules(lab, begin, variants):
    first, other = begin(), begin(rules={"rounds": 2})
    second = lab.designs.save(first.design, standard("bbqp").but(cards=written(Sheet(PLANTED))))
    usual = variants(second)
    assert {name: each.cards for name, each in usual.items()} == {
        "Mine v1": default_cards(),
        "Mine v2": PLANTED,
    }
    ticked = variants(second, vary="versions", **{f"with-{other.id}": "on"})
    assert (list(ticked), values(ticked, "rounds")) == (["Mine (2) v1", "Mine v2"], [2, 5])

    lab.designs.delete(other.design)
    with pytest.raises(NotKept):
        variants(second, vary="versions", **{f"with-{each.id}": "on" for each in (first, other)})


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        ("bbqp", {"games": "1000001"}, "from 1 to 1,000,000"),
        ("bbqp", {"seed": "x"}, "“Seed” must be a whole number"),
        ("bbqp", {"bot": "clever"}, "no bot 'clever'"),
        ("bbqp", {"kind": "compare"}, "This is the standard game"),
        ("bbqp", {"kind": "compare", "vary": "rounds"}, "under “Values to try”"),
        ("bbqp", {"kind": "compare", "vary": "rounds", "values": "5"}, "Choose from 2"),
        ("bbqp", {"kind": "compare", "vary": "rounds", "values": "99"}, "rounds cannot be 99"),
        ("jack", {"kind": "tune"}, "Choose what the Lab should do"),
    ],
)
def test_a_form_that_cannot_run_is_refused_before_it_is_queued(lab, begin, game, typed, cause):
    with pytest.raises(InvalidSetup, match=cause):
        RunForm(lab, begin(game), typed).order()


def test_tuning_gives_the_next_version_and_leaves_what_the_sheet_locks(
    designer, lab, begin, restart, monkeypatch
):
    def perform_here(job):
        _language, task, viewer, facts = job._order
        return Result("done", task.perform(Control(), viewer, facts))

    monkeypatch.setattr(Job, "perform", perform_here)  # a worker takes seconds to start
    with lab.albums.adding({"a.png": Picture(b"large", b"small")}) as album:
        sheet = Sheet(PLANTED, frozenset([SECOND.id]))
        version = begin(sheet=sheet, album=album, rules={"rounds": 1})
    typed = {"kind": "tune", "games": "400", "bot": "easy"}
    run = designer.post(f"{version.path}/runs", data=typed).url
    wait_until(lambda: not lab.runs.jobs, PATIENCE)
    lab = restart()
    assert "Tuning changed" in designer.get(run).text
    tuned = read_cards(designer.get(f"{run}/files/tuned.xlsx").content, "tuned.xlsx")
    assert tuned.by_id[FIRST.id].points < tuned.by_id[SECOND.id].points == 20
    report = designer.get(f"{run}/files/report.html")
    assert "<dd>Mine v1</dd>" in report.text
    name = report.headers["content-disposition"].partition("''")[2]
    assert re.fullmatch(r"Mine-v1-tune-\d{8}-\d{6}-report.html", name)
    draft, look = f"{version.design.path}/draft", {"edits": [], "known": {}}
    state = designer.post(draft, json=look).json()
    offers = {each["card"]: each for each in state["suggestions"]}
    assert offers[FIRST.id]["reason"] == "too strong"
    for key, offer in offers.items():
        cells = state["cards"][key]["cells"]
        edits = [[key, name, cells.get(name, ""), text] for name, text in offer["cells"].items()]
        left = designer.post(draft, json=look | {"edits": edits}).json()["suggestions"]
        assert [each["card"] for each in left] == list(offers)[list(offers).index(key) + 1 :]
    designer.post(f"{draft}/publish", json={"note": ""})
    latest = lab.designs.latest(version.design)
    kept = lab.designs.blueprint(latest)
    assert (sheet_of(kept).cards, sheet_of(kept).locked) == (tuned, {SECOND.id})
    assert (latest.number, kept.album, kept.rules) == (2, album, {"rounds": 1})


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("language", ["en", "ja"])
def test_an_upload_is_downloaded_with_its_locks_and_notes(designer, bbqp, language, extension):
    notes = dict.fromkeys(PLANTED.by_id, "") | {FIRST.id: "=too good,\nperhaps"}
    sheet = Sheet(PLANTED, frozenset([SECOND.id]), (("Notes", notes),))
    file = {"file": ("a.csv", export_bytes(sheet, "csv"))}
    page = designer.post("/lab/upload", data={"version": bbqp.id}, files=file)
    path = f"{page.url.path}/cards.{extension}"
    data = designer.get(path, headers={"Accept-Language": language}).content
    assert replace(read_sheet(data, "a"), tabs=()) == sheet
