from dataclasses import replace

import pytest
from markupsafe import escape

from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.render.bbqp.card_face import card_css, card_face, opened_card, suit_colour
from asobiba.render.bbqp.card_text import card_name, food_rules, rule_text, skill_texts
from tests.render.bbqp.skilled import LONGEST, card_in_set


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
    card = replace(card, tags=("<u>",), flavor_en="<i>", text_en="<u>")
    for brief in (False, True):
        face = card_face(card, brief=brief)
        assert "&lt;b&gt;Ribs" in face
        assert not any(tag in face for tag in ("<b>R", "<i>", "<u>"))


def test_any_suit_has_a_colour():
    for suit in ["beef", "gator", "羊", *map(str, range(40))]:
        name = suit_colour(suit)
        assert f'[data-suit="{name}"]' in card_css() or f'[data-suit^="{name[0]}"]' in card_css()


@pytest.mark.parametrize(
    "broken", ["ホワイト<wbr>ソース", "ハラミ<wbr>ステーキ", "ワニの<wbr>テール", "レムラード"]
)
def test_a_small_face_breaks_a_japanese_name_between_its_words(broken):
    with speaking("ja"):
        faces = "".join(card_face(card, brief=True) for card in default_cards().cards)
    assert f"<bdi>{broken}</bdi>" in faces


@pytest.mark.parametrize("broken", ["1枚<wbr>につき", "ライバルの<wbr>仕上がり", "2<wbr>以上で"])
def test_a_small_face_breaks_a_japanese_skill_between_its_phrases(broken):
    cards = COOKOFF.cards
    with speaking("ja"):
        assert any(broken in card_face(card, cards, brief=True) for card in cards.cards)


def test_a_designers_wording_takes_the_place_of_ours_and_an_opened_card_has_both():
    card, cards = card_in_set("||gain_appeal||2", text_en="Wow the judges!", flavor_ja="香ばしい")
    ours = rule_text(card, cards)
    face, opened = card_face(card, cards), opened_card(card, cards)
    assert "Wow the judges!" in face
    assert "香ばしい" in face
    assert ours not in face
    assert opened.startswith(face)
    assert ours in opened


def test_an_opened_card_repeats_its_skills_only_when_they_are_in_small_print():
    plain, wordy = card_in_set("||gain_appeal||2"), card_in_set(*[LONGEST] * 4)
    assert opened_card(*plain) == card_face(*plain)
    assert opened_card(*wordy).count("At judging") == 8


def test_a_paper_cards_face_says_that_it_does_nothing():
    card, cards = card_in_set(text_en="Swap plates with a rival.")
    assert "does nothing" in card_face(card, cards)
    assert "Text only" in card_face(card, cards, brief=True)


def test_a_face_follows_the_name_of_a_card_that_it_names():
    card, cards = card_in_set("|plate:S1>=1|points||2")
    renamed = CardSet(tuple(replace(c, name_en="Slaw") if c.id == "S1" else c for c in cards.cards))
    assert "“Coleslaw”" in card_face(card, cards)
    assert "“Slaw”" in card_face(card, renamed)


def test_a_picture_is_shown_only_when_it_has_an_address():
    card, _cards = card_in_set("||flip")
    assert "<img" not in card_face(card)
    assert '<img src="/a.webp?&#34;" alt="">' in card_face(card, picture='/a.webp?"')
