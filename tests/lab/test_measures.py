"""In a run of one game the odd games are that game, so its events can check each measure."""

from collections import Counter

import pytest

from asobiba import Match
from asobiba.lab.playtest import playtest
from tests.lab.plans import plan

IDEAS = {"guts_die": 8, "slots": [2, 2, 2, 2], "hot_bonus": 1, "combo_appeal": 1}


def one_game(game, seed, **rules):
    result = playtest(plan(game, games=1, seed=seed, **rules), details=True)
    match = Match.from_record(result.details.odd_games[0].record)
    assert result.steps == len(match.record()["moves"])
    assert [seat.mean_score.value for seat in result.seats] == match.scores
    return result, match


def of_type(match, kind):
    return [event for event in match.events() if event["type"] == kind]


@pytest.mark.parametrize(("seed", "rules"), [(1, {}), (2, IDEAS), (3, {"roll": "after"})])
def test_bbqps_measures_say_what_the_events_say(seed, rules):
    result, match = one_game("bbqp", seed, **rules)
    found = result.details.measures
    placed = Counter(event["area"] for event in of_type(match, "placed"))
    for area, share in found.areas.use.items():
        assert share.value == placed[area] / placed.total()
    for source, points in found.plates.sources.items():
        scored = [e["points"] for e in of_type(match, "scored") if e["source"] == source]
        assert points.value == sum(scored) / 4
    offered, taken, served = (
        {event["card"] for event in of_type(match, kind)} for kind in ("turned_up", "took", "shown")
    )
    assert {each.card.id for each in found.cards if each.taken} == offered
    assert {each.card.id for each in found.cards if each.taken and each.taken.value} == taken
    assert {each.card.id for each in found.cards if each.served and each.served.value} == served
    assert found.dice.growths.value == len(of_type(match, "grew")) / 4
    net = found.quality.good.value - found.quality.bad.value
    assert net == found.plates.sources["quality"].value
    with_main = {e["seat"] for e in of_type(match, "shown") if e["card"].startswith("M")}
    assert found.plates.no_main.value == 1 - len(with_main) / 4


def test_nothing_decides_a_game_that_does_not_score():
    plates = playtest(plan("bbqp", games=40, clash_penalty=0), details=True).details.measures.plates
    assert plates.appeal_decides.value == plates.source_decides["clashes"].value == 0
    assert plates.source_decides["food"].value > 0


def test_jacks_measures_say_what_the_events_say():
    result, match = one_game("jack", seed=1, rounds=30)
    found, results = result.details.measures, of_type(match, "result")
    gain = sum(e["gain"] for e in results) / sum(e["chips"] for e in of_type(match, "bet"))
    assert result.counts == {"rounds": 30}
    assert result.headlines["employee_gain"].estimate.value == gain
    assert found.employee.overall.gain.value == -found.boss.overall.gain.value == gain
    assert sum(ending.gain.value for ending in found.endings.values()) == pytest.approx(gain)
    assert found.employee.overall.bust.value == sum(e["reason"] == "bust" for e in results) / 90
    assert found.overtime.value == sum(e["overtime"] for e in of_type(match, "settled")) / 30
    assert list(found.employee.by_start) == [6, 7, 8]


def test_with_no_chips_jacks_gain_is_wins_less_losses():
    result, match = one_game("jack", seed=1, mode="wins")
    outcomes = Counter(event["outcome"] for event in of_type(match, "result"))
    gain = (outcomes["won"] - outcomes["lost"]) / outcomes.total()
    assert result.headlines["employee_gain"].estimate.value == gain
    assert result.details.measures.mean_bet is None
