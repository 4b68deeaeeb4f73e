"""The words for a score and its parts."""

from collections.abc import Sequence

from asobiba.core.language import N_, _
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.shown.view import ScoreLine
from asobiba.render.bbqp.card_text import card_name

_SOURCES = {
    "food": N_("Dishes"),
    "combos": N_("Combos"),
    "items": N_("Item bonuses"),
    "quality": N_("Quality"),
    "clashes": N_("Clashes"),
    "shield": N_("Clash shield"),
    "hot": N_("Piping hot"),
}
_ORDINALS = {0: N_("{n}th"), 1: N_("{n}st"), 2: N_("{n}nd"), 3: N_("{n}rd")}


def source_name(source: str) -> str:
    return _(_SOURCES[source])


def line_label(line: ScoreLine, names: Sequence[str], cards: CardSet) -> str:
    """What one line of a score sheet is for."""
    if line["against"] is not None:
        return _("Clash with {name}", name=names[line["against"]])
    if line["card"] is None:
        return source_name(line["source"])
    name = card_name(cards.by_id[line["card"]])
    return _("Combo: {card}", card=name) if line["source"] == "combos" else name


def by_source(lines: Sequence[ScoreLine]) -> dict[str, int]:
    """A sheet's lines added up by their source, in the order of judging."""
    return {
        source: sum(line["points"] for line in lines if line["source"] == source)
        for source in _SOURCES
    }


def ordinal(n: int) -> str:
    """A place in a queue: `1st`, `22nd`."""
    ending = n % 10 if n % 10 in _ORDINALS and not 10 < n < 14 else 0
    return _(_ORDINALS[ending], n=n)
