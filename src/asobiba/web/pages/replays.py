"""The replay viewer, for a finished table, an uploaded record, or a game that the Lab keeps."""

import asyncio
from bisect import bisect_right
from copy import copy
from dataclasses import replace
from typing import Annotated, Self
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response, UploadFile
from markupsafe import Markup

from asobiba.core.language import N_, _
from asobiba.core.slices import Progress, pause
from asobiba.match import Match
from asobiba.match.match import positions
from asobiba.match.record import MAX_BYTES, Record, read_record
from asobiba.render.games import names_of
from asobiba.render.setup_text import bot_name, house_rules
from asobiba.store.albums import NO_ALBUM, Album
from asobiba.tables import DEFAULT_BOT, HUMAN, MAX_NAME, Conflict, Key, LiveTable, Settings
from asobiba.web.board import Nameplate, Scene
from asobiba.web.context import AllTables, Device, TheWorkshop, Thinking, new_table_allowance
from asobiba.web.games import BOARDS
from asobiba.web.pages import labels
from asobiba.web.pages.preferences import remembered_name, remembered_pace
from asobiba.web.pages.responses import download, go, html, page, update
from asobiba.web.pages.scenes import SceneMaker, render_log, render_page, render_scene
from asobiba.web.thinking import Thinker
from asobiba.workshop.tasks import game_file
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/replays")

_UPLOADED = "file-"
_ODD = "run-"
_PEOPLES = "people-"
_KEPT = (_UPLOADED, _ODD, _PEOPLES)
_CHECKPOINTS = 24
_PLAYING_THROUGH = N_("Playing through the record…")


class Replay:
    """A record, ready to be shown at any step.

    A step is a move that everyone saw, with the cards and dice that followed it.
    Making one plays the whole record, and raises `InvalidSetup` or `IllegalMove` if it cannot.
    """

    def __init__(self, record: Record, album: Album = NO_ALBUM) -> None:
        self.album = album
        self._spacing = len(record["moves"]) // _CHECKPOINTS + 1
        self._checkpoints: list[Match] = []
        self._names: list[str] = []
        for made, match in enumerate(positions(record, Match)):
            if made % self._spacing == 0:
                self._checkpoints.append(match.copy())
                pause(Progress(_PLAYING_THROUGH, made / max(len(record["moves"]), 1)))
        self.record, self.game, self._moves = match.record(), match.game, match.moves
        self.stops = _stops(match)
        """How many of the record's moves have been made at each step."""

    def named(self, names: list[str]) -> Self:
        """The same replay as one viewer sees it, with the bots' names in their language."""
        other = copy(self)
        other._names, other.record = names, {**self.record, "names": names}
        return other

    def step_at(self, moves: int) -> int:
        return max(0, bisect_right(self.stops, moves) - 1)

    def scene(self, step: int, *, following: bool = False, seat: int | None = None) -> Scene:
        """`following` the step before, what happened between is fresh."""
        match = self._match_at(step)
        names = self._names or names_of(match)
        players = tuple(Nameplate(seat, name[:MAX_NAME]) for seat, name in enumerate(names))
        shown = len(self._match_at(step - 1).events(seat)) if following else None
        return replace(
            SceneMaker(match, self.album).scene(match, players, seat, shown), replay=True
        )

    def _match_at(self, step: int) -> Match:
        checkpoint = self.stops[step] // self._spacing
        match = self._checkpoints[checkpoint].copy()
        for move in self._moves[checkpoint * self._spacing : self.stops[step]]:
            match.play(move)
        return match


def _stops(match: Match) -> list[int]:
    moves = match.moves
    between = [
        made
        for made, coming in enumerate(moves)
        if not coming.startswith("chance") and not (made and match.is_unseen(moves[made - 1]))
    ]
    return [*between, len(moves)]


def odd_game_path(run_id: str, name: str) -> str:
    return f"/replays/{_ODD}{run_id}-{quote(name, safe='')}"


def _kept_record(workshop: Workshop, device: Key, replay_id: str) -> tuple[Record, Album]:
    if replay_id.startswith(_UPLOADED):
        return workshop.saved_games.record(replay_id.removeprefix(_UPLOADED)), NO_ALBUM
    if replay_id.startswith(_PEOPLES):
        if not workshop.access.admits(device):  # players were told that the designer sees it
            raise HTTPException(404)
        version, record = workshop.playtests.record(replay_id.removeprefix(_PEOPLES))
        return record, workshop.albums.get(workshop.designs.blueprint(version).album)
    run_id, _dash, name = replay_id.removeprefix(_ODD).partition("-")
    record = read_record(workshop.runs.file(run_id, game_file(name)), name)
    record["names"] = [f"{bot_name(bot)} {seat}" for seat, bot in enumerate(record["names"], 1)]
    return record, NO_ALBUM


