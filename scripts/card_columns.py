"""Write the table of columns in docs/card-sets.md: `python scripts/card_columns.py`."""

import re
from pathlib import Path

from asobiba.games.bbqp.cards.columns import COLUMNS, Column

PAGE = Path(__file__).parent.parent / "docs" / "card-sets.md"

START = "<!-- Written by scripts/card_columns.py. Edit cards/columns.py, then run it. -->\n\n"
LONGEST_LIST = 8
"""A column with more words than this has a section of its own."""


def page() -> str:
    headings = ("Column", "In Japanese", "Holds", "Required", "Words")
    rows = [headings, ("---",) * len(headings), *map(row, COLUMNS.values())]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
    before, after = re.split(re.escape(START) + r"(?:\|.*\n)*", PAGE.read_text(encoding="utf-8"))
    return before + START + table + after


def row(column: Column) -> tuple[str, ...]:
    words = [
        f"`{english}` ({japanese})"
        for form in column.forms
        for english, japanese in zip(form.words("en"), form.words("ja"), strict=True)
    ]
    shown = ", ".join(words) if len(words) <= LONGEST_LIST else ""
    return f"`{column.key}`", column.ja, column.help, "yes" if column.required else "", shown


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
