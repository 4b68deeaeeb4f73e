import pytest

from asobiba.games.jack.game import Jack
from asobiba.games.jack.solver.solution import solve
from tests.games.jack.bots.positions import QUICK, after, decisions, move_of


def by_move(game, advice):
    return {game.notation(each.move): each for each in advice.appraisals}


def test_the_risk_of_a_hit_counts_the_unseen_cards():
    game = after("1 bet 10, 7S, 6S, 10S, JS")
    advice = game.advise(1, 0)
    assert (advice.unit, advice.exact) == ("chips", True)
    assert by_move(game, advice)["hit"].risk == pytest.approx((2 + 2 + 4 + 11) / 41)
    assert by_move(game, advice)["stand"].risk is None


def test_values_are_in_the_choosers_own_chips():
    game = after("1 bet 10, 8D, 7S, QS, 10S, 1 stand")
    advice = game.advise(0, 0)
    assert [game.notation(each.move) for each in advice.appraisals] == ["hit", "stand"]
    assert by_move(game, advice)["stand"].value == -15


@pytest.mark.parametrize(("seats", "rules"), [(2, QUICK), (4, {"rounds": 3})])
def test_every_move_is_appraised_best_first(seats, rules):
    errors = []
    for game, seat in decisions(seats, rules, 1):
        advice = game.advise(seat, 0)
        values = [each.value for each in advice.appraisals]
        assert sorted(each.move for each in advice.appraisals) == sorted(game.legal(seat))
        assert values == pytest.approx(sorted(values, reverse=True))
        assert advice.exact == (seats == 2)
        errors += [each.error for each in advice.appraisals]
        if advice.exact:
            assert game.notation(advice.appraisals[0].move) == move_of(game, "hard", seat)
    assert any(errors) == (seats > 2)


def test_a_bet_in_a_match_of_one_round_wins_it_as_often_as_the_round():
    odds = solve(QUICK).summary.odds
    advice = Jack(2, QUICK | {"rounds": 1}).advise(1, 0)
    expected = odds.plain_win + odds.white_win + (1 - sum(odds)) / 2
    assert advice.unit == "win_chance"
    assert [each.value for each in advice.appraisals] == pytest.approx([expected] * 10)


def test_every_pick_is_worth_the_duels_value():
    rules = QUICK | {"mode": "duel"}
    game, value = Jack(2, rules), solve(rules).duel.value
    assert [each.value for each in game.advise(1, 0).appraisals] == pytest.approx([value] * 3)
    assert [each.value for each in game.advise(0, 0).appraisals] == pytest.approx([-value] * 3)
