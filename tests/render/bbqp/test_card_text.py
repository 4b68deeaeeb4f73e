import pytest

from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.render.bbqp.card_text import card_name, rule_text, short_text, suit_name
from tests.render.bbqp.skilled import card_in_set


@pytest.mark.parametrize(("language", "name"), [("ja", "肉"), ("en", "Meat")])
def test_a_card_has_its_name_in_the_language_or_else_the_other(language, name):
    with speaking(language):
        assert card_name(Card("M1", Kind.MAIN, "肉", "Meat")) == name
        assert card_name(Card("M1", Kind.MAIN, name_ja="肉")) == "肉"
        assert card_name(Card("M1", Kind.MAIN, name_en="Meat")) == "Meat"


def test_a_designers_suit_is_shown_as_written():
    with speaking("ja"):
        assert [suit_name(suit) for suit in ("pork", "ラム")] == ["豚", "ラム"]


def test_a_side_says_its_combos_and_its_pit():
    side = Card("S1", Kind.SIDE, points=1, pits=1, combo=(("beef", 2), ("pork", -1)))
    assert short_text(side).split() == ["Beef", "+2", "Pork", "−1"]
    assert rule_text(side) == (
        "Combo with the mains on your plate: +2 with Beef, −1 with Pork. Needs 1 empty pit."
    )


@pytest.mark.parametrize(
    ("pits", "rule"), [("", ""), ("0", "Needs no pit."), ("2", "Needs 2 empty pits.")]
)
def test_a_main_says_only_what_sets_it_apart(pits, rule):
    assert rule_text(*card_in_set(kind="main", suit="beef", round="1", pits=pits)) == rule


def test_a_paper_card_says_that_it_does_nothing():
    card, cards = card_in_set(text_en="Swap plates with a rival.")
    assert rule_text(card, cards) == "This text does nothing in the app's games."
    assert short_text(card, cards) == "Text only"
