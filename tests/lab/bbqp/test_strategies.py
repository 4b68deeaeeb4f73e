from dataclasses import replace

import pytest

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.rules.state import Due, State, put_on_or_off
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.strategies import MOST_TAGS, RestrictedPlay, StrategyResult, strategies_of
from asobiba.lab.bbqp.tension import FreePlay, Watched, count_decision, count_leads
from asobiba.lab.estimates import Estimate
from asobiba.lab.games import lab_of
from asobiba.lab.playtest import playtest
from asobiba.lab.report import report_of
from asobiba.lab.report.bbqp.strategies import strategy_findings
from asobiba.lab.running import Control, completed
from tests.lab.plans import edited, plan, setup

CARDS = default_cards().cards
SIDES = [card.id for card in CARDS if card.kind == Kind.SIDE]


def names(table):
    return [each.name for each in strategies_of(table)]


def share(ratio):
    return ratio.top / ratio.bottom


def committed(asked, firmness):
    """By strategy, the shares of games in which it won and in which it was followed."""
    found = names(asked.setup)
    work = RestrictedPlay(replace(asked, games=asked.games * len(found)), (firmness,) * len(found))
    sums = completed(work, Control())
    return tuple(
        dict(zip(found, map(share, each), strict=False)) for each in (sums.won, sums.followed)
    )


def test_the_strategies_are_drawn_from_the_set_and_its_rules():
    suits = [f"suit:{suit}" for suit in default_cards().suits]
    assert names(setup("bbqp")) == [*suits, "variety", "quality", "appeal", "growth", "items"]
    cards = edited(S01={"tags": ("smoked",)}, M30={"suit": "tofu", "tags": ("late",)})
    assert {"tag:smoked", "tag:late", "suit:tofu"} < set(names(setup("bbqp", cards=cards)))
    short = names(setup("bbqp", cards=cards, rounds=2, plate_mains=1))
    assert not {"tag:late", "suit:tofu", "variety"} & set(short)


def test_of_too_many_tags_the_commonest_are_tried():
    cards = edited(
        **{side: {"tags": (side,)} for side in SIDES[:-2]}
        | {side: {"tags": ("common",)} for side in SIDES[-2:]}
    )
    tags = [name for name in names(setup("bbqp", cards=cards)) if name.startswith("tag:")]
    assert (tags[0], len(tags)) == ("tag:common", MOST_TAGS)


def test_a_committed_seat_follows_its_strategy_more_than_a_free_one():
    cards = edited(**{side: {"tags": ("smoked",)} for side in SIDES[::3]})
    asked = plan("bbqp", games=60, cards=cards)
    free, firm = (committed(asked, firmness)[1] for firmness in (0, 3))
    for name in ("suit:beef", "suit:pork", "tag:smoked", "appeal", "growth", "items"):
        assert firm[name] > free[name] + 0.15, name


def test_a_suit_of_worthless_mains_is_no_way_to_win():
    pork = {card.id: {"points": 0} for card in CARDS if card.suit == "pork"}
    won, _followed = committed(plan("bbqp", games=40, cards=edited(**pork)), 8)
    assert won["suit:pork"] < 0.125


@pytest.mark.parametrize(
    "rules",
    [{"guts_die": 8}, {"roll": "after"}, {"growth": "success", "seats": 3}, {"rounds": 1}],
)
def test_with_no_price_on_its_aim_a_committed_seat_plays_the_free_game(rules):
    asked = plan("bbqp", "normal", games=6, **rules)
    bench, wins = BbqpBench(asked, measuring=False, stop=lambda: False), 0
    for game in range(asked.games):
        bench.play(range(game, game + 1))
        wins += bench.batch.won[game % asked.setup.seats]
    assert set(committed(asked, 0)[0].values()) == {wins / asked.games}


def test_rehearsal_softens_an_easy_aim_and_firms_up_one_that_is_out_of_reach():
    others = {card.id: {"suit": "beef"} for card in CARDS if card.kind == Kind.MAIN}
    cards = edited(
        **others | {"M01": {"suit": "tofu"}}, **{side: {"combo": (("beef", 1),)} for side in SIDES}
    )
    asked = plan("bbqp", games=900, cards=cards, rounds=3)
    work = RestrictedPlay.rehearsed(asked, Control())
    firmness = dict(zip(names(asked.setup), work.firmness, strict=True))
    assert firmness["suit:beef"] < 1 < firmness["suit:tofu"]


