"""The lobby, and names."""

import asyncio

import pytest

from asobiba import InvalidSetup
from asobiba.core.language import speaking
from asobiba.tables import Conflict, NoSuchTable, NotAllowed, Tables
from asobiba.tables.seating import sizes
from tests.tables.setups import HOST, KEYS, STRANGER, jack_deal, lay, new_game, play

pytestmark = pytest.mark.anyio


@pytest.fixture
async def lobby(tables):
    return await tables.create("jack", ["human", "human", "easy"], host=HOST, sit={0: "Aki"})


async def test_a_solo_table_starts_at_once(tables):
    table = await tables.create(
        "bbqp", ["human", "normal", "normal"], host=HOST, sit={0: ""}, starts_when_full=True
    )
    assert table.state.legal(0) == ["0 roll d4", "0 roll d6"]


async def test_a_lobby_waits_for_its_host_even_when_full(lobby):
    assert await lobby.sit(KEYS[1], "Ben") == 1
    assert lobby.state.due == []
    with pytest.raises(Conflict, match="not started"):
        await play(lobby, "1 bet 2")
    assert (await lobby.start(HOST)).due == [1, 2]


async def test_of_two_who_reach_for_the_last_seat_one_gets_it(lobby):
    both = lobby.sit(KEYS[1], "Ben"), lobby.sit(KEYS[2], "Cho")
    first, second = await asyncio.gather(*both, return_exceptions=True)
    assert first == 1
    assert isinstance(second, Conflict)


async def test_one_device_may_hold_several_seats(lobby):
    assert await lobby.sit(HOST, "Ben") == 1
    assert lobby.state.seats_of(HOST) == [0, 1]


async def test_a_device_is_told_which_of_its_seats_is_the_new_one(tables):
    table = await tables.create("jack", ["human"] * 3, host=HOST, sit={2: "Aki"})
    assert await table.sit(HOST, "Ben") == 0
    with pytest.raises(Conflict, match="taken"):
        await table.sit(KEYS[1], "Cho", 2)


async def test_a_lobby_grows_by_open_seats_and_sheds_them_before_its_bots(lobby):
    await lobby.resize(HOST, 5)
    await lobby.sit(KEYS[1], "Ben", 3)
    assert [seat.name or seat.bot for seat in lobby.state.seats] == [
        "Aki",
        None,
        "easy",
        "Ben",
        None,
    ]
    state = await lobby.resize(HOST, 3)
    assert [seat.name or seat.bot for seat in state.seats] == ["Aki", "easy", "Ben"]
    state = await lobby.resize(HOST, 2)
    assert (state.match.seats, state.seats_of(KEYS[1])) == (2, [1])


@pytest.mark.parametrize(
    ("rules", "rounds"), [({"jokers": 1}, 10), ({"jokers": 1, "rounds": 3}, 3)]
)
async def test_a_resized_table_keeps_its_house_rules_through_a_restart(db, rules, rounds):
    tables = Tables(db)
    async with tables.running():
        table = await tables.create("jack", ["human"] * 2, host=HOST, rules=rules)
        await table.resize(HOST, 5)
    tables = Tables(db)
    async with tables.running():
        match = (await tables.get(table.id)).state.match
    assert (match.seats, match.rules["jokers"], match.rules["rounds"]) == (5, 1, rounds)


async def test_a_resized_table_keeps_its_cards(tables):
    cards = [{"id": "A", "kind": "main", "name_en": "Rib", "round": "1", "suit": "pork"}]
    table = await tables.create("bbqp", ["human"] * 4, host=HOST, cards=cards, rules={"rounds": 1})
    assert (await table.resize(HOST, 3)).record()["cards"] == cards


async def test_a_size_that_cannot_be_is_refused(tables, lobby):
    await lobby.sit(KEYS[1], "Ben")
    await lobby.set_seat(HOST, 2, "human")
    await lobby.sit(KEYS[2], "Cho")
    with pytest.raises(Conflict, match="Remove someone first"):
        await lobby.resize(HOST, 2)
    with pytest.raises(InvalidSetup, match="2 to 6 seats"):
        await lobby.resize(HOST, 10**12)
    with pytest.raises(NotAllowed):
        await lobby.resize(KEYS[1], 4)
    duel = await tables.create("jack", ["human"] * 2, host=HOST, rules={"mode": "duel"})
    assert list(sizes(duel.state.match)) == [2]
    assert list(sizes(lobby.state.match)) == [2, 3, 4, 5, 6]
    with pytest.raises(InvalidSetup, match="A duel is for 2"):
        await duel.resize(HOST, 3)
    await lobby.start(HOST)
    with pytest.raises(Conflict, match="already started"):
        await lobby.resize(HOST, 4)


async def test_a_seat_that_is_left_before_play_opens_again(lobby):
    await lobby.sit(KEYS[1], "Ben")
    assert (await lobby.leave(KEYS[1], 1)).seats[1].is_open


async def test_a_seat_that_is_left_in_play_is_kept_warm_by_a_bot(tables):
    table = await lay(tables, new_game("jack", 3))
    assert (await table.leave(KEYS[1], 1)).seats[1].bot == "normal"


