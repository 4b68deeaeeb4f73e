"""A record, ready to be shown at any step."""

from bisect import bisect_right
from copy import copy
from dataclasses import replace
from typing import Self

from asobiba.match import Match
from asobiba.match.match import positions
from asobiba.match.record import Record
from asobiba.render.games import names_of
from asobiba.tables import MAX_NAME
from asobiba.web.board import Nameplate, Scene
from asobiba.web.pages.stage import Stage

_CHECKPOINTS = 24


class Replay:
    """A step is a move that everyone saw, with the cards and dice that followed it.

    Making one plays the whole record, and raises `InvalidSetup` or `IllegalMove` if it cannot.
    """

    def __init__(self, record: Record) -> None:
        self._spacing = len(record["moves"]) // _CHECKPOINTS + 1
        self._checkpoints: list[Match] = []
        self._names: list[str] = []
        for made, match in enumerate(positions(record, Match)):
            if made % self._spacing == 0:
                self._checkpoints.append(match.copy())
        self.record, self.game, self._moves = match.record(), match.game, match.moves
        self.stops = _stops(match)
        """How many of the record's moves have been made at each step."""

    def named(self, names: list[str]) -> Self:
        """The same replay as one viewer sees it, with the bots' names in their language."""
        other = copy(self)
        other._names, other.record = names, {**self.record, "names": names}
        return other

    def step_at(self, moves: int) -> int:
        return max(0, bisect_right(self.stops, moves) - 1)

    def scene(self, step: int, *, following: bool = False) -> Scene:
        """A spectator's scene. `following` the step before, what happened between is fresh."""
        match = self._match_at(step)
        names = self._names or names_of(match)
        players = tuple(Nameplate(seat, name[:MAX_NAME]) for seat, name in enumerate(names))
        shown = len(self._match_at(step - 1).events()) if following else None
        return replace(Stage(match).scene(match, players, None, shown), replay=True)

    def _match_at(self, step: int) -> Match:
        checkpoint = self.stops[step] // self._spacing
        match = self._checkpoints[checkpoint].copy()
        for move in self._moves[checkpoint * self._spacing : self.stops[step]]:
            match.play(move)
        return match


def _stops(match: Match) -> list[int]:
    moves = match.moves
    between = [
        made
        for made, coming in enumerate(moves)
        if not coming.startswith("chance") and not (made and match.is_unseen(moves[made - 1]))
    ]
    return [*between, len(moves)]
