"""The table of games that can be printed."""

from collections.abc import Callable, Mapping

from asobiba.match import Match
from asobiba.render.bbqp import printing as bbqp
from asobiba.render.jack import printing as jack
from asobiba.render.printing.document import Kit, Printing, document

_KITS: Mapping[str, Callable[[Match, Printing], Kit]] = {"jack": jack.kit, "bbqp": bbqp.kit}


def print_html(match: Match, printing: Printing) -> str:
    """The sheets for a match's seats, options and cards, in the current language."""
    return document(_KITS[match.game](match, printing), printing)
