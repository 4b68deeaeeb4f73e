"""The figures of a playtest that outlive its report's language, to set versions side by side."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from pydantic import BaseModel

if TYPE_CHECKING:
    from asobiba.lab.estimates import Estimate
    from asobiba.lab.playtest import Playtest


class Measure(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


class CardMeasures(BaseModel):
    worth: Measure | None
    """As in the report: the points that taking it adds."""
    flags: list[str]
    taken: Measure | None = None
    """Of the markets that offered it."""


class Measures(BaseModel, frozen=True):
    games: int
    seats: int
    bot: str
    figures: dict[str, Measure]
    cards: dict[str, CardMeasures]
    """By the id that a card's copies share. A card that the rules leave out has none."""

    def __hash__(self) -> int:
        return hash(tuple(self.figures.values()))

    @cached_property
    def flagged(self) -> int:
        return sum(bool(card.flags) for card in self.cards.values())

    def is_played_like(self, other: "Measures") -> bool:
        return (self.seats, self.bot) == (other.seats, other.bot)

    @classmethod
    def of(cls, result: "Playtest") -> Self:
        details, plan = result.details, result.plan
        assert details
        figures = {
            "first_seat": result.seats[0].win_rate,
            "last_seat": result.seats[-1].win_rate,
            "score": details.spread.score,
            "winning_score": details.spread.winning_score,
            "margin": details.spread.margin,
            "close": details.spread.close,
            **{key: headline.estimate for key, headline in result.headlines.items()},
        }
        for rung in details.ladder:
            if (rung.bot, rung.against) == ("normal", "easy"):
                figures["skill"] = rung.standing.win_rate
        moves = result.steps / result.games
        return cls(
            games=result.games,
            seats=plan.setup.seats,
            bot=plan.bots[0],
            figures={key: _measure(each) for key, each in figures.items()}
            | {"moves": Measure(moves, moves, moves)},
            cards={
                each.card.id: CardMeasures(
                    worth=each.worth and _measure(each.worth),
                    flags=each.flags,
                    taken=each.taken and _measure(each.taken),
                )
                for each in (details.measures.cards if plan.setup.cards else ())
            },
        )


@lru_cache(maxsize=256)
def read_measures(data: bytes) -> Measures:
    """A design's page reads twenty versions' at once, and they never change."""
    return Measures.model_validate_json(data)


def _measure(estimate: "Estimate") -> Measure:
    return Measure(estimate.value, estimate.low, estimate.high)