def test_watching_a_game_changes_none_of_its_moves():
    bench = BbqpBench(plan("bbqp", "normal"), measuring=False, stop=lambda: False)
    bench.play(range(3, 4))
    ending = bytes(bench.state)
    assert list(bench.rounds_of(3)) == [1, 2, 3, 4, 5]
    assert bytes(bench.state) == ending
    assert len(list(bench.opinions_in(3, seat=1))) > 20
    assert bytes(bench.state) == ending


def test_a_plate_follows_a_suit_or_variety_by_what_is_served():
    table = setup("bbqp")
    rules, state = table.opening.rules, State()
    followed = {each.name: each.followed for each in strategies_of(table)}
    beef, pork = (
        [at for at, card in enumerate(CARDS) if card.suit == suit] for suit in ("beef", "pork")
    )
    for seat, mains in enumerate([beef[:2], [beef[0], pork[0]], []]):
        for main in mains:
            put_on_or_off(rules, state.holdings[seat].plate, main)
    for name, seats in {"suit:beef": [0, 1], "suit:pork": [1], "variety": [1], "items": []}.items():
        assert [seat for seat in range(4) if followed[name](state, rules, seat)] == seats


@pytest.mark.parametrize(
    ("standings", "winner", "changes", "comeback", "from_last"),
    [
        ([[3, 1, 0], [5, 2, 1], [9, 4, 4]], 0, 0, 0, 0),
        ([[3, 1, 0], [5, 5, 1], [9, 4, 4]], 2, 1, 1, 1),
        ([[0, 0, 0], [1, 2, 0], [4, 3, 3]], 1, 2, 1, 0),
        ([[0, 0, 0], [1, 1, 1], [4, 4, 3]], 1, 0, 0, 0),
    ],
)
def test_a_tie_changes_no_lead(standings, winner, changes, comeback, from_last):
    sums = Watched()
    count_leads(sums, 0, standings, winner)
    found = sums.lead_changes.top, sums.comebacks.top, sums.from_last.top
    assert found == (changes, comeback, from_last)


def test_a_decision_matters_by_the_gap_between_its_moves():
    sums = Watched()
    for worths in ([1, 1.1, 0.9], [0, 2], [2, 0, 1.95]):
        count_decision(sums, 0, Due.AREA, worths)
    count_decision(sums, 0, Due.PLATES, [1e6, 0])
    assert (sums.matters.top, sums.close_calls.top, sums.matters.bottom) == (2, 1, 3)


def test_a_game_that_the_first_round_settles_has_few_comebacks():
    cards = edited(**{card.id: {"points": 40} for card in CARDS if card.id == "M01"})
    usual, settled = (
        completed(FreePlay(plan("bbqp", games=80, **table)), Control()).leader_wins[1]
        for table in ({}, {"cards": cards})
    )
    assert share(settled) > share(usual) + 0.15


def result(name, wins, followed=0.7):
    won, kept = (Estimate(rate, rate - 0.02, rate + 0.02, 500) for rate in (wins, followed))
    return StrategyResult(name, won, kept, kept)


def test_only_strategies_that_win_and_can_be_followed_count_as_ways_to_win():
    results = [result("items", 0.22), result("appeal", 0.05), result("quality", 0.24, 0.1)]
    [finding] = strategy_findings(results, 4)
    assert "do not show" in finding.claim
    assert "under 12.5%: “The most appeal”" in finding.evidence[1]
    assert "even when tried: “The most quality”" in finding.evidence[2]
    alert, finding = strategy_findings([*results, result("growth", 0.4)], 4)
    assert alert.alert
    assert "The largest dice" in alert.evidence[0]
    assert "2 of 4 strategies" in finding.claim


@pytest.mark.parametrize("rounds", [1, 2])
def test_the_report_and_the_json_have_each_strategy(rounds):
    asked = plan("bbqp", games=40, rounds=rounds, cards=edited(S01={"tags": ("<i>",)}))
    played = playtest(asked, details=True)
    listed = lab_of(asked.setup).summary(played.details.measures)["strategies"]
    assert [each["name"] for each in listed] == names(asked.setup)
    assert all(each["low"] <= each["win_rate"] <= each["high"] for each in listed)
    assert all(0 <= each["share"] <= 1 for each in listed)
    report = report_of(played)
    assert "#&lt;i&gt;" in report.page()
    assert ("leaders.csv" in report.tables()) == (rounds > 1)
