"""One card's appraisal finds what is planted in it, and agrees with the report's trials."""

import pytest

from asobiba.lab.bbqp.one_card import Appraisal
from asobiba.lab.bbqp.trials import MainTrials
from asobiba.lab.estimates import FEWEST_GAMES, mean
from tests.lab.bbqp.test_planted import EVEN, short_plan
from tests.lab.plans import plan


def appraised(plan, card, games=250):
    appraisal = Appraisal(plan, card)
    for _game in range(games):
        appraisal.try_once()
    return appraisal


@pytest.mark.parametrize(("points", "verdict"), [(12, "strong"), (5, "fair"), (0, "weak")])
def test_a_main_is_judged_against_the_others_in_its_market(points, verdict):
    assert appraised(short_plan({"M2": {"points": points}}), "M2").verdict == verdict


def test_its_worth_is_the_one_that_a_report_finds():
    planted = short_plan({"M2": {"points": 12}})
    ours = appraised(planted, "M2").worth
    theirs = mean(MainTrials(planted).play(range(400), lambda: False).cards[2])
    assert ours.low < theirs.high
    assert theirs.low < ours.high


def test_a_later_round_offers_the_card_too():
    late = [{**EVEN[0], "id": f"L{n}", "name_en": "Late", "round": 2} for n in range(30)]
    appraisal = appraised(short_plan({}, more=late, rounds=2), "L7", games=100)
    assert appraisal.worth.games > 50


def test_a_pitmaster_is_dealt_in_every_game():
    masters = [
        {"id": f"P{n}", "kind": "pitmaster", "effect": "points", "amount": 9 if n == 3 else 1}
        for n in range(6)
    ]
    rows = [row | {"name_en": row["id"]} for row in [*EVEN, *masters]]
    lead = appraised(plan("bbqp", "normal", cards=rows, rounds=1, pitmasters=True), "P3").lead
    assert (lead.games, lead.low < 8 < lead.high) == (250, True)


def test_a_handful_of_games_gives_no_figure():
    appraisal = appraised(short_plan({}), "M2", games=FEWEST_GAMES - 1)
    assert (appraisal.lead, appraisal.verdict) == (None, "unclear")
