"""The card sets that the game comes with. Each is a sheet in `sets/`, beside its pictures."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from asobiba.core.language import N_
from asobiba.core.pictures.folders import DiskFolder
from asobiba.core.pictures.model import Picture
from asobiba.core.pictures.reading import gather
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.presets import PRESETS

FOLDER = Path(__file__).with_name("sets")


@dataclass(frozen=True)
class BuiltInSet:
    """Its `title` and `about` are marked with `N_`."""

    name: str
    title: str
    about: str

    @property
    def file(self) -> Path:
        return FOLDER / f"{self.name}.csv"

    @property
    def cards(self) -> CardSet:
        return packaged_cards(self.file)

    @property
    def rules(self) -> Mapping[str, object]:
        """The options that it is made for: those of the preset that names it, if one does."""
        return next((each.rules for each in PRESETS.values() if each.cards == self.name), {})


COOKOFF = BuiltInSet(
    "cookoff",
    N_("Cook-off"),
    N_("Everyone is a pitmaster with a skill of their own, and high dice push low ones out."),
)
STARTER = BuiltInSet(
    "starter", N_("Starter"), N_("The plain game: the designer's rules, with simple cards.")
)
BUILT_IN_SETS = {each.name: each for each in (COOKOFF, STARTER)}
"""In the order in which they are offered."""


@cache
def built_in_pictures() -> Mapping[str, Picture]:
    """By path. A card of any set may name one, so a set that began as a copy keeps them."""
    cards = (card for each in BUILT_IN_SETS.values() for card in each.cards.cards)
    pictures, _flaws = gather(DiskFolder(FOLDER), (card.image for card in cards if card.image))
    return pictures


@cache
def packaged_cards(file: Path) -> CardSet:
    """A sheet of our own, which needs none of the care that a designer's file does."""
    with file.open(encoding="utf-8-sig", newline="") as rows:
        return from_rows(list(csv.DictReader(rows)))
