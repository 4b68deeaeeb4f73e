"""The answers to each author's open questions."""

from functools import cache

from fastapi import APIRouter, Request, Response

from asobiba.core.language import Language, _, current_language
from asobiba.games import presets_of
from asobiba.render.setup_text import changed_rules
from asobiba.web.games import BOARDS
from asobiba.web.pages.responses import ThisGame, page

router = APIRouter()


@router.get("/findings/{game}")
def findings_page(request: Request, game: ThisGame) -> Response:
    """On a thread, as the first visit loads the lab."""
    return page(request, "pages/findings.html", **_context(game, current_language()))


@cache
def _context(game: str, _language: Language) -> dict[str, object]:
    from asobiba.lab.findings.games import study_of
    from asobiba.lab.findings.page import entries
    from asobiba.lab.findings.store import Store

    study, presets = study_of(game), presets_of(game)
    return {
        "game": game,
        "title": _("{game}: findings", game=BOARDS[game].title),
        "caveat": _(study.caveat),
        "budget": study.second_bot,
        "entries": entries(study, Store.load(study.file())),
        "presets": presets,
        "changes": {name: changed_rules(game, each.rules) for name, each in presets.items()},
    }
