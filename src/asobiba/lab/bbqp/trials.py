"""What a card or an area is worth, by intervention.

Comparing those who took a card with those who did not would measure their dice as well. A trial
stops one game at one decision, and plays it to the end once for each choice, with the same luck.
The seat, its dice and its past are the same in every branch, so only the choice differs.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar

from asobiba.core.moves import argument_of, verb_of
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_ROUNDS, Area
from asobiba.games.bbqp.rules.state import Due, Verb
from asobiba.lab.batches import Games
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.counting import ByArea
from asobiba.lab.bbqp.loop import Pause
from asobiba.lab.bench import Stop
from asobiba.lab.plan import Plan
from asobiba.lab.sitting import NO_MOVE
from asobiba.lab.sums import Ratio, added, count

_GAMES_A_TRIAL = 4


class Worths(Struct):
    cards: Annotated[Array[Ratio], MAX_CARDS]
    contrasts: Annotated[Array[Ratio], MAX_CARDS]
    """Each card against the other cards of its market."""
    mains_by_round: Annotated[Array[Ratio], MAX_ROUNDS + 1]
    areas: ByArea
    areas_by_round: Annotated[Array[ByArea], MAX_ROUNDS + 1]
    growth_by_round: Annotated[Array[Ratio], MAX_ROUNDS + 1]
    largest_first: Ratio


@dataclass(frozen=True)
class Trials(ABC):
    """One trial in each of the plan's games."""

    plan: Plan

    @property
    def games(self) -> int:
        return self.plan.games

    @property
    def batch_size(self) -> int:
        return max(Games(BbqpBench, self.plan).batch_size // _GAMES_A_TRIAL, 1)

    def warm(self) -> None:
        Games(BbqpBench, self.plan).warm()

    def play(self, games: range, stop: Stop) -> Worths:
        bench, worths = BbqpBench(self.plan, measuring=False, stop=stop), Worths()
        for game in games:
            # Every bot sits in every seat before the next kind of decision is tried.
            self._try(bench, worths, game, game // len(self.plan.bots))
        return worths

    def merged(self, one: Worths, other: Worths) -> Worths:
        return added(one, other)

    @abstractmethod
    def _try(self, bench: BbqpBench, worths: Worths, game: int, turn: int) -> None: ...


class CardTrials(Trials):
    """The first seat to choose from a market takes each card in turn, against taking none.

    Its other dice there go to Appeal. Otherwise one of them could take a strong card in the
    branches that are meant to be without it, and hide its worth.
    """

    markets: ClassVar[tuple[Area, ...]] = (Area.MAIN, Area.SIDE, Area.ITEM)

    def _try(self, bench: BbqpBench, worths: Worths, game: int, turn: int) -> None:
        area = self.markets[turn % len(self.markets)]
        number = turn // len(self.markets) % bench.rules.rounds + 1
        moves = bench.choices_at(game, Pause(round=number, due=Due.EFFECT, at=area))
        if not moves:
            return
        takes = [move for move in moves if verb_of(move) == Verb.TAKE]
        declining = next(move for move in moves if verb_of(move) == Verb.APPEAL)
        without, *scores = bench.scores_after([declining, *takes], again=declining)
        for move, score in zip(takes, scores, strict=True):
            count(worths.cards[argument_of(move)], game, score - without, 1)
            if others := len(scores) - 1:
                ahead = len(scores) * score - sum(scores)
                count(worths.contrasts[argument_of(move)], game, ahead, others)
            if area == Area.MAIN:
                count(worths.mains_by_round[number], game, score - without, 1)


class MainTrials(CardTrials):
    markets = (Area.MAIN,)


class AreaTrials(Trials):
    """One die goes to each area in turn, against the bot's own choice for it."""

    def _try(self, bench: BbqpBench, worths: Worths, game: int, turn: int) -> None:
        rules = bench.rules
        number = turn % rules.rounds + 1
        placed = turn // rules.rounds % (rules.seats * rules.worker_count)
        moves = bench.choices_at(game, Pause(round=number, due=Due.AREA, at=placed))
        if not moves:
            return
        places = [move for move in moves if verb_of(move) == Verb.PLACE]
        unforced, *scores = bench.scores_after([NO_MOVE, *places])
        for move, score in zip(places, scores, strict=True):
            for each in (worths.areas, worths.areas_by_round[number]):
                count(each.areas[argument_of(move)], game, score - unforced, 1)


class GrowthTrials(Trials):
    """A seat's smallest worker grows between two rounds, at no cost, against staying as it is."""

    def _try(self, bench: BbqpBench, worths: Worths, game: int, turn: int) -> None:
        lap, seat = divmod(turn, bench.rules.seats)
        after = lap % max(bench.rules.rounds - 1, 1) + 1
        if bench.choices_at(game, Pause(round=after + 1, due=Due.WORKER, at=seat)):
            count(worths.growth_by_round[after], game, bench.worth_of_growth(), 1)


class OrderTrials(Trials):
    """A seat opens a round with its largest worker, against opening it with its smallest."""

    def _try(self, bench: BbqpBench, worths: Worths, game: int, turn: int) -> None:
        lap, seat = divmod(turn, bench.rules.seats)
        pause = Pause(round=lap % bench.rules.rounds + 1, due=Due.WORKER, at=seat)
        rolls = sorted(bench.choices_at(game, pause), key=argument_of)
        if len(rolls) > 1:
            smallest, largest = bench.scores_after([rolls[0], rolls[-1]])
            count(worths.largest_first, game, largest - smallest, 1)
