import random
from collections import defaultdict
from itertools import permutations, product
from math import prod

import pytest

from asobiba.core.levels import parse_level
from asobiba.core.moves import CHANCE
from asobiba.games.jack.game import Jack
from asobiba.games.jack.rules.cards import DECK, holds
from asobiba.games.jack.rules.state import Phase
from asobiba.games.jack.solver.solution import solve, summary_of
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
        if advice.exact and (advice.chances or game.state.phase == Phase.BETTING):
            assert game.notation(advice.appraisals[0].move) == move_of(game, "hard", seat)
    assert any(errors) == (seats > 2)


def test_a_bet_in_a_match_of_one_round_wins_it_as_often_as_the_round():
    odds = solve(QUICK).summary.odds
    advice = Jack(2, QUICK | {"rounds": 1}).advise(1, 0)
    expected = odds.plain_win + odds.white_win + (1 - sum(odds)) / 2
    assert advice.unit == "win_chance"
    assert [each.value for each in advice.appraisals] == pytest.approx([expected] * 10)


def test_every_pick_has_the_duel_s_chance_of_winning():
    game = Jack(2, QUICK | {"mode": "duel"})
    odds = summary_of(game.rules).odds_by_deal
    expected = 0
    for order in permutations((6, 7, 8)):
        rounds = [odds[deal] for deal in zip((6, 7, 8), order, strict=True)]
        results = [{1: w + white, -1: loss, 0: 1 - w - white - loss} for w, white, loss in rounds]
        for leads in product((1, 0, -1), repeat=3):
            chance = prod(each[lead] for each, lead in zip(results, leads, strict=True))
            expected += chance * (1 if sum(leads) > 0 else 0.5 if sum(leads) == 0 else 0) / 6
    for seat, chance in [(1, expected), (0, 1 - expected)]:
        advice = game.advise(seat, 0)
        assert advice.unit == "win_chance"
        assert [each.value for each in advice.appraisals] == pytest.approx([chance] * 3)


@pytest.mark.parametrize(("seats", "mode"), [(2, "wins"), (2, "duel"), (3, "wins")])
def test_only_a_lead_is_ever_below_zero(seats, mode):
    values = defaultdict(list)
    for seed in range(3):
        for game, seat in decisions(seats, {"jokers": 0, "mode": mode, "target_wins": 2}, seed):
            advice = game.advise(seat, 0, quick=True)
            values[advice.unit] += [each.value for each in advice.appraisals]
    assert min(values.pop("lead")) < 0
    assert all(0 <= value <= 1 + 1e-9 for each in values.values() for value in each)


@pytest.mark.parametrize(
    ("seats", "rules", "moves"),
    [
        (2, {"rounds": 1}, "1 bet 2, 7S, 8H, 9D, 5C"),
        (2, {"mode": "wins", "target_wins": 2}, "7S, 8H, 9D, 9C, 1 stand, 7S, 8H, 9D, 5C"),
        (2, {"mode": "duel"}, "0 start 7, 1 start 8, 9D, 5C"),
        (3, {"rounds": 1}, "1 bet 2, 2 bet 6, 7S, 6S, 8H, 9D, JD, 5C"),
        (3, {"mode": "wins", "target_wins": 1}, "7S, 6S, 8H, 9D, JD, 5C"),
    ],
)
def test_the_chance_after_a_card_move_is_how_often_the_match_is_then_won(seats, rules, moves):
    game, luck, games = after(moves, seats, **QUICK, **rules), random.Random(1), 250
    seat, bots = game.state.turn, parse_level("normal")
    unseen = [card for card in range(DECK) if holds(game.state.unseen, card)]
    for appraisal in game.advise(seat, 0).in_chances().appraisals:
        won = 0
        for _ in range(games):
            trial = game.copy()
            trial.state.face_down = luck.choice(unseen)
            trial.apply(appraisal.move)
            while movers := trial.movers():
                by_chance = movers == [CHANCE]
                trial.apply(
                    luck.choice(trial.legal(CHANCE))
                    if by_chance
                    else trial.bot_move(bots, movers[0], 0)
                )
            won += (seat in trial.winners) / len(trial.winners)
        assert appraisal.value == pytest.approx(won / games, abs=0.08)


def test_the_advice_is_the_same_whatever_the_face_down_card():
    games = [after(f"1 bet 2, 2 bet 6, 7S, 6S, 8H, 9D, JD, {card}", 3) for card in ("QS", "5C")]
    assert games[0].advise(1, 0) == games[1].advise(1, 0)


def test_a_boss_whom_settling_would_cost_the_match_is_told_to_work_on():
    """Going home on 17 gains 10 chips, which is best for the round, but seat 1 gains 20."""
    deal = "7S, 6S, 6C, 7C, AD, 5D, 5C, QS"
    script = f"1 bet 20, 2 bet 16, 3 bet 14, {deal}, 1 stand, 2 stand, 3 stand"
    early, last = (after(script, 4, rounds=rounds, jokers=0) for rounds in (40, 1))
    for game, unit, move in [(early, "chips", "stand"), (last, "win_chance", "hit")]:
        advice = game.advise(0, 0)
        assert (advice.unit, game.notation(advice.appraisals[0].move)) == (unit, move)
