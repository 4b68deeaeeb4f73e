"""How one version differs from another, in words."""

from typing import NamedTuple

from asobiba.core.language import _
from asobiba.core.wording import few
from asobiba.games import game_class
from asobiba.render.setup_text import option_value
from asobiba.web.lab.bbqp.gallery import Gallery
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.names import LONGEST_NOTE
from asobiba.workshop.workshop import Workshop

_CHANGES_IN_A_NOTE = 5


class RuleChange(NamedTuple):
    title: str
    before: str
    after: str


def rule_changes(game: str, old: Blueprint, new: Blueprint) -> list[RuleChange]:
    """Not those of options that merely follow the number of players."""
    before, after = old.options(game), new.options(game)
    seats = RuleChange(_("Number of players"), str(old.seats), str(new.seats))
    return [seats] * (old.seats != new.seats) + [
        RuleChange(_(it.about.title), *(option_value(it, at[key]) or "—" for at in (before, after)))
        for key, it in game_class(game).options_model.described().items()
        if old.rules.get(key) != new.rules.get(key)
    ]


def note_on(lab: Workshop, game: str, old: Blueprint, new: Blueprint) -> str:
    """For a version whose designer wrote none."""
    changes = [
        f"{title} {before} → {after}" for title, before, after in rule_changes(game, old, new)
    ]
    if new.cards:
        then, now = Gallery.of(lab, old, None), Gallery.of(lab, new, None)
        cards = now.changes_since(then)
        changes += [str(each) if len(cards) == 1 else each.name for each in cards]
        changes += [_("Backs and colours")] * (then.look != now.look)
    return few(changes, _CHANGES_IN_A_NOTE)[:LONGEST_NOTE]
