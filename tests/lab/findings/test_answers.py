"""Sentences follow their figures."""

import pytest

from asobiba.core.language import LANGUAGES, speaking
from asobiba.games import GAME_IDS
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import NEAR_RATE, POINTS, Check, Claim, too_few
from asobiba.lab.findings.evidence import Evidence, lead, less
from asobiba.lab.findings.games import study_of
from asobiba.lab.findings.page import entries
from asobiba.lab.findings.store import Store, exact
from asobiba.render.charts import PERCENT


def about(value, reach=0.005, games=10_000):
    return Estimate(value, value - reach, value + reach, games)


def answer(game, question, changes):
    """The answer, were some stored figures other than they are."""
    study = study_of(game)
    store = Store.load(study.file())
    for experiment, figures in changes.items():
        store.results[experiment].figures.update(figures)
    return study.question(question).answer(Evidence(store, "normal"))


def wins(*rates):
    return {f"wins.{seat}": about(rate) for seat, rate in enumerate(rates)}


@pytest.mark.parametrize(
    ("rates", "sentence"),
    [
        (
            (0.2, 0.25, 0.31, 0.24),
            "Yes. At a table of 4, seat 3 wins 31.0% of the time, and seat 1 only 20.0%.",
        ),
        ((0.252, 0.25, 0.25, 0.248), "No seat has a clear advantage."),
    ],
)
def test_the_favoured_seat_is_the_one_in_the_figures(rates, sentence):
    jack = answer("jack", "seat-order", {"own_bets@4 wins normal": wins(*rates)})
    assert jack.sentence == sentence
    assert answer("bbqp", "seats", {"base games normal": wins(*rates)}).sentence == sentence


@pytest.mark.parametrize(
    ("with_equal_bets", "opening"),
    [
        ((0.25, 0.25, 0.25, 0.25), "The gap comes from the betting"),
        ((0.3, 0.25, 0.25, 0.2), "The betting makes no clear difference"),
    ],
)
def test_jacks_betting_is_blamed_only_if_equal_bets_narrow_the_gap(with_equal_bets, opening):
    changes = {
        "own_bets@4 wins normal": wins(0.3, 0.25, 0.25, 0.2),
        "base@4 wins normal": wins(*with_equal_bets),
    }
    assert answer("jack", "seat-order", changes).details[0].startswith(opening)


@pytest.mark.parametrize(
    ("worth", "opening"),
    [
        (about(1, 0.2), "Yes."),
        (about(0.2, 0.1), "Only just."),
        (about(-1, 0.2), "No."),
        (about(0.1, 0.2), "It about breaks even"),
        (about(1, 0.2, games=5), "Too few games"),
    ],
)
def test_a_verdict_needs_the_whole_interval_and_enough_games(worth, opening):
    found = answer("bbqp", "early-meat", {"base mains normal": {"main_worth.1": worth}})
    assert found.sentence.startswith(opening)


def test_a_sentence_gives_the_direction_in_words_and_the_figure_without_a_sign():
    meat = answer("bbqp", "early-meat", {"base mains normal": {"main_worth.1": about(-1, 0.2)}})
    assert "scores 1.00 points less than passing" in meat.sentence
    changes = {
        "base solved perfect": {"gain": exact(-0.05)},
        "kings solved perfect": {"gain": exact(0.02)},
    }
    kings = answer("jack", "kings", changes)
    assert "gains 2.0% of the bet with the kings in, and loses 5.0% with" in kings.sentence


def test_a_lead_that_only_changes_sides_is_no_fairer():
    changes = {
        "base games normal": wins(0.3, 0.25, 0.25, 0.2),
        "rotate games normal": wins(0.2, 0.25, 0.25, 0.3),
    }
    assert answer("bbqp", "rotation", changes).sentence.startswith("Not clearly")


def test_an_area_is_best_avoided_or_essential_by_how_a_seat_fares_without_it():
    rates = {"stock": 0.3, "main": 0.02, "side": 0.2, "item": 0.25, "pit": 0.2, "appeal": 0.25}
    figures = {f"avoiding.{area}": about(rate) for area, rate in rates.items()}
    sentence = answer("bbqp", "areas", {"base shunning normal": figures}).sentence
    assert sentence.startswith(
        "A seat wins more often by staying out of: Pit stock. These areas are essential: Main."
    )


