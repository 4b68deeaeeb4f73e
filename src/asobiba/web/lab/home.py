"""The Lab's own page: its form, and what the form can start."""

import asyncio
import json
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response, UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.rule_text import MAX_BYTES, read_rules
from asobiba.games import game_class
from asobiba.web.context import AllTables, Device, new_table_allowance
from asobiba.web.games import BOARDS
from asobiba.web.lab.bbqp.sets import GAME as CARD_GAME
from asobiba.web.lab.form import KINDS, USUAL_GAMES, LabForm
from asobiba.web.lab.progress import status
from asobiba.web.lab.state import Lab, OpenLab, admitted_only
from asobiba.web.pages import labels, rule_fields
from asobiba.web.pages.responses import ThisGame, go, page
from asobiba.web.pages.setup import SetupForm

router = APIRouter(prefix="/lab", dependencies=[admitted_only])


@router.get("")
async def lab_entrance(request: Request) -> Response:
    return go(request, f"/lab/{CARD_GAME}")


@router.get("/{game}")
async def lab_page(
    request: Request,
    lab: OpenLab,
    game: ThisGame,
    again: str = "",
    rules: str = "",
    card_set: Annotated[str, Query(alias="set")] = "",
    kind: str = "playtest",
) -> Response:
    """The form may begin from an earlier run, a rules file or a card set."""
    typed = dict(lab.runs.get(again).typed) if again else {"set": card_set, "kind": kind}
    if rules:
        loaded = lab.rules.get(rules).content
        typed |= {**rule_fields.as_typed(loaded), "seats": str(_seats_for(game, loaded))}
    return _page(request, lab, game, typed)


@router.post("/{game}/rules")
async def upload_rules(
    request: Request, lab: OpenLab, game: ThisGame, file: UploadFile
) -> Response:
    data, name = await file.read(MAX_BYTES + 1), file.filename or "rules.toml"
    try:
        rules = await asyncio.to_thread(read_rules, data, name)
        _seats_for(game, rules)
    except InvalidSetup as error:
        return _page(request, lab, game, {}, str(error))
    return go(request, f"/lab/{game}?rules={lab.rules.add(game, name, rules).id}#set-up")


@router.post("/{game}/runs")
async def start_run(request: Request, lab: OpenLab, game: ThisGame, tables: AllTables) -> Response:
    form = LabForm(lab, game, await rule_fields.posted_fields(request, game))
    await tables.ready()
    try:
        run = await asyncio.to_thread(form.run)
        lab.runs.add(run)
    except InvalidSetup as error:
        return _page(request, lab, game, form.typed, rule_fields.in_form_words(game, str(error)))
    except HTTPException as error:
        return _page(request, lab, game, form.typed, error.detail, error.status_code)
    return go(request, run.path)


@router.post("/{game}/play", dependencies=[new_table_allowance])
async def play_set_up(
    request: Request, lab: OpenLab, game: ThisGame, tables: AllTables, device: Device
) -> Response:
    """Open a table against bots with the form's seats, rules and card set."""
    typed = await rule_fields.posted_fields(request, game)
    rows = lab.sets.get(typed["set"]).content.rows if typed.get("set") else None
    form = SetupForm.read(request, game, {**typed, "cards": json.dumps(rows)})
    try:
        table = await form.open_table(tables, device)
    except InvalidSetup as error:
        return _page(request, lab, game, typed, rule_fields.in_form_words(game, str(error)))
    return go(request, f"/t/{table.id}")


def _seats_for(game: str, rules: Mapping[str, object]) -> int:
    """A number of seats that can play `rules`: the usual one, if it can."""
    kind, refusals = game_class(game), []
    for seats in (kind.default_seats, *kind.seat_counts):
        try:
            kind.options_model.parse(rules, seats)
        except InvalidSetup as error:
            refusals.append(error)
        else:
            return seats
    raise refusals[0]


def _page(
    request: Request,
    lab: Lab,
    game: str,
    typed: Mapping[str, str],
    error: str = "",
    error_status: int = 422,
) -> Response:
    kind, has_cards = game_class(game), game == CARD_GAME
    return page(
        request,
        "lab/home.html",
        error_status if error else 200,
        **({"back": f"/lab/{game}"} if error else {}),
        title=_("Lab"),
        game=game,
        boards=BOARDS,
        has_cards=has_cards,
        sets=lab.sets.of(game),
        files=lab.rules.of(game),
        runs=[(run, status(lab.runs, run)) for run in reversed(lab.runs.all) if run.game == game],
        typed={"seats": str(kind.default_seats), "kind": "playtest", "bot": "normal", **typed},
        seat_counts=rule_fields.seat_choices(game),
        fields=rule_fields.fields(game, typed),
        kinds={name: _(word) for name, word in KINDS.items() if has_cards or name != "tune"},
        usual_games={name: f"{games:,}" for name, games in USUAL_GAMES.items()},
        levels=labels.levels(),
        error=error,
    )
