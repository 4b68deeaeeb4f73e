"""What a card or an area is worth, by intervention.

Comparing those who took a card with those who did not would measure their dice as well. A trial
stops one game at one decision, and plays it to the end once for each choice, with the same luck.
The seat, its dice and its past are the same in every branch, so only the choice differs.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from asobiba.core.levels import Strength
from asobiba.core.moves import argument_of, move_of, verb_of
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.search import Searcher
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_ROUNDS, Area
from asobiba.games.bbqp.rules.state import Due, Verb
from asobiba.lab.batches import Games, HardPlayer
from asobiba.lab.bbqp.bench import BbqpBench, BbqpWork
from asobiba.lab.bbqp.counting import AreaSums
from asobiba.lab.bbqp.loop import Pause
from asobiba.lab.bbqp.staging import Stage
from asobiba.lab.loop import NO_MOVE
from asobiba.lab.running import Stop
from asobiba.lab.sums import Ratio, added, count, count_if

_GAMES_A_TRIAL = 4

_AVOIDING_GAMES_A_BATCH = 2
_NORMAL_IN_PYTHON = "hard:1"
"""It plays as `normal` does, but its moves come through the bench, where they can be changed."""


class Regrets(Struct):
    """What a seat would have gained on its rivals by overruling its bot about one card."""

    taking: Ratio
    """Where the bot passed it over, by taking it."""
    taking_none: Ratio
    taking_another: Ratio
    """Where the bot chose it, by taking no card, or one of the others at random."""
    barred: int
    """How often the seat had too few pits to take it."""


class Worths(Struct):
    cards: Annotated[Array[Ratio], MAX_CARDS]
    contrasts: Annotated[Array[Ratio], MAX_CARDS]
    """Each card against the other cards of its market."""
    regrets: Annotated[Array[Regrets], MAX_CARDS]
    mains_by_round: Annotated[Array[Ratio], MAX_ROUNDS + 1]
    areas: AreaSums
    areas_by_round: Annotated[Array[AreaSums], MAX_ROUNDS + 1]
    growth_by_round: Annotated[Array[Ratio], MAX_ROUNDS + 1]
    largest_first: Ratio


@dataclass(frozen=True)
class Trials(BbqpWork, ABC):
    """One trial in each of the plan's games."""

    @property
    def batch_size(self) -> int:
        return max(Games(BbqpBench, self.plan).batch_size // _GAMES_A_TRIAL, 1)

    def play(self, games: range, stop: Stop) -> Worths:
        bench, worths = Stage(self.plan, stop), Worths()
        for game in games:
            # Every bot sits in every seat before the next kind of decision is tried.
            self._try(bench, worths, game, game // len(self.plan.bots))
        return worths

    def merged(self, one: Worths, other: Worths) -> Worths:
        return added(one, other)

    @abstractmethod
    def _try(self, bench: Stage, worths: Worths, game: int, turn: int) -> None: ...


class CardTrials(Trials):
    """The first seat to choose from a market takes each card in turn, against taking none.

    Its other dice there go to Appeal. Otherwise one of them could take a strong card in the
    branches that are meant to be without it, and hide its worth.
    """

    markets: ClassVar[tuple[Area, ...]] = (Area.MAIN, Area.SIDE, Area.ITEM)

    def _try(self, bench: Stage, worths: Worths, game: int, turn: int) -> None:
        area = self.markets[turn % len(self.markets)]
        number = turn // len(self.markets) % bench.rules.rounds + 1
        moves = bench.choices_at(game, Pause(round=number, due=Due.EFFECT, at=area))
        if not moves:
            return
        takes = [move for move in moves if verb_of(move) == Verb.TAKE]
        declining = next(move for move in moves if verb_of(move) == Verb.APPEAL)
        for card in set(bench.market()) - set(map(argument_of, takes)):
            worths.regrets[bench.rules.cards[card].original].barred += 1
        choice, tried = bench.own_choice(), [declining, *takes]
        endings = bench.endings_after(tried, again=declining)
        margins = {move: each.margin for move, each in zip(tried, endings, strict=True)}
        for at, move in enumerate(takes):
            card = bench.rules.cards[argument_of(move)].original
            # A seat's own score does not show what a card gives its rivals, or takes from them.
            by_margin = any(skill.for_rivals for skill in self.plan.setup.cards.cards[card].skills)
            without, *scores = (it.margin if by_margin else it.score for it in endings)
            score, unit = scores[at], bench.rivals if by_margin else 1
            count(worths.cards[card], game, score - without, unit)
            if others := len(scores) - 1:
                ahead = len(scores) * score - sum(scores)
                count(worths.contrasts[card], game, ahead, others * unit)
            if area == Area.MAIN:
                count(worths.mains_by_round[number], game, score - without, unit)
            if move == choice:
                _count_regrets(
                    worths.regrets[card], game, list(margins.values()), margins[move], bench
                )
            elif choice != NO_MOVE:
                gain = margins[move] - margins[choice]
                count(worths.regrets[card].taking, game, gain, bench.rivals)


def _count_regrets(regrets: Regrets, game: int, margins: list[int], own: int, bench: Stage) -> None:
    """For the card that the bot chose. `margins` are with no card, and then with each."""
    with_none, *with_each = margins
    count(regrets.taking_none, game, with_none - own, bench.rivals)
    if others := len(with_each) - 1:
        gain = sum(with_each) - len(with_each) * own
        count(regrets.taking_another, game, gain, others * bench.rivals)


class PitmasterTrials(Trials):
    """One deal goes round the table, so that each pitmaster plays each seat's luck."""

    def _try(self, bench: Stage, worths: Worths, game: int, turn: int) -> None:
        dealt = bench.pitmasters(game)[: bench.rules.seats]
        for _seat in range(len(dealt)):
            dealt.append(dealt.pop(0))
            bench.deal(dealt)
            bench.play(range(game, game + 1))
            for seat, card in enumerate(dealt):
                for each in (worths.cards, worths.contrasts):
                    original = bench.rules.cards[card].original
                    count(each[original], game, bench.ending(seat).margin, bench.rivals)


class MainTrials(CardTrials):
    markets = (Area.MAIN,)


class AreaTrials(Trials):
    """One die goes to each area in turn, against the bot's own choice for it."""

    def _try(self, bench: Stage, worths: Worths, game: int, turn: int) -> None:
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

    def _try(self, bench: Stage, worths: Worths, game: int, turn: int) -> None:
        lap, seat = divmod(turn, bench.rules.seats)
        after = lap % max(bench.rules.rounds - 1, 1) + 1
        if bench.choices_at(game, Pause(round=after + 1, due=Due.WORKER, at=seat)):
            count(worths.growth_by_round[after], game, bench.worth_of_growth(), 1)


class OrderTrials(Trials):
    """A seat opens a round with its largest worker, against opening it with its smallest."""

    def _try(self, bench: Stage, worths: Worths, game: int, turn: int) -> None:
        lap, seat = divmod(turn, bench.rules.seats)
        pause = Pause(round=lap % bench.rules.rounds + 1, due=Due.WORKER, at=seat)
        rolls = sorted(bench.choices_at(game, pause), key=argument_of)
        if len(rolls) > 1:
            smallest, largest = bench.scores_after([rolls[0], rolls[-1]])
            count(worths.largest_first, game, largest - smallest, 1)


@dataclass(frozen=True)
class AreaAvoidance(BbqpWork):
    """Each game is played once for each area, by a `normal` or `hard` seat that never goes there.

    If that seat wins more than its share, the area is a trap. If it hardly wins, it is a must.
    """

    batch_size = _AVOIDING_GAMES_A_BATCH

    def warm(self) -> None:
        Games(BbqpBench, replace(self.plan, bots=(_NORMAL_IN_PYTHON,))).warm()

    def play(self, games: range, stop: Stop) -> AreaSums:
        plan, wins = self.plan, AreaSums()
        if plan.levels[0].strength != Strength.HARD:
            plan = plan.one_against_the_rest(_NORMAL_IN_PYTHON, plan.bots[0], plan.games)
        bench = _AvoidingBench(plan, measuring=False, stop=stop)
        for game in games:
            seat = -game % plan.setup.seats  # where the plan's first bot sits
            for area in Area:
                bench.avoided = move_of(seat, Verb.PLACE, area)
                bench.play(range(game, game + 1))
                count_if(wins.areas[area], game, bool(bench.batch.won[seat]))
        return wins

    def merged(self, one: AreaSums, other: AreaSums) -> AreaSums:
        return added(one, other)


class _AvoidingBench(BbqpBench):
    avoided: int
    """The move that is never made. It is replaced by the one that `normal` ranks next."""

    def _hard_move(self, player: HardPlayer, seat: int) -> int:
        move = super()._hard_move(player, seat)
        if move != self.avoided:
            return move
        assert isinstance(player, Searcher)
        ranked = player.first_impressions(self._space.state, seat)
        return next((other for other in ranked if other != move), move)
