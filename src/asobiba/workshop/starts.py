"""What a new design can begin from, besides a file or another design."""

from asobiba.core.language import _
from asobiba.games import game_class
from asobiba.workshop.bbqp.starts import built_in_sets
from asobiba.workshop.blueprints import Blueprint, Start

_BUILT_IN_SETS = {"bbqp": built_in_sets}


def starts(game: str) -> dict[str, Start]:
    """By name, in the order in which they are offered."""
    bare = Blueprint(seats=game_class(game).default_seats)
    if game in _BUILT_IN_SETS:
        return _BUILT_IN_SETS[game](bare)
    about = _("The original rules, whose options you can then change.")
    return {"standard": Start(_("Standard rules"), about, bare)}


def standard(game: str) -> Blueprint:
    """The game with no option changed."""
    return next(each.blueprint for each in starts(game).values() if not each.blueprint.rules)
