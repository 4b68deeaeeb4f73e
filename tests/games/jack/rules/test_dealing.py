import random
from collections import Counter

from tests.games.jack.office import hand, happened, office, play


def cards_due(match):
    return {move.removeprefix("chance ") for move in match.legal_moves()}


def test_employees_bet_even_numbers_in_any_order():
    match = office(seats=3, max_bet=4)
    assert match.legal_moves() == ["1 bet 2", "1 bet 4", "2 bet 2", "2 bet 4"]
    assert play(match, "2 bet 4").legal_moves() == ["1 bet 2", "1 bet 4"]
    assert hand(match, 2)["bet"] == 4


def test_start_cards_go_from_the_bosss_left_to_the_boss():
    match = office(seats=3, mode="wins")
    assert cards_due(match) == {"6S", "6C", "7S", "7C", "8D", "8H"}
    play(match, "6S 7S")
    assert cards_due(match) == {"6C", "7C", "8D", "8H"}
    play(match, "8D")
    assert [hand(match, seat)["cards"] for seat in range(3)] == [["8D"], ["6S"], ["7S"]]


def test_the_pile_has_42_cards_and_the_jokers_but_no_king_or_start_card():
    match = office("6S 7S", mode="wins")
    assert len(cards_due(match)) == 43
    assert not cards_due(match) & {"KS", "6C", "8H"}
    assert match.view()["pile"] == 44


def test_kings_can_stay_in_and_count_ten():
    assert hand(office("6S 7S KH", mode="wins", kings=True), 1)["total"] == 16


def test_fives_and_nines_move_from_the_pile_to_the_start_cards():
    match = office(mode="wins", start_five=True, start_nine=True)
    assert cards_due(match) >= {"5S", "5C", "9D", "9H"}
    assert cards_due(play(match, "5S 9D")) & {"5C", "9H", "5H", "9S"} == {"5H", "9S"}


def test_nobody_sees_the_face_down_card_and_it_cannot_be_drawn():
    match = office("6S 7S 2H QD, 1 hit", mode="wins")
    for seat in (0, 1, None):
        assert "QD" not in str([match.view(seat), match.events(seat)])
    assert "QD" not in cards_due(match)
    play(match, "3H, 1 stand")
    assert happened(match, "turned_up") == [
        {"type": "turned_up", "seat": 0, "card": "QD", "total": 17}
    ]


def test_two_jokers_come_twice_as_often_as_any_one_card():
    start, rng = office("6S 7S 2H QD, 1 hit", mode="wins"), random.Random(1)
    firsts = Counter(start.copy().play_chance(rng)[0] for _ in range(4200))
    assert 160 < firsts["chance JOKER"] < 240
    assert 70 < firsts["chance AS"] < 130


def test_everything_is_reshuffled_each_round():
    match = office("6S 7S JOKER JOKER 2H QD, 1 stand, 0 stand, 6S 7S", mode="wins")
    assert cards_due(match) >= {"2H", "QD", "JOKER"}
    assert not match.view()["round"]["overtime"]
