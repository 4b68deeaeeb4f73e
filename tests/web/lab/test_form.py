from dataclasses import replace

import pytest

from asobiba.core.errors import InvalidSetup
from asobiba.core.pictures.model import Picture
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.reading import read_cards, read_sheet
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.lab.running import Control
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.web.lab.form import LabForm
from asobiba.workshop.bbqp.sets import Artwork, add_set, sheet_of
from asobiba.workshop.errors import NotKept
from asobiba.workshop.job import Job, Result
from tests.serving import PATIENCE, wait_until

FIRST, SECOND, *REST = default_cards().cards
PLANTED = CardSet((replace(FIRST, points=20), replace(SECOND, points=20), *REST))


def task(typed, game="bbqp", lab=None):
    return LabForm(lab, game, typed).order().task


def uploaded(lab, name, sheet):
    return add_set(lab, name, export_bytes(sheet, "csv"))


def compared(typed, key):
    return [setup.rules[key] for setup in task({"kind": "compare", **typed}).variants.values()]


def test_an_option_is_compared_from_the_value_that_is_set():
    assert compared({"vary": "rounds", "rule-rounds": "4", "values": "３ / 4、5"}, "rounds") == [
        4,
        3,
        5,
    ]
    assert compared({"vary": "workers", "values": "4,4 / 6,6,6"}, "workers")[1:] == [
        [4, 4],
        [6] * 3,
    ]
    assert compared({"rule-rounds": "3"}, "rounds") == [5, 3]


def test_a_choice_meets_all_its_values_and_a_table_all_its_sizes():
    assert "card" in compared({"vary": "clash"}, "clash")
    sizes = task({"kind": "compare", "vary": "seats", "seats": "3"}, "jack").variants
    assert [setup.seats for setup in sizes.values()] == [3, 2, 4, 5, 6]


def test_ticked_sets_and_rules_files_are_compared_by_name(lab):
    cards, rules = uploaded(lab, "a.csv", Sheet(PLANTED)), lab.rules.add("bbqp", "b", b"rounds=2")
    uploaded(lab, "unticked.csv", Sheet(PLANTED))
    ticks = dict.fromkeys(["sets-", f"sets-{cards.id}", "files-", f"files-{rules.id}"], "on")
    sets = task({"kind": "compare", "vary": "sets", **ticks}, lab=lab).variants
    assert {name: each.cards for name, each in sets.items()} == {
        "Default set": default_cards(),
        "a.csv": PLANTED,
    }
    assert [each.cards_name for each in sets.values()] == ["", "a.csv"]
    sizes = task({"kind": "compare", "vary": "seats", "set": cards.id}, lab=lab).variants
    assert {each.cards_name for each in sizes.values()} == {"a.csv"}
    files = task({"kind": "compare", "vary": "files", "games": "20", **ticks}, lab=lab)
    report = files.perform(Control(), "/games", ["Read as Shift_JIS."]).files["report.html"]
    assert "“b” against “Standard rules”" in report.decode()
    assert b"Read as Shift_JIS." in report


def test_a_ticked_set_that_has_been_deleted_is_not_left_out_in_silence(lab):
    sets = [uploaded(lab, name, Sheet(PLANTED)) for name in "abc"]
    lab.sets.delete(sets[1].id)
    with pytest.raises(NotKept):
        task({"kind": "compare", "vary": "sets", **{f"sets-{s.id}": "on" for s in sets}}, lab=lab)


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
def test_a_form_that_cannot_run_is_refused_before_it_is_queued(game, typed, cause):
    with pytest.raises(InvalidSetup, match=cause):
        task(typed, game)


def test_tuning_gives_a_new_set_and_leaves_what_the_sheet_locks(
    designer, lab, restart, monkeypatch
):
    def perform_here(job):
        _language, task, viewer, notes = job._order
        return Result("done", task.perform(Control(), viewer, notes))

    monkeypatch.setattr(Job, "perform", perform_here)  # a worker takes seconds to start
    data = export_bytes(Sheet(PLANTED, frozenset([SECOND.id])), "csv")
    with lab.albums.adding({"a.png": Picture(b"large", b"small")}) as album:
        upload = add_set(lab, "a.csv", data, Artwork(album))
    typed = {"kind": "tune", "set": upload.id, "games": "400", "bot": "easy", "rule-rounds": "1"}
    run = designer.post("/lab/bbqp/runs", data=typed).url
    wait_until(lambda: not lab.runs.jobs, PATIENCE)
    lab = restart()
    assert "Tuning changed" in designer.get(run).text
    tuned = read_cards(designer.get(f"{run}/files/tuned.xlsx").content, "tuned.xlsx")
    assert tuned.by_id[FIRST.id].points < tuned.by_id[SECOND.id].points == 20
    for _twice in range(2):
        assert "Tuned set</h1>" in designer.post(f"{run}/set").text
    kept = sheet_of(lab, lab.sets.of("bbqp")[-1])
    assert (kept.cards, kept.locked) == (tuned, {SECOND.id})
    assert [each.album for each in lab.sets.of("bbqp")] == [album, album]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_set_is_downloaded_with_its_locks_and_notes(designer, lab, language, extension):
    notes = dict.fromkeys(PLANTED.by_id, "") | {FIRST.id: "=too good,\nperhaps"}
    sheet = Sheet(PLANTED, frozenset([SECOND.id]), (("Notes", notes),))
    upload = uploaded(lab, "a.csv", sheet)
    path = f"/lab/sets/{upload.id}/cards.{extension}"
    data = designer.get(path, headers={"Accept-Language": language}).content
    assert replace(read_sheet(data, "a"), tabs=()) == sheet
