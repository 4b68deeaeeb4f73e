"""A device's own games: those in play, those finished, and its results against the bots."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from asobiba.core.language import _
from asobiba.tables import history
from asobiba.web.context import AllTables, Device, TheWorkshop
from asobiba.web.games import BOARDS
from asobiba.web.pages import card_sets, labels
from asobiba.web.pages.responses import page

router = APIRouter()

GAMES_A_PAGE = 20


@router.get("/games")
async def my_games_page(
    request: Request,
    tables: AllTables,
    workshop: TheWorkshop,
    device: Device,
    skip: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """`skip` is how many later games the pages before this one list."""
    finished = await tables.finished(device)
    by_game = {game: [each for each in finished if each.game == game] for game in BOARDS}
    end = skip + GAMES_A_PAGE
    return page(
        request,
        "pages/my_games.html",
        title=_("My games"),
        boards=BOARDS,
        labels=labels,
        unfinished=[] if skip else await tables.unfinished(device),
        results={game: history.wins_by_level(games) for game, games in by_game.items()},
        nudges={game: history.nudge(games) for game, games in by_game.items()},
        sets={game: card_sets.choices(game, {}) for game in BOARDS},
        finished=finished[skip:end],
        newer=max(0, skip - GAMES_A_PAGE) if skip else None,
        older=end if finished[end:] else None,
        has_saved_games=bool(await asyncio.to_thread(workshop.saved_games.of, device)),
    )
