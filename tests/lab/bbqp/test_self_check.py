"""Bots that are made to misjudge something are caught, and what rests on it is withheld."""

import pytest

from asobiba.games.bbqp.cards.model import Area
from asobiba.lab.bbqp import habits
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.cards import card_results
from asobiba.lab.bbqp.counting import Sums
from asobiba.lab.bbqp.trials import CardTrials
from asobiba.lab.bbqp.tuning import measure_cards
from asobiba.lab.comparing import compare
from asobiba.lab.playtest import playtest
from asobiba.lab.report import report_of
from asobiba.lab.running import Control
from asobiba.lab.sums import Ratio
from tests.lab.bbqp.test_planted import short_plan


@pytest.fixture
def prejudice(monkeypatch):
    """Have every `normal` add points to its opinion of the Main area, or of these cards."""

    def plant(main_area=0, **cards):
        begin = BbqpBench.__init__

        def biased(bench, plan, **others):
            begin(bench, plan, **others)
            for style in bench._space.styles:
                style.areas[Area.MAIN] += main_area
                for card, points in cards.items():
                    style.cards[plan.setup.opening.ids.index(card)] += points

        monkeypatch.setattr(BbqpBench, "__init__", biased)

    return plant


def test_a_good_card_that_the_bots_leave_is_misjudged_and_never_dead(prejudice):
    prejudice(I1=-50, I2=50)
    result = playtest(short_plan({"I1": {"amount": 4}, "I2": {"amount": -3}}), details=True)
    cards = {each.card.id: each for each in result.details.measures.cards}
    assert cards["I1"].taken.value == 0
    assert "dead" not in cards["I1"].flags
    assert (cards["I1"].mistake.takes_it, cards["I2"].mistake.takes_it) == (
        "too_seldom",
        "too_often",
    )
    assert {"flag": "misjudged", "cards": ["I1"]} in result.details.measures.flags
    [alert] = [each for each in report_of(result).findings if "misjudge" in each.claim]
    assert alert.alert
    assert any("They take I2 I2 too often" in line for line in alert.evidence)


def test_a_fair_card_that_the_bots_leave_is_not_dead_either(prejudice):
    prejudice(M1=-50)
    found = measure_cards(short_plan({}), Control())
    assert found.cards[1].taken.value == 0
    assert found.flagged("dead") == []


def test_a_card_that_helps_the_rivals_more_than_its_taker_is_dead(prejudice):
    prejudice(I1=-50)
    gift = {"id": "I1", "kind": "skill", "effect": "gain_good", "amount": 9, "target": "rivals"}
    found = measure_cards(short_plan({"I1": {"amount": 4}}, games=290, more=[gift]), Control())
    [card] = [each for each in found.cards if each.card.id == "I1"]
    assert (card.flags, card.worth.high < -4) == (("dead",), True)


def test_a_harmful_card_that_is_taken_too_often_to_be_dead_is_a_trap():
    its_plan = short_plan({"I1": {"amount": -6}}, games=300)
    sums = Sums()
    sums.cards[13].taken = Ratio(games=900, top=200, bottom=900)
    worths = CardTrials(its_plan).play(range(300), lambda: False)
    assert card_results(its_plan.setup, sums, worths)[13].flags == ("trap",)


def test_a_habit_that_beats_the_bots_withholds_the_verdicts_on_their_choices(
    prejudice, monkeypatch
):
    prejudice(main_area=-50)
    monkeypatch.setattr(habits, "PLACING_LEAN", 50)
    rich = short_plan({f"I{n}": {"amount": 3} for n in range(6)})
    result = compare({"base": short_plan({}).setup, "rich": rich.setup}, games=300)
    verdicts = {key: row.differences[0].verdict for key, row in result.finding.rows.items()}
    assert (verdicts["quality"], verdicts["score"]) == ("withheld", "higher")
    page = report_of(result).page()
    assert "The bots misjudge “rich”." in page
    assert "(More dice on “Main”)" in page
    assert "no verdict, as the difference may come from the bots" in page


def test_a_cancelled_run_reports_the_trials_that_it_played():
    heard = [0]
    control = Control(
        jobs=1, progress=lambda now: heard.append(now.fraction), cancelled=lambda: heard[-1] > 0.5
    )
    result = playtest(short_plan({}, games=400), control, details=True)
    assert 0.2 < result.details.trials_share < 0.9
    assert all(each.worth for each in result.details.measures.cards)
    assert "Share of the trials played" in dict(report_of(result).facts)
