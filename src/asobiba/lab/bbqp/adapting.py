"""`normal` practises on the set-up under test, and learns what it has been misjudging.

A habit is something that a seat can do more or less of: placing in an area, or taking a card or
any card of some sort. In practice every seat leans towards or away from every habit at random, and
each game is played again on the same luck with every leaning reversed. The leanings are assigned
by chance, so what they do to the seat's lead, over what they do to the habit's count, is the
points by which the bot misjudges that habit. It then adds those points to its own opinion.

Seconds of play measure that roughly, so each figure is shrunk towards 0, as far as its noise asks.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.cache import folder_for
from asobiba.core.moves import argument_of, mover_of, verb_of
from asobiba.core.shelf import Shelf
from asobiba.games.bbqp.bots import weights
from asobiba.games.bbqp.cards.model import Area, Card, CardSet, Kind
from asobiba.games.bbqp.rules.state import Verb
from asobiba.lab.bbqp.bench import FIRST_CARD, SAME_SUIT, BbqpBench, BbqpWork
from asobiba.lab.loop import ODDITIES
from asobiba.lab.plan import Adaptation, Plan, Setup
from asobiba.lab.running import Control, Stop, completed, part_of

Whole = NDArray[np.int64]

FULL_PRACTICE = 5_000
"""Games. It is what the time for a report allows."""
_PRACTICE_STEP = 1_000
"""Fewer games than this teach nothing, and playtests of like size share what is cached."""
STAGES = 2
"""The second starts from what the first found, which matters where the bot was far out."""
_PAIRS_A_BATCH = 50
_CENTS = 100
"""Leanings are whole hundredths of a point, so that sums are the same in any order."""
_MOST_STEPS = 5
"""How far from the usual a card's printed points count, so that one huge card is no habit."""


class Habit(NamedTuple):
    counts: Whole
    """How much each area, and each card, counts towards it. Laid out as leanings are."""
    tried: int
    """How far a seat leans in practice, in hundredths of a point."""
    doubt: float
    """The points by which the bot is likely to misjudge it, before any practice."""


def habits(cards: CardSet) -> Iterator[Habit]:
    """All are tried at once, so each only a little. A bot that is shaken hard has other needs."""
    one = np.eye(FIRST_CARD + len(cards.cards), dtype=np.int64)
    wanted = [(at, card) for at, card in enumerate(cards.cards, FIRST_CARD) if _may_be_wanted(card)]

    def groups(sorts_of: Callable[[Card], Iterable[object]]) -> Iterable[Whole]:
        found: dict[object, Whole] = {}
        for at, card in wanted:
            for sort in dict.fromkeys(sorts_of(card)):
                found[sort] = found.get(sort, 0) + one[at]
        return found.values()

    yield from (Habit(one[area], 10, 0.3) for area in Area)
    yield Habit(one[SAME_SUIT], 40, 0.4)
    yield from (Habit(each, 18, 0.3) for each in groups(lambda card: [card.kind]))
    yield from (Habit(each, 12, 0.2) for each in groups(_sorts_of))
    yield from (Habit(each, 15, 0.25) for each in groups(lambda card: [card.row_id]))
    for kind in (Kind.MAIN, Kind.SIDE):
        if points := {at: card.points for at, card in wanted if card.kind == kind}:
            above = np.array([*points.values()]) - median_low(points.values())
            yield Habit(above.clip(-_MOST_STEPS, _MOST_STEPS) @ one[list(points)], 8, 0.1)


def _sorts_of(card: Card) -> list[object]:
    sorts: list[object] = [*card.tags, *((skill.effect, skill.area) for skill in card.skills)]
    return [*sorts, ("suit", card.suit), card.round] if card.kind == Kind.MAIN else sorts


def _may_be_wanted(card: Card) -> bool:
    """A side that can score nothing must not be taken for the sake of sides in general."""
    if card.kind == Kind.SIDE:
        return card.points > 0 or bool(card.skills) or any(bonus > 0 for _, bonus in card.combo)
    return card.kind != Kind.PITMASTER


class Lessons(NamedTuple):
    """Sums over seats and pairs of games. The last column is of the lead, in hundredths.

    A change is a habit's count, or the lead, in the first game of a pair less that in the second.
    """

    by_leaning: Whole
    """Each habit's sign in the first game, times each change."""
    by_change: Whole
    """Each change, times each change."""


