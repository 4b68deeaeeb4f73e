import pytest
from markupsafe import escape

from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.render.bbqp.card_face import card_css, card_face, suit_colour
from asobiba.render.bbqp.card_text import card_name, food_rules, skill_texts


def test_a_whole_face_has_its_name_and_rule_in_the_current_language():
    for language in ("en", "ja"):
        with speaking(language):
            for card in default_cards().cards:
                assert escape(card_name(card)) in card_face(card)
                for rule in (*food_rules(card), *(skill.whole for skill in skill_texts(card))):
                    assert f">{escape(rule)}<" in card_face(card)
                    assert f">{escape(rule)}<" not in card_face(card, brief=True)


def test_a_designers_words_stay_text():
    card = Card("X", Kind.MAIN, name_en="<b>Ribs", icon="<i>", suit='"><u>', round=1, pits=1)
    for brief in (False, True):
        face = card_face(card, brief=brief)
        assert "&lt;b&gt;Ribs" in face
        assert not any(tag in face for tag in ("<b>", "<i>", "<u>"))


def test_any_suit_has_a_colour():
    for suit in ["beef", "gator", "羊", *map(str, range(40))]:
        assert f'[data-suit="{suit_colour(suit)}"]' in card_css()


@pytest.mark.parametrize(
    "broken", ["ホワイト<wbr>ソース", "ハラミ<wbr>ステーキ", "ワニの<wbr>テール", "レムラード"]
)
def test_a_small_face_breaks_a_japanese_name_between_its_words(broken):
    with speaking("ja"):
        faces = "".join(card_face(card, brief=True) for card in default_cards().cards)
    assert f"<bdi>{broken}</bdi>" in faces
