"""Text files that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable

from asobiba.core.text import FORMULA_START


def separated_values(rows: Iterable[Iterable[object]], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_never_a_formula, row) for row in rows)
    # Without the byte order mark, Excel reads UTF-8 in the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _never_a_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA_START.match(cell) else cell
