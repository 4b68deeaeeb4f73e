"""Games between bots, driven from Python."""

import random

from asobiba.core.levels import parse_level
from asobiba.core.moves import CHANCE
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.skills.run import give
from asobiba.games.bbqp.rules.state import Due


def positions(game, levels, seed):
    """Play the game through. Before each of a seat's moves, yield the seat and the move."""
    rng = random.Random(seed)
    while movers := game.movers():
        seat = rng.choice(movers)
        if seat == CHANCE:
            move = rng.choice(game.legal(CHANCE))
        else:
            move = game.bot_move(parse_level(levels[seat]), seat, rng.getrandbits(63))
            yield seat, move
        game.apply(move)


def played_until(reached, seed, rules=None, cards=None):
    """A game of four `normal` bots, stopped at the first seat's move at which `reached(game)`."""
    game = Bbqp(4, rules, cards)
    next(None for _ in positions(game, ["normal"] * 4, seed) if reached(game))
    return game


def at_plating(seed, rules=None):
    return played_until(lambda game: game.state.due == Due.PLATES, seed, rules)


def play(game, seat, text):
    game.apply(next(move for move in game.legal(seat) if game.notation(move) == text))


def choice(game, seat, level, seed=0):
    return game.notation(game.bot_move(parse_level(level), seat, seed))


def holding(hands, appeal=(0, 0, 0, 0), rules=None):
    """A game at its plating, with these mains and sides in each seat's hand and nothing else."""
    mains = {"beef6": 6, "beef5": 5, "pork5": 5, "pork4": 4}
    cards = [
        {"id": f"{name}-{seat}", "kind": "main", "name_en": name, "round": "1"}
        | {"suit": name[:-1], "points": str(points)}
        for name, points in mains.items()
        for seat in range(4)
    ] + [
        {"id": f"{name}-{seat}", "kind": "side", "name_en": name, "combo": combo}
        for name, combo in {"slaw": "pork+3", "mop": "beef-1"}.items()
        for seat in range(4)
    ]
    rules = {"rounds": 1, "main_market": 0, "side_market": 0} | (rules or {})
    game = played_until(lambda game: game.state.due == Due.PLATES, 0, rules, cards)
    for seat, hand in enumerate(hands):
        held = game.state.holdings[seat]
        held.appeal = appeal[seat]
        for name in hand:
            give(game.state, game.rules, seat, game.ids.index(f"{name}-{seat}"))
    return game
