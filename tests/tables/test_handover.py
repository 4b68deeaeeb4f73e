"""Who may hand a seat to a bot or another device, and what goes with it."""

import asyncio
import json

import pytest
from pydantic import TypeAdapter

from asobiba.tables import Arrangement, NotAllowed, Tables, presence
from tests.tables.setups import (
    HOST,
    KEYS,
    STRANGER,
    bbqp_plating,
    jack_deal,
    lay,
    new_game,
    plate_moves,
    play,
)

pytestmark = pytest.mark.anyio

PHONE = KEYS[5]


@pytest.fixture
async def shared(tables):
    """A duel on the host's device. Aki, the host, has the second seat."""
    sit = {1: "Aki", 0: "Ben"}
    return await tables.create(
        "jack", ["human"] * 2, host=HOST, rules={"mode": "duel"}, sit=sit, starts_when_full=True
    )


async def move(tables, table, seat, to):
    """Move a seat by its own player's link."""
    await tables.claim(table, to, await table.issue_link(table.state.seats[seat].holder, seat))


async def test_a_personal_link_moves_a_seat_to_another_device_once(tables):
    table = await lay(tables, jack_deal())
    link = await table.issue_link(KEYS[1], 1)
    await tables.claim(table, PHONE, link)
    with pytest.raises(NotAllowed):
        await play(table, "1 stand")
    await table.play(PHONE, ["1 stand"], table.state.turn(1))
    with pytest.raises(NotAllowed, match="used or replaced"):
        await tables.claim(table, STRANGER, link)
    assert not table.state.is_host(PHONE)


async def test_a_new_link_replaces_the_one_before(tables):
    table = await lay(tables, jack_deal())
    old, new = await table.issue_link(KEYS[1], 1), await table.issue_link(KEYS[1], 1)
    with pytest.raises(NotAllowed, match="used or replaced"):
        await tables.claim(table, PHONE, old)
    await tables.claim(table, PHONE, new)
    assert table.state.seats_of(PHONE) == [1]


@pytest.mark.parametrize("command", ["issue_link", "hand_over", "take_back", "leave"])
@pytest.mark.parametrize("asker", [HOST, KEYS[0]])
async def test_nobody_else_hands_a_seat_over_until_its_player_has_been_away_for_a_minute(
    tables, wait_a_minute, command, asker
):
    table = await lay(tables, jack_deal())
    ask = getattr(table, command)
    with table.watch(KEYS[1]):
        wait_a_minute()
        with pytest.raises(NotAllowed, match="Only Person 1"):
            await ask(asker, 1)
    wait_a_minute(30)
    with pytest.raises(NotAllowed, match="Only Person 1"):
        await ask(asker, 1)
    wait_a_minute(30)
    with pytest.raises(NotAllowed, match="no seat"):
        await ask(STRANGER, 1)
    await ask(asker, 1)


async def test_another_s_link_stops_working_when_the_player_is_back(tables, wait_a_minute):
    table = await lay(tables, jack_deal())
    wait_a_minute()
    link = await table.issue_link(HOST, 1)
    with table.watch(KEYS[1]), pytest.raises(NotAllowed, match="Person 1 is at the table"):
        await tables.claim(table, HOST, link)


async def test_a_seat_that_has_just_moved_has_a_fresh_minute(tables, wait_a_minute):
    table = await lay(tables, jack_deal())
    wait_a_minute()
    await tables.claim(table, PHONE, await table.issue_link(KEYS[0], 1))
    notice = table.state.seats[1].notice
    assert (notice.kind, notice.by) == ("moved", 0)
    with pytest.raises(NotAllowed):
        await table.issue_link(KEYS[0], 1)


async def test_watchers_are_woken_when_the_minute_is_up(tables, monkeypatch):
    monkeypatch.setattr(presence, "AWAY_SECONDS", 0.05)
    table = await lay(tables, jack_deal())
    with table.watch(KEYS[0]) as watch:
        with table.watch(KEYS[1]):
            pass
        async with asyncio.timeout(20):
            while KEYS[1] not in table.absent:
                await anext(watch)


async def test_only_the_host_offers_a_bot_s_seat_and_its_taker_gives_a_name(tables):
    table = await lay(tables, new_game("jack", 3), ["human", "human", "easy"])
    with pytest.raises(NotAllowed):
        await table.issue_link(KEYS[1], 2)
    await tables.claim(table, PHONE, await table.issue_link(HOST, 2), "Cho")
    assert (table.state.seats_of(PHONE), table.state.name_of(2)) == ([2], "Cho")
    assert (table.state.seats[2].bot, table.state.is_host(PHONE)) == (None, False)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_host_rights_go_with_the_host_s_seat_off_a_shared_device(tables, shared, order):
    for seat in order:
        await move(tables, shared, seat, to=KEYS[seat])
    assert shared.state.hosts == (KEYS[1],)


