"""Bots that play through a match."""

import random

from asobiba.core.errors import IllegalMove
from asobiba.core.language import _
from asobiba.core.levels import parse_level
from asobiba.match.match import Match


class Bot:
    """A player of either game. The same seed and the same positions give the same moves."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self._level = parse_level(name)
        self._seeds = random.Random(seed)

    def choose(self, match: Match, seat: int) -> str:
        """A legal move for `seat`. It depends only on what that seat may know."""
        if not match.legal_moves(seat):
            raise IllegalMove(_("Seat {seat} has no move to make now.", seat=seat))
        move = match._game.bot_move(self._level, seat, self._seeds.getrandbits(63))
        return match._text(seat, move)


def bot(name: str, seed: int | None = None) -> Bot:
    return Bot(name, seed)
