import shutil
from collections import Counter

import pytest

from asobiba import Match, load_cards
from asobiba.core.pictures.model import Flaw
from asobiba.games.bbqp.cards import built_in
from asobiba.games.bbqp.cards.built_in import BUILT_IN_SETS, COOKOFF, STARTER
from asobiba.games.bbqp.cards.files import load_sheet
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.cards.rows import from_rows, translated
from asobiba.games.bbqp.cards.words import TAGS
from tests.games.bbqp.cards.samples import CSV, ROWS
from tests.games.setups import PLAIN_EFFECTS

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'

each_set = pytest.mark.parametrize("offered", BUILT_IN_SETS.values(), ids=BUILT_IN_SETS)


def of_kind(offered, kind):
    return [card for card in offered.cards.cards if card.kind == kind]


@each_set
def test_there_are_thirty_of_each_kind_and_six_mains_a_round(offered):
    assert [len(of_kind(offered, kind)) for kind in (Kind.MAIN, Kind.SIDE, Kind.ITEM)] == [30] * 3
    rounds = Counter(card.round for card in of_kind(offered, Kind.MAIN))
    assert rounds == dict.fromkeys(range(1, 6), 6)
    assert {len(card.skills) for card in of_kind(offered, Kind.ITEM)} == {1}


@each_set
def test_a_main_for_one_pit_is_worth_about_the_rounds_left(offered):
    mains = [card for card in of_kind(offered, Kind.MAIN) if card.pits <= 1]
    assert {card.points - (6 - card.round) for card in mains} <= {-1, 0, 1, 2}


@each_set
def test_every_card_has_an_icon_and_short_names_of_its_own(offered):
    cards = offered.cards.cards
    assert all(card.icon for card in cards)
    assert len({card.name_ja for card in cards if 0 < len(card.name_ja) <= 9}) == len(cards)
    assert len({card.name_en for card in cards if 0 < len(card.name_en) <= 18}) == len(cards)


@each_set
def test_a_set_loads_by_name_with_nothing_to_note_and_can_be_played_by_its_rules(offered):
    sheet = load_sheet(offered.name, with_pictures=True)
    assert (sheet.cards, sheet.notes) == (offered.cards, [])
    record = Match("bbqp", rules=offered.rules, cards=load_cards(offered.name)).record()
    assert Match.from_record(record).cards == offered.cards


def test_the_starter_is_the_default_and_uses_every_plain_effect():
    assert Match("bbqp").cards == STARTER.cards
    assert {row.get("effect") for row in STARTER.cards.rows} == {*PLAIN_EFFECTS, None}


def test_a_third_of_the_cook_off_is_plain_and_every_card_has_its_own_jokes():
    cards = COOKOFF.cards.cards
    assert 3 * sum(not card.skills for card in cards) >= len(cards)
    jokes = {joke for card in cards for joke in (card.flavor_en, card.flavor_ja) if joke}
    assert len(jokes) == 2 * len(cards)


def test_the_cook_offs_tags_are_written_in_japanese_and_read_back():
    rows = translated(COOKOFF.cards, "ja")
    assert {tag for row in rows for tag in row.get("tags", "").split()} == {*TAGS.values()}
    assert from_rows(rows).rows == COOKOFF.cards.rows


def test_a_file_goes_before_a_built_in_set_of_its_name_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "starter").write_text(CSV, encoding="utf-8")
    (tmp_path / "cookoff").mkdir()
    assert load_cards("starter") == from_rows(ROWS)
    assert load_cards("cookoff") == COOKOFF.cards


def test_a_built_in_picture_stands_in_only_where_the_sheets_folder_has_no_file(
    tmp_path, monkeypatch
):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    monkeypatch.setattr(built_in, "FOLDER", ours)
    ours.mkdir()
    for name in "abc":
        (ours / f"{name}.svg").write_text(SVG.format(1))
    shutil.copytree(ours, theirs)
    (theirs / "a.svg").unlink()
    (theirs / "b.svg").write_text(SVG.format(2))
    (theirs / "c.svg").write_text("damaged")
    rows = [f"{name},main,{name},1,beef,1,{name}.svg" for name in "abcd"]
    (theirs / "my.csv").write_text("\n".join(["id,kind,name_en,round,suit,points,image", *rows]))

    sheet = load_sheet(theirs / "my.csv", with_pictures=True)
    assert b'r="1"' in sheet.pictures["a.svg"].small
    assert b'r="2"' in sheet.pictures["b.svg"].small
    assert sheet.picture_flaws == {"c.svg": Flaw.UNREADABLE, "d.svg": Flaw.MISSING}


def test_every_card_of_the_cook_off_has_a_drawing_of_its_own_that_needs_no_font():
    cards = COOKOFF.cards.cards
    files = {f"cookoff/{file.name}" for file in (built_in.FOLDER / "cookoff").iterdir()}
    assert [card.image for card in cards] == [f"cookoff/{card.id}.svg" for card in cards]
    assert files == {card.image for card in cards}
    drawings = {built_in.built_in_pictures()[card.image].small for card in cards}
    assert len(drawings) == len(cards)
    assert not any(b"<text" in each or b"<image" in each for each in drawings)


def test_the_built_in_pictures_are_light_enough_for_the_package_and_for_a_first_screen():
    sizes = sorted(file.stat().st_size for file in built_in.FOLDER.rglob("*.svg"))
    assert sum(sizes) < 1_500_000
    assert sum(sizes[-(4 + 3 * 4) :]) < 300_000  # four pitmasters, and three markets of four
