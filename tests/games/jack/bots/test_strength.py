"""Seeded playtests through the real rules."""

import pytest

from asobiba import Match
from asobiba.core.rng import Rng
from asobiba.games.jack.bots.counting import estimate
from asobiba.games.jack.game import Jack
from asobiba.games.jack.rules.state import Phase
from asobiba.games.jack.solver.search import Solver
from asobiba.games.jack.solver.solution import summary_of
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.playtest import playtest
from tests.games.jack.bots.positions import decisions


def played(seats, rules, bots, games):
    return playtest(Plan(Setup.of(Match("jack", seats, rules)), bots, games, seed=1))


@pytest.mark.parametrize(("level", "below"), [("easy", "random"), ("normal", "easy")])
def test_a_level_takes_chips_from_three_of_the_level_below(level, below):
    result = played(4, {"max_bet": 2}, (level, below, below, below), 8000)
    assert result.bots[level].mean_score.low > 100


def test_hard_against_itself_earns_the_solvers_value():
    """Roughly. benchmarks/strength.py plays a million rounds."""
    rules = {"max_bet": 2, "rounds": 100, "kings": True, "start_nine": True, "jokers": 1}
    gain = played(2, rules, ("hard",), 100).headlines["employee_gain"].estimate
    assert gain.low < summary_of(Jack(2, rules).rules).employee_value < gain.high


def test_counting_loses_next_to_nothing_where_the_exact_answer_is_known():
    rules = {"max_bet": 2, "rounds": 100}
    solver, losses, errors = Solver(Jack(2, rules).rules), [], []
    for game, _seat in decisions(2, rules, 4):
        if game.state.phase == Phase.CHOOSING:
            exact = solver.choices(game.state)
            scale = 2 if game.state.turn == game.state.round.boss else 1
            hit, stand = estimate(game.state, game.rules, 1, Rng())
            losses.append(max(exact) - exact[hit <= stand])
            errors.append(abs(max(hit, stand) / scale - max(exact)))
    assert sum(losses) / len(losses) < 0.001
    assert sum(errors) / len(errors) < 0.02
