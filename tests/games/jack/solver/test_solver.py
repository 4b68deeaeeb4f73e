import pytest

from asobiba.games.jack.game import Jack
from asobiba.games.jack.rules.cards import card_named, hours_of, set_of
from asobiba.games.jack.solver.charts import Heading
from asobiba.games.jack.solver.positions import opening
from asobiba.games.jack.solver.search import Solver, value_of
from asobiba.games.jack.solver.solution import solve
from tests.games.jack.solver.brute_force import JOKER, BruteForce

SMALL_PILE = "AS 2S 4S 6H 7H 9S 9C 10S JS QS QH KS"
QUICK = {"jokers": 0, "boss_chooses": False}


@pytest.fixture(scope="module")
def default():
    return solve()


def test_the_default_rules_favour_the_boss(default):
    assert default.summary.employee_value == pytest.approx(-0.047288, abs=5e-7)


def test_a_boss_without_a_choice_is_behind():
    solution = solve({"boss_chooses": False})
    assert solution.summary.employee_value == pytest.approx(0.145198, abs=5e-7)
    assert {chart.role for chart in solution.charts} == {"employee", "recalled"}


@pytest.mark.parametrize(
    ("options", "starts"),
    [
        ({}, (8, 9)),
        ({"jokers": 1, "boss_min": 12, "white_payout": 2}, (8, 6)),
        ({"jokers": 0, "boss_min": 18, "white_payout": 1}, (5, 9)),
        ({"boss_chooses": False, "boss_min": 17}, (7, 8)),
        ({"mode": "wins", "jokers": 1}, (8, 7)),
    ],
)
def test_it_agrees_with_brute_force_on_a_small_pile(options, starts):
    game = Jack(2, options)
    rules, given = game.rules, game.options
    rules.pile = set_of(SMALL_PILE)
    pile = (*(hours_of(card_named(name)) for name in SMALL_PILE.split()), *[JOKER] * given.jokers)
    payout = given.white_payout if given.mode == "chips" else 1
    expected = BruteForce(given.boss_min, given.boss_chooses, payout).deal(
        starts[:1], starts[1:], pile
    )
    odds = Solver(rules, slots=16).odds(opening(rules, *starts))
    assert value_of(rules, odds) == pytest.approx(expected, abs=1e-10)


def test_a_pair_of_the_same_start_card_is_the_rarer_deal():
    pairings = solve(QUICK | {"start_nine": True}).summary.pairings
    assert len(pairings) == 16
    for pairing in pairings:
        assert pairing.chance == pytest.approx((2 if pairing.employee == pairing.boss else 4) / 56)


def test_no_pick_gains_against_the_duels_mix():
    duel = solve(QUICK | {"mode": "duel"}).duel
    assert len(set(duel.first_picks.values())) > 1
    for pick in duel.mix:
        as_employee = sum(p * duel.first_picks[pick, other] for other, p in duel.mix.items())
        as_boss = sum(p * duel.first_picks[other, pick] for other, p in duel.mix.items())
        assert (as_employee, as_boss) == pytest.approx((duel.value, duel.value))


def cell(solution, role, overtime, row, column):
    chart = next(c for c in solution.charts if (c.role, c.overtime) == (role, overtime))
    return chart.cells[chart.rows.index(Heading(*row))][chart.columns.index(Heading(*column))]


def test_the_charts_hold_the_plain_answers(default):
    assert cell(default, "employee", False, ("hard", 12), ("total", 7)) == ("hit", False, 1)
    assert cell(default, "employee", False, ("white", 18), ("total", 6)) == ("stand", False, 0)
    assert cell(default, "boss", False, ("hard", 17), ("total", 20)).move == "hit"
    assert cell(default, "boss", False, ("hard", 19), ("total", 20)).move == "stand"
    assert cell(default, "boss", True, ("hard", 19), ("total", 20)).move == "hit"


def test_the_charts_mark_where_the_cards_seen_matter(default):
    cells = [each for chart in default.charts for row in chart.cells for each in row if each]
    assert any(each.varies for each in cells)
    assert all(each.varies for each in cells if 0 < each.hit_share < 1)


def test_a_hand_that_is_lost_either_way_does_not_count_as_a_change(default):
    assert cell(default, "boss", True, ("hard", 22), ("total", 23)) == ("hit", False, 1)
