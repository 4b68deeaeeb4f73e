"""A record, ready to be shown at any step."""

from bisect import bisect_right
from dataclasses import replace

from asobiba.core.language import _
from asobiba.match import Match
from asobiba.match.record import Record
from asobiba.tables import MAX_NAME
from asobiba.tables.games import GAMES
from asobiba.web.board import Player, Scene
from asobiba.web.pages.scenes import Eyes, Setup

_CHECKPOINTS = 24


class Replay:
    """A step is a move that everyone saw, with the cards and dice that followed it.

    Making one plays the whole record, and raises `InvalidSetup` or `IllegalMove` if it cannot.
    """

    def __init__(self, record: Record) -> None:
        self.record = Match.from_record(record).record()
        self.game = self.record["game"]
        self._moves = self.record["moves"]
        self.stops = _stops(self.game, self._moves)
        """How many of the record's moves have been made at each step."""
        match = Match.from_record({**self.record, "moves": []})
        self.setup = Setup.of(match)
        self._spacing = len(self._moves) // _CHECKPOINTS + 1
        self._checkpoints = [match.copy()]
        for made, move in enumerate(self._moves, start=1):
            match.play(move)
            if made % self._spacing == 0:
                self._checkpoints.append(match.copy())

    @property
    def players(self) -> list[Player]:
        names = self.record.get("names") or [""] * self.record["seats"]
        return [
            Player(seat, name.strip()[:MAX_NAME] or _("Player {number}", number=seat + 1))
            for seat, name in enumerate(names)
        ]

    def step_at(self, moves: int) -> int:
        return max(0, bisect_right(self.stops, moves) - 1)

    def scene(self, step: int, *, following: bool = False) -> Scene:
        """A spectator's scene. `following` the step before, what happened between is fresh."""
        eyes = Eyes(self.setup, None)
        if following:
            eyes.look(self._match_at(step - 1), self.players)
        return replace(eyes.look(self._match_at(step), self.players), replay=True)

    def _match_at(self, step: int) -> Match:
        checkpoint = self.stops[step] // self._spacing
        match = self._checkpoints[checkpoint].copy()
        for move in self._moves[checkpoint * self._spacing : self.stops[step]]:
            match.play(move)
        return match


def _stops(game: str, moves: list[str]) -> list[int]:
    is_unseen = GAMES[game].is_unseen
    between = [
        made
        for made, coming in enumerate(moves)
        if not coming.startswith("chance") and not (made and is_unseen(moves[made - 1]))
    ]
    return [*between, len(moves)]
