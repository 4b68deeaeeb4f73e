"""When a form's table, or its score, belongs to one of the Lab's versions."""

from collections.abc import Mapping
from contextlib import suppress

from asobiba.core.errors import InvalidSetup
from asobiba.tables import Key
from asobiba.web.pages import card_sets, rule_fields
from asobiba.workshop.designs import Version
from asobiba.workshop.errors import NotKept
from asobiba.workshop.workshop import Workshop


def version_in(
    typed: Mapping[str, str], game: str, workshop: Workshop, device: Key
) -> Version | None:
    """The one that the field `version` names, while the form holds its very cards and rules.

    Only a browser that the Lab has admitted is believed. The number of players is free.
    """
    if not (typed.get("version") and workshop.access.admits(device)):
        return None
    with suppress(NotKept, InvalidSetup):
        version = workshop.designs.version(typed["version"])
        own = workshop.designs.blueprint(version)
        seats = rule_fields.seat_choices(game).get(typed.get("seats", ""), own.seats)
        posted = own.but(seats=seats, rules=rule_fields.rules(game, typed))
        if (
            version.game == game
            and card_sets.chosen_cards(game, typed) == own.rows
            and posted.options(game) == own.but(seats=seats).options(game)
        ):
            return version
    return None
