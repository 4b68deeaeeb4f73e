from collections import Counter

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import Kind
from tests.games.setups import PLAIN_EFFECTS

CARDS = default_cards().cards
MAINS = [card for card in CARDS if card.kind == Kind.MAIN]


def test_there_are_thirty_of_each_kind_and_six_mains_a_round():
    assert Counter(card.kind for card in CARDS) == {Kind.MAIN: 30, Kind.SIDE: 30, Kind.ITEM: 30}
    assert Counter(card.round for card in MAINS) == dict.fromkeys(range(1, 6), 6)


def test_a_main_is_worth_about_the_rounds_left():
    assert {card.points - (6 - card.round) for card in MAINS} <= {-1, 0, 1, 2}


def test_every_effect_is_used():
    assert {row.get("effect") for row in default_cards().rows} == {*PLAIN_EFFECTS, None}


def test_every_card_has_an_icon_and_short_names_of_its_own():
    assert all(card.icon for card in CARDS)
    assert len({card.name_ja for card in CARDS if 0 < len(card.name_ja) <= 8}) == 90
    assert len({card.name_en for card in CARDS if 0 < len(card.name_en) <= 18}) == 90
