"""The form for a design's card backs and its suits' colours."""

from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.model import MAX_BYTES, BadPicture, Picture
from asobiba.core.pictures.reading import read_picture
from asobiba.games.bbqp.cards import look
from asobiba.games.bbqp.cards.model import Kind
from asobiba.render.bbqp import card_text
from asobiba.render.bbqp.card_back import card_back
from asobiba.render.bbqp.card_face import card_face
from asobiba.render.bbqp.colours import colours_css, usual_colours
from asobiba.tables import TooMany
from asobiba.web.context import Uploading
from asobiba.web.lab.access import OpenLab, ThisVersion, admitted_only
from asobiba.web.lab.bbqp.gallery import Gallery
from asobiba.web.lab.responses import lab_page, save_and_show
from asobiba.web.pages.responses import REDRAW
from asobiba.workshop.bbqp.looks import colours_of, restyling
from asobiba.workshop.bbqp.sheets import sheet_of
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.designs import Version
from asobiba.workshop.names import shown_name
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/lab", dependencies=[admitted_only])


@router.get("/versions/{version_id}/look")
def look_page(request: Request, lab: OpenLab, version: ThisVersion) -> Response:
    return _look_page(request, lab, version, {})


@router.get("/versions/{version_id}/look.css")
def preview_colours(request: Request, lab: OpenLab, version: ThisVersion) -> Response:
    """The styles for the colours that the form holds now."""
    colours = _colours(lab, _with_cards(lab, version), request.query_params)
    return Response(colours_css(colours), media_type="text/css")


@router.post("/look")
async def save_look(request: Request, lab: OpenLab, uploading: Uploading) -> Response:
    """Its address is fixed, as the gate lets only such a one take a large file."""

    def save(typed: Mapping[str, str], files: Mapping[str, UploadFile]) -> Response:
        version = lab.designs.version(typed.get("version", ""))
        if REDRAW in typed:
            return _look_page(request, lab, version, typed)
        base = _with_cards(lab, version)
        try:
            backs = {
                deck: _picture(files[deck]) if deck in files else None
                for deck in look.DECKS
                if deck in files or f"clear-{deck}" in typed
            }
            with restyling(lab.albums, base, _colours(lab, base, typed), backs) as blueprint:
                note = typed.get("note", "").strip() or _("Backs and colours")
                return save_and_show(request, lab, version.design, blueprint, note)
        except (InvalidSetup, TooMany) as refusal:
            return _look_page(request, lab, version, typed, refusal)

    async with request.form() as posted:
        typed = {name: value for name, value in posted.items() if isinstance(value, str)}
        files = {
            name: value
            for name, value in posted.items()
            if isinstance(value, UploadFile) and value.filename
        }
        return await uploading.run(lambda: save(typed, files))


def _with_cards(lab: Workshop, version: Version) -> Blueprint:
    blueprint = lab.designs.blueprint(version)
    if not blueprint.cards:
        raise InvalidSetup(_("This game has no cards of its own to colour."))
    return blueprint


def _usual(blueprint: Blueprint) -> look.Colours:
    return usual_colours(sheet_of(blueprint).cards.suits)


def _colours(lab: Workshop, blueprint: Blueprint, typed: Mapping[str, str]) -> look.Colours:
    """The version's own, changed as typed. A field always has a colour, so a usual one is none."""

    def changed(part: str, own: Mapping[str, str], usual: Mapping[str, str]) -> dict[str, str]:
        new = {key: look.colour(text) for key in usual if (text := typed.get(f"{part}-{key}"))}
        return {key: each for key, each in {**own, **new}.items() if each != usual.get(key)}

    own, usual = colours_of(lab.albums, blueprint), _usual(blueprint)
    return look.Colours(
        changed("suit", own.suits, usual.suits), changed("back", own.backs, usual.backs)
    )


def _picture(upload: UploadFile) -> Picture:
    try:
        return read_picture(upload.file.read(MAX_BYTES + 1))
    except BadPicture:
        raise InvalidSetup(
            _(
                "{name} cannot be a card's back. Use a PNG, JPEG or WebP file, or an SVG that "
                "links to no other, of up to 10 MB.",
                name=shown_name(upload.filename or ""),
            )
        ) from None


def _look_page(
    request: Request,
    lab: Workshop,
    version: Version,
    typed: Mapping[str, str],
    refusal: Exception | None = None,
) -> Response:
    blueprint = _with_cards(lab, version)
    gallery, own = Gallery.of(lab, blueprint, None), colours_of(lab.albums, blueprint)
    cards = gallery.sheet.cards
    pictures, present = gallery.pictures, {card.kind for card in cards.cards}
    mains = [next(card for card in cards.cards if card.suit == suit) for suit in cards.suits]
    kinds = {kind.name.lower(): kind for kind in Kind if kind in present}
    return lab_page(
        request,
        "lab/look.html",
        refusal,
        title=_("Backs and colours"),
        back=f"{version.path}/look",
        version=version,
        latest=lab.designs.latest(version.design),
        typed=typed,
        error=refusal,
        faces={it.suit: card_face(it, cards, picture=pictures.get(it.image, "")) for it in mains},
        kinds=kinds,
        pictures={deck: pictures.get(look.back_among(pictures, deck), "") for deck in kinds},
        own=own,
        usual=_usual(blueprint),
        card_back=card_back,
        text=card_text,
    )
