import random

import pytest

from asobiba import InvalidSetup
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.score_pad import FinalHand, judge
from tests.games.setups import random_match


@pytest.mark.parametrize("seed", range(12))
def test_the_pad_gives_what_the_table_gave(seed):
    rng = random.Random(seed)
    match = random_match("bbqp", rng)
    while not match.is_over:
        seats = match.view()["pitmasters"]  # as they are before the judging
        match.play(rng.choice(match.legal_moves()))
    view = match.view()
    order = [(view["start_player"] + place) % match.seats for place in range(match.seats)]
    plates = {sheet["seat"]: sheet["plate"] for sheet in view["judging"]}
    entries = [
        FinalHand("", plates[n] + seats[n]["items"], seats[n]["appeal"], seats[n]["quality"])
        for n in order
    ]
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
        judge(Bbqp(3), [FinalHand("Aoi", cards, 0, 0), *[FinalHand("", [], 0, 0)] * 2])
