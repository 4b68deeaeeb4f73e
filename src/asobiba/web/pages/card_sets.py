"""The cards that a form plays with: rows that it carries as JSON, or a built-in set by name."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.web.games import CARD_SETS

SET_FIELD = "card-set"
"""Names a built-in set. Its rules are then the form's standard ones."""


class SetChoice(NamedTuple):
    name: str
    title: str
    about: str
    is_chosen: bool


def choices(game: str, typed: Mapping[str, str]) -> list[SetChoice]:
    """The game's built-in sets. Unless the form names one, the plain game's is chosen."""
    sets = CARD_SETS.get(game, {})
    named = sets.get(typed.get(SET_FIELD, ""))
    return [
        SetChoice(name, _(each.title), _(each.about), each == named if named else not each.rules)
        for name, each in sets.items()
    ]


def rules_of_set(game: str, typed: Mapping[str, str]) -> Mapping[str, object]:
    named = CARD_SETS.get(game, {}).get(typed.get(SET_FIELD, ""))
    return named.rules if named else {}


def chosen_cards(game: str, typed: Mapping[str, str]) -> object:
    """What `Match` takes as its cards. A set that the form carries goes before a built-in one."""
    named = CARD_SETS.get(game, {}).get(typed.get(SET_FIELD, ""))
    carried = carried_cards(typed.get("cards", ""))
    return named.cards if named and carried is None else carried


def carried_cards(text: str) -> object:
    """The card rows that a form carries from page to page, as JSON, if it has any."""
    try:
        return json.loads(text or "null")
    except (ValueError, RecursionError):
        raise InvalidSetup(_("The card set cannot be read: {text}", text=quoted(text))) from None
