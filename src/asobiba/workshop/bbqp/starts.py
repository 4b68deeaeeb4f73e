"""The built-in sets, as the beginnings of designs."""

from asobiba.core.language import _
from asobiba.games.bbqp.cards.built_in import BUILT_IN_SETS
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.workshop.bbqp.sheets import written
from asobiba.workshop.blueprints import Blueprint, Start


def built_in_sets(bare: Blueprint) -> dict[str, Start]:
    """Their pictures need no album, as any set finds them by their paths."""
    return {
        name: Start(
            _(each.title),
            _(each.about),
            bare.but(rules=each.rules, cards=written(Sheet(each.cards))),
        )
        for name, each in BUILT_IN_SETS.items()
    }
