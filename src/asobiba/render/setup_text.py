"""The words for bots' levels and rule options, in the current language."""

from collections.abc import Mapping
from typing import Any

from asobiba.core.language import _, pgettext
from asobiba.core.options import Option
from asobiba.core.wording import listed
from asobiba.games import game_class, standard_rules
from asobiba.match.own_bots import is_own


def levels() -> dict[str, str]:
    return {
        "random": pgettext("a bot's level", "Random"),
        "easy": pgettext("a bot's level", "Easy"),
        "normal": pgettext("a bot's level", "Normal"),
        "hard": pgettext("a bot's level", "Hard"),
    }


def level(name: str) -> str:
    """`Normal`, or `Name` for the user's own `mine.py:Name`."""
    return name.rpartition(":")[2] if is_own(name) else levels()[name.partition(":")[0]]


def bot_name(bot: str) -> str:
    """`Normal`, `Hard:200` with a budget, or a user's own bot as it was named."""
    return bot if is_own(bot) else level(bot) + "".join(bot.partition(":")[1:])


def option_value(option: Option, value: object) -> str:
    if isinstance(value, list | tuple):
        return _slots(*value) if value and option.key == "slots" else listed(value)
    if value in option.about.labels:
        return _(option.about.labels[value])
    if isinstance(value, bool):
        return pgettext("a rule option", "On") if value else pgettext("a rule option", "Off")
    return str(value)


def _slots(stock: int, main: int, side: int, item: int) -> str:
    """Four bare numbers would say nothing."""
    return _(
        "Room for {stock} in Pit stock, {main} in Main, {side} in Side and {item} in Item",
        stock=stock,
        main=main,
        side=side,
        item=item,
    )


def house_rules(game: str, seats: int, rules: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The title and value of each option that counts here and is not the standard one."""
    model = game_class(game).options_model
    standard = standard_rules(game, seats)
    return [
        (_(option.about.title), option_value(option, rules[key]))
        for key, option in model.described().items()
        if rules[key] != standard[key]
        and all(rules[other] in values for other, values in option.about.only_with.items())
    ]


def changed_rules(game: str, rules: Mapping[str, Any]) -> list[str]:
    """`Jokers: 1` for each of these options. One that is switched on needs only its title."""
    options = game_class(game).options_model.described()
    titles = {key: _(options[key].about.title) for key in rules}
    return [
        titles[key]
        if value is True
        else _("{title}: {figure}", title=titles[key], figure=option_value(options[key], value))
        for key, value in rules.items()
    ]
