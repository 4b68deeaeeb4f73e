"""Which start card to pick in a duel, to end as many rounds ahead as can be.

The three rounds pair each seat's cards off with the other's, and the order of the pairs does not
change their sum. A seat that picks evenly at random makes every pairing-off equally likely,
whatever the other does. So picking evenly is an equilibrium, under any options.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

Pairings = Mapping[tuple[int, int], float]
"""A round's value to the employee, by the hours of the employee's start card and the boss's."""


class Duel(NamedTuple):
    value: float
    """The rounds that the employee is expected to win, less those that the boss is."""
    mix: dict[int, float]
    """The chance with which each seat should pick each of its cards first."""
    first_picks: dict[tuple[int, int], float]
    """The value once the first picks are shown: the employee's, then the boss's."""


def solve_duel(pairings: Pairings) -> Duel:
    cards = sorted({employee for employee, _boss in pairings})
    first_picks = pick_values(pairings, cards, cards)
    return Duel(fmean(first_picks.values()), dict.fromkeys(cards, 1 / len(cards)), first_picks)


def pick_values(
    pairings: Pairings, employee_cards: Sequence[int], boss_cards: Sequence[int]
) -> dict[tuple[int, int], float]:
    """The value of the rounds that are left, after each pair of picks from these cards."""
    values = {}
    for employee in employee_cards:
        for boss in boss_cards:
            later = pick_values(
                pairings,
                [card for card in employee_cards if card != employee],
                [card for card in boss_cards if card != boss],
            )
            values[employee, boss] = pairings[employee, boss] + fmean(later.values() or [0.0])
    return values
