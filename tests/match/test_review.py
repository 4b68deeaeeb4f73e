import pytest

from asobiba.match.review import MOST_SLIPS, review
from tests.games.bbqp.cookoff import holding, main, side
from tests.games.jack.bots.positions import QUICK
from tests.games.jack.office import office
from tests.web.jack.positions import finished

THROWN_AWAY = "1 bet 20, 8D 6S QS QD, 1 hit, JS"
WELL_PLAYED = "1 bet 2, 8D 6S QS QD, 1 stand, 0 hit, JS"


def test_a_review_finds_the_white_company_that_was_thrown_away():
    match = office(f"{WELL_PLAYED}, {THROWN_AWAY}", rounds=2, boss="fixed")
    worst = max(review(match, 1).slips, key=lambda slip: slip.cost)
    assert (match.moves[worst.moves_before],) == worst.played == ("1 hit",)
    assert worst.slip.weighing.choices[0] == ("1 stand",)
    assert worst.position.view()["round"]["number"] == 2


def test_a_ruinous_bet_costs_more_than_a_trifle_that_lost_more_chips():
    trifle = "1 bet 20, 7S 6S 9D QD, 1 stand, 0 hit, JS"  # home on 16, and lucky
    all_in_with_a_safe_lead = "1 bet 20, 8D 6S QS QD, 1 stand, 0 hit, JS"
    match = office(f"{trifle}, {all_in_with_a_safe_lead}", rounds=2, boss="fixed")
    worst = max(review(match, 1).slips, key=lambda slip: slip.cost)
    assert (worst.played, worst.position.view()["round"]["number"]) == (("1 bet 20",), 2)


def test_luck_is_set_apart_from_decisions():
    unlucky = review(office("1 bet 2, 8D 6S JS QD, 1 stand", rounds=1, **QUICK), 0)
    assert (unlucky.slips, unlucky.cost, unlucky.luck) == ([], 0, -0.5)
    foolish = review(office(THROWN_AWAY, rounds=1, **QUICK), 1)
    assert foolish.cost > 20 / 41  # that many cards miss the last train
    assert foolish.luck == pytest.approx(foolish.cost - 0.5)


@pytest.mark.parametrize(("seats", "mode"), [(3, "chips"), (2, "wins"), (3, "wins"), (2, "duel")])
def test_every_slip_has_a_reason_and_they_come_in_the_order_of_the_game(seats, mode):
    found = review(finished(seats, 2, mode=mode, rounds=3, target_wins=2, **QUICK), 1)
    places = [slip.moves_before for slip in found.slips]
    assert places == sorted(places)
    assert 0 < len(places) <= MOST_SLIPS
    assert all(slip.slip.contrast and slip.slip.place for slip in found.slips)
    assert all(0 <= each.chance <= each.chance + each.cost <= 1 + 1e-9 for each in found.decisions)


def test_a_poor_plate_is_one_slip_even_in_a_lost_game():
    mine = [main("A", points=8), main("B", "pork", 9), side("S", "beef+3"), side("T", "pork+3")]
    game = holding(mine, [main("X", "gator", 20), main("Y", "chicken", 20)]).serve("A", "X Y")
    last = review(game.match, 0).decisions[-1]
    assert (last.played, last.cost) == (("0 plate A", "0 serve"), 0)
    assert last.slip.contrast == (
        ("plate", {"score": 23}),
        ("left_off", {"score": 8, "cards": ["B", "S", "T"]}),
    )
