"""The words for a score and its parts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asobiba.core.language import N_, _
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.shown.view import ScoreLine, ScoreSheet
from asobiba.render.bbqp.card_text import card_name, skill_text

_SOURCES = {
    "food": N_("Dishes"),
    "combos": N_("Combos"),
    "items": N_("Skills"),
    "quality": N_("Quality"),
    "clashes": N_("Clashes"),
    "shield": N_("Clash shield"),
    "hot": N_("Piping hot"),
}
_ORDINALS = {0: N_("{n}th"), 1: N_("{n}st"), 2: N_("{n}nd"), 3: N_("{n}rd")}


class TallyLine(NamedTuple):
    source: str
    card: str | None
    label: str
    skill: str
    """The skill that scores, in a few words. Empty for any other line."""
    points: int


def source_name(source: str) -> str:
    return _(_SOURCES[source])


def tally(sheet: ScoreSheet, names: Sequence[str], cards: CardSet) -> Iterator[TallyLine]:
    """A sheet's lines in words, with one for each skill that scores or shields."""
    for line in sheet["lines"]:
        for firing in line["skills"]:
            card = cards.by_id[firing["card"]]
            skill = skill_text(card, card.skills[firing["skill"]], cards).short
            yield TallyLine(line["source"], card.id, card_name(card), skill, firing["amount"])
        if not line["skills"]:
            label = _label(line, names, cards)
            yield TallyLine(line["source"], line["card"], label, "", line["points"])


def _label(line: ScoreLine, names: Sequence[str], cards: CardSet) -> str:
    if line["against"] is not None:
        return _("Clash with {name}", name=names[line["against"]])
    if line["card"] is None:
        return source_name(line["source"])
    name = card_name(cards.by_id[line["card"]])
    return _("Combo: {card}", card=name) if line["source"] == "combos" else name


def tie_text(winner: str, other: str, tie_break: str) -> str:
    if tie_break == "appeal":
        level = N_("{winner} and {other} are level, and the plate judged first wins a tie.")
    else:
        level = N_("{winner} and {other} are level, and the later seat wins a tie.")
    return _(level, winner=winner, other=other)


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
