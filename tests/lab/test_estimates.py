import random

import pytest

from asobiba.lab.estimates import mean, rate, t_quantile
from asobiba.lab.sums import Ratio, added, count


def ratio_of(games, first=0):
    ratio = Ratio()
    for game, occasions in enumerate(games, first):
        for top, bottom in occasions:
            count(ratio, game, top, bottom)
    return ratio


def test_independent_trials_get_wilsons_interval():
    found = rate(ratio_of([[(1, 1)]] * 81 + [[(0, 1)]] * 182))
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_repeating_an_outcome_within_a_game_adds_no_certainty():
    once = rate(ratio_of([[(won, 1)] for won in (0, 1, 1, 0, 1)]))
    many = rate(ratio_of([[(won, 1)] * 30 for won in (0, 1, 1, 0, 1)]))
    assert (many.low, many.high) == pytest.approx((once.low, once.high))


def test_what_never_happened_still_has_an_interval():
    found = rate(ratio_of([[(0, 1)]] * 20))
    assert (found.low, found.high) == pytest.approx((0, 0.1611), abs=1e-4)


def test_nothing_counted_gives_no_estimate():
    assert rate(Ratio()) is None
    assert mean(Ratio()) is None


def test_a_mean_gets_the_t_interval():
    found = mean(ratio_of([[(value, 1)] for value in (2, 4, 4, 4, 5, 5, 7, 9)]))
    assert (found.value, found.low, found.high) == pytest.approx((5, 3.2125, 6.7875), abs=1e-3)


@pytest.mark.parametrize(
    ("freedom", "among", "tabled"),
    [
        (1, 1, 12.706),
        (2, 1, 4.303),
        (3, 1, 3.182),
        (30, 1, 2.042),
        (10, 50, 4.587),
        (120, 50, 3.373),
    ],
)
def test_t_quantiles_agree_with_the_tables(freedom, among, tabled):
    assert t_quantile(freedom, among) == pytest.approx(tabled, rel=2e-3)


def test_sums_do_not_depend_on_how_games_are_split():
    games = [[(n % 5, 2), (1, n % 3)] for n in range(40)]
    assert mean(added(ratio_of(games[25:], 25), ratio_of(games[:25]))) == mean(ratio_of(games))


def test_intervals_cover_a_clustered_rate_19_times_in_20():
    rng = random.Random(1)

    def game():
        chance = rng.choice((0.1, 0.5))
        return [(int(rng.random() < chance), 1) for _ in range(rng.randint(1, 6))]

    found = [rate(ratio_of([game() for _ in range(60)])) for _ in range(400)]
    assert 0.92 <= sum(each.low <= 0.3 <= each.high for each in found) / 400 <= 0.98
