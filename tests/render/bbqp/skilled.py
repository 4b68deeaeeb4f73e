"""Short ways to write cards with skills, as a designer's rows."""

from asobiba.games.bbqp.cards.rows import from_rows
from tests.games.bbqp.cookoff import main, side

_COLUMNS = ("skill_when", "skill_if", "effect", "target", "amount", "skill_per", "skill_limit")
OTHERS = [
    main("M1", "beef"),
    main("M2", "pork") | {"tags": "spicy"},
    side("S1") | {"name_en": "Coleslaw", "name_ja": "コールスロー"},
    side("S0") | {"name_en": "Buns", "name_ja": "バンズ", "copies": "0"},
]
LONGEST = (
    "judging|lead:same_suit>=-2 rivals:plate:S1<=12 lead:held:spicy<=2|points||"
    "-20 -19 -18 -17 -16 -15 -14 -13|rivals:same_suit/12|once"
)


def card_rows(*skills, card="X", kind="item", **cells):
    """Each skill is `when|if|effect|target|amount|per|limit`, and may stop early."""
    rows = [dict(zip(_COLUMNS, skill.split("|"), strict=False)) for skill in skills] or [{}]
    first = {"id": card, "kind": kind, "name_en": "Thing", "name_ja": "モノ"} | cells | rows[0]
    return [first, *({"id": card, "kind": "skill"} | row for row in rows[1:])]


def card_in_set(*skills, **cells):
    cards = from_rows([*OTHERS, *card_rows(*skills, **cells)])
    return cards.by_id["X"], cards
