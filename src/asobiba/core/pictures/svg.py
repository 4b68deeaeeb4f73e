"""SVG files, rebuilt from only those parts that draw, so that nothing runs and nothing is fetched.

Pages show them in `<img>`, where a browser forbids both as well.
"""

import base64
import re
from functools import cache
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from asobiba.core.errors import InvalidSetup
from asobiba.core.pictures.bitmaps import bitmap_copies, bitmap_type, pixels_in
from asobiba.core.pictures.model import MAX_BYTES, MAX_PIXELS, BadPicture, Flaw
from asobiba.core.text import decode

MAX_ELEMENTS = 100_000
"""Counting each one as often as it is drawn."""
_MAX_DEPTH = 100
_MAX_BITMAPS = 200

_SVG = "http://www.w3.org/2000/svg"
_RENAMED_ATTRIBUTES = {
    "http://www.w3.org/1999/xlink href": "href",
    "http://www.w3.org/XML/1998/namespace space": "xml:space",
}
_DRAWING = re.compile(
    "svg|g|a|defs|symbol|use|switch|style|image|path|rect|circle|ellipse|line|polyline|polygon|"
    "text|tspan|textPath|linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter|"
    "fe[A-Z][A-Za-z]+"
)
_HOLDING_TEXT = ("style", "text", "tspan", "textPath", "a")
_HOLDING_A_BITMAP = ("image", "feImage")
_FETCHING = re.compile(
    r"""@import[^;]*;? | (?:src|image|image-set)\([^)]*\)?
    | url\( (?! \s*["']? (?: \# | data:(?:font/|application/(?:x-)?font) ) ) [^)]*\)?""",
    re.IGNORECASE | re.VERBOSE,
)
_LENGTH = re.compile(r"\s*([0-9]{0,9}\.?[0-9]{1,20})\s*(|px|pt|pc|mm|cm|in)\s*")
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def svg_copies(data: bytes) -> tuple[bytes, bytes]:
    """The large copy and the small one, which differ in the bitmaps that they hold."""
    root = _parsed(data)
    _check_repeats(root)
    _make_scalable(root)
    holders = [each for each in root.iter() if each.get("href", "#")[0] != "#"]
    bitmaps = [_embedded(holder.attrib["href"]) for holder in holders]
    if len(bitmaps) > _MAX_BITMAPS:
        raise BadPicture(Flaw.TOO_INTRICATE)
    if sum(map(pixels_in, bitmaps)) > MAX_PIXELS:
        raise BadPicture(Flaw.TOO_MANY_PIXELS)
    copies = [bitmap_copies(bitmap) for bitmap in bitmaps]

    def holding(size: int) -> bytes:
        for holder, both in zip(holders, copies, strict=True):
            holder.set("href", data_address(both[size]))
        return tostring(root, encoding="unicode").encode()

    return holding(0), holding(1)


def media_type(copy: bytes) -> str:
    return bitmap_type(copy) or "image/svg+xml"


def data_address(copy: bytes) -> str:
    return f"data:{media_type(copy)};base64,{base64.b64encode(copy).decode()}"


class _Rebuilder:
    """Takes a parser's events, and builds a tree of what is allowed."""

    def __init__(self) -> None:
        self.tree = TreeBuilder()
        self._open: list[str | None] = []
        """The elements around this point. None is one that is left out, with all inside it."""
        self._count = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if self._count > MAX_ELEMENTS or len(self._open) > _MAX_DEPTH:
            raise BadPicture(Flaw.TOO_INTRICATE)
        tag = name.removeprefix(f"{_SVG} ")
        if not self._open and tag != "svg":
            raise BadPicture(Flaw.UNREADABLE)
        if _DRAWING.fullmatch(tag) and self._open[-1:] not in ([None], ["style"]):
            self._open.append(tag)
            self.tree.start(tag, _harmless(tag, attributes))
        else:
            self._open.append(None)

    def text(self, text: str) -> None:
        if self._open[-1] in _HOLDING_TEXT:
            self.tree.data(text)

    def end(self, _name: str) -> None:
        if tag := self._open.pop():
            element = self.tree.end(tag)
            if tag == "style":
                element.text = _without_fetching(element.text or "")


def _parsed(data: bytes) -> Element:
    def check_entity(_name: str, _is_parameter: bool, value: str | None, *_source: object) -> None:
        """Illustrator names its namespaces and styles with entities. Others multiply the file."""
        if value is None:
            raise BadPicture(Flaw.LINKED)
        if "&" in value or len(value) * mentions > MAX_BYTES:
            raise BadPicture(Flaw.TOO_INTRICATE)

    mentions, rebuilder = data.count(b"&"), _Rebuilder()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = parser.specified_attributes = True
    parser.EntityDeclHandler = check_entity
    parser.StartElementHandler, parser.EndElementHandler = rebuilder.start, rebuilder.end
    parser.CharacterDataHandler = rebuilder.text
    try:
        parser.Parse(decode(data, "").text.lstrip(), True)
    except (InvalidSetup, expat.ExpatError):
        raise BadPicture(Flaw.UNREADABLE) from None
    root = rebuilder.tree.close()
    root.set("xmlns", _SVG)
    return root


def _harmless(tag: str, attributes: dict[str, str]) -> dict[str, str]:
    kept = {}
    for written, value in attributes.items():
        name = _RENAMED_ATTRIBUTES.get(written, written)
        if name == "href":
            address = value.strip()
            if address.startswith("#") or (address and tag in _HOLDING_A_BITMAP):
                kept[name] = address  # `svg_copies` replaces a bitmap's, or refuses the file
            elif address and tag == "use":
                raise BadPicture(Flaw.LINKED)
        elif " " not in name and not name.lower().startswith(("on", "ping")):
            kept[name] = _without_fetching(value) if "(" in value else value
    return kept


def _without_fetching(css: str) -> str:
    """Backslashes go first, as an escape can spell any word."""
    return _FETCHING.sub(
        lambda found: " " if found[0].startswith("@") else "none", css.replace("\\", "")
    )


def _embedded(address: str) -> bytes:
    if not address.startswith("data:"):
        raise BadPicture(Flaw.LINKED)
    try:
        return base64.b64decode(unquote(address.partition(";base64,")[2]) + "==")
    except ValueError:
        raise BadPicture(Flaw.UNREADABLE) from None


def _check_repeats(root: Element) -> None:
    """A few `<use>` elements that repeat each other can ask a phone for billions of shapes."""
    by_id = {f"#{each.get('id')}": each for each in reversed(list(root.iter()))}

    @cache
    def drawn(element: Element) -> int:
        used = by_id.get(unquote(element.get("href", ""))) if element.tag == "use" else None
        return 1 + sum(map(drawn, element if used is None else [used]))

    try:
        if drawn(root) > MAX_ELEMENTS:
            raise BadPicture(Flaw.TOO_INTRICATE)
    except RecursionError:
        raise BadPicture(Flaw.TOO_INTRICATE) from None


def _make_scalable(root: Element) -> None:
    """Without a `viewBox`, a small card would show only the drawing's corner."""
    lengths = [_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
    sides = [f"{float(found[1]) * _PIXELS_IN[found[2]]:g}" for found in lengths if found]
    if len(sides) == len(lengths):
        root.attrib.setdefault("viewBox", " ".join(["0", "0", *sides]))
