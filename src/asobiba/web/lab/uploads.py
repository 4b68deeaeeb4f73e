"""A file begins a design, or makes a design's next version. An exported design comes in whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, BinaryIO

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.rule_text import MAX_BYTES, read_rules
from asobiba.web.context import Uploading
from asobiba.web.games import CARD_READERS
from asobiba.web.lab.access import OpenLab, ThisVersion, admitted_only
from asobiba.web.lab.changes import note_on
from asobiba.web.lab.responses import lab_page, save_and_show
from asobiba.web.pages.responses import go
from asobiba.workshop.bbqp.uploads import CardUpload, receiving, replacing_cards
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.design_zip import import_design, is_design_zip
from asobiba.workshop.designs import Version
from asobiba.workshop.names import shown_name
from asobiba.workshop.starts import standard
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/lab", dependencies=[admitted_only])

_Field = Annotated[str, Form()]


@dataclass(frozen=True)
class Destination:
    """Where a file is going. What it does not replace is as in `base`."""

    game: str
    base: Blueprint
    version: Version | None
    """The one that it builds on. With none, it begins a design."""
    note: str

    @property
    def fields(self) -> dict[str, str]:
        """For a form that leads here again."""
        where = {"version": self.version.id} if self.version else {"game": self.game}
        return {**where, "note": self.note}

    def save(self, request: Request, lab: Workshop, blueprint: Blueprint, file: str) -> Response:
        if self.version:
            note = self.note.strip() or note_on(lab, self.game, self.base, blueprint)
            return save_and_show(request, lab, self.version.design, blueprint, note)
        name, note = shown_name(PurePath(file).stem), _("Begun from {name}", name=file)
        return go(request, lab.designs.create(self.game, name, blueprint, note).path)


def _destination(
    lab: OpenLab, game: _Field = "", version: _Field = "", note: _Field = ""
) -> Destination:
    if not version:
        return Destination(game, standard(game), None, note)
    base = lab.designs.version(version)
    return Destination(base.game, lab.designs.blueprint(base), base, note)


To = Annotated[Destination, Depends(_destination)]


@router.get("/versions/{version_id}/upload")
def upload_page(request: Request, lab: OpenLab, version: ThisVersion) -> Response:
    return lab_page(
        request,
        "lab/upload.html",
        title=_("Upload the next version"),
        version=version,
        latest=lab.designs.latest(version.design),
        has_cards=version.game in CARD_READERS,
    )


@router.post("/upload")
async def upload_file(
    request: Request, lab: OpenLab, uploading: Uploading, to: To, file: UploadFile
) -> Response:
    name = shown_name(file.filename or "cards")
    is_rules = not to.base.cards or (file.filename or "").lower().endswith(".toml")

    def receive() -> Response:
        try:
            if is_design_zip(file.file):
                return go(request, import_design(lab.designs, lab.albums, file.file, name).path)
            if is_rules:
                return to.save(request, lab, _with_rules(to, file.file, name), name)
            with receiving(lab.albums, file.file, name) as upload:
                return _save_cards(request, lab, to, upload)
        except InvalidSetup as refusal:
            return _faults_page(request, to, name, refusal)

    return await uploading.run(receive)


@router.post("/upload/{upload_id}/sheets")
def choose_sheets(
    request: Request,
    lab: OpenLab,
    to: To,
    upload_id: str,
    tab: Annotated[list[str] | None, Form()] = None,
) -> Response:
    if not tab:
        raise InvalidSetup(_("Choose at least one sheet."))
    return _save_cards(request, lab, to, lab.waiting_workbook.get(upload_id), tab)


def _with_rules(to: Destination, file: BinaryIO, name: str) -> Blueprint:
    return to.base.with_rules(to.game, read_rules(file.read(MAX_BYTES + 1), name))


def _save_cards(
    request: Request, lab: Workshop, to: Destination, upload: CardUpload, chosen: Sequence[str] = ()
) -> Response:
    """A version never changes, so a workbook whose sheets cannot all be read is asked about."""
    refusal = None
    try:
        with replacing_cards(lab.albums, to.base, upload, chosen) as blueprint:
            tabs = blueprint.source.tabs
            if chosen or all(reading == "read" for _name, reading in tabs):
                return to.save(request, lab, blueprint, upload.name)
    except InvalidSetup as error:
        refusal, tabs = error, getattr(error, "tabs", [])
    if len(tabs) < 2:
        return _faults_page(request, to, upload.name, refusal)
    lab.waiting_workbook.hold(upload)
    return _faults_page(request, to, upload.name, refusal, upload=upload, tabs=tabs)


def _faults_page(
    request: Request, to: Destination, name: str, refusal: InvalidSetup | None, **choice: object
) -> Response:
    return lab_page(
        request,
        "lab/faults.html",
        refusal,
        title=_("{name} cannot be used yet", name=name)
        if refusal
        else _("Which sheets of {name}?", name=name),
        back=to.version.path if to.version else "/lab",
        to=to,
        faults=getattr(refusal, "faults", [refusal] if refusal else []),
        **choice,
    )