async def _replay(
    replay_id: str, tables: AllTables, thinking: Thinking, workshop: TheWorkshop, device: Device
) -> Replay:
    """The record is fetched each time: it may be deleted, and its bots' names are the viewer's."""
    if not replay_id.startswith(_KEPT):
        return await replay_of_table(await tables.get(replay_id), thinking)
    record, album = await asyncio.to_thread(_kept_record, workshop, device, replay_id)
    replay = await _remembered(thinking, replay_id, record, album)
    return replay if replay_id.startswith(_UPLOADED) else replay.named(record["names"])


async def replay_of_table(table: LiveTable, thinking: Thinker) -> Replay:
    if not table.state.match.is_over:
        raise Conflict(_("The game is not over yet."))
    record = table.state.record()
    replay = await _remembered(thinking, table.id, record, table.state.album)
    return replay.named(record["names"])


async def _remembered(thinking: Thinker, replay_id: str, record: Record, album: Album) -> Replay:
    """So that a step need not play the whole record again."""
    replays = thinking.reception.replays
    return await thinking.answer(replays, replay_id, lambda: Replay(record, album))


ThisReplay = Annotated[Replay, Depends(_replay)]


@router.post("", dependencies=[new_table_allowance])
async def open_record(
    request: Request, thinking: Thinking, workshop: TheWorkshop, device: Device, record: UploadFile
) -> Response:
    data, name = await record.read(MAX_BYTES + 1), record.filename or "record.json"
    played = await thinking.run(lambda: Replay(read_record(data, name)))
    game_id = await asyncio.to_thread(workshop.saved_games.add, device, name, played.record)
    return go(request, f"/replays/{_UPLOADED}{game_id}")


@router.get("")
def saved_games_page(request: Request, workshop: TheWorkshop, device: Device) -> Response:
    games = {f"/replays/{_UPLOADED}{game.id}": game for game in workshop.saved_games.of(device)}
    return page(
        request,
        "pages/saved_games.html",
        title=_("Your saved games"),
        games=games,
        boards=BOARDS,
        labels=labels,
    )


@router.post(f"/{_UPLOADED}{{game_id}}/delete")
def delete_saved_game(
    request: Request, workshop: TheWorkshop, device: Device, game_id: str
) -> Response:
    workshop.saved_games.delete(device, game_id)
    return go(request, "/replays")


@router.get("/{replay_id}")
async def replay_page(
    request: Request, thinking: Thinking, replay_id: str, replay: ThisReplay, move: int = 0
) -> Response:
    """`move` is how many of the record's moves have been made."""
    here, step = f"/replays/{replay_id}", replay.step_at(move)

    def whole_page() -> Markup:
        scene = replay.scene(step)
        table, log = _render(replay, replay_id, step, scene), render_log(scene)
        return render_page(replay.game, scene, table, log, script="replay.js", address=here)

    return html(request, await thinking.run(whole_page))


@router.get("/{replay_id}/steps/{step}")
async def replay_step(
    request: Request,
    thinking: Thinking,
    replay_id: str,
    replay: ThisReplay,
    step: int,
    after: int | None = None,
) -> Response:
    """The update for a page that shows the step `after`."""
    if step not in range(len(replay.stops)):
        raise HTTPException(404)
    following = step > 0 and after == step - 1

    def shown() -> dict[str, object]:
        scene = replay.scene(step, following=following)
        return step_update(scene, _render(replay, replay_id, step, scene), following=following)

    return update(request, await thinking.run(shown))


@router.get("/{replay_id}/record")
async def replay_record(replay: ThisReplay) -> Response:
    return download(replay.record, "record")


@router.post("/{replay_id}/play", dependencies=[new_table_allowance])
async def play_on(
    request: Request,
    tables: AllTables,
    device: Device,
    replay: ThisReplay,
    move: Annotated[int, Form(ge=0)],
    seat: Annotated[int, Form()],
    level: Annotated[str, Form()] = DEFAULT_BOT,
) -> Response:
    table = await tables.create_from(
        replay.record,
        [HUMAN if each == seat else level for each in range(replay.record["seats"])],
        host=device,
        moves=move,
        album=replay.album.id,
        settings=Settings(pace=remembered_pace(request)),
        sit={seat: remembered_name(request)},
    )
    return go(request, f"/t/{table.id}")


def step_update(scene: Scene, table: Markup, *, following: bool) -> dict[str, object]:
    log = render_log(scene, len(scene.events) - scene.fresh if following else 0)
    return {"html": table, "log": log, "whole": not following}


def _render(replay: Replay, replay_id: str, step: int, scene: Scene) -> Markup:
    return render_scene(
        "table/replay.html",
        scene,
        here=f"/replays/{replay_id}",
        result=not replay_id.startswith(_KEPT) and f"/t/{replay_id}",
        step=step,
        last=len(replay.stops) - 1,
        move=replay.stops[step],
        changes=house_rules(replay.game, len(scene.players), scene.rules),
        default_level=DEFAULT_BOT,
    )
