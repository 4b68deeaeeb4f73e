"""Solutions between runs."""

import pytest

from asobiba import bot
from asobiba.core.shelf import Shelf
from asobiba.games.jack.solver import solution
from asobiba.games.jack.solver.solution import solve
from tests.games.jack.bots.positions import QUICK
from tests.games.jack.office import office
from tests.jobs import WatchedJob, doing


@pytest.fixture
def new_run(tmp_path, monkeypatch):
    """Forgets all that is in memory."""

    def begin(folder=tmp_path):
        monkeypatch.setattr(solution, "_solutions", solution._Solutions(Shelf(folder)))

    begin()
    return begin


def is_solved_anew(rules):
    with doing(WatchedJob()) as job:
        solve(rules)
    return bool(job.pauses)


def test_a_solution_is_kept_between_runs_and_solved_again_if_damaged(tmp_path, new_run):
    solved = solve(QUICK)
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    for damaged in (b"", whole[:-9], whole[:99] + bytes([whole[99] ^ 1]) + whole[100:]):
        file.write_bytes(damaged)
        new_run()
        assert solve(QUICK) == solved
        assert file.read_bytes() == whole
    new_run()
    assert not is_solved_anew(QUICK)
    assert repr(solve(QUICK)) == repr(solved)


def test_a_cache_that_cannot_be_written_costs_one_solving_a_run(tmp_path, new_run):
    (tmp_path / "file").touch()
    new_run(tmp_path / "file" / "folder")
    assert [is_solved_anew(QUICK), is_solved_anew(QUICK)] == [True, False]


def test_only_options_that_bear_on_a_round_need_a_new_solution(new_run):
    solve(QUICK | {"white_payout": 1})
    for alike in ({"rounds": 9, "chips": 1, "max_bet": 4, "boss": "fixed"}, {"mode": "wins"}):
        assert not is_solved_anew(QUICK | {"white_payout": 1} | alike)
    changes = [
        *({"white_payout": payout} for payout in (1.5, 2)),
        *({option: True} for option in ("kings", "start_five", "start_nine", "boss_chooses")),
        {"jokers": 1},
        {"boss_min": 17},
        {"mode": "duel"},
    ]
    games = [office(**QUICK | {"white_payout": 1} | change)._game for change in [{}, *changes]]
    assert len({solution._key_of(game.rules) for game in games}) == len(games)


def test_several_threads_reach_the_same_solution(tmp_path, new_run):
    alone = solve(QUICK)
    new_run(tmp_path / "other")
    assert solve(QUICK, threads=3) == alone


def test_a_bot_at_a_table_bets_at_once_and_leaves_the_solving_for_later(tmp_path, new_run):
    match = office(**QUICK)
    with doing(WatchedJob(patience=99)) as job:
        assert bot("hard").choose(match, 1) in match.legal_moves(1)
    assert not list(tmp_path.iterdir())
    (solve_it,) = job.for_later.values()
    solve_it()
    with doing(WatchedJob(patience=99)) as job:
        move = bot("hard").choose(match, 1)
    assert (move, job.for_later) == (bot("hard").choose(match, 1), {})
