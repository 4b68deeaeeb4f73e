"""Watching free games of `normal`: how the lead moves, what hangs on a decision, and who wins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.cards.model import MAX_ROUNDS
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.plate_search import best_plate
from asobiba.games.bbqp.rules.state import Due, Plate, State
from asobiba.lab.bbqp.bench import BbqpBench, BbqpWork
from asobiba.lab.bbqp.strategies import MOST_STRATEGIES, strategies_of
from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.running import Stop
from asobiba.lab.sums import Ratio, added, count, count_if

STAKE = 0.5
"""A decision matters if its best move is this many points better than the others' average."""
CLOSE_CALL = 0.1
"""It is also hard if the next best is within this many points of the best."""
CHOICES = {Due.WORKER: "worker", Due.AREA: "area", Due.EFFECT: "take"}

_GAMES_A_BATCH = 50
_GAMES_A_WEIGHED_GAME = 6
"""A seat makes dozens of decisions in a game, so few games need one seat's weighed."""


class Watched(Struct):
    lead_changes: Ratio
    leader_wins: Annotated[Array[Ratio], MAX_ROUNDS]
    """By the round after which one seat led alone."""
    comebacks: Ratio
    from_last: Ratio
    matters: Ratio
    matters_by_due: Annotated[Array[Ratio], len(Due)]
    close_calls: Ratio
    winners_followed: Annotated[Array[Ratio], MOST_STRATEGIES]


@dataclass(frozen=True)
class FreePlay(BbqpWork):
    batch_size = _GAMES_A_BATCH

    def warm(self) -> None:
        self.play(range(1), lambda: False)

    def play(self, games: range, stop: Stop) -> Watched:
        bench = BbqpBench(replace(self.plan, bots=("normal",)), measuring=False, stop=stop)
        strategies, sums = strategies_of(self.plan.setup), Watched()
        for game in games:
            lap, skipped = divmod(game, _GAMES_A_WEIGHED_GAME)
            if not skipped:
                for worths in bench.opinions_in(game, lap % bench.rules.seats):
                    count_decision(sums, game, Due(bench.state.due), worths)
            standings = [
                _points(bench.state, bench.rules) for number in bench.rounds_of(game) if number > 1
            ]
            winner = bench.batch.won[:].index(True)
            count_leads(sums, game, standings, winner)
            for ratio, strategy in zip(sums.winners_followed, strategies, strict=False):
                count_if(ratio, game, strategy.followed(bench.state, bench.rules, winner))
        return sums

    def merged(self, one: Watched, other: Watched) -> Watched:
        return added(one, other)


def _points(state: State, rules: Rules) -> list[int]:
    """As the table shows them: the best plate and the quality, before clashes."""
    return [
        best_plate(state, rules, seat, Plate()) + state.holdings[seat].quality
        for seat in range(rules.seats)
    ]


def count_leads(sums: Watched, game: int, standings: Sequence[Sequence[int]], winner: int) -> None:
    """`standings` are the points after each round but the last.

    A seat keeps the lead until another is ahead alone, or wins.
    """
    if not standings:
        return
    leaders = []
    for number, points in enumerate(standings, start=1):
        if points.count(max(points)) == 1:
            leaders.append(points.index(max(points)))
            count_if(sums.leader_wins[number], game, leaders[-1] == winner)
    changes = sum(one != other for one, other in zip(leaders, [*leaders, winner][1:], strict=True))
    count(sums.lead_changes, game, changes, 1)
    count_if(sums.comebacks, game, standings[-1][winner] < max(standings[-1]))
    halfway = standings[(len(standings) - 1) // 2]
    count_if(sums.from_last, game, halfway[winner] == min(halfway) < max(halfway))


def count_decision(sums: Watched, game: int, due: Due, worths: Sequence[float]) -> None:
    if due in CHOICES:
        best, *others = sorted(worths, reverse=True)
        matters = best - sum(others) / len(others) >= STAKE
        count_if(sums.matters, game, matters)
        count_if(sums.matters_by_due[due], game, matters)
        count_if(sums.close_calls, game, matters and best - others[0] <= CLOSE_CALL)


@dataclass(frozen=True)
class Tension:
    """The lead is read between rounds, so a game of one round has no figures for it."""

    lead_changes: Estimate | None
    """In a game, the judging included."""
    leader_wins: dict[int, Estimate | None]
    """By round, the seats that led alone after it and went on to win."""
    comebacks: Estimate | None
    """Winners who were behind before the last round."""
    from_last: Estimate | None
    """Winners who were last, or joint last, half-way through."""
    crowded_out: Estimate | None
    """Dice in stock, main, side or item for which the others left nothing."""
    decisions_matter: Estimate | None
    """Of those with more than one legal move, the plate's aside."""
    matter_by_choice: dict[str, Estimate | None]
    close_calls: Estimate | None


def tension(watched: Watched, crowded_out: Ratio, rounds: int) -> Tension:
    return Tension(
        lead_changes=mean(watched.lead_changes),
        leader_wins={number: rate(watched.leader_wins[number]) for number in range(1, rounds)},
        comebacks=rate(watched.comebacks),
        from_last=rate(watched.from_last),
        crowded_out=rate(crowded_out),
        decisions_matter=rate(watched.matters),
        matter_by_choice={word: rate(watched.matters_by_due[due]) for due, word in CHOICES.items()},
        close_calls=rate(watched.close_calls),
    )
