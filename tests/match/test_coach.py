import pytest

from asobiba import IllegalMove
from asobiba.match import coach
from tests.games.bbqp.cookoff import holding, main, side
from tests.games.jack.bots.positions import QUICK
from tests.games.jack.office import office
from tests.web.jack.positions import finished

THROWN_AWAY = "1 bet 20, 8D 6S QS QD, 1 hit, JS"
WELL_PLAYED = "1 bet 2, 8D 6S QS QD, 1 stand, 0 hit, JS"


def test_a_review_finds_the_white_company_that_was_thrown_away():
    match = office(f"{WELL_PLAYED}, {THROWN_AWAY}", rounds=2, boss="fixed")
    slip, *_rest = coach.review(match, 1)
    assert match.record()["moves"][slip.moves_before] == slip.hint.moves[slip.played] == "1 hit"
    assert slip.hint.moves[0] == "1 stand"
    assert slip.position.view()["round"]["number"] == 2


def test_a_review_ranks_a_ruinous_bet_above_a_trifle_that_cost_more_in_chips():
    trifle = "1 bet 20, 7S 6S 9D QD, 1 stand, 0 hit, JS"  # home on 16, and lucky
    all_in_with_a_safe_lead = "1 bet 20, 8D 6S QS QD, 1 stand, 0 hit, JS"
    match = office(f"{trifle}, {all_in_with_a_safe_lead}", rounds=2, boss="fixed")
    slips = coach.review(match, 1)
    assert slips[0].hint.moves[slips[0].played] == "1 bet 20"
    assert slips[0].position.view()["round"]["number"] == 2
    assert any(slip.chips_lost and slip.chips_lost > slips[0].cost for slip in slips)


@pytest.mark.parametrize(("seats", "mode"), [(3, "chips"), (2, "wins"), (3, "wins"), (2, "duel")])
def test_a_review_is_all_in_chances_of_winning_and_worst_first(seats, mode):
    slips = coach.review(finished(seats, 2, mode=mode, rounds=3, target_wins=2, **QUICK), 1)
    assert {slip.hint.advice.unit for slip in slips} == {"win_chance"}
    costs = [slip.cost for slip in slips]
    assert 1 >= costs[0] >= costs[-1] > 0


def test_a_review_has_nothing_to_say_of_a_perfect_game():
    assert coach.review(office(WELL_PLAYED, rounds=1), 0) == []


def test_a_hint_gives_a_whole_plate_and_leaves_the_match_alone():
    hand = [main("A", points=3), side("S", "beef+2"), side("T", "beef-2")]
    match = holding(hand, [main("B", "pork", 4)]).match
    before = match.record()
    said = coach.hint(match, 0)
    assert sorted([said.moves[0], *said.then]) == ["0 plate A", "0 plate S", "0 serve"]
    assert match.record() == before


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(IllegalMove, match="no move"):
        coach.hint(office(), 0)
