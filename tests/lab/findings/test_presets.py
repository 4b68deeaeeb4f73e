"""Each preset's reason, held to the stored figures."""

import pytest

from asobiba.games import GAME_IDS, presets_of
from asobiba.lab.findings.bbqp import experiments as bbqp
from asobiba.lab.findings.bbqp.variants import effects_of
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.games import study_of
from asobiba.lab.findings.jack import experiments as jack
from asobiba.lab.findings.seats import first_seats_lead
from asobiba.lab.findings.store import Store


def stored(game):
    return Evidence(Store.load(study_of(game).file()), "normal")


def setup_of(game, preset):
    setups = {"jack": jack, "bbqp": bbqp}[game].SETUPS
    return next(name for name, rules in setups.items() if rules == presets_of(game)[preset].rules)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_game_has_up_to_three_presets_and_each_names_a_question_that_measured_it(game):
    plain = {name: preset for name, preset in presets_of(game).items() if not preset.cards}
    assert 1 <= len(plain) <= 3
    for name, preset in plain.items():
        found = stored(game)
        study_of(game).question(preset.finding).answer(found)
        assert setup_of(game, name) in {each.setup for each in found.read.values()}


@pytest.mark.parametrize("seats", [2, 4])
def test_jacks_presets_move_the_edge_as_they_say(seats):
    found = stored("jack")

    def gain(setup):
        at_table = found(jack.at_table(setup, seats), "gain")
        return found.solved(setup, "gain") if seats == 2 else at_table

    usual = gain(jack.BASE)
    assert usual.high < 0
    assert abs(gain(setup_of("jack", "even")).value) < -usual.value / 2
    assert usual.high < gain(setup_of("jack", "no-overtime")).low < 0
    assert gain(setup_of("jack", "kind-boss")).low > 0


def test_bbqps_presets_have_the_effects_that_they_name():
    found = stored("bbqp")
    rotating, combos, scramble = (
        setup_of("bbqp", name) for name in ("fair-start", "combos", "scramble")
    )
    usual_lead, rotating_lead = (first_seats_lead(found, each, 4) for each in (bbqp.BASE, rotating))
    assert max(-rotating_lead.low, rotating_lead.high) < usual_lead.low
    [with_combos], [with_scramble] = (effects_of(found, [each]) for each in (combos, scramble))
    assert with_combos.loses_nothing
    assert {"Close finishes are more common.", "Skill counts for less."} <= set(with_scramble.clear)
    assert found(scramble, "crowded_out").low > found(bbqp.BASE, "crowded_out").high
