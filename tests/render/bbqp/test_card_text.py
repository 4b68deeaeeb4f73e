import pytest

from asobiba.core.language import LANGUAGES, speaking
from asobiba.games.bbqp.cards.model import Card, ItemEffect, Kind
from asobiba.render.bbqp.card_text import card_name, rule_text, short_text, suit_name


@pytest.mark.parametrize(("language", "name"), [("ja", "肉"), ("en", "Meat")])
def test_a_card_has_its_name_in_the_language_or_else_the_other(language, name):
    with speaking(language):
        assert card_name(Card("M1", Kind.MAIN, "肉", "Meat")) == name
        assert card_name(Card("M1", Kind.MAIN, name_ja="肉")) == "肉"
        assert card_name(Card("M1", Kind.MAIN, name_en="Meat")) == "Meat"


def test_a_designers_suit_is_shown_as_written():
    with speaking("ja"):
        assert [suit_name(suit) for suit in ("pork", "ラム")] == ["豚", "ラム"]


def test_a_side_says_its_points_combos_and_grill():
    side = Card("S1", Kind.SIDE, points=1, grill=True, combo=(("beef", 2), ("pork", -1)))
    assert short_text(side).split() == ["Beef", "+2", "Pork", "−1"]
    assert rule_text(side) == (
        "Worth 1 point on your plate. "
        "Combo with the mains on your plate: +2 with Beef, −1 with Pork. "
        "It needs an empty pit, and stays there."
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("text_of", [short_text, rule_text])
def test_each_effect_has_its_own_text_with_its_amount(language, text_of):
    with speaking(language):
        texts = {
            text_of(Card("I1", Kind.ITEM, effect=e, target="pit", amount=7)) for e in ItemEffect
        }
    assert len(texts) == 14
    assert all("7" in text for text in texts)
