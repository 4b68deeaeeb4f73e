import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asobiba import InvalidSetup
from asobiba.games.bbqp.cards.rows import Fault, InvalidCards, from_rows, revised, to_rows
from asobiba.games.bbqp.cards.vocabulary import EFFECTS
from tests.fuzzing import fuzzed, junk
from tests.games.bbqp.cards.samples import ROWS, TABLE, changed, faults_of, with_skills


def mains(count, suits):
    return [ROWS[0] | {"id": f"M{n}", "suit": f"meat{n % suits}"} for n in range(count)]


def test_normalised_rows_come_back_as_they_went_in():
    assert to_rows(from_rows(ROWS)) == ROWS


def test_empty_points_are_zero_and_stay_empty():
    cards = from_rows(changed("M2", points=""))
    assert cards == from_rows(ROWS)
    assert "points" not in to_rows(cards)[1]


@pytest.mark.parametrize(
    ("card", "cells"),
    [
        ("M1", {"id": " Ｍ１ ", "kind": "メインディッシュ", "suit": "牛", "points": "＋６"}),
        ("M1", {"kind": "MAIN", "suit": " Beef", "points": "6.0", "round": 1, "grill": False}),
        ("M1", {"points": "6E+00", "round": "1,0", "アイデア": "x", "cost": 3}),
        ("M2", {"suit": "鳥", "name_ja": None, "amount": "-", "notes": "too weak?"}),
        ("S1", {"combo": "Beef +2, chicken −1", "points": "−1", "grill": "はい"}),
        ("S1", {"combo": "牛＋２、鶏ー１", "points": -1.0, "grill": "〇"}),
        ("I1", {"effect": "Die Bonus", "target": "Pit stock"}),
        ("I1", {"effect": "出目ボーナス", "target": "ピットストック", "points": "0"}),
    ],
)
def test_cells_are_normalised(card, cells):
    assert to_rows(from_rows(changed(card, **cells))) == ROWS


@pytest.mark.parametrize("effect", EFFECTS)
def test_an_effect_may_be_written_as_the_app_shows_it(effect):
    term = EFFECTS[effect]
    cells = {
        "target": {"area": "pit", "suit": "beef"}.get(term.target),
        "amount": term.amounts and 2,
    }
    for word in (term.name.ja, term.name.en):
        assert to_rows(from_rows(changed("I1", effect=word, **cells)))[3]["effect"] == effect


def test_any_word_is_a_suit():
    rows = [ROWS[0] | {"suit": "Wild boar"}, ROWS[1] | {"suit": "ターキー"}]
    rows.append(ROWS[2] | {"combo": "wild boar+1 ターキー-20"})
    assert from_rows(rows).by_id["S1"].combo == (("wild boar", 1), ("ターキー", -20))


@pytest.mark.parametrize(
    ("card", "column", "cell", "cause"),
    [
        ("M2", "id", "M1", "Row 1 already"),
        ("M2", "id", "pit", "cannot be pit"),
        ("M2", "id", "M 2", "up to 12"),
        ("M2", "id", "M" * 13, "up to 12"),
        ("M2", "kind", "mian", "Did you mean main?"),
        ("M2", "round", "9", "1 to 8"),
        ("M2", "round", "", "needs a value"),
        ("M2", "points", "21", "-20 to 20"),
        ("M2", "points", "1.5", "whole number"),
        ("M2", "points", "1,000", "whole number"),
        ("M2", "combo", "beef+1", "does not use"),
        ("M2", "name_en", "x" * 201, "200 characters"),
        ("M2", "name_en", "\x1b[2J", "cannot be printed"),
        ("M2", "name_en", ["Wings"], "text or a number"),
        ("S1", "name_ja", " ", "needs a name"),
        ("S1", "grill", "maybe", "Write yes"),
        ("S1", "combo", "beeef+2", "Did you mean beef?"),
        ("S1", "combo", "pork+2", "The suits are: beef, chicken"),
        ("S1", "combo", "beef+2 chicken", "written like"),
        ("S1", "combo", "beef+21", "-20 to 20"),
        ("S1", "combo", "beef+1 牛+2", "twice"),
        ("S1", "copies", "21", "0 to 20"),
        ("S1", "pits", "5", "0 to 4"),
        ("I1", "pits", "1", "does not use"),
        ("I2", "tags", " ".join(f"t{n}" for n in range(33)), "32 tags"),
        ("I1", "effect", "dice_bonus", "Did you mean die_bonus?"),
        ("I1", "target", "appeal", "not one of"),
        ("I1", "amount", "13", "1 to 12"),
        ("I1", "amount", "0", "1 to 12"),
        ("I2", "target", "gator", "No main has"),
    ],
)
def test_one_bad_cell_is_one_fault_at_its_row_and_column(card, column, cell, cause):
    [fault] = faults_of(from_rows, changed(card, **{column: cell}))
    assert (ROWS[fault.row - 1]["id"], fault.column) == (card, column)
    assert cause in fault.message


