"""People's moves."""

import asyncio
import random

import pytest

from asobiba import IllegalMove
from asobiba.tables import NotAllowed, StaleTurn
from tests.tables.setups import KEYS, bbqp_plating, jack_deal, lay, new_game, plate_moves, play

pytestmark = pytest.mark.anyio


async def test_the_same_move_sent_twice_at_once_applies_once(tables):
    table = await lay(tables, jack_deal())
    twice = [table.play(KEYS[1], ["1 hit"], table.state.turn(1)) for _tap in range(2)]
    _first, second = await asyncio.gather(*twice, return_exceptions=True)
    assert isinstance(second, StaleTurn)
    assert table.state.moves.count("1 hit") == 1


async def test_simultaneous_bets_all_apply(tables):
    table = await lay(tables, new_game("jack", 6))
    bets = [f"{seat} bet {2 * seat}" for seat in range(1, 6)]
    await asyncio.gather(*(play(table, bet) for bet in bets))
    assert sorted(table.state.moves[:5]) == bets


async def test_simultaneous_plates_all_apply(tables):
    table = await lay(tables, bbqp_plating())
    plates = [(plate_moves(table.state.match, seat)[0], f"{seat} serve") for seat in range(3)]
    await asyncio.gather(*(play(table, *plate) for plate in plates))
    assert table.state.match.is_over
    assert set(table.state.moves[-6:]) == {move for plate in plates for move in plate}


async def test_moves_sent_together_apply_all_or_none(tables):
    table = await lay(tables, bbqp_plating())
    before, card = table.state, plate_moves(table.state.match, 0)[0]
    with pytest.raises(IllegalMove):
        await play(table, card, card, "0 serve")
    assert table.state is before
    assert table.state.match.view(0)["plate"] == []


async def test_no_card_is_drawn_between_moves_sent_together(tables):
    table = await lay(tables, jack_deal())
    with pytest.raises(IllegalMove, match="chance move comes first"):
        await play(table, "1 hit", "1 stand")


async def test_a_refused_batch_says_nothing_of_the_face_down_card(tables):
    """With a 10 the boss stands and seat 0 bets next; with a 2 the boss must draw."""
    messages = set()
    for card in ("10C", "2C"):
        table = await lay(tables, jack_deal(card, boss_chooses=False, boss="fixed"))
        with pytest.raises(IllegalMove, match="sent last") as refusal:
            await play(table, "1 stand", "1 bet 2")
        messages.add(str(refusal.value))
    assert len(messages) == 1


async def test_nobody_moves_for_another_seat_or_for_chance(tables):
    table = await lay(tables, jack_deal())
    with pytest.raises(NotAllowed):
        await table.play(KEYS[0], ["1 hit"], table.state.turn(1))
    with pytest.raises(IllegalMove, match="not a move of yours"):
        await play(table, "1 hit", "chance AS")


async def test_a_seat_s_turn_changes_only_when_it_moves(tables):
    table = await lay(tables, new_game("jack", 3))
    before = [table.state.turn(seat) for seat in range(3)]
    await play(table, "1 bet 2")
    assert [table.state.turn(seat) != before[seat] for seat in range(3)] == [False, True, False]


async def test_a_move_with_no_alternative_is_played_for_you(tables):
    table = await lay(tables, new_game("jack", 2, max_bet=2))
    assert table.state.moves[0] == "1 bet 2"


async def test_a_plate_that_is_full_still_waits_to_be_served(tables):
    table = await lay(tables, bbqp_plating())
    while cards := plate_moves(table.state.match, 0):
        await play(table, cards[0])
    assert table.state.legal(0) == ["0 serve"]


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [("jack", 3, {"rounds": 2}), ("jack", 2, {"mode": "duel"}), ("bbqp", 3, {"rounds": 1})],
)
async def test_each_seat_is_shown_exactly_the_match_s_view_for_it(tables, game, seats, rules):
    table, rng = await lay(tables, new_game(game, seats, **rules)), random.Random(0)
    while True:
        state = table.state
        for seat in (None, *range(seats)):
            assert state.view(seat) == state.match.view(seat)
        if state.match.is_over:
            break
        await play(table, rng.choice(state.legal(rng.choice(state.due))))
    assert list(state.moves) == state.match.record()["moves"]
