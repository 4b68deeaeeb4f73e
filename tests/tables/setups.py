"""Positions, and tables laid for them, that the tests of tables and of the API share."""

import asyncio
import random
from functools import cache
from pathlib import Path

from asobiba import Match, bot
from asobiba.tables import Settings, key_of

HOST, STRANGER = key_of("host"), key_of("stranger")
KEYS = [key_of(f"seat {seat}") for seat in range(6)]
VERSION_1 = Path(__file__).with_name("version-1.db")
"""Never write it again: it stands for the files that people already have."""


def jack_deal(face_down="10C", **rules):
    """Seat 1 has 17 and is due. The boss shows an 8."""
    moves = ["1 bet 10", "chance 7S", "chance 8D", "chance JH", f"chance {face_down}"]
    return {"format": 1, "game": "jack", "seats": 2, "rules": rules, "moves": moves}


@cache
def bbqp_plating():
    """Three seats are about to make their plates, each with two cards or more to choose from."""
    for seed in range(100):
        match, rng, player = Match("bbqp", 3, {"rounds": 2}), random.Random(seed), bot("normal", 1)
        match.play_chance(rng)
        while match.view()["phase"] != "plating":
            match.play(player.choose(match, match.to_move[0]))
            match.play_chance(rng)
        if all(len(plate_moves(match, seat)) >= 2 for seat in range(3)):
            return match.record()
    raise AssertionError("no game left every seat two cards")


def plate_moves(match, seat):
    return [move for move in match.legal_moves(seat) if " plate " in move]


def new_game(game, seats, **rules):
    return Match(game, seats, rules).record()


async def lay(tables, record, players=None, **settings):
    """A table in play from `record`. Each `human` seat is held by its key in KEYS."""
    players = players or ["human"] * record["seats"]
    settings = Settings(**{"pace": "instant", **settings})
    table = await tables.create_from(record, players, host=HOST, settings=settings)
    for seat, player in enumerate(players):
        if player == "human":
            await table.sit(KEYS[seat], f"Person {seat}", seat)
    return table


async def play(table, *moves):
    seat = int(moves[0].split()[0])
    return await table.play(KEYS[seat], moves, table.state.turn(seat))


async def until(table, condition):
    """The first state that a spectator hears of for which `condition` holds."""
    async with asyncio.timeout(20):
        with table.watch(None) as watch:
            async for state in watch:
                if condition(state):
                    return state
    raise AssertionError("the table was deleted")


async def has_news(watch):
    try:
        async with asyncio.timeout(0.01):
            await anext(watch)
    except TimeoutError:
        return False
    return True
