"""Card sets: exporting one, uploading one, choosing its sheets, and looking through its cards."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePath
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import few
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.reading import MAX_BYTES
from asobiba.games.bbqp.cards.rows import Fault, InvalidCards, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.render.bbqp.card_face import opened_card
from asobiba.render.bbqp.card_text import kind_name
from asobiba.web.lab.access import OpenLab, admitted_only, keep_form, posted_form
from asobiba.web.lab.form import LabForm
from asobiba.web.lab.run_pages import ThisRun, attachment
from asobiba.web.pages import rule_fields
from asobiba.web.pages.responses import go, page
from asobiba.workshop.bbqp.sets import GAME, add_set, hold_refused, sheet_of, workbook
from asobiba.workshop.uploads import Upload, shown_name
from asobiba.workshop.workshop import Workshop

_DEFAULT = "default"

router = APIRouter(prefix="/lab", dependencies=[admitted_only])


class ReadSet(NamedTuple):
    upload: Upload
    """The default set's has no id."""
    sheet: Sheet


def _set(lab: OpenLab, set_id: str) -> ReadSet:
    if set_id == _DEFAULT:
        return ReadSet(Upload("", GAME, _("Default set")), Sheet(default_cards()))
    upload = lab.sets.get(set_id)
    return ReadSet(upload, sheet_of(lab, upload))


async def _posted(request: Request) -> dict[str, str]:
    return await posted_form(request, GAME)


async def _file(file: UploadFile) -> tuple[str, bytes]:
    return shown_name(file.filename or "cards"), await file.read(MAX_BYTES + 1)


ThisSet = Annotated[ReadSet, Depends(_set)]
Posted = Annotated[dict[str, str], Depends(_posted)]


@router.post("/sets")
def upload_set(
    request: Request,
    lab: OpenLab,
    upload: Annotated[tuple[str, bytes], Depends(_file)],
    typed: Posted,
) -> Response:
    keep_form(lab, GAME, typed)
    return _add(request, lab, *upload)


@router.post("/sets/{set_id}/sheets")
def choose_sheets(
    request: Request, lab: OpenLab, set_id: str, tab: Annotated[list[str] | None, Form()] = None
) -> Response:
    if not tab:
        raise InvalidSetup(_("Choose at least one sheet."))
    return _add(request, lab, *workbook(lab, set_id), tab)


@router.post("/runs/{run_id}/set")
def keep_tuned_set(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    return _add(request, lab, _("Tuned set"), lab.runs.file(run.id, "tuned.xlsx"))


@router.post("/sets/open")
def open_chosen_set(request: Request, lab: OpenLab, typed: Posted) -> Response:
    """From the Lab's form to the page of the set that it names, with the rules that it holds."""
    chosen = keep_form(lab, GAME, typed).get("set")
    return go(request, f"/lab/sets/{lab.sets.get(chosen).id if chosen else _DEFAULT}")


@router.get("/sets/{set_id}")
def set_page(request: Request, lab: OpenLab, set_id: str, this: ThisSet) -> Response:
    """Every button sends the form that the page shows, whatever another tab does meanwhile."""
    upload, sheet = this
    cards = sorted(sheet.cards.cards, key=lambda card: (card.kind, card.round))
    form = LabForm(lab, GAME, {**lab.form(GAME), "set": upload.id, "kind": "playtest"})
    return page(
        request,
        "lab/set.html",
        title=upload.name,
        here=f"/lab/sets/{set_id}",
        upload=upload,
        sheet=sheet,
        shown=form.summary(),
        most_seats=max(rule_fields.seat_choices(GAME).values()),
        rows=rows_of(sheet),
        removed=few([card for card in default_cards().by_id if card not in sheet.cards.by_id]),
        kinds={kind_name(kind): list(each) for kind, each in groupby(cards, lambda c: c.kind)},
        changed={card.id for card in cards if default_cards().by_id.get(card.id) != card},
        opened_card=opened_card,
    )


@router.post("/sets/{set_id}/standard-rules")
def use_standard_rules(request: Request, lab: OpenLab, this: ThisSet) -> Response:
    lab.keep_form(GAME, rule_fields.replaced(lab.form(GAME), {}))
    return go(request, f"/lab/sets/{this.upload.id or _DEFAULT}")


@router.post("/sets/{set_id}/delete")
def delete_set(request: Request, lab: OpenLab, set_id: str) -> Response:
    lab.sets.delete(set_id)
    if lab.form(GAME).get("set") == set_id:
        keep_form(lab, GAME, {"set": ""})
    return go(request, f"/lab/{GAME}")


@router.get("/sets/{set_id}/cards.{extension}")
def export_set(this: ThisSet, extension: Literal["csv", "xlsx"]) -> Response:
    upload = this.upload
    stem = PurePath(upload.file_name).stem + upload.name.removeprefix(upload.file_name)
    name = f"{stem if upload.id else 'bbqp-cards'}.{extension}"
    return attachment(export_bytes(this.sheet, extension), name)


def rows_of(sheet: Sheet) -> str:
    """The set as a form carries it to another page."""
    return json.dumps(to_rows(sheet.cards), ensure_ascii=False)


def _add(
    request: Request, lab: Workshop, name: str, data: bytes, chosen: Sequence[str] = ()
) -> Response:
    try:
        return go(request, f"/lab/sets/{add_set(lab, name, data, chosen).id}")
    except InvalidCards as error:
        faults, tabs = error.faults, error.tabs
    except InvalidSetup as error:
        faults, tabs = (Fault(None, None, str(error)),), ()
    return page(
        request,
        "lab/faults.html",
        422,
        title=_("{name} cannot be used yet", name=name),
        faults=faults,
        tabs=tabs,
        held=hold_refused(lab, name, data) if len(tabs) > 1 else None,
        back="/lab",
    )
