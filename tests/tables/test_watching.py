"""Who is woken, and when."""

import pytest

from tests.tables.setups import (
    HOST,
    KEYS,
    bbqp_plating,
    has_news,
    jack_deal,
    lay,
    new_game,
    plate_moves,
    play,
)

pytestmark = pytest.mark.anyio


async def test_a_watcher_who_falls_behind_gets_only_the_latest_state(tables):
    table = await lay(tables, new_game("jack", 4))
    with table.watch(None) as watch:
        await play(table, "1 bet 2")
        latest = await play(table, "2 bet 2")
        assert await anext(watch) is latest
        assert not await has_news(watch)


async def test_a_secret_move_wakes_only_its_maker(tables):
    table = await lay(tables, bbqp_plating())
    with table.watch(KEYS[0]) as own, table.watch(KEYS[1]) as other, table.watch(None) as crowd:
        watches = own, other, crowd
        assert [await has_news(watch) for watch in watches] == [True, True, True]
        await play(table, plate_moves(table.state.match, 0)[0])
        assert [await has_news(watch) for watch in watches] == [True, False, False]
        await play(table, "0 serve")
        assert [await has_news(watch) for watch in watches] == [True, True, True]


async def test_a_seat_is_present_while_any_of_its_tabs_is_open(tables):
    table = await lay(tables, jack_deal())
    with table.watch(None) as crowd:
        await anext(crowd)
        with table.watch(KEYS[1]):
            assert (table.present, await has_news(crowd)) == ({1}, True)
            with table.watch(KEYS[1]):
                pass
            assert (table.present, await has_news(crowd)) == ({1}, False)
        assert (table.present, await has_news(crowd)) == (set(), True)


async def test_a_watch_ends_when_its_table_is_deleted(tables):
    table = await lay(tables, jack_deal())
    with table.watch(None) as watch:
        await anext(watch)
        await table.delete(HOST)
        assert [state async for state in watch] == []
