"""The bots' levels, which both games offer."""

import re
from enum import IntEnum
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted

MAX_BUDGET = 1_000_000


class Strength(IntEnum):
    RANDOM = 0
    EASY = 1
    NORMAL = 2
    HARD = 3


class Level(NamedTuple):
    strength: Strength
    budget: int | None = None
    """The iterations that `hard` spends on a move, where not the game's default."""


LEVEL_NAMES = tuple(strength.name.lower() for strength in Strength)
"""Weakest first."""


def parse_level(name: object) -> Level:
    """`normal`, or `hard:500` for a budget."""
    if name in LEVEL_NAMES:
        return Level(Strength[str(name).upper()])
    if not isinstance(name, str) or not name.startswith("hard:"):
        raise InvalidSetup(
            _("There is no bot {name}.", name=quoted(name))
            + did_you_mean(name, LEVEL_NAMES)
            + _(" The bots are: {names}.", names=listed(LEVEL_NAMES))
        )
    budget = re.fullmatch(r"hard:([0-9]{1,7})", name)
    if not budget or not 1 <= int(budget[1]) <= MAX_BUDGET:
        raise InvalidSetup(
            _(
                "The budget in {name} must be a whole number from 1 to {most}.",
                name=quoted(name),
                most=MAX_BUDGET,
            )
        )
    return Level(Strength.HARD, int(budget[1]))
