"""Card sets: exporting one, uploading one, choosing its sheets, and looking through its cards."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import PurePath
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import LANGUAGES, _, speaking
from asobiba.core.wording import few
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.files import opened
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.cards.rows import Fault, InvalidCards, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.render.bbqp.card_face import opened_card
from asobiba.render.bbqp.card_text import kind_name
from asobiba.web.context import Uploading
from asobiba.web.lab.access import OpenLab, admitted_only, keep_form, posted_form
from asobiba.web.lab.form import LabForm
from asobiba.web.lab.run_pages import ThisRun, attachment
from asobiba.web.pages import rule_fields
from asobiba.web.pages.pictures import addresses
from asobiba.web.pages.real_table import CardSource
from asobiba.web.pages.responses import go, page
from asobiba.workshop.bbqp.sets import (
    GAME,
    NO_ARTWORK,
    Artwork,
    add_set,
    hold_refused,
    notes_on,
    sheet_of,
    storing_pictures,
    workbook,
)
from asobiba.workshop.errors import NotKept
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


ThisSet = Annotated[ReadSet, Depends(_set)]
Posted = Annotated[dict[str, str], Depends(_posted)]


@router.post("/sets")
async def upload_set(
    request: Request, lab: OpenLab, uploading: Uploading, file: UploadFile, typed: Posted
) -> Response:
    name = shown_name(file.filename or "cards")

    def add() -> Response:
        keep_form(lab, GAME, typed)
        try:
            with (
                opened(file.file, name, trusted=True) as found,
                storing_pictures(lab, found) as artwork,
            ):
                return _add(request, lab, name, found.data, artwork)
        except InvalidSetup as error:
            return _faults_page(request, name, error)

    return await uploading.run(add)


@router.post("/sets/{set_id}/sheets")
def choose_sheets(
    request: Request, lab: OpenLab, set_id: str, tab: Annotated[list[str] | None, Form()] = None
) -> Response:
    if not tab:
        raise InvalidSetup(_("Choose at least one sheet."))
    return _add(request, lab, *workbook(lab, set_id), tab)


@router.post("/runs/{run_id}/set")
def keep_tuned_set(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    artwork = NO_ARTWORK
    with suppress(NotKept):  # it began from the default set, or from one that is gone
        artwork = Artwork.of(lab.sets.get(run.typed.get("set", "")))
    return _add(request, lab, _("Tuned set"), lab.runs.file(run.id, "tuned.xlsx"), artwork)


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
    changed = [card for card in cards if default_cards().by_id.get(card.id) != card]
    return page(
        request,
        "lab/set.html",
        title=upload.name,
        here=f"/lab/sets/{set_id}",
        upload=upload,
        sheet=sheet,
        shown=form.summary(),
        most_seats=max(rule_fields.seat_choices(GAME).values()),
        carried={**carried_set(upload, sheet), "cards-source": _source(upload)}
        if upload.id
        else {},
        pictures=addresses(lab.albums.get(upload.album)),
        removed=few([card for card in default_cards().by_id if card not in sheet.cards.by_id]),
        kinds={kind_name(kind): list(each) for kind, each in groupby(cards, lambda c: c.kind)},
        changed=changed,
        copies=Counter(card.row_id for card in cards),
        pitmasters=sum(card.kind == Kind.PITMASTER for card in cards),
        deals_pitmasters=rule_fields.rules(GAME, form.typed).get("pitmasters") is True,
        opened_card=opened_card,
    )


@router.post("/sets/{set_id}/standard-rules")
def use_standard_rules(request: Request, lab: OpenLab, this: ThisSet) -> Response:
    lab.keep_form(GAME, rule_fields.replaced(lab.form(GAME), {}))
    return go(request, f"/lab/sets/{this.upload.id or _DEFAULT}")


@router.post("/sets/{set_id}/pitmasters")
def deal_pitmasters(request: Request, lab: OpenLab, this: ThisSet) -> Response:
    lab.keep_form(GAME, {**lab.form(GAME), **rule_fields.as_typed({"pitmasters": True})})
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


def carried_set(upload: Upload, sheet: Sheet) -> dict[str, str]:
    """The fields in which a form carries the set to another page."""
    rows = json.dumps(to_rows(sheet.cards), ensure_ascii=False)
    return {"cards": rows, "cards-album": upload.album}


def _source(upload: Upload) -> str:
    """What the print page and the score pad say of the set that they were handed."""
    notes: dict[str, list[str]] = {}
    for language in LANGUAGES:
        with speaking(language):
            notes[language] = notes_on(upload)
    return CardSource(name=upload.name, notes_by_language=notes).model_dump_json()


def _add(
    request: Request,
    lab: Workshop,
    name: str,
    data: bytes,
    artwork: Artwork,
    chosen: Sequence[str] = (),
) -> Response:
    try:
        return go(request, f"/lab/sets/{add_set(lab, name, data, artwork, chosen).id}")
    except InvalidSetup as error:
        has_others = isinstance(error, InvalidCards) and len(error.tabs) > 1
        held = hold_refused(lab, name, data, artwork) if has_others else None
        return _faults_page(request, name, error, held)


def _faults_page(
    request: Request, name: str, error: InvalidSetup, held: Upload | None = None
) -> Response:
    return page(
        request,
        "lab/faults.html",
        422,
        title=_("{name} cannot be used yet", name=name),
        faults=error.faults
        if isinstance(error, InvalidCards)
        else (Fault(None, None, str(error)),),
        tabs=error.tabs if isinstance(error, InvalidCards) else (),
        held=held,
        back="/lab",
    )