async def test_a_host_whose_phone_has_died_is_brought_back_as_the_host(
    tables, shared, wait_a_minute
):
    await move(tables, shared, 0, to=KEYS[0])
    wait_a_minute()
    await tables.claim(shared, PHONE, await shared.issue_link(KEYS[0], 1))
    assert shared.state.hosts == (PHONE,)


async def test_a_host_who_plays_only_bots_can_get_the_seat_back_from_a_dead_phone(
    tables, wait_a_minute
):
    table = await tables.create("jack", ["easy", "human"], host=HOST, sit={1: "Aki"})
    await move(tables, table, 1, to=PHONE)
    wait_a_minute()
    await tables.claim(table, HOST, await table.issue_link(HOST, 1))
    assert (table.state.seats_of(HOST), table.state.hosts) == ([1], (HOST,))


async def test_a_guest_s_seat_that_passes_through_the_host_s_device_gains_no_rights(tables):
    table = await lay(tables, jack_deal())
    await move(tables, table, 1, to=HOST)
    await move(tables, table, 1, to=PHONE)
    assert table.state.hosts == (HOST,)


async def test_a_guest_starts_the_game_once_the_host_has_been_away_for_a_minute(
    tables, wait_a_minute
):
    lobby = await tables.create("jack", ["human"] * 3, host=HOST, sit={0: "Aki"})
    await lobby.sit(KEYS[1], "Ben")
    wait_a_minute()
    with pytest.raises(NotAllowed):
        await lobby.start(STRANGER)
    assert (await lobby.start(KEYS[1])).started


@pytest.mark.parametrize("moved", [0, 1])
async def test_a_pick_is_hidden_when_either_seat_leaves_a_shared_device(tables, shared, moved):
    await shared.play(HOST, ["0 start 6"], shared.state.turn(0))
    await move(tables, shared, moved, to=PHONE)
    assert shared.state.view(0)["duel"]["pick"] is None
    state = await shared.play(shared.state.seats[1].holder, ["1 start 7"], shared.state.turn(1))
    assert not state.is_sealed(0)
    assert state.view(0) == state.match.view(0)


async def test_a_seat_sees_the_choice_that_it_makes_after_it_has_moved(tables):
    table = await lay(tables, bbqp_plating())
    await play(table, "1 serve")
    await move(tables, table, 0, to=PHONE)
    card = plate_moves(table.state.match, 0)[0]
    state = await table.play(PHONE, [card], table.state.turn(0))
    assert state.view(0)["plate"] == [card.split()[-1]]


async def test_a_card_dealt_face_down_seals_nobody_s_open_moves(tables):
    record = jack_deal()
    record["moves"] = [*record["moves"][:3], "chance 2H", "chance 10C", "1 hit", "chance 2D"]
    table = await lay(tables, record)
    await move(tables, table, 1, to=PHONE)
    assert table.state.legal(1) == ["1 hit", "1 stand"]
    assert not table.state.is_sealed(1)


async def test_a_half_made_plate_is_finished_and_stays_hidden_through_a_restart(db):
    async with (tables := Tables(db)).running():
        table = await lay(tables, bbqp_plating())
        card, turn = plate_moves(table.state.match, 0)[0], table.state.turn(0)
        await play(table, card)
        await move(tables, table, 0, to=PHONE)
    async with (tables := Tables(db)).running():
        state = (await tables.get(table.id)).state
    assert card in state.moves
    assert (state.legal(0), state.view(0)["plate"]) == ([], None)
    assert state.events(0, since=0) == state.events(None, since=0)
    assert int(state.turn(0)) == int(turn) + 1


def test_the_first_release_s_arrangement_has_a_host_s_seat_and_distinct_names():
    seats = [
        {"name": name, "holder": holder, "bot": None, "link": None}
        for name, holder in [("Aki", KEYS[0]), ("Aki", HOST), ("\u200b", HOST)]
    ]
    stored = {"seats": seats, "hosts": [HOST], "settings": {}, "started": True, "rematch": None}
    table = TypeAdapter(Arrangement).validate_json(json.dumps(stored))
    assert (table.host_seat, table.names()) == (1, ("Aki", "Aki (2)", "Player 3"))
