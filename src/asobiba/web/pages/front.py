"""The front page and the rulebooks."""

import asyncio
from functools import partial

from fastapi import APIRouter, Request, Response

from asobiba.games import game_class
from asobiba.match import Match
from asobiba.render.rulebook import rulebook, rulebook_for
from asobiba.web.context import AllTables, Device, TheWorkshop, Thinking, ThisTable
from asobiba.web.games import BOARDS
from asobiba.web.pages import card_sets, labels
from asobiba.web.pages.preferences import wants_guide
from asobiba.web.pages.replays import ThisReplay
from asobiba.web.pages.responses import ThisGame, html, page

router = APIRouter()


@router.get("/")
async def front_page(
    request: Request, tables: AllTables, workshop: TheWorkshop, device: Device
) -> Response:
    return page(
        request,
        "pages/front.html",
        boards=BOARDS,
        lab_is_open=await asyncio.to_thread(workshop.access.admits, device),
        has_saved_games=bool(await asyncio.to_thread(workshop.saved_games.of, device)),
        seat_counts={game: game_class(game).seat_counts for game in BOARDS},
        sets={
            game: [] if wants_guide(request, game) else card_sets.choices(game, {})
            for game in BOARDS
        },
        labels=labels,
        has_finished_games=await tables.has_finished(device),
        unfinished=await tables.unfinished(device),
    )


@router.get("/rules/{game}")
async def rulebook_page(request: Request, game: ThisGame) -> Response:
    book = rulebook(game)
    return page(request, "pages/rules.html", game=game, title=book.title, book=book)


@router.get("/t/{table_id}/rules")
async def table_rules(request: Request, table: ThisTable, thinking: Thinking) -> Response:
    """For the dialog at a table."""
    match = table.state.match
    return html(request, await thinking.run(lambda: rulebook_for(match).html))


@router.get("/replays/{replay_id}/rules")
async def replay_rules(request: Request, replay: ThisReplay, thinking: Thinking) -> Response:
    setup = replay.record
    match = partial(Match, replay.game, setup["seats"], setup["rules"], setup.get("cards"))
    return html(request, await thinking.run(lambda: rulebook_for(match()).html))
