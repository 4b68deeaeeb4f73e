"""A sheet as the editor holds it: for each card, its filled cells by name, right or wrong.

A card's further rows, which hold its other skills, are cells of the same card: `2/effect`. So
every change, even adding or deleting a card, is a change of cells.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from asobiba.games.bbqp.cards.cells import kept, says_nothing
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_COLUMNS, SKILL_ROW
from asobiba.games.bbqp.cards.model import MAX_SKILLS
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import row_keys
from asobiba.workshop.blueprints import WrittenCards

Cells = dict[str, str]
Cards = dict[str, Cells]
"""By a key that stays while the card's id is edited. For a version's card, it is that id."""

PLACE = "place"
"""A number by which the cards are ordered. Every card has one."""
LOCKED = "locked"
OWN = "own:"
LONGEST_CELL = 32_767
"""As in a spreadsheet. A cell that the game reads is a fault far sooner."""
ROWS = range(1, MAX_SKILLS + 2)
"""Of one card. The first may have no skill."""


def cell_name(row: int, column: str) -> str:
    return column if row == 1 else f"{row}/{column}"


def row_and_column(name: str) -> tuple[int, str]:
    return (int(name[0]), name[2:]) if name[:2] in _PREFIXES else (1, name)


_PREFIXES = {cell_name(row, "") for row in ROWS[1:]}


def is_cell_name(name: str) -> bool:
    row, column = row_and_column(name)
    allowed = (*COLUMNS, PLACE, LOCKED) if row == 1 else SKILL_COLUMNS
    return column in allowed or column.startswith(OWN)


def own_names(headings: Iterable[str]) -> Iterator[str]:
    """The names of the designer's own columns, two of which may have one heading."""
    seen: Counter[str] = Counter()
    for heading in headings:
        seen[heading] += 1
        yield f"{OWN}{seen[heading]}:{heading}"


def own_heading(name: str) -> str:
    return name.split(":", 2)[-1]


def own_columns(base: WrittenCards, cards: Cards) -> list[str]:
    """Those of the version `base`, and then any that only the cards have."""
    filled = (row_and_column(name)[1] for card in cards.values() for name in card if OWN in name)
    return list(dict.fromkeys([*own_names(each[0] for each in base.own_columns), *filled]))


def cells_of(sheet: WrittenCards) -> Cards:
    names = own_names(heading for heading, _column in sheet.own_columns)
    own = dict(zip(names, (column for _heading, column in sheet.own_columns), strict=True))
    cards: Cards = {}
    for key, row in zip(row_keys(sheet.rows), sheet.rows, strict=True):
        card_id, _mark, further = key.partition("#")
        card = cards.setdefault(card_id, {PLACE: str(len(cards))})
        texts = row | {name: str(column.get(key, "")) for name, column in own.items()}
        for column, text in texts.items():
            if text and not (further and column in ("id", "kind")):
                card[cell_name(int(further or 0) + 1, column)] = text
        if card_id in sheet.locked:
            card[LOCKED] = "yes"
    return cards


def in_order(cards: Cards) -> Cards:
    return dict(sorted(cards.items(), key=lambda pair: (float(pair[1][PLACE]), pair[0])))


def rows_of(card: Mapping[str, str]) -> dict[int, Cells]:
    """By their numbers: the card's own row, and each further one that has a part of a skill."""
    rows: dict[int, Cells] = {1: {}}
    for name, text in sorted(card.items()):
        row, column = row_and_column(name)
        if column in COLUMNS:
            rows.setdefault(row, {"id": card.get("id", ""), "kind": SKILL_ROW})[column] = text
    return rows


def sheet_from(cards: Cards, base: WrittenCards) -> WrittenCards:
    """Or `InvalidCards`. An own column's cell keeps the type that it has in the version `base`."""
    lines = [(card, *row) for card in in_order(cards).values() for row in rows_of(card).items()]
    rows = to_rows(from_rows([row for _card, _number, row in lines]))
    keyed = list(zip(row_keys(rows), lines, strict=True))
    typed = {str(cell): cell for _heading, column in base.own_columns for cell in column.values()}
    own = []
    for name in own_columns(base, cards):
        texts = {key: card.get(cell_name(number, name), "") for key, (card, number, _row) in keyed}
        own.append((own_heading(name), {k: typed.get(it, kept(it)) for k, it in texts.items()}))
    locked = [
        key
        for key, (card, number, _row) in keyed
        if number == 1 and not says_nothing(card.get(LOCKED, ""))
    ]
    return WrittenCards(rows=rows, locked=sorted(locked), own_columns=own)


def changed_cells(before: Mapping[str, str], after: Mapping[str, str]) -> Cells:
    """What to write into `before` to get `after`. An empty text clears a cell."""
    names = {**before, **after}
    return {name: after.get(name, "") for name in names if before.get(name) != after.get(name)}


def with_cells(card: Mapping[str, str], changes: Mapping[str, str]) -> Cells:
    return {name: text for name, text in {**card, **changes}.items() if text}


def carried_over(mine: Cards, base: Cards, newer: Cards) -> Cards:
    """`newer`, with all that was done to `base` to make `mine`. Where both changed, mine stays."""
    merged = {key: card for key, card in newer.items() if key in mine or key not in base}
    for key, card in mine.items():
        if changes := changed_cells(base.get(key, {}), card):
            merged[key] = with_cells(merged.get(key, card), changes)
    return merged
