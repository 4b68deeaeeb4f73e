import pytest

from asobiba import InvalidSetup
from asobiba.lab.comparing import compare
from asobiba.lab.running import Control
from tests.lab.plans import setup


def verdicts(finding):
    return {key: row.differences[0].verdict for key, row in finding.rows.items()}


def test_a_set_up_differs_from_itself_by_exactly_nothing_on_shared_seeds():
    rows = compare({"a": setup("bbqp"), "b": setup("bbqp")}, games=20).finding.rows
    assert {
        (row.differences[0].estimate.low, row.differences[0].estimate.high) for row in rows.values()
    } == {(0, 0)}


def test_a_set_on_independent_seeds_raises_no_more_false_alarms_than_promised():
    same = {"a": setup("bbqp", rounds=1), "b": setup("bbqp", rounds=1)}
    runs = [
        compare(same, bots=["random"], games=24, seed=seed, shared_seeds=False)
        for seed in range(60)
    ]
    assert any(run.finding.rows["score"].differences[0].estimate.value for run in runs)
    alarms = sum(set(verdicts(run.finding).values()) != {"unclear"} for run in runs)
    assert alarms <= 6  # 3 are promised, and chance alone gives more than 6 in 3% of such tests


def test_a_real_difference_is_found_and_holds_with_a_second_bot():
    variants = {"mild": setup("bbqp"), "harsh": setup("bbqp", clash_penalty=9)}
    result = compare(variants, bots=["random"], games=128, second_bot="easy", second_games=64)
    assert verdicts(result.finding)["score"] == "lower"
    assert result.holds("score", 0)
    assert (result.finding.games, result.second.games) == (128, 64)


def test_shared_seeds_narrow_the_interval():
    def width(shared):
        variants = {"less": setup("jack", white_payout=1), "more": setup("jack", white_payout=2)}
        rows = compare(variants, bots=["random"], games=500, shared_seeds=shared).finding.rows
        found = rows["employee_gain"].differences[0].estimate
        return found.high - found.low

    assert width(shared=True) < width(shared=False) / 3


def test_tables_of_different_sizes_are_compared_by_how_far_they_are_from_even():
    variants = {"4": setup("bbqp", seats=4), "3": setup("bbqp", seats=3)}
    row = compare(variants, bots=["random"], games=200).finding.rows["first_seat"]
    assert all(abs(each.value) < 0.1 for each in row.values)
    assert row.differences[0].estimate.value == pytest.approx(
        row.values[1].value - row.values[0].value
    )


def test_any_number_of_threads_gives_the_same_comparison():
    variants = {"a": setup("jack"), "b": setup("jack", kings=True)}
    one, three = (compare(variants, Control(jobs=jobs), games=300) for jobs in (1, 3))
    assert one == three


def test_too_few_games_for_an_interval_are_refused():
    with pytest.raises(InvalidSetup, match="at least 20"):
        compare({"a": setup("jack"), "b": setup("jack")}, games=5)