def test_an_exact_figure_needs_no_games():
    found = answer("jack", "favoured", {"base solved perfect": {"gain": exact(0.02)}})
    assert found.sentence.startswith("The employee is.")
    assert "2.0%" in found.sentence
    assert found.claims[0].reading.interval == "exact"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAME_IDS)
def test_with_nothing_measured_no_answer_claims_anything(game, language):
    with speaking(language):
        assert {each.answer.sentence for each in entries(study_of(game), Store(""))} == {too_few()}


@pytest.mark.parametrize(
    ("first", "second", "opinion"),
    [
        (about(1, 0.1), about(1.1, 0.3, 100), "agrees"),
        (about(1, 0.1), about(1.2, 0.8, 100), "same_way"),
        (about(0.2, 0.1), about(0.1, 0.2, 100), "too_few"),
        (about(1, 0.1), about(0.5, 0.8, 100), "too_few"),
        (about(1, 0.1), about(3, 0.8, 100), "other_size"),
        (about(1, 0.1), about(-1, 0.8, 100), "disagrees"),
        (about(1, 0.1), about(0, 0.3, 100), "disagrees"),
        (about(0, 0.1), about(0, 3, 100), "too_few"),
        (about(0, 0.1), about(0, 0.3, 100), "agrees"),
        (about(1, 0.1), about(1, 0.1, 10), "too_few"),
        (about(1, 0.1), None, "too_few"),
    ],
)
def test_a_second_bot_that_cannot_tell_does_not_count_as_agreeing(first, second, opinion):
    ours, theirs = (Claim("", each, POINTS, checked_within=0.5) for each in (first, second))
    assert Check(ours, theirs, among=1).opinion == opinion


@pytest.mark.parametrize("among", [1, 6, 27])
def test_figures_far_apart_do_not_agree_however_many_are_beside_them(among):
    ours, theirs = (
        Claim("", each, PERCENT, line=0.25, checked_within=NEAR_RATE)
        for each in (Estimate(0.191, 0.175, 0.209, 2_000), Estimate(0.031, 0.006, 0.157, 32))
    )
    assert Check(ours, theirs, among).opinion == "other_size"


def test_the_reaches_of_independent_figures_add_in_squares():
    found = less(about(5, 3, 100), about(1, 4, 50))
    assert (found.value, found.low, found.high, found.games) == (4, -1, 9, 50)


def test_two_seats_wins_pull_against_each_other():
    found = lead(about(0.5), about(0.5))
    assert found.high == pytest.approx(1.96 / 100, rel=0.001)


def test_a_difference_that_is_clear_but_slight_is_called_slight():
    def opening(worth):
        changes = {"base order normal": {"largest_first": about(worth, 0.02)}}
        return answer("bbqp", "placing-order", changes).sentence.partition(".")[0]

    assert (opening(0.05), opening(-0.05), opening(0.6)) == ("Hardly", "Hardly", "Yes")


@pytest.mark.parametrize(
    ("worth", "is_changed", "is_resized"),
    [(-1.0, True, False), (3.0, False, True), (1.01, False, False)],
)
def test_an_answer_changes_with_the_cards_only_if_its_verdict_clearly_does(
    worth, is_changed, is_resized
):
    changes = {
        "base mains normal": {"main_worth.1": about(1.0, 0.1)},
        "cookoff_cards mains normal": {"main_worth.1": about(worth, 0.1)},
    }
    details, title = answer("bbqp", "cards", changes).details, "“Is first-round meat worth tending"
    assert any(line.startswith(title) for line in details) == is_changed
    assert any(line.startswith("These keep") and title in line for line in details) == is_resized


def test_a_plan_that_beats_free_play_is_named():
    found = answer("bbqp", "plans", {"cookoff plans normal": {"plan.appeal": about(0.4)}})
    assert "“The most appeal”" in found.details[0]
