"""A device's finished games, and how it has done against each level of bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Self

from asobiba.core.game import Character
from asobiba.core.levels import LEVEL_NAMES, parse_level
from asobiba.tables.state import Arrangement, Snapshot

WINS_TO_MOVE_UP = 2
RECENT_GAMES = 5


@dataclass(frozen=True)
class Outcome:
    """How a game ended. The store keeps it, so that a list of games replays none of them."""

    scores: list[int]
    winners: list[int]
    stand_ins: list[int]
    """The people's seats that a bot was playing at the end."""
    characters: dict[int, Character] = field(default_factory=dict)
    """Who each seat played as, which is what a bot is called."""

    @classmethod
    def of(cls, state: Snapshot) -> Self:
        stand_ins = [n for n, seat in enumerate(state.seats) if seat.is_person and seat.bot]
        return cls(state.scores, state.match.winners, stand_ins, dict(state.characters))

    def place(self, seat: int) -> int:
        """From 1. A seat that lost a tie comes after the winner."""
        if seat in self.winners:
            return 1
        return 1 + sum(
            other in self.winners or score > self.scores[seat]
            for other, score in enumerate(self.scores)
        )


@dataclass(frozen=True)
class FinishedGame:
    """As one device sees it."""

    id: str
    game: str
    arrangement: Arrangement
    outcome: Outcome
    ended: datetime
    own_seats: list[int]

    def name_of(self, seat: int) -> str:
        return self.arrangement.names_as(self.outcome.characters)[seat]

    @property
    def is_won(self) -> bool:
        return any(seat in self.outcome.winners for seat in self.own_seats)

    @property
    def level(self) -> str | None:
        """The strongest rival's, if the device played from start to finish against bots alone."""
        bots = [seat.bot for seat in self.arrangement.seats if not seat.is_person]
        is_alone = all(bots) and len(self.own_seats) == 1 == len(self.arrangement.seats) - len(bots)
        if not is_alone or self.outcome.stand_ins or self.arrangement.is_from_position:
            return None
        return LEVEL_NAMES[max(parse_level(bot).strength for bot in bots)]


class Nudge(NamedTuple):
    beaten: str
    next_level: str
    wins: int
    games: int


def wins_by_level(games: Sequence[FinishedGame]) -> dict[str, list[bool]]:
    """For each level that was played, weakest first: whether each of `games` against it was won."""
    found: dict[str, list[bool]] = {level: [] for level in LEVEL_NAMES}
    for game in games:
        if level := game.level:
            found[level].append(game.is_won)
    return {level: wins for level, wins in found.items() if wins}


def nudge(games: Sequence[FinishedGame]) -> Nudge | None:
    """The step up from the level played last, once it has been earned. `games` are latest first."""
    level = next(filter(None, (game.level for game in games)), None)
    if level is None or level == LEVEL_NAMES[-1]:
        return None
    recent = wins_by_level(games)[level][:RECENT_GAMES]
    if sum(recent) < WINS_TO_MOVE_UP:
        return None
    return Nudge(level, LEVEL_NAMES[LEVEL_NAMES.index(level) + 1], sum(recent), len(recent))
