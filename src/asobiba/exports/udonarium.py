"""For Udonarium: a zip to drop on its page, which adds a table and the pieces on it.

Udonarium puts a piece that is a file's root at the pointer, wherever the file says that it lies.
So all the pieces are in one plain `node`. A `room` would keep their places too, but it deletes all
that the user had.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import Image

from asobiba.core.language import _
from asobiba.exports.box import Counters, Deck, Dice, Drawing, Layout, Mat, Place
from asobiba.exports.browser import font_warnings
from asobiba.exports.camera import camera, encoded
from asobiba.exports.order import Exported, ExportOrder, Progress, zipped

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_DOTS_A_MM = 7
"""Udonarium skips a file over 2 MiB. A card this size stays under that, whatever is on it."""
_SQUARE = 50
"""In Udonarium's pixels."""
_CLOTH = "#3b2a20"
_CSS = ".shot { --face-corner: 3mm; --back-corner: 3mm; }"
_NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Hashes = Mapping[Drawing, str]


def export(
    browser: "Browser", order: ExportOrder, layout: Layout, css: str, progress: Progress
) -> Exported:
    drawings = [*layout.flat_drawings, *(face for dice in layout.dice for face in dice.faces)]
    with camera(browser, order, drawings, css + _CSS, _DOTS_A_MM) as studio:
        warnings = font_warnings(studio.page)
        pictures = studio.shoot(encoded, progress)
    hashes = {drawing: _hash(picture) for drawing, picture in pictures.items()}
    cloth = encoded(Image.new("RGB", (layout.width * _SQUARE, layout.height * _SQUARE), _CLOTH))

    table = _element("game-table", name=order.name, width=layout.width, height=layout.height)
    table.attrib |= {"imageIdentifier": _hash(cloth), "selected": "true", "gridType": "-1"}
    table.extend(_mask(mat, hashes) for mat in layout.mats)
    pieces = _element("node", name=order.name)
    pieces.extend(_deck(deck, hashes) for deck in layout.decks)
    pieces.extend(_counters(counters, hashes) for counters in layout.counters)
    pieces.extend(_die(dice, hashes) for dice in layout.dice for _each in range(dice.copies))

    # Files are read in order, and a piece looks for its picture when it is first drawn.
    files = {f"{_hash(picture)}.png": picture for picture in (cloth, *pictures.values())}
    files |= {"table.xml": _xml(table), "pieces.xml": _xml(pieces)}
    note = _note(order, layout)
    return Exported(zipped(note, files), note[1:2], warnings)


def _deck(deck: Deck, hashes: Hashes) -> Element:
    cards = [
        _card(card.name, hashes[card.front], hashes[card.back], deck.place, deck.face_up, card.text)
        for card in deck.cards
    ]
    return _stack(deck.name, cards, deck.place)


def _counters(counters: Counters, hashes: Hashes) -> Element:
    side = hashes[counters.drawing]
    card = _card(counters.name, side, side, counters.place, face_up=True)
    return _stack(counters.name, [card] * counters.copies, counters.place)


def _stack(name: str, cards: list[Element], place: Place) -> Element:
    """Even for one card, as Udonarium does not show a card that is inside any other element."""
    stack = _piece("card-stack", place, {"imageIdentifier": ""}, {"name": name})
    stack.set("isShowTotal", "false")  # the total would cover a back's round or a counter's sign
    SubElement(stack, "node", name="cardRoot").extend(cards)
    return stack


def _card(name: str, front: str, back: str, place: Place, face_up: bool, text: str = "") -> Element:
    pictures = {"imageIdentifier": "", "front": front, "back": back}
    card = _piece("card", place, pictures, {"name": name, "size": place.width}, text)
    card.set("state", "0" if face_up else "1")
    return card


def _die(dice: Dice, hashes: Hashes) -> Element:
    faces = {str(number): hashes[face] for number, face in enumerate(dice.faces, 1)}
    die = _piece("dice-symbol", dice.place, faces, {"name": dice.name, "size": dice.place.width})
    die.set("face", str(len(faces)))
    return die


def _mask(mat: Mat, hashes: Hashes) -> Element:
    common = {"name": mat.name, "width": mat.place.width, "height": mat.place.height}
    mask = _piece("table-mask", mat.place, {"imageIdentifier": hashes[mat.drawing]}, common)
    mask.set("isLock", "true")
    return mask


def _piece(
    tag: str,
    place: Place,
    pictures: Mapping[str, str],
    common: Mapping[str, object],
    text: str = "",
) -> Element:
    where = {"location.x": round(place.x * _SQUARE), "location.y": round(place.y * _SQUARE)}
    piece = _element(tag, **{"location.name": "table"}, **where, posZ=0)
    data = SubElement(piece, "data", name=tag)
    image, shared, detail = (
        SubElement(data, "data", name=name) for name in ("image", "common", "detail")
    )
    for name, picture in pictures.items():
        SubElement(image, "data", type="image", name=name).text = picture
    for name, value in common.items():
        SubElement(shared, "data", name=name).text = str(value)
    if text:
        group = SubElement(detail, "data", name=_("In play"))
        SubElement(group, "data", type="note", name=_("Rules")).text = text
    return piece


def _element(tag: str, /, **attributes: object) -> Element:
    return Element(tag, {name: str(value) for name, value in attributes.items()})


def _xml(root: Element) -> bytes:
    """With no indents, which Udonarium would take for text.

    It also reads a no-break space back as the letters of its entity.
    """
    text = _NOT_IN_XML.sub("", tostring(root, encoding="unicode")).replace("\u00a0", " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'.encode()


def _hash(picture: bytes) -> str:
    return sha256(picture).hexdigest()


def _note(order: ExportOrder, layout: Layout) -> list[str]:
    return [
        _("{name} for Udonarium", name=order.name),
        _(
            "Open Udonarium, make or join a room, and drop this zip on the page without unpacking "
            "it. It adds a table with the game set up on it, and deletes nothing, so move or "
            "delete the sample characters yourself."
        ),
        layout.note,
        _(
            "Double-click a stack to draw from it, a card to turn it over, and a die to roll it. "
            "A right click has the rest, such as シャッフル to shuffle and 自分だけ見る to keep a "
            "card secret."
        ),
    ]