async def test_the_host_sets_and_fills_seats(lobby):
    await lobby.set_seat(HOST, 2, "human")
    await lobby.set_seat(HOST, 1, "hard")
    assert [seat.bot for seat in (await lobby.fill(HOST, "easy")).seats] == [None, "hard", "easy"]


async def test_shuffling_moves_people_with_their_seats(lobby):
    places = set()
    while len(places) < 3:
        (seat,) = (await lobby.shuffle(HOST)).seats_of(HOST)
        assert lobby.state.name_of(seat) == "Aki"
        places.add(seat)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("set_seat", (1, "normal")),
        ("shuffle", ()),
        ("fill", ()),
        ("start", ()),
        ("configure", ({"pace": "fast"},)),
        ("delete", ()),
        ("rename", (0, "Fool")),
        ("leave", (0,)),
        ("hand_over", (0,)),
        ("take_back", (0,)),
        ("issue_link", (0,)),
    ],
)
async def test_a_guest_cannot_act_for_the_host_or_another_seat(lobby, command, arguments):
    await lobby.sit(KEYS[1], "Ben")
    before = lobby.state
    with pytest.raises(NotAllowed):
        await getattr(lobby, command)(KEYS[1], *arguments)
    assert lobby.state is before


async def test_seats_are_fixed_once_play_has_started(tables):
    table = await lay(tables, jack_deal())
    with pytest.raises(Conflict, match="already started"):
        await table.shuffle(HOST)


@pytest.mark.parametrize("name", ["x" * 41, "two\nlines", "nul\0", "\u202egnp.exe", "\ud800"])
async def test_a_name_that_would_break_a_page_is_refused(lobby, name):
    with pytest.raises(InvalidSetup, match="name"):
        await lobby.sit(KEYS[1], name)


@pytest.mark.parametrize("name", ["山田　太郎", "👩‍👩‍👧", "<b>'; DROP TABLE tables;--", "{name}"])
async def test_any_other_name_is_kept_as_it_is(lobby, name):
    assert (await lobby.rename(HOST, 0, f" {name} ")).name_of(0) == name


@pytest.mark.parametrize(
    "name", ["\u200b", "\u3164\u3164", "\u2800", "\ufe0f", "\u0301", "\u200d \u2060", "\uffa0"]
)
async def test_a_name_that_cannot_be_seen_counts_as_none(lobby, name):
    await lobby.sit(KEYS[1], name)
    assert lobby.state.name_of(1) == "Player 2"


@pytest.mark.parametrize("name", ["Aki", "aki", "Ａｋｉ", "A\u200bki", "Aki\u3164", "Bot 3"])
async def test_a_name_that_looks_like_another_gets_a_number(lobby, name):
    await lobby.sit(KEYS[1], name)
    assert lobby.state.record()["names"] == ["Aki", f"{name} (2)", "Bot 3"]


async def test_whoever_had_a_name_first_keeps_it(lobby):
    await lobby.sit(KEYS[1], "x" * 40)
    assert (await lobby.rename(HOST, 0, "x" * 40)).names()[:2] == ("x" * 36 + " (2)", "x" * 40)
    assert (await lobby.rename(KEYS[1], 1, "x" * 40)).name_of(1) == "x" * 40


async def test_nobody_has_a_bot_s_name_in_any_language(lobby):
    await lobby.sit(KEYS[1], "ボット3")
    with speaking("ja"):
        assert lobby.state.names() == ("Aki", "ボット3 (2)", "ボット3")


async def test_a_seat_with_no_name_is_named_in_the_reader_s_language(lobby):
    assert lobby.state.name_of(2) == "Bot 3"
    with speaking("ja"):
        assert lobby.state.name_of(2) == "ボット3"


@pytest.mark.parametrize("player", ["genius", "hard:1000000"])
async def test_a_bot_that_no_table_offers_is_refused(lobby, player):
    with pytest.raises(InvalidSetup):
        await lobby.set_seat(HOST, 1, player)


@pytest.mark.parametrize("changes", [{"pace": "warp"}, {"timer": 0}, {"speed": "fast"}])
async def test_a_bad_setting_is_named(lobby, changes):
    with pytest.raises(InvalidSetup, match=next(iter(changes))):
        await lobby.configure(HOST, changes)


async def test_a_device_s_unfinished_tables_are_listed_latest_first(tables, lobby):
    playing = await lay(tables, jack_deal())
    finished = await lay(tables, jack_deal(rounds=1, boss_chooses=False))
    await play(finished, "1 stand")
    assert [table.id for table in await tables.unfinished(HOST)] == [playing.id, lobby.id]
    assert [table.id for table in await tables.unfinished(KEYS[1])] == [playing.id]
    assert await tables.unfinished(STRANGER) == []


async def test_a_game_is_played_on_from_any_of_its_moves(tables):
    record = jack_deal()
    table = await tables.create_from(record, ["normal", "human"], host=HOST, moves=2, sit={1: ""})
    assert list(table.state.moves[:2]) == record["moves"][:2]
    assert table.state.legal(1) == ["1 hit", "1 stand"]


async def test_a_deleted_table_is_gone(tables, lobby):
    await lobby.delete(HOST)
    with pytest.raises(NoSuchTable):
        await tables.get(lobby.id)
    with pytest.raises(NoSuchTable):
        await lobby.sit(KEYS[1], "Ben")
    assert await tables.unfinished(HOST) == []
