"""For a print shop: each different face and back with bleed, as PNG and PDF, and how many."""

import io
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

from markupsafe import Markup
from PIL import Image

from asobiba.core.language import _, pgettext
from asobiba.core.pictures.bitmaps import bitmap_type
from asobiba.core.wording import few
from asobiba.exports.box import BoxCard, Drawing
from asobiba.exports.browser import evaluated, font_warnings
from asobiba.exports.camera import camera, encoded
from asobiba.exports.order import MM_AN_INCH, CardSize, Exported, ExportOrder, Progress, zipped
from asobiba.exports.picture_pdf import picture_pdf
from asobiba.render.spreadsheets import separated_values

if TYPE_CHECKING:
    from playwright.sync_api import Browser

LEAST_POINTS = 6
LEAST_DPI = 250

_MOST_NAMED = 30
_OVERSHOOT = 1
"""Millimetres drawn past the bleed, so that no rounding leaves a white line at an edge."""


class _Measured(TypedDict):
    smallest_type: float
    picture: tuple[str, float, float] | None
    """Its address, and the width and height that it covers."""


def export(
    browser: "Browser", order: ExportOrder, cards: Sequence[BoxCard], css: str, progress: Progress
) -> Exported:
    size, quantities = order.size, Counter(cards)
    fronts = {card: _with_bleed(card.piece.front, size) for card in quantities}
    backs = {card: _with_bleed(card.piece.back, size) for card in quantities}
    labels = {backs[card]: card.back_id for card in quantities}
    labels |= {fronts[card]: card.id for card in quantities}
    drawings = list(dict.fromkeys([*fronts.values(), *backs.values()]))
    pages = {drawing: number for number, drawing in enumerate(drawings, 1)}
    folders = dict.fromkeys(drawings, "backs") | dict.fromkeys(fronts.values(), "faces")
    names = {each: f"{folders[each]}/{pages[each]:03}-{labels[each]}.png" for each in drawings}

    def develop(picture: Image.Image) -> tuple[bytes, bytes]:
        picture = picture.convert("RGB")
        png = encoded(picture, dpi=(size.dpi, size.dpi), compress_level=2)
        return png, encoded(picture, "JPEG", quality=95, subsampling=0)

    with camera(browser, order, drawings, css + _css(size), size.dpi / MM_AN_INCH) as studio:
        measured = zip(drawings, evaluated(studio.page, "fit.js", size.bleed), strict=True)
        warnings = list(_warnings([(labels[each], found) for each, found in measured], order))
        warnings += font_warnings(studio.page)
        pictures = studio.shoot(develop, progress)
    pdf = picture_pdf([jpeg for _png, jpeg in pictures.values()], size)
    headings = [
        "id",
        _("Name"),
        pgettext("a print order", "Quantity"),
        pgettext("of a card", "Face"),
        _("Face's page"),
    ]
    rows: list[list[object]] = [[*headings, pgettext("of a card", "Back"), _("Back's page")]]
    for card, quantity in quantities.items():
        sides = [found[side[card]] for side in (fronts, backs) for found in (names, pages)]
        rows.append([card.id, card.name, quantity, *sides])
    files = {"quantities.csv": separated_values(rows), "cards.pdf": pdf}
    files |= {names[drawing]: png for drawing, (png, _jpeg) in pictures.items()}
    note = _note(order, len(cards))
    return Exported(zipped([*note, *warnings], files), note[-1:], warnings)


def _with_bleed(side: Markup, size: CardSize) -> Drawing:
    html = Markup('<div class="cut">{}</div>').format(side)
    return Drawing(html, *size.with_bleed)


def _css(size: CardSize) -> str:
    """A game's styles draw `--beyond` past the cut, and multiply their type by `--squeeze`."""
    return f"""
        .shot {{ overflow: clip; overflow-clip-margin: 1px; }}
        .cut {{
          position: absolute; inset: {size.bleed}mm;
          --beyond: {size.bleed + _OVERSHOOT}mm; --safe: {size.bleed}mm;
          --least-type: {LEAST_POINTS}pt; --squeeze: 1;
        }}
    """


def _warnings(cards: Sequence[tuple[str, _Measured]], order: ExportOrder) -> Iterator[str]:
    bitmaps = {
        order.printing.picture_address(path): copy
        for path, copy in order.printing.pictures.items()
        if bitmap_type(copy)
    }
    coarse = [
        f"{label} ({dpi} dpi)" for label, card in cards if (dpi := _dpi(card, bitmaps)) < LEAST_DPI
    ]
    if coarse:
        yield _(
            "Warning: these pictures are coarser than {dpi} dpi, and will print blurred: {cards}.",
            dpi=LEAST_DPI,
            cards=few(coarse, _MOST_NAMED),
        )
    sizes = [(label, round(card["smallest_type"], 1)) for label, card in cards]
    if small := [f"{label} ({points} pt)" for label, points in sizes if points < LEAST_POINTS]:
        yield _(
            "Warning: to fit, some text is smaller than {points} pt. Shorten it, or choose a "
            "larger card: {cards}.",
            points=LEAST_POINTS,
            cards=few(small, _MOST_NAMED),
        )


def _dpi(card: _Measured, bitmaps: Mapping[str, bytes]) -> float:
    if not card["picture"] or card["picture"][0] not in bitmaps:
        return float("inf")
    address, width, height = card["picture"]
    with Image.open(io.BytesIO(bitmaps[address])) as picture:
        return round(min(picture.width / width, picture.height / height) * MM_AN_INCH)


def _note(order: ExportOrder, count: int) -> list[str]:
    size = order.size
    return [
        _("{name}: files for a print shop", name=order.name),
        _(
            "There are {count} cards of {size}. Each picture has {bleed} mm of bleed on every "
            "side and square corners, at {dpi} dpi. Text keeps {bleed} mm inside the cut.",
            count=count,
            size=size.label,
            bleed=f"{size.bleed:g}",
            dpi=size.dpi,
        ),
        _(
            "faces/ and backs/ hold one PNG for each different side, and cards.pdf holds the same, "
            "one to a page. quantities.csv says how many of each card to print, and with which "
            "back."
        ),
        _(
            "The files are RGB, not CMYK, so printed colours will differ. No shop has approved "
            "them, and some take only their own template. Ask yours before you order."
        ),
    ]
