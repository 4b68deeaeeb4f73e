"""A game's options as the fields of a form, and back."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from fastapi import Request

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.options import Option
from asobiba.games import game_class, presets_of, seat_counts_for
from asobiba.render.setup_text import changed_rules, option_value
from asobiba.web.games import CARD_LIMITS, FORM_ONLY_WITH
from asobiba.web.pages.card_sets import rules_of_set

_PREFIX = "rule-"


class RuleChoice(NamedTuple):
    text: str
    label: str
    seats: tuple[int, ...]
    """The numbers of seats that it can be played with."""


@dataclass(frozen=True)
class RuleField:
    option: Option
    name: str
    text: str
    standard: str
    choices: list[RuleChoice]
    only_with: dict[str, list[str]]
    seats: tuple[int, ...] | None = None
    """For a flag that only some numbers of seats can switch on, those numbers."""

    @property
    def entries(self) -> list[str]:
        """A list option's entries, and a blank for each further one that it could have."""
        return (_entries(self.text) + [""] * self.option.longest)[: self.option.longest]


class PresetChoice(NamedTuple):
    name: str
    title: str
    reason: str
    texts: dict[str, str]
    """What it puts in its own fields. It leaves the others as they are."""
    standard: dict[str, str]
    """What those fields hold under the original rules."""
    only_with: dict[str, list[str]]
    is_chosen: bool


async def posted_fields(request: Request, game: str) -> dict[str, str]:
    posted = await request.form()
    return {
        name: _posted_text(game, name, [str(text) for text in posted.getlist(name)])
        for name in posted
    }


def _posted_text(game: str, name: str, texts: Sequence[str]) -> str:
    """What a field says. A list has a control for each entry; a flag's "on" follows its "off"."""
    option = _options(game).get(name.removeprefix(_PREFIX))
    return ", ".join(filter(None, texts)) if option and option.kind == "list" else texts[-1]


def fields(game: str, typed: Mapping[str, str]) -> list[RuleField]:
    """A field for each option, holding what was `typed` into it, or else the standard."""
    standard = {key: option.default for key, option in _options(game).items()}
    standard |= rules_of_set(game, typed)
    return [
        RuleField(
            option=option,
            name=_PREFIX + key,
            text=typed.get(_PREFIX + key, _text(standard[key])),
            standard=_text(standard[key]),
            choices=[
                RuleChoice(_text(value), option_value(option, value), _seats_for(game, key, value))
                for value in (option.choices if option.kind == "choice" else ())
            ],
            only_with={
                _PREFIX + other: [_text(value) for value in values]
                for other, values in _only_with(game, option).items()
            },
        )
        for key, option in _options(game).items()
    ]


def fields_for(game: str, typed: Mapping[str, str], cards: object) -> list[RuleField]:
    """`fields`, offering only what `cards` can be played with."""
    try:
        most = CARD_LIMITS[game](cards) if game in CARD_LIMITS else {}
    except InvalidSetup:  # the form says why when it is sent
        most = {}
    offered = []
    for field in fields(game, typed):
        limits = {n: each[field.option.key] for n, each in most.items() if field.option.key in each}
        if not limits:
            offered.append(field)
        elif field.option.kind == "number":
            offered.append(replace(field, option=replace(field.option, high=max(limits.values()))))
        else:
            offered.append(replace(field, seats=tuple(n for n in limits if limits[n])))
    return offered


