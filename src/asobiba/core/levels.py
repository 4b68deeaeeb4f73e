"""The bots' levels, which both games offer."""

from enum import IntEnum
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted


class Skill(IntEnum):
    RANDOM = 0
    NORMAL = 2


class Level(NamedTuple):
    skill: Skill


LEVEL_NAMES = tuple(skill.name.lower() for skill in Skill)
"""Weakest first."""


def parse_level(name: object) -> Level:
    if name not in LEVEL_NAMES:
        raise InvalidSetup(
            _("There is no bot {name}.", name=quoted(name))
            + did_you_mean(name, LEVEL_NAMES)
            + _(" The bots are: {names}.", names=listed(LEVEL_NAMES))
        )
    return Level(Skill[str(name).upper()])
