import pytest

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.render.bbqp.card_text import card_icon
from tests.games.bbqp.cards.samples import with_skills

FIRST, *REST = to_rows(default_cards())


def with_first(**cells):
    return Sheet(from_rows([FIRST | cells, *REST]))


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        ({"suit": "鶏 豚"}, "matches none of pork, chicken"),
        ({"suit": "beef & pork"}, "matches none of beef, pork"),
        ({"suit": "牛肉"}, "Did you mean beef?"),
        ({"icon": "art/brisket.png"}, "not a picture's file"),
        ({"text_en": "Sing."}, "does nothing in play: M01."),
        ({"effect": "points", "amount": 0}, "skill 1 of M01 never does anything"),
        ({"icon": "brisket"}, "huge letters"),
    ],
)
def test_a_cell_that_will_not_do_what_was_meant_gets_a_note(cells, note):
    [only] = with_first(**cells).notes
    assert note in only


@pytest.mark.parametrize("cells", [{"suit": "sea bass"}, {"icon": "👨‍👩‍👧‍👦"}, {"icon": "肉"}])
def test_a_new_suit_or_a_symbol_gets_none(cells):
    assert with_first(**cells).notes == []


def test_a_pictures_file_name_is_not_drawn_as_the_icon():
    assert card_icon(with_first(icon="art/brisket.PNG").cards.cards[0]) == "🍖"


@pytest.mark.parametrize("kind", ["side", "item"])
def test_a_set_that_lacks_a_kind_gets_a_note(kind):
    cards = from_rows([row for row in [FIRST, *REST] if row["kind"] != kind])
    assert Sheet(cards).notes == [f"Note: the set has no {kind}s."]


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp932", "Shift_JIS"), ("euc_jp", "EUC-JP"), ("utf-16", None)]
)
def test_an_encoding_is_named_unless_it_is_unicode(encoding, name):
    text = export_bytes(Sheet(default_cards()), "csv").decode("utf-8-sig")
    sheet = read_sheet(text.encode(encoding, "ignore"), "f")
    assert sheet.encoding == name
    assert sum(f"read as {name}." in note for note in sheet.notes) == bool(name)


def skill_notes(*skills):
    return [note for note in Sheet(from_rows(with_skills(*skills))).notes if "I9" in note]


def test_a_cost_whose_reward_is_not_part_of_the_use_is_noted():
    cost = {"effect": "gain_appeal", "amount": -2, "skill_when": "use"}
    reward = {"effect": "gain_good", "amount": 2}
    (note,) = skill_notes(cost, reward)
    assert "costs something and gives nothing" in note
    assert not skill_notes(cost, reward | {"skill_when": "use"})
    assert not skill_notes(cost | {"target": "rivals"}, reward)
    assert not skill_notes(cost | {"effect": "nudge"}, reward)


def test_a_ladder_that_each_of_its_own_copies_scores_is_noted():
    ladder = {"effect": "points", "amount": "1 4 9", "skill_per": "held:I9", "copies": 3}
    (note,) = skill_notes(ladder)
    assert "scores the whole ladder" in note
    for change in ({"skill_limit": "once"}, {"copies": 1}, {"skill_per": "plate:side"}):
        assert not skill_notes(ladder | change)
