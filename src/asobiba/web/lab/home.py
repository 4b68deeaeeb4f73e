"""The Lab's own page: its form, and what the form can start."""

import asyncio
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
from asobiba.web.lab.bbqp.sets import rows_of
from asobiba.web.lab.form import KINDS, USUAL_GAMES, LabForm
from asobiba.web.lab.progress import status
from asobiba.web.lab.state import Lab, OpenLab, admitted_only
from asobiba.web.pages import labels, rule_fields
from asobiba.web.pages.responses import REDRAW, ThisGame, go, page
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
    card_set: Annotated[str | None, Query(alias="set")] = None,
    kind: str | None = None,
) -> Response:
    """The form is as it was left, or as a run had it. A link may choose a set or a kind."""
    typed = lab.runs.get(again).typed if again else lab.forms.get(game, {})
    chosen = {name: text for name, text in (("set", card_set), ("kind", kind)) if text is not None}
    return _page(request, lab, game, {**typed, **chosen})


@router.post("/{game}/rules")
async def upload_rules(
    request: Request, lab: OpenLab, game: ThisGame, file: UploadFile
) -> Response:
    """The file replaces the form's rule options, and nothing else that it need not."""
    data, name = await file.read(MAX_BYTES + 1), file.filename or "rules.toml"
    typed = await rule_fields.posted_fields(request, game)
    try:
        rules = await asyncio.to_thread(read_rules, data, name)
        seats = _seats_for(game, rules, typed.get("seats", ""))
    except InvalidSetup as error:
        return _page(request, lab, game, typed, str(error))
    lab.rules.add(game, name, rules)
    lab.keep_form(game, {**rule_fields.replaced(typed, rules), "seats": str(seats)})
    return go(request, f"/lab/{game}#set-up")


@router.post("/{game}/runs")
async def start_run(request: Request, lab: OpenLab, game: ThisGame, tables: AllTables) -> Response:
    form = LabForm(lab, game, lab.keep_form(game, await rule_fields.posted_fields(request, game)))
    if REDRAW in form.typed:
        return go(request, f"/lab/{game}")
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
    typed = lab.keep_form(game, await rule_fields.posted_fields(request, game))
    rows = rows_of(lab.sets.get(typed["set"])) if typed.get("set") else ""
    form = SetupForm.read(request, game, {**typed, "cards": rows})
    try:
        table = await form.open_table(tables, device)
    except InvalidSetup as error:
        return _page(request, lab, game, typed, rule_fields.in_form_words(game, str(error)))
    return go(request, f"/t/{table.id}")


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
