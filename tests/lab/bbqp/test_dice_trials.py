"""Trials whose answer the rules make plain."""

from asobiba import Match
from asobiba.games.bbqp.cards.model import Area
from asobiba.lab.bbqp.trials import AreaAvoidance, GrowthTrials, OrderTrials
from asobiba.lab.estimates import mean
from asobiba.lab.plan import Plan, Setup


def played(work, games, **rules):
    plan = Plan(Setup.of(Match("bbqp", 4, rules)), ("normal",), games)
    return work(plan).play(range(games), lambda: False)


def test_a_die_that_cannot_grow_gains_nothing_and_one_that_can_does():
    largest = played(GrowthTrials, 20, workers=[12, 12], rounds=2).growth_by_round[1]
    assert (largest.games, largest.top_top) == (20, 0)
    # Nothing grows on Appeal, and only a d12 can do anything well.
    harsh = {"growth": "success", "quality_everywhere": True, "bad_up_to": 8, "good_from": 9}
    small = played(GrowthTrials, 2000, workers=[8, 8], **harsh)
    assert mean(small.growth_by_round[1]).low > 0


def test_the_order_is_tried_only_where_the_dice_differ():
    assert played(OrderTrials, 8, workers=[6, 6], rounds=1).largest_first.games == 0
    assert played(OrderTrials, 8, workers=[4, 12], rounds=1).largest_first.games == 8


def test_a_seat_that_avoids_main_loses_and_one_that_avoids_an_empty_area_plays_as_ever():
    rules = {"rounds": 2, "side_market": 0, "item_market": 0}
    wins = played(AreaAvoidance, 24, **rules).areas
    assert wins[Area.MAIN].top == 0
    assert wins[Area.ITEM].top > 0
    assert {wins[area].games for area in Area} == {24}
