from dataclasses import replace

import pytest

from asobiba.games import GAME_IDS
from asobiba.lab.findings.answers import too_few
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.games import study_of
from asobiba.lab.findings.page import entries
from asobiba.lab.findings.store import Store
from asobiba.lab.findings.study import SEED, regenerate, repeat
from asobiba.lab.running import Cancelled, Control

STALE = "The findings are out of date. Run `asobiba findings regenerate {game} --resume`."


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_shipped_figures_are_for_todays_cards_bots_and_experiments(game):
    study = study_of(game)
    store = Store.load(study.file())
    assert store.measured_on == study.measured_on(), STALE.format(game=game)
    stored = {name: result.experiment for name, result in store.results.items()}
    assert stored == {each.id: each for each in study.experiments()}, STALE.format(game=game)


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_shipped_figures_answer_every_question(game):
    study = study_of(game)
    for entry in entries(study, Store.load(study.file())):
        assert entry.answer.sentence != too_few(), entry.id
        assert all(chart.table.rows for chart in entry.answer.charts), entry.id


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_second_bot_played_enough_to_test_each_figure_that_it_checks(game):
    study = study_of(game)
    found = Evidence(Store.load(study.file()), study.second_bot)
    claims = [claim for question in study.questions for claim in question.answer(found).claims]
    checked = [claim for claim in claims if claim.checked_within]
    assert checked
    for claim in checked:
        assert claim.estimate.high - claim.estimate.low < 2 * claim.checked_within, claim.title


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("asobiba.games.bbqp.bots.weights.digest", lambda: "retuned"),
        ("asobiba.lab.findings.bbqp.experiments.FULL_PRACTICE", 1_000),
        ("asobiba.lab.bbqp.adapting._MOST_STEPS", 1),
    ],
)
def test_other_weights_or_other_practice_make_the_figures_stale(monkeypatch, name, other):
    study = study_of("bbqp")
    before = study.measured_on()
    monkeypatch.setattr(name, other)
    assert study.measured_on() != before


def small(games=40):
    """BBQP's study, cut down to a few games of each kind with the designer's rules."""
    study = study_of("bbqp")
    kept = [
        replace(each, games=2 if each.kind == "shunning" else games)
        for each in study.experiments()
        if (each.setup, each.bot) == ("base", "normal")
    ]
    return study._replace(experiments=lambda: kept)


def test_a_stopped_run_resumes_and_ends_with_the_same_file(tmp_path):
    study, whole, parts = small(), tmp_path / "whole.json", tmp_path / "parts.json"
    everything = list(regenerate(study, whole, Control()))
    done = []
    with pytest.raises(Cancelled):
        done.extend(regenerate(study, parts, Control(cancelled=lambda: len(done) == 2)))
    assert len(Store.load(parts).results) == 2
    assert list(regenerate(study, parts, Control(jobs=1), resume=True)) == everything[2:]
    assert parts.read_bytes() == whole.read_bytes()


def test_resuming_keeps_nothing_that_is_out_of_date(tmp_path):
    file = tmp_path / "figures.json"
    first, second = list(small().experiments())[:2]

    def run(*experiments, cards="old", resume=True):
        study = small()._replace(experiments=lambda: experiments, measured_on=lambda: cards)
        return list(regenerate(study, file, Control(), resume=resume))

    larger = replace(second, games=50)
    assert run(first, second) == [first, second]
    assert run(first, larger) == [larger]
    assert run(first) == []
    assert list(Store.load(file).results) == [first.id]
    assert run(first, resume=False) == [first]
    assert run(first, cards="new") == [first]


def test_a_repeat_plays_only_its_questions_games_and_notices_a_wrong_figure(tmp_path):
    study, file, played = small(200), tmp_path / "figures.json", []
    list(regenerate(study._replace(experiments=lambda: study.experiments()[:2]), file, Control()))
    stored = Store.load(file)

    def measure(experiment, *rest):
        played.append(experiment.id)
        return study.measure(experiment, *rest)

    def judging(seed):
        return repeat(study._replace(measure=measure), stored, ["judging"], seed, Control())[
            "judging"
        ]

    assert all(check.first == check.second for check in judging(SEED))
    assert played == ["base games normal"]
    figures = stored.results["base games normal"].figures
    figures["decides.appeal"] = figures["decides.appeal"].plus(0.5)
    wrong, right = judging(1)
    assert (wrong.is_inside, wrong.differs, right.differs) == (False, True, False)
    assert right.first != right.second
