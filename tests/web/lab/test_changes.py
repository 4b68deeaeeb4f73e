"""Versions side by side, and a design's charts, from playtests whose figures are made up here."""

import html
import re

import pytest

from asobiba.workshop.job import Job, Result
from asobiba.workshop.measures import CardMeasures, Measure, Measures
from asobiba.workshop.tasks import MEASURES, Outcome
from tests.serving import wait_until


@pytest.fixture(autouse=True)
def instant_playtests(monkeypatch):
    """The first card is worth its points, and so is the winning margin."""

    def perform(job):
        plan = job._order[1].plan
        card = plan.setup.cards.cards[0]
        worth = Measure(card.points, card.points - 0.5, card.points + 0.5)
        found = Measures(
            games=plan.games,
            seats=plan.setup.seats,
            bot=plan.bots[0],
            figures={"margin": worth, "first_seat": Measure(0.25, 0.2, 0.3)},
            cards={card.id: CardMeasures(worth=worth, flags=["dominant"] * (card.points > 15))},
        )
        files = {MEASURES: found.model_dump_json().encode(), "article.html": b""}
        return Result("done", Outcome(files, cancelled=False))

    monkeypatch.setattr(Job, "perform", perform)


@pytest.fixture
def save(lab, bbqp):
    def save(points, **changes):
        blueprint = lab.designs.blueprint(bbqp)
        first, *rest = blueprint.rows
        cards = blueprint.cards.but(rows=[first | {"points": str(points)}, *rest])
        return lab.designs.save(bbqp.design, blueprint.but(cards=cards, **changes))

    return save


@pytest.fixture
def read(designer, lab):
    """A page's words, once the runs are done."""

    def read(path):
        wait_until(lambda: not lab.runs.jobs)
        page = designer.get(path).raise_for_status().text
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())

    return read


def test_a_changed_card_is_shown_with_its_worth_then_and_now(designer, lab, save, read):
    strong, mended = save(20), save(8, rules={"rounds": 4})
    before = read(f"{mended.path}/changes")
    for said in ("From v2 to v3", "Rounds 5 → 4", "points 20 → 8", "Playtest both versions"):
        assert said in before
    assert "M02" not in before

    designer.post(f"{strong.path}/runs", data={"bot": "easy", "games": "70"})
    assert "Playtest v3" in read(f"{mended.path}/changes")
    designer.post(f"{mended.path}/changes")
    after = read(f"{mended.path}/changes")
    for said in ("Worth +20.0 +19.5 to +20.5 ▲ Dominant", "Worth +8.0", "Winning margin ▼ Lower"):
        assert said in after
    assert "first seat 25.0%" in after
    assert "v3: 70 games, 4 players, bots: Easy" in after
    assert [len(lab.runs.of_version(each)) for each in (strong, mended)] == [1, 1]
    assert "▲ Dominant" in read(strong.path)


def test_playtests_with_other_bots_are_not_set_against_each_other(designer, bbqp, save, read):
    strong, mended = save(20), save(8)
    for version, bot in {bbqp: "normal", strong: "random", mended: "normal"}.items():
        designer.post(f"{version.path}/runs", data={"bot": bot})
    changes = read(f"{mended.path}/changes")
    assert ("Lower" in changes, "different players or bots" in changes) == (False, True)
    design = read(bbqp.design.path)
    assert "other players or bots: v2." in design
    assert "Winning margin 8.0" in design
    assert "Flagged cards: 1" in design


def test_a_versions_figures_are_those_at_its_own_number_of_players(designer, lab, bbqp, read):
    for typed in ({"games": "10"}, {"games": "20"}, {"games": "30", "seats": "3"}):
        designer.post(f"{bbqp.path}/runs", data=typed)
    assert "30 games, 3 players" in read(bbqp.path)
    assert lab.runs.measures(bbqp).games == 20


def test_a_version_is_set_against_another_design_but_not_another_game(designer, bbqp, jack, read):
    copy = designer.post(f"{bbqp.path}/copy").url.path
    page = read(f"{copy}/changes?since={bbqp.id}")
    assert "From Mine v1 to Mine (2) v1" in page
    assert "Nothing that is played with differs" in page
    assert designer.get(f"{copy}/changes?since={jack.id}").status_code == 422


def test_a_comparison_and_the_changes_that_it_tried_lead_to_each_other(
    designer, lab, bbqp, save, monkeypatch
):
    done = Result("done", Outcome({"article.html": b""}, cancelled=False))
    monkeypatch.setattr(Job, "perform", lambda job: done)
    strong, mended = save(20), save(8)
    typed = {"kind": "compare", "vary": "versions", f"with-{strong.id}": "on"}
    run = designer.post(f"{mended.path}/runs", data=typed).url.path
    wait_until(lambda: not lab.runs.jobs)
    assert f"{mended.path}/changes" in designer.get(run).text
    assert run in designer.get(f"{mended.path}/changes").text
    assert run not in designer.get(f"{mended.path}/changes?since={bbqp.id}").text


def test_only_the_latest_versions_report_leads_to_the_editor(designer, bbqp, save, read):
    run = designer.post(f"{bbqp.path}/runs").url.path
    assert "Edit the cards" in read(run)
    save(8)
    assert "Edit the cards" not in read(run)
