"""What the editor offers, all of it from the columns and the vocabulary."""

from asobiba.core.language import _, current_language
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_COLUMNS, Column
from asobiba.games.bbqp.cards.model import MAX_CONDITIONS, MAX_SKILLS, Area, Kind, Moment
from asobiba.games.bbqp.cards.vocabulary import (
    COUNTS,
    EFFECTS,
    MAX_DIVISOR,
    MAX_TIMES,
    MOMENTS,
    PREFIXES,
    EffectTerm,
    Term,
)
from asobiba.games.bbqp.cards.words import AREAS, KINDS, suit_word, tag_word
from asobiba.render.bbqp.card_text import card_name
from asobiba.workshop.bbqp.proofs import Proofs

Options = list[tuple[str, str]]
"""Each one's text in a cell, and its label."""


def column_titles() -> dict[str, str]:
    """In English, a sheet's headings are codes such as `name_ja`."""
    if current_language() == "ja":
        return {key: column.ja for key, column in COLUMNS.items()}
    endings = {"ja": " (Japanese)", "en": " (English)"}
    titles = {}
    for key in COLUMNS:
        stem, _bar, ending = key.partition("_")
        titles[key] = stem.capitalize() + endings.get(ending, ending and f" {ending}")
    return titles | {"id": "ID"}


def vocabulary() -> dict[str, object]:
    titles = column_titles()
    return {
        "columns": [_column(column, titles[key]) for key, column in COLUMNS.items()],
        "skillColumns": SKILL_COLUMNS,
        "kinds": _kinds(),
        "areas": [(area.name.lower(), name.shown) for area, name in AREAS.items()],
        "bonusAreas": [(it.name.lower(), AREAS[it].shown) for it in Area if it != Area.APPEAL],
        "effects": {key: _effect(term) for key, term in EFFECTS.items()},
        "moments": {moment.name.lower(): _term(term) for moment, term in MOMENTS.items()},
        "prefixes": {whose.name.lower(): _term(term) for whose, term in PREFIXES.items()},
        "counts": {
            measure.name.lower(): _term(term)
            | {"moments": _words(term.moments), "of": term.of, "takesPrefix": term.takes_prefix}
            for measure, term in COUNTS.items()
        },
        "limits": [
            *((f"{n}/round", _("{n} a round", n=n)) for n in range(1, MAX_TIMES + 1)),
            *((f"{n}/game", _("{n} a game", n=n)) for n in range(1, MAX_TIMES + 1)),
        ],
        "most": {"skills": MAX_SKILLS, "conditions": MAX_CONDITIONS, "divisor": MAX_DIVISOR},
    }


def groups(proofs: Proofs) -> dict[str, Options]:
    """What this set's skills may count."""
    cards = {each.card.id: card_name(each.card) for each in proofs.cards.values()}
    return {
        "kinds": _kinds(),
        "suits": [(suit, suit_word(suit)) for suit in proofs.names.suits],
        "tags": [(tag, tag_word(tag)) for tag in proofs.names.tags],
        "cards": [(key, f"{key} {cards[key]}") for key in proofs.names.ids],
    }


def _kinds() -> Options:
    return [(kind.name.lower(), name.shown) for kind, name in KINDS.items()]


def _column(column: Column, title: str) -> dict[str, object]:
    return {
        "name": column.key,
        "title": title,
        "width": column.width,
        "kinds": [kind.name.lower() for kind in Kind if kind in column.kinds],
    }


def _term(term: Term) -> dict[str, object]:
    return {"title": term.name.shown, "help": _(term.help)}


def _effect(term: EffectTerm) -> dict[str, object]:
    return _term(term) | {
        "moments": _words(term.moments),
        "amounts": term.amounts and (term.amounts[0], term.amounts[-1]),
        "target": term.target,
        "takesPer": term.takes_per,
        "takesLadder": term.takes_ladder,
        "changesDie": term.changes_die,
        "isShort": term.is_short,
    }


def _words(moments: tuple[Moment, ...]) -> list[str]:
    return [moment.name.lower() for moment in moments]
