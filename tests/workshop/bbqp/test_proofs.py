"""A sheet as cells, what can be read of them, and cells from a spreadsheet."""

import pytest

from asobiba import InvalidSetup
from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import InvalidCards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.workshop.bbqp.draft_cells import carried_over, cells_of, sheet_from, with_cells
from asobiba.workshop.bbqp.pasting import pasted
from asobiba.workshop.bbqp.proofs import proofs_of, without_faults
from asobiba.workshop.bbqp.sheets import written

TEXT = """id,kind,name_en,round,suit,points,combo,effect,amount,skill_if,locked,note,note
M1,main,Ribs,1,beef,5,,,,,yes,007,1.5
S1,side,Slaw,,,1,beef+2,,,,,,
I1,item,Rub,,,,,points,2,held:S1>=1,,first,
I1,skill,,,,,,gain_appeal,1,,,second,3
"""
SHEET = written(read_sheet(TEXT.encode(), "mine.csv"))
CARDS = cells_of(SHEET)


def changed(**changes):
    cards = CARDS | {key: with_cells(CARDS.get(key, {}), it) for key, it in changes.items()}
    return {key: card for key, card in cards.items() if "place" in card}


@pytest.mark.parametrize("sheet", [SHEET, written(Sheet(COOKOFF.cards))], ids=["own", "cookoff"])
def test_a_sheet_comes_back_from_its_cells_as_it_was(sheet):
    assert sheet_from(cells_of(sheet), sheet) == sheet


def test_card_by_card_the_cookoff_reads_as_the_whole_sheet_does():
    proofs = proofs_of(cells_of(written(Sheet(COOKOFF.cards))))
    assert not proofs.faults
    assert {key: each.card for key, each in proofs.cards.items()} == COOKOFF.cards.by_id


def test_a_card_keeps_its_skills_notes_and_lock_when_its_id_changes():
    sheet = sheet_from(changed(I1={"id": "X9", "locked": "○"}), SHEET)
    assert [row["id"] for row in sheet.rows] == ["M1", "S1", "X9", "X9"]
    assert (sheet.locked, sheet.own_columns[0][1]["X9#1"]) == (["M1", "X9"], "second")


@pytest.mark.parametrize(
    ("changes", "places"),
    [
        ({"M1": {"points": "99"}}, ["M1 points"]),
        ({"M1": {"name_en": ""}}, ["M1 name_en"]),
        ({"M1": {"suit": "pork"}}, ["S1 combo"]),
        (
            {"M1": {"kind": "skill"}},
            ["M1 kind", "M1 name_en", "M1 round", "M1 suit", "M1 points", "S1 combo"],
        ),
        ({"I1": {"id": ""}}, ["I1 id"]),
        ({"I1": {"id": "M1"}}, ["I1 id"]),
        ({"I1": {"2/amount": "lots"}}, ["I1 2/amount"]),
        ({"I1": {"2/effect": "die_bonus"}}, ["I1 2/target"]),
        ({"I1": {"2/effect": ""}}, ["I1 2/effect"]),
        ({"M1": {"tags": "side"}, "I1": {"skill_if": "所持:サイド>=1"}}, ["I1 skill_if"]),
        ({"M1": {"tags": "beef"}, "I1": {"skill_if": "所持:牛>=1"}}, ["I1 skill_if"]),
        ({"S1": {"place": ""}}, ["I1 skill_if"]),
    ],
)
def test_a_fault_is_at_its_cell_and_stops_a_version(changes, places):
    cards = changed(**changes)
    faults = proofs_of(cards).faults
    assert sorted(f"{key} {name}" for key in faults for name in faults[key]) == sorted(places)
    with pytest.raises(InvalidCards):
        sheet_from(cards, SHEET)


def test_a_faulty_card_keeps_what_can_be_read():
    card = proofs_of(changed(I1={"amount": "x"})).cards["I1"].card
    assert (card.name_en, [skill.amount for skill in card.skills]) == ("Rub", [1])


def test_cells_typed_in_either_language_are_recorded_in_english_and_shown_in_the_pages():
    with speaking("ja"):
        proof = proofs_of(changed(I1={"skill_if": "所持：牛≧２"})).cards["I1"]
    assert proof.recorded["skill_if"] == "held:beef>=2"
    assert (proof.shown["skill_if"], proof.shown["2/effect"]) == ("所持:牛>=2", "アピール獲得")


def test_changes_are_carried_over_to_a_newer_version_cell_by_cell():
    mine = changed(M1={"points": "6"}, S1={"place": ""}, new={"place": "9", "id": "N"})
    newer = changed(M1={"points": "7", "name_en": "Brisket"}, I1={"amount": "3"})
    merged = carried_over(mine, CARDS, newer)
    assert merged == {"M1": newer["M1"] | {"points": "6"}, "I1": newer["I1"], "new": mine["new"]}


def test_pasted_cells_fill_in_from_the_cursor_and_run_on_into_new_cards():
    changes = pasted('a\t"two\r\nlines"\r\n\t5" ribs\r\nc\t\r\n', CARDS, ["S1", "I1"], ["x", "y"])
    assert list(changes.values()) == [
        {"x": "a", "y": "two\nlines"},
        {"x": "", "y": '5" ribs'},
        {"place": "3", "x": "c", "y": ""},
    ]
    with pytest.raises(InvalidSetup, match="do not fit"):
        pasted("a\tb", CARDS, ["S1"], ["x"])


def test_rows_pasted_with_their_headings_go_by_id():
    text = "ID,種類,効果,量,メモ\nI1,item,得点,4,\nP1,pitmaster,flip,,新\nP1,スキル,points,1,"
    changes = pasted(text.replace(",", "\t"), CARDS, [], [])
    old, new = (with_cells(CARDS.get(key, {}), cells) for key, cells in changes.items())
    assert (old["name_en"], old["amount"], "2/effect" in old) == ("Rub", "4", False)
    assert (new["id"], new["2/effect"], new["own:1:メモ"]) == ("P1", "points", "新")


@pytest.mark.parametrize(
    "text",
    [
        "My cards\n\nid\tpoints\tnote\nM1\t7\t=big",
        "id\tpoints\tnote\n# mains\nid\tpoints\tnote\nM1\t7\t'=big",
        "id;points;note\uffff\r\nM1;7;=big\r\n",
    ],
)
def test_a_table_is_pasted_as_its_file_would_be_read(text):
    assert pasted(text, CARDS, ["S1"], ["x"]) == {
        "M1": {"id": "M1", "points": "7", "own:1:note": "=big"}
    }


def test_a_cell_that_says_id_makes_no_row_of_headings_below_the_first():
    assert pasted("a\nID", CARDS, ["M1", "S1"], ["x"]) == {"M1": {"x": "a"}, "S1": {"x": "ID"}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id\tpoint\nM1\t7", "Did you mean points"),
        ("id\tpoints\t点数\nM1\t7\t8", "points appears twice"),
        pytest.param("x" * 40_000, "at most 32,767 characters", id="long"),
    ],
)
def test_a_paste_that_would_lose_cells_is_refused(text, cause):
    with pytest.raises(InvalidSetup, match=cause):
        pasted(text, CARDS, ["S1"], ["x"])


def test_leaving_out_a_faulty_card_leaves_out_those_that_count_it():
    cards = CARDS | {"S1": CARDS["S1"] | {"points": "lots"}}
    assert list(without_faults(cards)) == ["M1"]
