import pytest

from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.render.bbqp.card_changes import card_changes, ids_by_kind

RIBS = {"id": "M1", "kind": "main", "name_en": "Ribs", "round": 1, "suit": "pork", "points": 5}
SLAW = {"id": "S1", "kind": "side", "name_en": "Slaw", "image": "slaw.png"}
TONGS = {"id": "I1", "kind": "item", "name_en": "Tongs", "effect": "gain_good", "amount": 1}
OLD = from_rows([RIBS, SLAW, TONGS])


def said(*rows, repainted=()):
    return [*map(str, card_changes(OLD, from_rows(rows), repainted))]


def test_order_and_spelling_are_no_change():
    assert said(TONGS | {"copies": 1}, SLAW | {"points": 0}, RIBS | {"suit": "豚"}) == []


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        ({"points": 7, "round": 2}, "M1 Ribs: round 1 → 2, points 5 → 7"),
        ({"copies": 3}, "M1 Ribs: copies 1 → 3"),
        ({"tags": "hot"}, "M1 Ribs: tags — → hot"),
        ({"copies": 0}, "M1 Ribs: Removed"),
    ],
)
def test_a_card_and_its_copies_are_one_change(cells, line):
    assert said(RIBS | cells, SLAW, TONGS) == [line]


def test_a_further_skill_row_changes_its_card_and_is_given_in_words():
    more = {"id": "I1", "kind": "skill", "effect": "gain_appeal", "amount": 2}
    [change] = card_changes(OLD, from_rows([RIBS, SLAW, TONGS, more]))
    [(heading, before, after)] = change.cells
    assert (ids_by_kind([change])["changed"], heading) == (["I1"], "Skill")
    assert before == "—"
    assert "2 appeal" in after


def test_a_skill_that_stays_the_same_is_left_out():
    more = {"id": "I1", "kind": "skill", "effect": "gain_appeal"}
    old, new = (from_rows([RIBS, SLAW, TONGS, more | {"amount": n}]) for n in (4, 2))
    [change] = card_changes(old, new)
    [(_, before, after)] = change.cells
    assert before.count(".") == 1
    assert after == before.replace("4 appeal", "2 appeal") != before


def test_another_picture_at_the_same_path_is_a_change():
    found = said(RIBS, SLAW, TONGS, repainted={"slaw.png"})
    assert found == ["S1 Slaw: image slaw.png → another picture"]


def test_headings_and_words_are_in_the_readers_language():
    with speaking("ja"):
        assert said(RIBS | {"suit": "beef"}, SLAW, TONGS) == ["M1 Ribs：スート 豚 → 牛"]