@dataclass(frozen=True)
class Practice(BbqpWork):
    """A pair of games for each of the plan's, around the leanings that it has so far."""

    batch_size = _PAIRS_A_BATCH

    @cached_property
    def habits(self) -> list[Habit]:
        return list(habits(self.plan.setup.cards))

    def play(self, games: range, stop: Stop) -> Lessons:
        bench, seats = BbqpBench(self.plan, measuring=True, stop=stop), self.plan.setup.seats
        counts = np.array([habit.counts for habit in self.habits])
        signs = np.array([self._signs(game) for game in games])
        so_far = np.rint(bench.leanings * _CENTS).astype(np.int64)
        tried = (signs * [habit.tried for habit in self.habits]) @ counts
        done = np.zeros_like(tried)
        leads = np.zeros((len(games), seats), np.int64)
        for at, game in enumerate(games):
            for way in (1, -1):
                bench.lean(slice(seats), (so_far + way * tried[at]) / _CENTS)
                bench.play(range(game, game + 1))
                done[at] += way * self._deeds(bench)
                leads[at] += way * np.array(bench.batch.scores[:seats])
        leads = _CENTS * (seats * leads - leads.sum(1, keepdims=True)) // (seats - 1)
        # A choice that its leanings swayed was, in the bot's own opinion, that much the worse one.
        leads += done @ so_far
        changes = np.dstack([done @ counts.T, leads]).reshape(len(games) * seats, -1)
        signs = signs.reshape(len(changes), -1)
        return Lessons(signs.T @ changes, changes.T @ changes)

    def merged(self, one: Lessons, other: Lessons) -> Lessons:
        return Lessons(one.by_leaning + other.by_leaning, one.by_change + other.by_change)

    def _signs(self, game: int) -> Whole:
        """By seat and habit. A hash, unlike NumPy's generators, is the same in every version."""
        shape = self.plan.setup.seats, len(self.habits)
        noise = hashlib.shake_128(f"{self.plan.seed} {game}".encode()).digest(shape[0] * shape[1])
        return (np.frombuffer(noise, np.uint8) & 1).astype(np.int64).reshape(shape) * 2 - 1

    def _deeds(self, bench: BbqpBench) -> Whole:
        """By seat, how often it did each thing that it can lean towards, in the last game."""
        cards, seats = self.plan.setup.cards.cards, self.plan.setup.seats
        deeds = np.zeros((seats, FIRST_CARD + len(cards)), np.int64)
        moves = bench.trails[ODDITIES, : bench.batch.moves]
        suits = set()
        for move in moves[verb_of(moves) == Verb.TAKE.value].tolist():  # type: ignore[arg-type]
            seat, card = mover_of(move), argument_of(move)
            deeds[seat, FIRST_CARD + card] = 1
            if suit := cards[card].suit:
                deeds[seat, SAME_SUIT] += (seat, suit) in suits
                suits.add((seat, suit))
        placed = moves[verb_of(moves) == Verb.PLACE.value]  # type: ignore[arg-type]
        np.add.at(deeds, (mover_of(placed), argument_of(placed)), 1)
        return deeds


def learned(lessons: Lessons, all_habits: list[Habit]) -> Whole:
    """The leanings that make up for what is misjudged: a ridge regression with instruments."""
    by_leaning, by_change = lessons.by_leaning.astype(float), lessons.by_change.astype(float)
    # Each seat's product with itself is taken out (the jackknife). It holds only luck: a seat
    # that rolls well both takes more cards and wins.
    products = by_leaning.T @ by_leaning - len(all_habits) * by_change
    noise = max(by_change[-1, -1], 1.0) / _CENTS**2
    doubts = np.array([habit.doubt for habit in all_habits])
    strengths, directions = np.linalg.eigh(products[:-1, :-1] * np.outer(doubts, doubts) / noise)
    pulls = directions.T @ (products[:-1, -1] * doubts / noise)
    misjudged = doubts * (directions @ (pulls / (1 + abs(strengths))))
    leanings: Whole = np.rint(misjudged).astype(np.int64) @ [each.counts for each in all_habits]
    return leanings


def practice_for(games: int) -> int:
    """Half as many games as are to be measured."""
    return min(games // 2 // _PRACTICE_STEP * _PRACTICE_STEP, FULL_PRACTICE)


def adapt(setup: Setup, games: int, control: Control) -> Adaptation:
    """What `normal` learns in so many games. It depends on no playtest's seed, so it is cached."""
    shelf, key = Shelf(folder_for(__name__)), _key_of(setup, games)
    kept = shelf.get(key)
    if kept is None:
        kept = _practise(setup, games, control).tobytes()
        shelf.put(key, kept)
    return _adaptation(games, np.frombuffer(kept, np.int64))


def _practise(setup: Setup, games: int, control: Control) -> Whole:
    plan, lessons = Plan(setup, games=games // (2 * STAGES)), None
    for stage in range(STAGES):
        practice = Practice(plan.reseeded(f"practice {stage}"))
        more = completed(practice, part_of(control, stage / STAGES, (stage + 1) / STAGES))
        lessons = practice.merged(lessons, more) if lessons else more
        leanings = learned(lessons, practice.habits)
        plan = replace(plan, adaptation=_adaptation(games, leanings))
    return leanings


def _adaptation(games: int, leanings: Whole) -> Adaptation:
    return Adaptation(games, tuple((leanings / _CENTS).tolist()))


def _key_of(setup: Setup, games: int) -> bytes:
    """A card's names and pictures are left out, as they change nothing in play."""
    counts = np.array([habit.counts for habit in habits(setup.cards)])
    return f"{games} {weights.digest()}".encode() + bytes(setup.opening.rules) + counts.tobytes()
