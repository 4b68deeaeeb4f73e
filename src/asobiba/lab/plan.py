"""What to play: a set-up, the bots, how many games, and the seed."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.levels import LEVEL_NAMES, Level, Strength, parse_level
from asobiba.games import game_class
from asobiba.match import Match
from asobiba.match.own_bots import OwnBot

MAX_GAMES = 1_000_000_000
"""Sums of squares stay within 64 bits up to here."""
MAX_VARIANTS = 16
"""Set-ups in one comparison."""


@dataclass(frozen=True)
class Setup:
    """A checked set-up. Make one with `Setup.of`."""

    game: str
    seats: int
    rules: Mapping[str, Any]
    """Every option, with its value."""
    cards: Any
    """The `CardSet`, in a game that has one."""
    cards_name: str = ""
    """What a report calls a set that is not the default one, such as its file's name."""

    @classmethod
    def of(cls, match: Match, cards_name: str = "") -> Self:
        return cls(match.game, match.seats, match.rules, match.cards, cards_name)

    @cached_property
    def opening(self) -> Any:
        """The `Game` before its first move. Threads share it, so it is never played on."""
        return game_class(self.game)(self.seats, self.rules, self.cards)

    @cached_property
    def unplayed(self) -> Match:
        """A match to copy, which is quicker than making one. It too is never played on."""
        return self.new_match()

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """Without the `opening`, which is large, and quick to make again."""
        return type(self), (self.game, self.seats, self.rules, self.cards, self.cards_name)

    def new_match(self) -> Match:
        return Match(self.game, self.seats, self.rules, self.cards)


@dataclass(frozen=True)
class Adaptation:
    """What `normal` learned by playing against itself on one set-up."""

    games: int
    leanings: tuple[float, ...]
    """Points that it adds to its opinion of moves. The game's bench knows which is which."""


@dataclass(frozen=True)
class Plan:
    """In game `g`, seat `s` is played by `bots[(s + g) % len(bots)]`."""

    setup: Setup
    bots: tuple[str, ...] = ("normal",)
    games: int = 10_000
    seed: int = 0
    adaptation: Adaptation | None = None
    """`games.adapted` fills it in. It holds for this set-up alone."""
    own: Mapping[str, OwnBot] = field(default_factory=dict)
    """The user's own bots, by the names that `bots` may have for them."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.levels) <= self.setup.seats:
            raise InvalidSetup(
                _(
                    "{bots} bots were named for {seats} seats. Name one, or up to one a seat.",
                    bots=len(self.bots),
                    seats=self.setup.seats,
                )
            )
        if not 1 <= self.games <= MAX_GAMES:
            raise InvalidSetup(
                _(
                    "The number of games must be from 1 to {most}, not {games}.",
                    most=f"{MAX_GAMES:,}",
                    games=self.games,
                )
            )

    @property
    def levels(self) -> list[Level]:
        return list(map(self.level_of, self.bots))

    def level_of(self, name: str) -> Level:
        """A user's bot counts as `hard`, whose moves the compiled loops leave to Python."""
        return Level(Strength.HARD) if name in self.own else parse_level(name)

    @property
    def built_in(self) -> tuple[str, ...]:
        """The bots that are not the user's own."""
        return tuple(name for name in self.bots if name not in self.own)

    @property
    def fields_own_bot(self) -> bool:
        return self.built_in != self.bots

    def for_trials(self) -> Self:
        """With `normal` for a user's bot: a trial rewinds its game, which such a bot cannot see."""
        return replace(self, bots=tuple("normal" if it in self.own else it for it in self.bots))

    @property
    def names(self) -> list[str]:
        """The bots, each once."""
        return list(dict.fromkeys(self.bots))

    @property
    def practice(self) -> int:
        """The games in which `normal` adapted."""
        return self.adaptation.games if self.adaptation else 0

    def reseeded(self, purpose: str) -> Self:
        """The same plan with luck of its own, which still depends only on this plan's seed."""
        return replace(self, seed=random.Random(f"{self.seed} {purpose}").getrandbits(63))

    def one_against_the_rest(self, one: str, rest: str, games: int) -> Self:
        return replace(self, bots=(one, *[rest] * (self.setup.seats - 1)), games=games)


def skill_plan(plan: Plan) -> Plan:
    """The plan's best level among bots of the level below. Its wins show what skill is worth."""
    best = max([*plan.built_in, "easy"], key=lambda name: parse_level(name).strength)
    below = LEVEL_NAMES[parse_level(best).strength - 1]
    return plan.one_against_the_rest(best, below, plan.games)
