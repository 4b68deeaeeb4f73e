"""Write the tables of columns, words and examples in the docs: `python scripts/card_tables.py`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from asobiba.core.language import Language, current_language, speaking
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_COLUMNS, SKILL_ROW
from asobiba.games.bbqp.cards.default import example_cards
from asobiba.games.bbqp.cards.rows import translated
from asobiba.render.bbqp.card_guide import glossaries
from asobiba.render.bbqp.card_text import card_name, rule_text

DOCS = Path(__file__).parent.parent / "docs"
PAGES: dict[Path, Language] = {
    DOCS / "design" / "card-sets.md": "en",
    DOCS / "design" / "skills.md": "en",
    DOCS / "design" / "skills.ja.md": "ja",
}

TABLE = re.compile(r"(<!-- scripts/card_tables.py writes the (\w+). -->\n\n)(?:\|.*\n)*")
HEADINGS = {
    "en": ("In Japanese", "Means", "Allows", "Card", "Cells", "The card says"),
    "ja": ("英語では", "意味", "使い方", "カード", "書く内容", "カードの文"),
}


def page(path: Path) -> str:
    with speaking(PAGES[path]):
        return TABLE.sub(lambda found: found[1] + table(found[2]), path.read_text(encoding="utf-8"))


def table(name: str) -> str:
    headings, *rows = examples() if name == "examples" else glossary(name)
    lines = [headings, ("---",) * len(headings), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def glossary(name: str) -> Iterable[Sequence[str]]:
    title, _advice, words = glossaries()[name]
    width = 4 if any(each.allows for each in words) else 3
    yield (title, *HEADINGS[current_language()])[:width]
    for each in words:
        other = each.ja if current_language() == "en" else each.en
        yield (f"`{each.word}`", f"`{other}`", each.help, each.allows)[:width]


def examples() -> Iterable[Sequence[str]]:
    cards, language = example_cards(), current_language()
    shown = ("suit", *SKILL_COLUMNS, "copies", "tags", "pits", "text_" + language)
    yield (COLUMNS["id"].heading, COLUMNS["kind"].heading, *HEADINGS[language][3:])
    for plain, row in zip(cards.rows, translated(cards, language), strict=True):
        card, is_card = cards.by_id[row["id"]], plain["kind"] != SKILL_ROW
        cells = "<br>".join(f"{COLUMNS[key].heading}: `{row[key]}`" for key in shown if key in row)
        name, text = (card_name(card), rule_text(card, cards)) if is_card else ("", "")
        yield row["id"], row["kind"], name, cells, text


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(page(path), encoding="utf-8", newline="\n")
