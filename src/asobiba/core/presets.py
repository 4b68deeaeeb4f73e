"""Named sets of rule options."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    """A change to the authors' rules that the findings measure. The texts are marked with `N_`."""

    title: str
    reason: str
    rules: Mapping[str, object]
    finding: str
    """The question, on the game's findings page, whose figures bear the reason out."""
    cards: str = ""
    """The built-in card set that it is played with, unless other cards are given."""
