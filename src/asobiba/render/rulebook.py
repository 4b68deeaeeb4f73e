"""The rulebooks: Markdown in `rulebooks/`, filled in with a table's own numbers and rules.

A rulebook's two languages have the same headings in the same order, and both take their ids from
the English ones, so one link serves both. Every block quote is one of our rulings.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from asobiba.core.language import Language, current_language, speaking
from asobiba.games import presets_of
from asobiba.match import Match
from asobiba.render.setup_text import house_rules
from asobiba.render.templating import templates_in

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# Line breaks matter in Markdown, so a tag keeps its own, and a whole line's logic begins with %.
# No user's text goes in, and it is Markdown's renderer that escapes.
_SOURCES = templates_in(Path(__file__).with_name("rulebooks")).overlay(
    autoescape=False, trim_blocks=False, lstrip_blocks=False, line_statement_prefix="%"
)


class ContentsEntry(NamedTuple):
    id: str
    level: int
    text: str


@dataclass(frozen=True)
class Rulebook:
    title: str
    html: str
    """All that follows the title. It is safe to put in a page as it is."""
    contents: tuple[ContentsEntry, ...]


def rulebook(game: str) -> Rulebook:
    """A game's standard rulebook, in the current language."""
    return _standard(game, current_language())


def rulebook_for(match: Match) -> Rulebook:
    """The rules as `match` plays them, in the current language."""
    _open, title, _close, *body = _MARKDOWN.parse(rulebook_markdown(match))
    with speaking("en"):
        english = _headings(_MARKDOWN.parse(rulebook_markdown(match)))[1:]
    contents = []
    for (token, text), (_token, name) in zip(_headings(body), english, strict=True):
        heading = ContentsEntry(
            "-".join(re.findall(r"[a-z0-9]+", name.lower().replace("'", ""))),
            int(token.tag[1]),
            text,
        )
        token.attrSet("id", heading.id)
        contents.append(heading)
    for token in body:
        if token.type == "blockquote_open":
            token.attrSet("class", "ruling")
    html = _MARKDOWN.renderer.render(body, _MARKDOWN.options, {})
    return Rulebook(title.content, html, tuple(contents))


def rulebook_markdown(match: Match) -> str:
    changes = house_rules(match.game, match.seats, match.rules)
    return _SOURCES.get_template(f"{match.game}.{current_language()}.md.jinja").render(
        match.rules,
        seats=match.seats,
        changes=changes,
        presets=presets_of(match.game),
        cards=match.cards,
        own_cards=match.cards != Match(match.game).cards,
    )


@cache
def _standard(game: str, language: Language) -> Rulebook:
    with speaking(language):
        return rulebook_for(Match(game))


def _headings(tokens: list[Token]) -> list[tuple[Token, str]]:
    return [
        (token, inline.content)
        for token, inline in pairwise(tokens)
        if token.type == "heading_open"
    ]
