"""What `tune` does about each verdict. A rule stands in for the games, to make them exact."""

import pytest

from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.lab.bbqp import tuning
from asobiba.lab.bbqp.balance import Balance
from asobiba.lab.bbqp.cards import CardResult, Mistake
from asobiba.lab.estimates import Estimate
from tests.lab.plans import plan


def about(value, reach=0.01):
    return Estimate(value, value - reach, value + reach, 500)


def figures(lead, taken, worth=0, **others):
    return {"lead": about(lead), "taken": about(taken), "worth": about(worth), **others}


FAIR = figures(0, 0.5)
DOMINANT = figures(7, 1, flags=("dominant",))
DEAD = figures(-1, 0.02, -1, flags=("dead",), rightly_passed=True)
CROWDED_OUT = DEAD | {"lead": about(0)}
MISJUDGED = figures(1, 0.02, 2, flags=("misjudged",), mistake=Mistake("too_seldom", "it", about(2)))
TRAP = figures(-3, 0.9, -3, flags=("misjudged",), mistake=Mistake("too_often", "none", about(3)))


@pytest.fixture
def tuned(monkeypatch):
    def run(verdicts, points=(5, 5, 4), **options):
        """`verdicts` gives the cards that are not fair, from each card's printed points."""

        def measure(its_plan, _control):
            cards = its_plan.setup.cards.cards
            found = verdicts({card.id: card.points for card in cards})
            results = [
                CardResult(card, served=None, won=None, **found.get(card.id, FAIR))
                for card in cards
            ]
            return Balance(results, [], 0, [])

        monkeypatch.setattr(tuning, "measure_cards", measure)
        mains = zip("ABC", (1, 1, 2), ("beef", "pork", "gator"), points, strict=True)
        rows = [dict(zip(("id", "round", "suit", "points"), it, strict=True)) for it in mains]
        rows.append({"id": "S", "kind": "side", "combo": "gator+3"})
        cards = from_rows([{"kind": "main", "name_en": "Dish"} | row for row in rows])
        return tuning.tune(plan("bbqp", cards=cards, rounds=2), **options)

    return run


def changes(result):
    return {each.card.id: (each.new, each.why) for each in result.changes}


def test_a_card_that_was_cut_too_far_comes_part_of_the_way_back(tuned):
    def verdicts(points):
        return {"A": DOMINANT if points["A"] > 10 else DEAD if points["A"] < 10 else FAIR}

    assert changes(tuned(verdicts, (12, 5, 4))) == {"A": ("10", "dominant")}


@pytest.mark.parametrize("passes", [1, 10])
def test_a_card_with_no_fair_value_is_left_as_it_was_found(tuned, passes):
    result = tuned(lambda it: {"A": DOMINANT if it["A"] > 11 else DEAD}, (12, 5, 4), passes=passes)
    assert (result.changes, result.after.flagged("dead")) == ([], [])
    assert result.undone == ["A"]


def test_a_change_that_kills_a_locked_card_is_undone(tuned):
    result = tuned(lambda it: {"A": DEAD} if it["A"] < 6 else {"B": DEAD}, locked={"B"})
    assert (result.changes, result.undone) == ([], ["A"])


def test_a_late_main_is_revived_by_cutting_the_early_ones_that_crowd_it_out(tuned):
    result = tuned(lambda it: {"C": CROWDED_OUT} if it["A"] > 8 else {}, (12, 12, 4))
    assert changes(result) == {"A": ("7", "crowds_out"), "B": ("7", "crowds_out")}


def test_a_card_that_a_dominant_one_outshines_is_not_touched(tuned):
    result = tuned(lambda it: {"A": DOMINANT, "B": CROWDED_OUT} if it["A"] > 8 else {}, (12, 5, 4))
    assert list(changes(result)) == ["A"]


def test_a_locked_card_is_helped_through_its_partner_but_only_if_that_works(tuned):
    result = tuned(lambda _points: {"C": DEAD}, locked={"C"}, passes=1)
    assert (result.changes, result.undone) == ([], ["S"])
    answers = iter([{"C": DEAD}, {}, {}])
    result = tuned(lambda _points: next(answers), locked={"C"})
    assert changes(result) == {"S": ("gator+4", "supports")}


def test_a_trap_is_raised_and_a_good_card_that_the_bots_leave_is_not(tuned):
    result = tuned(lambda it: {"A": TRAP if it["A"] < 6 else FAIR, "B": MISJUDGED})
    assert changes(result) == {"A": ("6", "trap")}
