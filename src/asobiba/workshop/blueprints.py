"""What a version holds, as plain data. Checking its cards is for the game's own modules."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from asobiba.games import game_class, seat_counts_for


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: object) -> Self:
        return self.model_validate({**dict(self), **changes})


class WrittenCards(_Frozen):
    """A card sheet, with all that its designer keeps in it."""

    rows: list[dict[str, str]]
    """As in a record, so `Match` takes them."""
    locked: list[str] = []
    own_columns: list[tuple[str, dict[str, str | bool | int | float]]] = []
    """Each one's heading, and its cells by the keys of their rows."""


class Source(_Frozen):
    """How the file that made a version was read."""

    tabs: list[tuple[str, str]] = []
    encoding: str | None = None
    picture_flaws: dict[str, str] = {}


class Blueprint(_Frozen):
    seats: int
    """The number of players that it is played and tested with, unless one asks for another."""
    rules: dict[str, Any] = {}
    """The options that it changes."""
    cards: WrittenCards | None = None
    album: str = ""
    """The cards' pictures, their backs and their colours."""
    source: Source = Source()

    @property
    def rows(self) -> list[dict[str, str]] | None:
        return self.cards.rows if self.cards else None

    def with_rules(self, game: str, rules: Mapping[str, object], seats: int | None = None) -> Self:
        """Or `InvalidSetup`. With no `seats`, it keeps its own if they can play these rules."""
        model = game_class(game).options_model
        if seats is None:
            able = list(seat_counts_for(game, rules))
            seats = able[0] if able and self.seats not in able else self.seats
        values = model.parse(rules, seats).model_dump(mode="json")
        changed = {
            key: values[key]
            for key, option in model.described().items()
            if rules.get(key) is not None and values[key] != option.default
        }
        return self.but(seats=seats, rules=changed)

    def options(self, game: str) -> dict[str, Any]:
        """Every option, with its value."""
        return game_class(game).options_model.parse(self.rules, self.seats).model_dump(mode="json")

    def is_like(self, other: Self) -> bool:
        return self.but(source=other.source) == other


class Start(NamedTuple):
    """What the game offers to begin a design from. Its words are in the current language."""

    title: str
    about: str
    blueprint: Blueprint
