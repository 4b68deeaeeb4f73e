"""The table of games, for whatever tells of a match in words."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from rich.console import RenderableType

from asobiba.core.advice import Ground
from asobiba.core.language import _
from asobiba.match import Match
from asobiba.render.bbqp import voice as bbqp
from asobiba.render.jack import voice as jack
from asobiba.render.lines import LogLine, Phrase, printable


class Voice(Protocol):
    """One game, in the current language."""

    def narrate(
        self, match: Match, seat: int | None, names: Sequence[str], since: int
    ) -> Sequence[LogLine]:
        """The lines for `match.events(seat, since)`."""

    def move_text(self, match: Match, move: str) -> str:
        """A legal move as its seat would say it."""

    def choice_text(self, match: Match, moves: Sequence[str]) -> Phrase:
        """The same for a move, or for all the moves that make a plate."""

    def ground_text(self, match: Match, ground: Ground) -> Phrase:
        """One of the coach's reasons, as a sentence."""

    def situation(self, match: Match, seat: int) -> str:
        """The decision before `seat`, in a few words that find it again."""

    def draw(self, match: Match, seat: int, names: Sequence[str]) -> RenderableType:
        """The table in a terminal."""


VOICES: Mapping[str, Voice] = {"jack": jack, "bbqp": bbqp}


def names_of(match: Match) -> list[str]:
    """What to call each seat. A record's names come from anywhere, or not at all."""
    return [
        printable(name).strip() or _("Player {number}", number=seat + 1)
        for seat, name in enumerate(match.names or [""] * match.seats)
    ]
