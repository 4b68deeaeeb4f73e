"""For Tabletop Simulator: the whole game as one saved object, and the pictures that it names."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from math import ceil
from typing import TYPE_CHECKING, Any

from PIL import Image, ImageColor

from asobiba.core.language import _
from asobiba.exports.box import BoxCard, Counters, Deck, Dice, Drawing, Layout, Mat, Place
from asobiba.exports.browser import font_warnings
from asobiba.exports.camera import camera, encoded
from asobiba.exports.order import Exported, ExportOrder, Progress, zipped

if TYPE_CHECKING:
    from playwright.sync_api import Browser

SAVED_OBJECT = "game.json"

_DOTS_A_MM = 9
_COLUMNS, _ROWS = 7, 5
"""Of a sheet of cards, which is then just under 4,096 pixels each way."""
_UNITS_A_SQUARE = 1.1
_TILE_UNITS = 2
"""How deep a tile is at a scale of 1. Its width follows its picture."""
_TABLE_TOP = 0.97
_CSS = ".shot { --face-corner: 0; }"

State = dict[str, Any]


def export(
    browser: "Browser", order: ExportOrder, layout: Layout, css: str, progress: Progress
) -> Exported:
    with camera(browser, order, layout.flat_drawings, css + _CSS, _DOTS_A_MM) as studio:
        warnings = font_warnings(studio.page)
        pictures = studio.shoot(_on_white, lambda done: progress(0.9 * done))
    save = _Save(layout, pictures, order.address)
    states = [
        *map(save.mat, layout.mats),
        *map(save.deck, layout.decks),
        *map(save.counters, layout.counters),
        *map(save.dice, layout.dice),
    ]
    saved = json.dumps({"SaveName": order.name, "ObjectStates": states}, indent=1)
    note = _note(order, layout)
    return Exported(zipped(note, {SAVED_OBJECT: saved.encode(), **save.files}), note[1:3], warnings)


@dataclass
class _Save:
    """Makes each object's state, and collects the files that they name."""

    layout: Layout
    pictures: Mapping[Drawing, Image.Image]
    address: str
    files: dict[str, bytes] = field(default_factory=dict)
    _sheets: dict[tuple[BoxCard, ...], tuple[int, State]] = field(default_factory=dict)

    def deck(self, deck: Deck) -> State:
        def placed(kind: str, name: str) -> State:
            return self._state(kind, name, deck.place, height=0.6, turned=not deck.face_up)

        different, a_sheet = tuple(dict.fromkeys(deck.cards)), _COLUMNS * _ROWS
        states, sheets = {}, {}
        for start in range(0, len(different), a_sheet):
            on_sheet = different[start : start + a_sheet]
            number, sheet = self._sheet(on_sheet)
            sheets[str(number)] = sheet
            for slot, card in enumerate(on_sheet):
                states[card] = placed("Card", card.name) | {
                    "Description": _as_text(card.text),
                    "CardID": 100 * number + slot,
                    "CustomDeck": {str(number): sheet},
                    "Hands": True,
                }
        cards = [states[card] for card in deck.cards]
        if len(cards) == 1:
            return cards[0] | {"Name": "CardCustom"}
        ids = [card["CardID"] for card in cards]
        whole = {"DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards}
        return placed("DeckCustom", deck.name) | whole

    def mat(self, mat: Mat) -> State:
        return self._tile(mat.name, mat.drawing, mat.place, height=0) | {"Locked": True}

    def counters(self, counters: Counters) -> State:
        tile = self._tile(counters.name, counters.drawing, counters.place, height=0.4)
        tile["CustomImage"]["CustomTile"]["Stackable"] = True
        return self._pile(tile, counters.copies, counters.place)

    def dice(self, dice: Dice) -> State:
        die = self._state(f"Die_{len(dice.faces)}", dice.name, dice.place, height=1)
        channels = zip("rgb", ImageColor.getrgb(dice.colour), strict=False)
        die["ColorDiffuse"] = {name: round(value / 255, 3) for name, value in channels}
        return self._pile(die, dice.copies, dice.place)

    def _pile(self, one: State, count: int, place: Place) -> State:
        if count == 1:
            return one
        bag = self._state("Bag", "", place, height=0.3, scale=0.5)
        colour = one.get("ColorDiffuse", {"r": 0.7, "g": 0.5, "b": 0.3})
        contents = [one] * count
        return bag | {
            "Nickname": one["Nickname"],
            "ColorDiffuse": colour,
            "ContainedObjects": contents,
        }

    def _tile(self, name: str, drawing: Drawing, place: Place, height: float) -> State:
        address = self._address("tile", self.pictures[drawing])
        scale = place.height * _UNITS_A_SQUARE / _TILE_UNITS
        tile = self._state("Custom_Tile", name, place, height=height, scale=scale)
        tile["Transform"]["scaleY"] = 1
        shape = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
        image = {"ImageURL": address, "ImageSecondaryURL": address, "CustomTile": shape}
        return tile | {"CustomImage": image}

    def _sheet(self, cards: tuple[BoxCard, ...]) -> tuple[int, State]:
        if cards not in self._sheets:
            columns = min(len(cards), _COLUMNS)
            rows = ceil(len(cards) / columns)
            faces = _grid([self.pictures[card.front] for card in cards], columns, rows)
            sheet = {
                "FaceURL": self._address("faces", faces),
                "BackURL": self._address("back", self.pictures[cards[0].back]),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": False,
            }
            self._sheets[cards] = len(self._sheets) + 1, sheet
        return self._sheets[cards]

    def _address(self, kind: str, picture: Image.Image) -> str:
        """The name holds a hash, as the program never fetches an address a second time."""
        data = encoded(picture, "JPEG", quality=90, subsampling=0)
        name = f"{kind}-{sha256(data).hexdigest()[:12]}.jpg"
        self.files[name] = data
        return self.address + name

    def _state(
        self,
        kind: str,
        name: str,
        place: Place,
        *,
        height: float,
        scale: float = 1,
        turned: bool = False,
    ) -> State:
        across = place.x + (place.width - self.layout.width) / 2
        away = (self.layout.height - place.height) / 2 - place.y
        transform = {
            "posX": round(across * _UNITS_A_SQUARE, 3),
            "posY": round(_TABLE_TOP + height, 3),
            "posZ": round(away * _UNITS_A_SQUARE, 3),
            **{"rotX": 0, "rotY": 180, "rotZ": 180 if turned else 0},
            **dict.fromkeys(("scaleX", "scaleY", "scaleZ"), round(scale, 3)),
        }
        return {"Name": kind, "Nickname": _as_text(name), "Transform": transform}


def _on_white(picture: Image.Image) -> Image.Image:
    white = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")


def _grid(faces: Sequence[Image.Image], columns: int, rows: int) -> Image.Image:
    width, height = faces[0].size
    sheet = Image.new("RGB", (columns * width, rows * height))
    for slot, face in enumerate(faces):
        sheet.paste(face, (slot % columns * width, slot // columns * height))
    return sheet


def _as_text(words: str) -> str:
    """The program reads square brackets as markup, such as [b]."""
    return words.replace("[", "［").replace("]", "］")


def _note(order: ExportOrder, layout: Layout) -> list[str]:
    if order.address.startswith("file:"):
        pictures = _(
            "Unpack the pictures into {folder}. Only you will see them from there. For the others "
            "to see them, load the game, open the Cloud Manager and choose Upload All.",
            folder=order.address.removeprefix("file:///"),
        )
    else:
        pictures = _("Upload the pictures to {address}, as they are named.", address=order.address)
    return [
        _("{name} for Tabletop Simulator", name=order.name),
        pictures,
        _(
            "Copy {file} into Saves/Saved Objects in Tabletop Simulator's folder, under any name. "
            "Start a game on a large empty table, and choose it from Objects > Saved Objects.",
            file=SAVED_OBJECT,
        ),
        layout.note,
    ]