def test_the_limits_on_cards_and_suits_can_be_reached_but_not_passed():
    assert len(from_rows(mains(250, suits=16)).suits) == 16
    assert "250 cards" in faults_of(from_rows, mains(251, suits=1))[0].message
    assert "16 suits" in faults_of(from_rows, mains(17, suits=17))[0].message


def test_faults_survive_a_trip_to_another_process():
    error = InvalidCards([Fault(3, "points", "Too many.")], "my.csv")
    assert str(pickle.loads(pickle.dumps(error))) == (
        "my.csv has 1 fault:\n  Row 3, column points: Too many."
    )


@pytest.mark.parametrize("rows", [None, "cards.csv", {}, [], [{}], [[]], [{1: 2}], [{"id": "M1"}]])
def test_what_is_not_a_list_of_cards_is_refused(rows):
    assert faults_of(from_rows, rows)


@fuzzed
@given(
    st.sampled_from([row["id"] for row in ROWS]),
    st.dictionaries(st.sampled_from(TABLE[0]), junk | st.text("beef牛+-ー ,.12"), max_size=2),
)
def test_junk_in_cells_is_refused_or_round_trips(card, cells):
    try:
        cards = from_rows(changed(card, **cells))
    except InvalidSetup:
        return
    assert from_rows(to_rows(cards)) == cards


def test_a_revised_card_keeps_a_written_zero_and_leaves_an_empty_cell_empty():
    cards = from_rows(changed("S1", points=""))
    new = revised(cards, [replace(cards.by_id["M1"], points=0), cards.by_id["S1"]])
    assert [row.get("points") for row in to_rows(new)] == ["0", "0", None, None, None]
    assert from_rows(to_rows(new)) == new


def test_copies_are_cards_in_row_order_and_stay_one_row():
    rows = changed("M2", copies="3")
    cards = from_rows(rows)
    assert list(cards.by_id) == ["M1", "M2", "M2.2", "M2.3", "S1", "I1", "I2"]
    assert to_rows(cards) == rows


def test_copies_count_towards_the_limit_and_skill_rows_do_not():
    rows = [row | {"copies": 10} for row in mains(25, suits=1)]
    skills = [{"id": row["id"], "kind": "skill", "effect": "win_ties"} for row in rows] * 4
    assert len(from_rows(rows + skills).cards) == 250
    [fault] = faults_of(from_rows, [*rows, ROWS[1] | {"id": "Z", "copies": 1}])
    assert (fault.row, fault.column) == (26, "copies")


def test_a_card_with_no_copies_is_checked_and_may_be_named():
    rows = with_skills({"effect": "points", "amount": 1, "skill_if": "plate:M1=0 plate:beef=0"})
    rows[0] = rows[0] | {"copies": 0}
    assert "M1" not in from_rows(rows).by_id
    assert faults_of(from_rows, [rows[0] | {"round": 9}, *rows[1:]])[0].column == "round"


@pytest.mark.parametrize(
    ("card", "cells", "pits"),
    [
        ("M1", {}, 1),
        ("M1", {"pits": 0}, 0),
        ("S1", {}, 1),
        ("S1", {"grill": ""}, 0),
        ("S1", {"pits": 0}, 0),
        ("S1", {"ピット数": "４"}, 4),
        ("I1", {}, 0),
    ],
)
def test_empty_pits_are_one_for_a_main_or_a_grilled_side(card, cells, pits):
    assert from_rows(changed(card, **cells)).by_id[card].pits == pits


def test_tags_flavour_and_a_picture_reach_the_card():
    cells = {"タグ": "Spicy、辛口 spicy", "フレーバー": "うまい！", "画像": "art/Rib 1.png"}
    card = from_rows(changed("M1", **cells)).by_id["M1"]
    assert (card.tags, card.flavor_ja, card.image) == (
        ("spicy", "辛口"),
        "うまい！",
        "art/Rib 1.png",
    )


def test_an_item_may_be_only_text_or_have_its_skill_on_a_row_below():
    assert from_rows(with_skills({"text_ja": "歌う。"})).by_id["I9"].is_paper
    assert len(from_rows(with_skills({}, {"effect": "flip"})).by_id["I9"].skills) == 1


def test_a_skill_row_above_its_card_is_a_fault():
    *rows, card, skill = with_skills({"effect": "flip"}, {"effect": "win_ties"})
    assert [fault.column for fault in faults_of(from_rows, [*rows, skill, card])] == ["id"]


def test_checking_stops_after_a_hundred_faults_and_says_so():
    rows = [ROWS[0] | {"id": f"M{n}", "points": "lots"} for n in range(101)]
    assert [fault.row for fault in faults_of(from_rows, rows[:100])] == list(range(1, 101))
    *listed, last = faults_of(from_rows, rows)
    assert (len(listed), last.message) == (100, "There are more faults. Mend these to see them.")


def test_rows_with_keys_all_their_own_are_refused_before_they_are_laid_out(monkeypatch):
    monkeypatch.delattr("asobiba.games.bbqp.cards.rows.from_grids")
    [fault] = faults_of(from_rows, [{f"key{n}": ""} for n in range(200)])
    assert fault.message == "A card set has at most 100 columns of your own."
