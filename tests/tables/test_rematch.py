"""The next game, and its lobby."""

import asyncio

import pytest

from asobiba.tables import Conflict, NotAllowed
from tests.tables.setups import HOST, KEYS, STRANGER, jack_deal, lay, play

pytestmark = pytest.mark.anyio

PHONE = KEYS[5]
LAST_ROUND = jack_deal(rounds=1, boss_chooses=False)


@pytest.fixture
async def finished(tables):
    table = await lay(tables, LAST_ROUND, timer=60)
    await play(table, "1 stand")
    return table


@pytest.fixture
async def against_a_bot(tables):
    table = await lay(tables, LAST_ROUND, ["normal", "human"])
    await play(table, "1 stand")
    return table


async def test_only_the_players_of_a_finished_game_can_ask_for_the_next(tables, finished):
    with pytest.raises(Conflict, match="not over"):
        await tables.rematch(await lay(tables, LAST_ROUND), KEYS[0])
    with pytest.raises(NotAllowed):
        await tables.rematch(finished, STRANGER)


async def test_everyone_who_asks_gets_the_same_next_game(tables, finished):
    one, two = await asyncio.gather(*(tables.rematch(finished, key) for key in KEYS[:2]))
    assert one is two
    assert finished.state.rematch == one.id
    assert one.state.names() == finished.state.names()
    assert one.state.match.rules == finished.state.match.rules
    assert (list(one.state.moves), one.state.due) == ([], [1])


async def test_the_next_game_and_its_timer_wait_for_its_people(tables, finished):
    again = await tables.rematch(finished, KEYS[0])
    assert (again.state.started, again.seconds_left(1)) == (False, None)
    with pytest.raises(Conflict, match="Waiting for Person 1"):
        await again.start(HOST)
    await again.attend(KEYS[1])
    assert again.state.due == [1]


async def test_a_game_against_bots_starts_again_at_once(tables, against_a_bot):
    again = await tables.rematch(against_a_bot, KEYS[1])
    assert (again.state.due, again.state.seats[0].bot) == ([1], "normal")


async def test_a_stand_in_does_not_carry_over(tables):
    table = await lay(tables, LAST_ROUND)
    await table.hand_over(KEYS[0], 0)
    await play(table, "1 stand")
    assert (await tables.rematch(table, KEYS[1])).state.seats[0].bot is None


async def test_after_a_minute_a_bot_can_stand_in_until_the_friend_comes(
    tables, finished, wait_a_minute
):
    again = await tables.rematch(finished, KEYS[1])
    wait_a_minute()
    assert (await again.hand_over(KEYS[1], 0)).started
    await again.attend(KEYS[0])
    assert again.state.seats[0].bot is None


async def test_a_seat_that_moves_meanwhile_moves_in_the_next_game_too(tables, finished):
    link = await finished.issue_link(KEYS[1], 1)
    again = await tables.rematch(finished, KEYS[0])
    while again.state.seats_of(KEYS[1]) != [0]:
        await again.shuffle(HOST)
    await tables.claim(finished, PHONE, link)
    assert (again.state.seats_of(PHONE), again.state.seats_of(KEYS[1])) == ([0], [])


async def test_a_late_friend_s_seat_follows_into_the_next_game(tables, against_a_bot):
    link = await against_a_bot.issue_link(HOST, 0)
    again = await tables.rematch(against_a_bot, HOST)
    await tables.claim(against_a_bot, PHONE, link, "Cho")
    await again.attend(KEYS[1])
    assert (again.state.name_of(0), again.state.started) == ("Cho", False)
    assert (await tables.rematch(against_a_bot, PHONE)).state.started


async def test_a_player_in_the_next_game_cannot_be_unseated_from_the_last(
    tables, finished, wait_a_minute
):
    again = await tables.rematch(finished, KEYS[1])
    with again.watch(KEYS[1]):
        wait_a_minute()
        await tables.transfer(finished, HOST, 1, STRANGER)
    assert again.state.seats_of(KEYS[1]) == [1]


async def test_a_player_who_is_still_reading_the_result_keeps_the_next_game_s_seat(
    tables, finished, wait_a_minute
):
    again = await tables.rematch(finished, KEYS[0])
    with finished.watch(KEYS[1]):
        wait_a_minute()
        with pytest.raises(NotAllowed, match="Only Person 1"):
            await tables.transfer(again, HOST, 1, STRANGER)
    await tables.transfer(again, HOST, 1, PHONE)
    assert again.state.seats_of(PHONE) == [1]
