"""The words for bots, speeds, timers and options, in the current language."""

from collections.abc import Mapping
from typing import Any

from asobiba.core.language import N_, _, ngettext, pgettext
from asobiba.core.levels import LEVEL_NAMES
from asobiba.core.options import Option
from asobiba.core.wording import listed
from asobiba.games import game_class
from asobiba.tables import Pace

_TIMERS = (15, 30, 60, 120, 300)
_BOTS = {
    "random": N_("Bot: random"),
    "easy": N_("Bot: easy"),
    "normal": N_("Bot: normal"),
    "hard": N_("Bot: hard"),
}


def bots() -> dict[str, str]:
    return {name: _(_BOTS[name]) for name in LEVEL_NAMES}


def levels() -> dict[str, str]:
    return {
        "random": pgettext("a bot's level", "Random"),
        "easy": pgettext("a bot's level", "Easy"),
        "normal": pgettext("a bot's level", "Normal"),
        "hard": pgettext("a bot's level", "Hard"),
    }


def level(name: str) -> str:
    return levels()[name.partition(":")[0]]


def paces() -> dict[Pace, str]:
    return {
        "slow": pgettext("the bots' speed", "Slow"),
        "normal": pgettext("the bots' speed", "Normal"),
        "fast": pgettext("the bots' speed", "Fast"),
        "instant": pgettext("the bots' speed", "Instant"),
    }


def timers(present: int | None) -> dict[int | str, str]:
    """The usual timers, and the table's own, which the API may have set to anything."""
    offered: dict[int | str, str] = {"": _("No timer")}
    for seconds in sorted({*_TIMERS, present or _TIMERS[0]}):
        if seconds % 60:
            offered[seconds] = ngettext("{n} second a move", "{n} seconds a move", seconds)
        else:
            offered[seconds] = ngettext("{n} minute a move", "{n} minutes a move", seconds // 60)
    return offered


def option_value(option: Option, value: object) -> str:
    if isinstance(value, list | tuple):
        return listed(value)
    if value in option.about.labels:
        return _(option.about.labels[value])
    if isinstance(value, bool):
        return pgettext("a rule option", "On") if value else pgettext("a rule option", "Off")
    return str(value)


def house_rules(game: str, seats: int, rules: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The title and value of each option that counts here and is not the standard one."""
    model = game_class(game).options_model
    standard = model.parse(None, seats).model_dump(mode="json")
    return [
        (_(option.about.title), option_value(option, rules[key]))
        for key, option in model.described().items()
        if rules[key] != standard[key]
        and all(rules[other] in values for other, values in option.about.only_with.items())
    ]
