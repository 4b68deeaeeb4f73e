"""The replay viewer, for a finished table or for an uploaded record."""

from collections import OrderedDict
from typing import Annotated, cast

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response, UploadFile
from markupsafe import Markup

from asobiba.core.language import _
from asobiba.match.files import read_record
from asobiba.match.record import MAX_BYTES, Record
from asobiba.tables import DEFAULT_BOT, HUMAN, Conflict, Settings, Tables, new_secret
from asobiba.web.board import Scene
from asobiba.web.context import AllTables, Device, new_table_allowance
from asobiba.web.pages import labels
from asobiba.web.pages.preferences import remembered_name, remembered_pace
from asobiba.web.pages.replay import Replay
from asobiba.web.pages.responses import download, go, html, update
from asobiba.web.pages.scenes import render_log, render_page, render_scene

router = APIRouter(prefix="/replays")

_UPLOADED = "file-"
_SHELF_SIZE = 32


class Shelf:
    """The replays that were looked at last. An uploaded record is kept nowhere else."""

    def __init__(self) -> None:
        self._replays: OrderedDict[str, Replay] = OrderedDict()

    def find(self, replay_id: str) -> Replay | None:
        if replay_id in self._replays:
            self._replays.move_to_end(replay_id)
        return self._replays.get(replay_id)

    async def add(self, replay_id: str, record: Record, tables: Tables) -> Replay:
        replay = self._replays[replay_id] = await tables.think(lambda: Replay(record))
        if len(self._replays) > _SHELF_SIZE:
            self._replays.popitem(last=False)
        return replay


async def shelve(request: Request, tables: Tables, record: Record) -> str:
    """Open `record` in the viewer, and return the path of its page."""
    replay_id = f"{_UPLOADED}{new_secret()}"
    await cast(Shelf, request.app.state.replays).add(replay_id, record, tables)
    return f"/replays/{replay_id}"


async def _replay(request: Request, replay_id: str, tables: AllTables) -> Replay:
    shelf = cast(Shelf, request.app.state.replays)
    if replay_id.startswith(_UPLOADED):
        if replay := shelf.find(replay_id):
            return replay
        raise HTTPException(404, _("The server no longer has this file. Open it again."))
    state = (await tables.get(replay_id)).state
    if not state.match.is_over:
        raise Conflict(_("The game is not over yet."))
    return shelf.find(replay_id) or await shelf.add(replay_id, state.record(), tables)


ThisReplay = Annotated[Replay, Depends(_replay)]


@router.post("")
async def open_record(request: Request, tables: AllTables, record: UploadFile) -> Response:
    data = await record.read(MAX_BYTES + 1)
    opened = await tables.think(lambda: read_record(data, record.filename or "record.json"))
    return go(request, await shelve(request, tables, opened))


@router.get("/{replay_id}")
async def replay_page(
    request: Request, tables: AllTables, replay_id: str, replay: ThisReplay, move: int = 0
) -> Response:
    """`move` is how many of the record's moves have been made."""
    here, step = f"/replays/{replay_id}", replay.step_at(move)

    def whole_page() -> Markup:
        scene = replay.scene(step)
        table, log = _render(replay, here, step, scene), render_log(scene)
        return render_page(replay.game, scene, table, log, script="replay.js", address=here)

    return html(request, await tables.think(whole_page))


@router.get("/{replay_id}/steps/{step}")
async def replay_step(
    request: Request,
    tables: AllTables,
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
        return {
            "html": _render(replay, f"/replays/{replay_id}", step, scene),
            "log": render_log(scene, len(scene.events) - scene.fresh if following else 0),
            "whole": not following,
        }

    return update(request, await tables.think(shown))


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
        settings=Settings(pace=remembered_pace(request)),
        sit={seat: remembered_name(request)},
    )
    return go(request, f"/t/{table.id}")


def _render(replay: Replay, here: str, step: int, scene: Scene) -> Markup:
    return render_scene(
        "table/replay.html",
        scene,
        here=here,
        step=step,
        last=len(replay.stops) - 1,
        move=replay.stops[step],
        changes=labels.house_rules(replay.game, len(scene.players), scene.rules),
        labels=labels,
        default_level=DEFAULT_BOT,
    )
