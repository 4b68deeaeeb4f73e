import random

import pytest

from asobiba import InvalidSetup
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.score_pad import FinalHand, judge, questions
from tests.games.setups import keen_move, random_match


@pytest.mark.parametrize("seed", range(30))
def test_told_only_what_it_asks_the_pad_gives_what_the_table_gave(seed):
    rng = random.Random(seed)
    match = random_match("bbqp", rng)
    while not match.is_over:
        seats = match.view()["pitmasters"]  # as they are before the judging
        match.play(keen_move(match, rng))
    view, asked = match.view(), questions(match.cards)
    order = [(view["start_player"] + place) % match.seats for place in range(match.seats)]
    plates = {sheet["seat"]: sheet["plate"] for sheet in view["judging"]}

    def hand(held, plate):
        ages = held["ages"]
        return FinalHand(
            "",
            plate,
            others=[card.id for card in asked.others if card.id in ages and card.id not in plate],
            appeal=held["appeal"],
            quality=held["quality"],
            pits=held["pits"] * asked.pits,
            empty_pits=held["empty_pits"] * asked.empty_pits,
            taken_in={card: view["rounds"] + 1 - ages[card] for card in asked.dated & set(ages)},
        )

    entries = [hand(seats[n], plates[n]) for n in order]
    verdict = judge(Bbqp(match.seats, match.rules, match.cards), entries)
    assert [order[verdict.winner]] == match.winners
    assert [(order[sheet["seat"]], sheet["total"]) for sheet in verdict.sheets] == [
        (sheet["seat"], sheet["total"]) for sheet in view["judging"]
    ]


@pytest.mark.parametrize(
    ("cards", "message"),
    [(["M01", "M02", "M03"], "Aoi's plate is too full"), (["X"], "no card 'X'")],
)
def test_a_plate_that_cannot_be_is_refused(cards, message):
    with pytest.raises(InvalidSetup, match=message):
        judge(Bbqp(3), [FinalHand("Aoi", cards), *[FinalHand("")] * 2])


def test_the_standard_set_asks_only_for_the_items_that_score():
    asked = questions(Bbqp(3).cards)
    assert [card.id for card in asked.others] == [f"I{n}" for n in range(23, 31)]
    assert (asked.dated, asked.pits, asked.empty_pits) == (set(), False, False)
