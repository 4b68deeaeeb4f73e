"""The Lab's own page: its form, and what the form can start."""

import asyncio
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response, UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.rule_text import MAX_BYTES, read_rules
from asobiba.games import game_class
from asobiba.render.setup_text import levels
from asobiba.tables import TooMany
from asobiba.web.context import AllTables, Device, new_table_allowance
from asobiba.web.errors import STATUSES
from asobiba.web.games import BOARDS
from asobiba.web.lab.access import OpenLab, Posted, admitted_only, keep_form
from asobiba.web.lab.bbqp.sets import carried_set
from asobiba.web.lab.form import KINDS, USUAL_GAMES, LabForm
from asobiba.web.lab.progress import status
from asobiba.web.pages import labels, rule_fields
from asobiba.web.pages.responses import REDRAW, ThisGame, go, page
from asobiba.web.pages.setup import SetupForm
from asobiba.workshop.bbqp.sets import GAME as CARD_GAME
from asobiba.workshop.bbqp.sets import notes_on, sheet_of
from asobiba.workshop.errors import NotKept
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/lab", dependencies=[admitted_only])

_REFUSALS = (InvalidSetup, NotKept, TooMany)
"""These are answered with the form as it was typed."""


@router.get("")
async def lab_entrance(request: Request) -> Response:
    return go(request, f"/lab/{CARD_GAME}")


@router.get("/{game}")
def lab_page(
    request: Request,
    lab: OpenLab,
    game: ThisGame,
    again: str = "",
    card_set: Annotated[str | None, Query(alias="set")] = None,
    kind: str | None = None,
) -> Response:
    """The form is as it was left, or as a run had it. A link may choose a set or a kind."""
    typed = lab.runs.get(again).typed if again else lab.form(game)
    chosen = {name: text for name, text in (("set", card_set), ("kind", kind)) if text is not None}
    return _page(request, lab, game, {**typed, **chosen})


async def _file(file: UploadFile) -> tuple[str, bytes]:
    return file.filename or "rules.toml", await file.read(MAX_BYTES + 1)


@router.post("/{game}/rules")
def upload_rules(
    request: Request,
    lab: OpenLab,
    game: ThisGame,
    upload: Annotated[tuple[str, bytes], Depends(_file)],
    typed: Posted,
) -> Response:
    name, data = upload
    try:
        filled = _with_rules(game, typed, read_rules(data, name))
        lab.rules.add(game, name, data)
    except _REFUSALS as error:
        return _page(request, lab, game, typed, str(error), error)
    keep_form(lab, game, filled)
    return go(request, f"/lab/{game}#set-up")


@router.post("/{game}/rules/{file_id}")
def use_rules(
    request: Request, lab: OpenLab, game: ThisGame, file_id: str, typed: Posted
) -> Response:
    file = lab.rules.get(file_id)
    keep_form(lab, game, _with_rules(game, typed, read_rules(lab.rules.data(file), file.name)))
    return go(request, f"/lab/{game}#set-up")


@router.post("/{game}/rules/{file_id}/delete")
def delete_rules(
    request: Request, lab: OpenLab, game: ThisGame, file_id: str, typed: Posted
) -> Response:
    lab.rules.delete(file_id)
    keep_form(lab, game, typed)
    return go(request, f"/lab/{game}#set-up")


@router.post("/{game}/runs")
async def start_run(
    request: Request, lab: OpenLab, game: ThisGame, tables: AllTables, posted: Posted
) -> Response:
    typed = await asyncio.to_thread(keep_form, lab, game, posted)
    if REDRAW in posted:
        return go(request, f"/lab/{game}")
    await tables.ready()
    try:
        run = await asyncio.to_thread(lambda: lab.runs.add(LabForm(lab, game, typed).order()))
    except _REFUSALS as error:
        return await asyncio.to_thread(_refused, request, lab, game, typed, error)
    return go(request, run.path)


@router.post("/{game}/play", dependencies=[new_table_allowance])
async def play_set_up(
    request: Request,
    lab: OpenLab,
    game: ThisGame,
    tables: AllTables,
    device: Device,
    posted: Posted,
) -> Response:
    """Open a table against bots with the form's seats, rules and card set."""
    typed = await asyncio.to_thread(keep_form, lab, game, posted)
    try:
        carried = await asyncio.to_thread(_carried, lab, typed.get("set", ""))
        form = SetupForm.read(request, game, typed | carried)
        return go(request, f"/t/{(await form.open_table(tables, device)).id}")
    except _REFUSALS as error:
        return await asyncio.to_thread(_refused, request, lab, game, typed, error)


def _carried(lab: Workshop, set_id: str) -> dict[str, str]:
    if not set_id:
        return {"cards": ""}
    upload = lab.sets.get(set_id)
    return carried_set(upload, sheet_of(lab, upload))


def _with_rules(game: str, typed: Mapping[str, str], rules: Mapping[str, object]) -> dict[str, str]:
    """A file replaces the form's rule options, and nothing else that it need not."""
    seats = _seats_for(game, rules, typed.get("seats", ""))
    return {**rule_fields.replaced(typed, rules), "seats": str(seats)}


def _seats_for(game: str, rules: Mapping[str, object], wish: str) -> int:
    """A number of seats that can play `rules`: the one wished for, if it can."""
    kind, refusals = game_class(game), []
    for seats in (rule_fields.seat_choices(game).get(wish, kind.default_seats), *kind.seat_counts):
        try:
            kind.options_model.parse(rules, seats)
        except InvalidSetup as error:
            refusals.append(error)
        else:
            return seats
    raise refusals[0]


def _refused(
    request: Request, lab: Workshop, game: str, typed: Mapping[str, str], error: Exception
) -> Response:
    return _page(request, lab, game, typed, rule_fields.in_form_words(game, str(error)), error)


def _page(
    request: Request,
    lab: Workshop,
    game: str,
    typed: Mapping[str, str],
    error: str = "",
    cause: Exception | None = None,
) -> Response:
    kind, has_cards = game_class(game), game == CARD_GAME
    return page(
        request,
        "lab/home.html",
        next((code for each, code in STATUSES.items() if isinstance(cause, each)), 200),
        **({"back": f"/lab/{game}"} if error else {}),
        title=_("Lab"),
        game=game,
        boards=BOARDS,
        has_cards=has_cards,
        sets=lab.sets.of(game),
        files=lab.rules.of(game),
        runs=lab.runs.of(game),
        status=status,
        notes_on=notes_on,
        age=labels.age,
        typed={"seats": str(kind.default_seats), "kind": "playtest", "bot": "normal", **typed},
        seat_counts=rule_fields.seat_choices(game),
        fields=rule_fields.fields(game, typed),
        kinds={name: _(word) for name, word in KINDS.items() if has_cards or name != "tune"},
        usual_games={name: f"{games:,}" for name, games in USUAL_GAMES.items()},
        levels=levels(),
        error=error,
    )
