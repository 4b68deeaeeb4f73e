from dataclasses import replace

import numpy as np
import pytest

from asobiba.games.bbqp.bots import weights
from asobiba.games.bbqp.cards.model import Area, Kind
from asobiba.lab.bbqp import adapting
from asobiba.lab.bbqp.bench import FIRST_CARD, BbqpBench
from asobiba.lab.comparing import compare
from asobiba.lab.games import adapted
from asobiba.lab.plan import Adaptation
from asobiba.lab.playtest import playtest
from asobiba.lab.report import report_of
from asobiba.lab.running import Cancelled, Control
from tests.lab.plans import edited, plan, setup

STOPPED = Control(cancelled=lambda: True)


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(adapting, "folder_for", lambda _module: tmp_path)


def test_practice_undoes_a_planted_misjudgement(monkeypatch):
    lean, planted = BbqpBench.lean, 1.0

    def overrating_items(bench, seats, leanings):
        lean(bench, seats, leanings + planted * (np.arange(len(bench.leanings)) == Area.ITEM))

    monkeypatch.setattr(BbqpBench, "lean", overrating_items)
    leanings = np.array(adapting.adapt(setup("bbqp"), 2000, Control()).leanings)
    others = np.delete(leanings[: len(Area)], Area.ITEM)
    assert abs(planted + leanings[Area.ITEM] - others.mean()) < planted / 2


def test_practice_is_the_same_for_any_jobs_and_is_not_played_twice(tmp_path):
    table = setup("bbqp", rounds=2)
    alone = adapting.adapt(table, 240, Control(jobs=1))
    assert any(alone.leanings)
    assert adapting.adapt(table, 240, STOPPED) == alone
    next(tmp_path.iterdir()).write_bytes(b"damaged")
    assert adapting.adapt(table, 240, Control(jobs=3)) == alone


def test_other_cards_rules_seats_or_weights_are_practised_afresh(monkeypatch):
    adapting.adapt(setup("bbqp"), 8, Control())
    adapting.adapt(setup("bbqp", cards=edited(M01={"name_en": "Renamed"})), 8, STOPPED)
    for other in ({"hot_bonus": 1}, {"seats": 3}, {"cards": edited(M01={"points": 1})}):
        with pytest.raises(Cancelled):
            adapting.adapt(setup("bbqp", **other), 8, STOPPED)
    monkeypatch.setattr(weights, "digest", lambda: "retrained")
    with pytest.raises(Cancelled):
        adapting.adapt(setup("bbqp"), 8, STOPPED)


def test_a_side_that_scores_nothing_gets_no_leaning():
    cards = edited(S01={"points": 0, "combo": ()})
    leanings = adapting.adapt(setup("bbqp", cards=cards), 200, Control()).leanings
    by_id = dict(zip(cards.by_id, leanings[FIRST_CARD:], strict=True))
    assert by_id["S01"] == 0
    assert any(by_id[card.id] for card in cards.cards if card.kind == Kind.SIDE)


@pytest.mark.parametrize("bot", ["normal", "hard:1"])
def test_the_bots_play_by_their_leanings(bot):
    asked = plan("bbqp", bot, games=2)
    leanings = [0.0] * (FIRST_CARD + len(asked.setup.cards.cards))
    leanings[Area.APPEAL] = 100
    asked = replace(asked, adaptation=Adaptation(1, tuple(leanings)))
    bench = BbqpBench(asked, measuring=True, stop=lambda: False)
    bench.play(range(2))
    appeal = bench.sums.use.areas[Area.APPEAL]
    assert appeal.top == appeal.bottom > 0


def test_practice_grows_with_the_playtest_up_to_a_limit():
    sizes = [adapting.practice_for(games) for games in (1999, 2000, 5000, 10_000, 10**9)]
    assert sizes == [0, 1000, 2000, 5000, 5000]
    assert adapted(plan("jack", games=10**6), STOPPED).adaptation is None


def test_a_playtest_and_a_comparison_adapt_first_and_say_so(monkeypatch):
    monkeypatch.setattr(adapting, "_PRACTICE_STEP", 20)
    heard = []
    asked = plan("bbqp", "normal", games=40, rounds=2)
    result = playtest(asked, Control(progress=lambda now: heard.append(now.fraction)), details=True)
    assert heard == sorted(heard)
    assert heard[-1] == 1
    compared = compare({"two": asked.setup, "one": setup("bbqp", rounds=1)}, games=40)
    for each in (result, compared):
        assert "in 20 games against itself" in report_of(each).page()
    assert playtest(replace(asked, bots=("easy",))).plan.adaptation is None
