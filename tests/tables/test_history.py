import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from asobiba import Match
from asobiba.core.game import Character
from asobiba.core.language import speaking
from asobiba.tables import Arrangement, Seat, Settings, Tables
from asobiba.tables.history import FinishedGame, Nudge, Outcome, nudge, wins_by_level
from tests.tables.setups import HOST, KEYS, STRANGER, VERSION_1, jack_deal, lay, play, until

pytestmark = pytest.mark.anyio


def game(*rivals, won=True, stand_ins=(), **table):
    """Seat 0 is the device's own."""
    others = (Seat(holder=STRANGER) if each == "human" else Seat(bot=each) for each in rivals)
    seats = (Seat(holder=HOST), *others)
    arrangement = Arrangement(seats=seats, hosts=(HOST,), settings=Settings(), **table)
    outcome = Outcome([0] * len(seats), [0 if won else 1], list(stand_ins))
    return FinishedGame("", "jack", arrangement, outcome, None, [0])


def test_a_bot_is_listed_under_its_characters_name_and_a_person_is_not():
    moe = Character("モー", "Moe", "")
    listed = replace(game("easy"), outcome=Outcome([0, 0], [0], [], {0: moe, 1: moe}))
    assert [listed.name_of(0), listed.name_of(1)] == ["Player 1", "Moe"]
    with speaking("ja"):
        assert listed.name_of(1) == "モー"


def test_a_game_counts_against_its_strongest_bot_if_it_was_played_whole_and_alone():
    counted = [game("hard:50", "easy"), game("easy", won=False), game("easy")]
    others = [
        game("easy", "human"),
        game("easy", None),
        game("easy", stand_ins=[0]),
        game("easy", is_from_position=True),
    ]
    assert wins_by_level(counted + others) == {"easy": [False, True], "hard": [True]}


def test_two_wins_in_the_last_five_games_earn_a_nudge_until_the_next_level_is_tried():
    won, lost = game("easy"), game("easy", won=False)
    assert nudge([game("human"), lost, won, lost, lost, won]) == Nudge("easy", "normal", 2, 5)
    assert nudge([lost, lost, won, lost, lost, won]) is None
    assert nudge([game("normal", won=False), won, won]) is None
    assert nudge([game("hard")] * 5) is None
    assert nudge([]) is None


def test_equal_scores_share_a_place_but_not_with_the_winner_of_a_tie():
    outcome = Outcome([9, 9, 4, 4], [1], [])
    assert [outcome.place(seat) for seat in range(4)] == [2, 1, 3, 3]


async def test_a_game_is_listed_once_it_ends_and_a_rematch_changes_nothing_of_it(tables):
    table = await lay(tables, jack_deal(rounds=1), ["easy", "human"])
    assert (await tables.has_finished(KEYS[1]), await tables.finished(KEYS[1])) == (False, [])
    await play(table, "1 stand")
    match = (await until(table, lambda state: state.is_over)).match
    [before] = await tables.finished(KEYS[1])
    assert (before.id, before.own_seats, before.level) == (table.id, [1], None)
    assert before.outcome == Outcome(match.scores, match.winners, [])
    await tables.rematch(table, KEYS[1])
    [after] = await tables.finished(KEYS[1])
    assert (after.ended, after.outcome) == (before.ended, before.outcome)
    assert await tables.finished(STRANGER) == []
    await table.delete(HOST)
    assert await tables.finished(KEYS[1]) == []


async def test_games_that_ended_under_version_1_are_listed_and_a_damaged_one_is_left_out(db):
    shutil.copy(VERSION_1, db)
    with closing(sqlite3.connect(db)) as old, old:
        # The last move of its BBQP game. Its other tables claim to be over, and have lost a move.
        old.execute("""
            INSERT INTO moves SELECT id, count(*), '0 serve' FROM tables JOIN moves ON id = table_id
            WHERE game = 'bbqp' GROUP BY id
        """)
        old.execute("UPDATE tables SET is_over = 1, updated = 1000")
        old.execute("""
            DELETE FROM moves
            WHERE number = 0 AND table_id IN (SELECT id FROM tables WHERE game = 'jack')
        """)
    async with (tables := Tables(db)).running():
        [listed] = await tables.finished(HOST)
        match = Match.from_record((await tables.get(listed.id)).state.record())
    assert (listed.game, listed.ended.timestamp()) == ("bbqp", 1000)
    assert (listed.outcome.scores, listed.outcome.winners) == (match.scores, match.winners)
