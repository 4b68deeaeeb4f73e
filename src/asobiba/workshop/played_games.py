"""A game that people played on a version, and what they said of it, as plain data."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel

from asobiba.core.errors import InvalidSetup
from asobiba.core.game import Character
from asobiba.core.language import _
from asobiba.render.lines import printable
from asobiba.render.setup_text import bot_name

FUN = range(1, 6)
LONGEST_COMMENT = 2000
LONGEST_MINUTES = 1440


class PlayedCards(NamedTuple):
    """The ids of the cards that came up in a match, once for each time."""

    offered: list[str]
    taken: list[list[str]]
    """By seat."""
    dealt: list[str]


class PlayedSeat(BaseModel, frozen=True):
    name: str
    played_by: Literal["person", "bot", "both"]
    bot: str = ""
    """The level, if it was a bot's seat to the end."""
    character: Character | None = None
    score: int
    won: bool
    decisions: int = 0
    """Those that a person made on a screen, in `seconds` all told."""
    seconds: float = 0
    cards: list[str] = []
    """Those that it took. Of a real table, only those that were entered on the score pad."""

    @property
    def is_a_persons(self) -> bool:
        return self.played_by == "person"

    def called(self, seat: int) -> str:
        if self.bot and self.character:
            name = printable(self.character.name)
            return _("{name} ({level})", name=name, level=bot_name(self.bot))
        if self.bot:
            return f"{bot_name(self.bot)} {seat + 1}"
        return self.name or _("Player {number}", number=seat + 1)


class GameResult(BaseModel, frozen=True):
    seats: list[PlayedSeat]
    seconds: float | None
    """None for a real table that nobody timed."""
    moves: int | None = None
    """As in a record, with every card and die. None for a real table."""
    offered: list[str] = []
    dealt: list[str] = []

    @property
    def is_on_screen(self) -> bool:
        return self.moves is not None

    @property
    def is_all_people(self) -> bool:
        return all(seat.is_a_persons for seat in self.seats)

    @property
    def cards_seen(self) -> set[str]:
        return {*self.offered, *self.dealt, *(card for seat in self.seats for card in seat.cards)}


class Feedback(NamedTuple):
    """Any part may be left out."""

    fun: int | None = None
    best: str = ""
    worst: str = ""
    comment: str = ""


@dataclass(frozen=True)
class PlayedGame:
    id: str
    ended: datetime
    result: GameResult
    feedback: dict[int, Feedback]
    """By seat."""


def checked_feedback(feedback: Feedback, result: GameResult) -> Feedback:
    """With its comment as plain lines of text, or `InvalidSetup`."""
    fun, best, worst, comment = feedback
    if fun is not None and fun not in FUN:
        raise InvalidSetup(_("Rate the fun from {low} to {high}.", low=FUN[0], high=FUN[-1]))
    if {best, worst} - {"", *result.cards_seen}:
        raise InvalidSetup(_("Choose cards that came up in this game."))
    if best and best == worst:
        raise InvalidSetup(_("One card cannot be both the best and the worst."))
    lines = re.split(r"\r\n|[\r\n]", comment.replace("\t", " "))
    comment = "\n".join(map(printable, lines)).strip()
    if len(comment) > LONGEST_COMMENT:
        raise InvalidSetup(
            _("A comment has at most {most} characters.", most=f"{LONGEST_COMMENT:,}")
        )
    return feedback._replace(comment=comment)
