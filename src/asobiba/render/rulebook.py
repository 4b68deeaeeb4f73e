"""The rulebooks, from the Markdown in `rulebooks/`.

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

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import Language, _, current_language
from asobiba.core.wording import quoted
from asobiba.games import GAME_IDS

SOURCES = Path(__file__).with_name("rulebooks")

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Heading(NamedTuple):
    id: str
    level: int
    text: str


@dataclass(frozen=True)
class Rulebook:
    title: str
    html: str
    """All that follows the title. It is safe to put in a page as it is."""
    contents: tuple[Heading, ...]


def rulebook(game: str) -> Rulebook:
    """A game's rulebook in the current language."""
    if game not in GAME_IDS:
        raise InvalidSetup(_("There is no game {game}.", game=quoted(game)))
    return _rendered(game, current_language())


def rulebook_source(game: str, language: Language) -> str:
    return (SOURCES / f"{game}.{language}.md").read_text(encoding="utf-8")


@cache
def _rendered(game: str, language: Language) -> Rulebook:
    _open, title, _close, *body = _parsed(game, language)
    english = _headings(_parsed(game, "en"))[1:]
    contents = []
    for (token, text), (_token, name) in zip(_headings(body), english, strict=True):
        heading = Heading(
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


def _parsed(game: str, language: Language) -> list[Token]:
    return _MARKDOWN.parse(rulebook_source(game, language))


def _headings(tokens: list[Token]) -> list[tuple[Token, str]]:
    return [
        (token, inline.content)
        for token, inline in pairwise(tokens)
        if token.type == "heading_open"
    ]