def presets(game: str, typed: Mapping[str, str]) -> list[PresetChoice]:
    """No preset, and then each one. A preset is chosen only while `typed` holds its options.

    They are changes to the plain game. One with cards of its own is chosen by choosing its set.
    """
    if rules_of_set(game, typed):
        return []
    plain = {name: each for name, each in presets_of(game).items() if not each.cards}
    by_name = {field.name: field for field in fields(game, typed)}
    offered = {name: as_typed(each.rules) for name, each in plain.items()}
    held = (
        name
        for name, texts in offered.items()
        if texts.items() <= typed.items() and typed.get("preset", name) == name
    )
    chosen = next(held, "")

    def choice(name: str, title: str, reason: str, texts: dict[str, str]) -> PresetChoice:
        own = [by_name[field] for field in texts]
        standard = {field.name: field.standard for field in own}
        only_with = {other: values for field in own for other, values in field.only_with.items()}
        return PresetChoice(name, title, reason, texts, standard, only_with, name == chosen)

    return [
        choice("", _("No preset"), _("The original rules, with any options that you set."), {}),
        *(
            choice(name, _(each.title), _(each.reason), offered[name])
            for name, each in plain.items()
        ),
    ]


def rules(game: str, typed: Mapping[str, str]) -> dict[str, object]:
    """What the form says, for the game to check. An empty number is left at its standard."""
    said = dict(rules_of_set(game, typed))
    for key, option in _options(game).items():
        if _PREFIX + key in typed:
            text = unicodedata.normalize("NFKC", typed[_PREFIX + key]).strip()
            if text or option.kind == "list":
                said[key] = _value(option, text)
    for key, needs in FORM_ONLY_WITH.get(game, {}).items():
        is_hidden = any(other in said and said[other] not in needs[other] for other in needs)
        if is_hidden and _PREFIX + key not in typed:
            said.pop(key, None)  # a built-in set's own
    return said


def as_typed(rules: Mapping[str, object]) -> dict[str, str]:
    """What a form that says `rules` would hold."""
    return {_PREFIX + key: _text(value) for key, value in rules.items()}


def replaced(typed: Mapping[str, str], rules: Mapping[str, object]) -> dict[str, str]:
    """The form `typed`, with `rules` in place of its own."""
    others = {name: text for name, text in typed.items() if not name.startswith(_PREFIX)}
    return others | as_typed(rules)


def in_form_words(game: str, message: str) -> str:
    """`message`, with each option and value called what the form calls it, and not by its key."""
    options = _options(game)
    setting = rf"""(?<![\w"'“-])({"|".join(options)})(?![\w-])(?: = "(\w+)")?"""

    def titled(found: re.Match[str]) -> str:
        key, value = found.groups()
        # A key such as "chips" is also a plain word, unless it opens a line or is given a value.
        opens_a_line = found.string[: found.start()][-1:] in ("", "\n")
        has_value = value or found.string.startswith(" is ", found.end())
        if not (opens_a_line or has_value or "_" in key):
            return key
        title = changed_rules(game, {key: value})[0] if value else _(options[key].about.title)
        return _("“{title}”", title=title)

    # In Japanese, a key in brackets only glosses the words before it.
    return re.sub(setting, titled, re.sub(f"（{setting}）", "", message))


def _only_with(game: str, option: Option) -> Mapping[str, tuple[object, ...]]:
    return {**option.about.only_with, **FORM_ONLY_WITH.get(game, {}).get(option.key, {})}


def _options(game: str) -> Mapping[str, Option]:
    return game_class(game).options_model.described()


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _value(option: Option, text: str) -> object:
    if option.kind == "list":
        return [_number(entry) for entry in _entries(text)]
    if option.kind == "number":
        return _number(text)
    values = (True, False) if option.kind == "flag" else option.choices
    return next((value for value in values if _text(value) == text), text)


def _entries(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def _number(text: str) -> int | str:
    is_number = re.fullmatch(r"-?[0-9]{1,9}|[0-9]{1,3},[0-9]{3}", text)
    return int(text.replace(",", "")) if is_number else text


@cache
def _seats_for(game: str, key: str, value: object) -> tuple[int, ...]:
    return tuple(seat_counts_for(game, {key: value})) or tuple(game_class(game).seat_counts)


def seat_choices(game: str) -> dict[str, int]:
    """The numbers of seats that a form offers, by the value that it posts for each."""
    return {str(count): count for count in game_class(game).seat_counts}
