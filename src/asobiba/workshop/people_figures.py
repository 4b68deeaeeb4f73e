"""Figures of people's games. Nothing that a bot did is ever added to them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.sums import Ratio, count
from asobiba.workshop.played_games import PlayedGame

FEWEST_GAMES = 10
"""A figure from fewer is an anecdote, and is marked as one."""

_RATES = ("first_seat",)
_GRAIN = 1000
"""Sums are of whole numbers, so seconds are counted in thousandths."""


def figures(games: Iterable[PlayedGame]) -> dict[str, Estimate]:
    """Under the keys of `Measures.figures`, where the bots have the same figure.

    Each says how many games it rests on, as some can count only a table with no bot.
    """
    sums = defaultdict[str, Ratio](Ratio)
    for number, game in enumerate(games):
        for key, total, among in _counted(game):
            grain = 1 if key in _RATES else _GRAIN
            count(sums[key], number, round(total * grain), among * grain)
    found = {key: (rate if key in _RATES else mean)(ratio) for key, ratio in sums.items()}
    return {key: estimate for key, estimate in found.items() if estimate}


def _counted(game: PlayedGame) -> Iterator[tuple[str, float, int]]:
    """A figure's key, a total, and how many things that is the total of."""
    result = game.result
    if ratings := [said.fun for said in game.feedback.values() if said.fun]:
        yield "fun", sum(ratings), len(ratings)
    if decisions := sum(seat.decisions for seat in result.seats):
        yield "thinking", sum(seat.seconds for seat in result.seats), decisions
    if people := [seat for seat in result.seats if seat.is_a_persons]:
        yield "score", sum(seat.score for seat in people), len(people)
        if result.is_on_screen:
            yield "cards", sum(len(seat.cards) for seat in people), len(people)
    if result.seconds is not None:
        yield "minutes" if result.is_all_people else "minutes_with_bots", result.seconds / 60, 1
    if result.is_all_people:
        best, second, *_others = sorted((seat.score for seat in people), reverse=True)
        yield "winning_score", best, 1
        yield "margin", best - second, 1
        if result.moves:  # a score pad's first seat need not be the game's
            yield "first_seat", people[0].won, sum(seat.won for seat in people)
            yield "moves", result.moves, 1


@dataclass(frozen=True)
class CardCounts:
    """By card id, over games on a screen."""

    taken: Counter[str]
    """By a seat that a person played throughout."""
    offered_to_people: Counter[str]
    """At a table with no bot, where no bot could get there first. So is the next."""
    taken_when_offered: Counter[str]
    best: Counter[str]
    worst: Counter[str]


def card_counts(games: Sequence[PlayedGame]) -> CardCounts:
    results = [game.result for game in games if game.result.is_on_screen]
    theirs = [result for result in results if result.is_all_people]
    seats = [seat for result in results for seat in result.seats if seat.is_a_persons]
    feedback = [said for game in games for said in game.feedback.values()]
    return CardCounts(
        Counter(card for seat in seats for card in seat.cards),
        Counter(card for result in theirs for card in result.offered),
        Counter(card for result in theirs for seat in result.seats for card in seat.cards),
        Counter(said.best for said in feedback),
        Counter(said.worst for said in feedback),
    )
