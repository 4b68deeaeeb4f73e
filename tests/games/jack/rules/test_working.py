from functools import partial

from tests.games.jack.office import hand, happened, last_result, office, play

race = partial(office, mode="wins")


def test_an_ace_counts_eleven_unless_that_misses_the_last_train():
    match = race("7S 6S AS QD")
    assert (hand(match, 1)["total"], hand(match, 1)["soft"]) == (18, True)
    assert hand(play(match, "1 hit, 5H"), 1)["total"] == 23
    assert hand(play(match, "1 hit, AH"), 1)["total"] == 14


def test_an_employee_may_hit_on_23():
    assert race("7S 6S QS QD, 1 hit, 6H").legal_moves() == ["1 hit", "1 stand"]


def test_the_round_is_settled_at_once_when_every_employee_is_bust():
    match = race("7S 6S QS 2D, 1 hit, 7H")
    assert match.scores == [1, 0]
    assert last_result(match, 0)["cards"] == ["6S", "2D"]


def test_the_boss_draws_without_a_move_below_the_minimum_and_then_chooses():
    match = race("7S 6S QS 9D, 1 stand")
    assert match.to_move == []
    assert play(match, "AH").legal_moves() == ["0 hit", "0 stand"]


def test_a_boss_whose_ace_falls_to_one_must_draw_again():
    match = race("7S 6S QS AD, 1 stand, 0 hit, 7H")
    assert (hand(match, 0)["total"], match.view()["phase"]) == (14, "drawing")


def test_the_bosss_minimum_is_an_option():
    assert race("7S 6S QS 6D, 1 stand", boss_min=12).to_move == [0]


def test_a_boss_who_does_not_choose_stands_on_the_minimum():
    assert race("7S 6S QS QD, 1 stand", boss_chooses=False).scores == [0, 1]


def test_a_joker_in_the_deal_is_replaced_for_the_same_seat():
    match = race("7S 6S JOKER QS JOKER QD")
    assert [event["seat"] for event in happened(match, "joker")] == [1, 0]
    assert hand(match, 1)["cards"] == ["7S", "QS"]
    assert match.view()["round"]["overtime"]


def test_there_are_only_as_many_jokers_as_the_option_says():
    assert "chance JOKER" not in race("7S 6S JOKER", jokers=1).legal_moves()
    assert "chance JOKER" not in race("7S 6S", jokers=0).legal_moves()


def test_an_employees_joker_goes_on_clockwise_and_wraps_to_those_who_stood():
    match = race("7S 7C 6C 6S QS QH 2S QD, 1 stand, 2 hit, JOKER 2H", seats=4)
    assert match.to_move == [2]
    assert play(match, "2 stand").to_move == [3]
    assert play(match, "3 stand").to_move == [1]
    assert play(match, "1 stand").to_move == [0]


def test_a_joker_does_not_call_back_the_bust():
    match = race("7S 7C 6S QS QH QD, 1 hit, JS, 2 hit, JOKER 2H, 2 stand", seats=3)
    assert match.to_move == [0]


def test_each_of_the_bosss_jokers_gives_the_employees_new_turns_in_order():
    match = race("7S 7C 6S QS QH 2D, 1 stand, 2 stand, JOKER 2H", seats=3)
    assert match.to_move == [1]
    assert hand(match, 0)["cards"] == ["6S", "2D", "2H"]
    assert play(match, "1 stand, 2 stand, JOKER 3H").to_move == [1]


def test_a_replacement_that_busts_the_boss_settles_the_round():
    assert race("7S 6S QS 9D, 1 stand, JOKER JH").scores == [0, 1]


def test_the_boss_draws_no_more_once_the_recalled_employees_are_all_bust():
    match = race("7S 6S QS 2D, 1 stand, JOKER 2H, 1 hit, JH")
    assert match.scores == [1, 0]
