"""Positions of Black Company Jack that between them show everything a table can."""

import random

from asobiba import Match
from tests.games.jack.office import office

LONG_NAMES = [
    "Maximiliana Wolkenstein",
    "長谷川・エリザベート・小百合",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Dmitri",
    "勅使河原権左衛門之丞",
    "Bartholomew Featherstone",
]


def at_random(seats, seed, **rules):
    """Yields a match before each move, chance's too, and once more at its end."""
    match, rng = Match("jack", seats, rules), random.Random(seed)
    while not match.is_over:
        yield match
        match.play(rng.choice(match.legal_moves()))
    yield match


def finished(seats, seed=1, **rules):
    *_, match = at_random(seats, seed, **rules)
    return match


_FOUR = "1 bet 10, 2 bet 6, 3 bet 20, 7S 8H 6C 7C, 9D QS 4H 5D"
_SIX_BETS = "1 bet 100, 2 bet 2, 3 bet 50, 4 bet 16, 5 bet 8"
_SIX = f"{_SIX_BETS}, 6S 8H 7C 6C 7S 8D, AS QS 9H 10C 5H 9C"
_LONG_HAND = ", ".join(
    f"1 hit, {card}" for card in ["AH", "AD", "AC", "2S", "2H", "2D", "2C", "3S"]
)
_SIX_LATE = f"{_SIX}, {_LONG_HAND}, 1 stand, 2 stand, 3 hit, JD, 4 hit, 4D, 4 stand"
_DUEL = "0 start 7, 1 start 8, 5D 9S"

POSITIONS = {
    "bet": lambda: (office("2 bet 6", 4), 1),
    "big bet": lambda: (office("2 bet 100", 6, max_bet=100, chips=100_000), 1),
    "work": lambda: (office(_FOUR, 4), 1),
    "waiting": lambda: (office(f"{_FOUR}, 1 hit, 3S, 1 stand", 4), 1),
    "white company": lambda: (office(f"{_FOUR}, 1 stand", 4), 2),
    "overtime": lambda: (office(f"{_FOUR}, 1 stand, 2 stand, 3 hit, JOKER 9S, 3 stand", 4), 1),
    "six": lambda: (office(_SIX_LATE, 6, max_bet=100), 5),
    "boss": lambda: (office(f"{_SIX_LATE}, 5 stand", 6, max_bet=100), 0),
    "watching": lambda: (office(_SIX_LATE, 6, max_bet=100), None),
    "result": lambda: (office(f"{_FOUR}, 1 stand, 2 stand, 3 hit, 8S, 3 stand, 6H, 0 stand", 4), 2),
    "six results": lambda: (office(f"{_SIX_LATE}, 5 stand, 0 hit, 3D, 0 stand", 6, max_bet=100), 4),
    "two": lambda: (office("7S 8D, AH 5C", mode="wins"), 1),
    "three": lambda: (office("7S 8D 6C, AH 5C JS, 1 stand, 2 stand", 3, mode="wins"), 0),
    "pick": lambda: (office("0 start 7", mode="duel"), 1),
    "duel result": lambda: (office(f"{_DUEL}, 1 hit, JS, 1 stand, 0 stand", mode="duel"), 1),
    "finish": lambda: (finished(4), 1),
    "six finish": lambda: (finished(6, rounds=6), 3),
}
