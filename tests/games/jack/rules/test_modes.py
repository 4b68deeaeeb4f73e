from tests.games.jack.office import hand, office, play

EMPLOYEE_WINS = "8D 6S QS QD, {employee} stand, {boss} stand"
DRAW = "8D 8H QS QD, 1 stand, 0 stand"


def test_chips_last_twice_the_seats_and_the_boss_rotates():
    match = office()
    for boss in (0, 1, 0, 1):
        assert match.view()["round"]["boss"] == boss
        play(match, f"{1 - boss} bet 2, " + EMPLOYEE_WINS.format(employee=1 - boss, boss=boss))
    assert (match.is_over, match.scores, match.winners) == (True, [100, 100], [0, 1])
    assert match.legal_moves() == []


def test_chips_may_go_below_zero_and_a_fixed_boss_stays():
    match = office("1 bet 20, " + EMPLOYEE_WINS.format(employee=1, boss=0), chips=0, boss="fixed")
    assert (match.scores, match.to_move, match.winners) == ([-30, 30], [1], [])


def test_the_boss_scores_a_win_only_for_beating_more_employees_than_beat_the_boss():
    split = office("8D 6S 7S QS 2H QD, 1 stand, 2 stand, 0 stand", seats=3, mode="wins")
    assert split.scores == [0, 1, 0]
    ahead = office("7C 6S 7S QS 2H QD, 1 stand, 2 stand, 0 stand", seats=3, mode="wins")
    assert ahead.scores == [1, 0, 0]


def test_a_race_goes_on_until_one_seat_leads_alone():
    match = office(seats=3, mode="wins", target_wins=1, boss="fixed")
    assert not play(match, "8D 8H 6S QS QH QD, 1 stand, 2 stand, 0 stand").is_over
    assert play(match, "8D 6C 6S QS QH QD, 1 stand, 2 stand, 0 stand").winners == [1]


def test_a_race_ends_after_200_rounds():
    match = office(", ".join([DRAW] * 199), mode="wins", boss="fixed")
    assert not match.is_over
    assert play(match, DRAW).winners == [0, 1]


def test_duel_picks_are_secret_until_both_are_made():
    match = office("0 start 8", mode="duel")
    assert match.view(0)["duel"]["pick"] == "8D"
    assert match.view(1)["duel"] == {
        "cards": [["6S", "7S", "8D"], ["6C", "7C", "8H"]],
        "picked": [True, False],
        "pick": None,
    }
    assert match.record(public=True)["moves"] == []
    play(match, "1 start 6")
    assert (hand(match, 0)["cards"], hand(match, 1)["cards"]) == (["8D"], ["6C"])


def test_a_duel_uses_each_start_card_once_with_the_same_boss():
    match = office(mode="duel")
    for card in (6, 7):
        play(match, f"0 start {card}, 1 start {card}, QS QD, 1 stand, 0 stand")
    assert match.legal_moves() == ["0 start 8", "1 start 8"]
    assert play(match, "1 start 8, 0 start 8, AS QD, 1 stand, 0 stand").winners == [0]
