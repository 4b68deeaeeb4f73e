import pytest

from asobiba import IllegalMove
from asobiba.match import coach
from tests.games.bbqp.cookoff import holding, main, side
from tests.games.jack.bots.positions import QUICK
from tests.games.jack.office import office

HAND = [main("A", points=3), side("S", "beef+2"), side("T", "beef-2")]


def test_a_hint_gives_a_whole_plate_and_leaves_the_match_alone():
    match = holding(HAND, [main("B", "pork", 4)]).match
    before = match.record()
    said = coach.hint(match, 0)
    assert said.weighing.choices[0] == ("0 plate A", "0 plate S", "0 serve")
    assert said.contrast.merit.facts == {"score": 5}
    assert match.record() == before


def test_any_plate_can_be_judged_in_any_order():
    match = holding(HAND, [main("B", "pork", 4)]).match
    assert coach.judge(match, 0, ("0 plate S", "0 plate A", "0 serve")).contrast is None
    flaw = coach.judge(match, 0, ("0 plate T", "0 plate A", "0 serve")).contrast.flaw
    assert flaw == ("mismatch", {"score": 1, "cards": ["T"]})


def test_equal_choices_are_called_equal_and_no_verdict_goes_against_them():
    twins = [main("A", points=5), main("B", "pork", 5), main("C", "pork", 1)]
    match = holding(twins, plate_mains=1).match
    said = coach.hint(match, 0)
    best = {said.weighing.choices[0], *said.equals}
    assert best == {("0 plate A", "0 serve"), ("0 plate B", "0 serve")}
    assert said.runner_up == ("0 plate C", "0 serve")
    for choice in said.weighing.choices:
        assert (coach.judge(match, 0, choice).contrast is None) == (choice in best)


def test_where_all_choices_are_equal_the_hint_says_why():
    said = coach.hint(office(mode="duel", **QUICK), 0)
    assert (len(said.equals), said.runner_up, said.contrast.merit.kind) == (2, None, "any_pick")


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(IllegalMove, match="no move"):
        coach.hint(office(), 0)
