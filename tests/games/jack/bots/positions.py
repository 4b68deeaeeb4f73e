"""Positions for the bots and the coach, reached by playing."""

import random

from asobiba.core.levels import parse_level
from asobiba.core.moves import CHANCE
from asobiba.games.jack.game import Jack

QUICK = {"jokers": 0, "boss_chooses": False}
"""Rules whose whole round is solved in a moment."""


def after(moves, seats=2, **rules):
    """The game after moves such as `1 bet 2` and, for chance, `7S`, separated by commas."""
    game = Jack(seats, rules)
    for text in moves.split(", "):
        first, _space, rest = text.partition(" ")
        mover, words = (int(first), rest) if rest else (CHANCE, first)
        game.apply(next(move for move in game.legal(mover) if game.notation(move) == words))
    return game


def decisions(seats, rules, seed):
    """Each position of a match between `easy` bots in which a seat is due, with that seat."""
    game, luck = Jack(seats, rules), random.Random(seed)
    while movers := game.movers():
        mover = luck.choice(movers)
        if mover == CHANCE:
            game.apply(luck.choice(game.legal(CHANCE)))
        else:
            yield game.copy(), mover
            game.apply(game.bot_move(parse_level("easy"), mover, luck.getrandbits(63)))


def move_of(game, level, seat, seed=0):
    return game.notation(game.bot_move(parse_level(level), seat, seed))
