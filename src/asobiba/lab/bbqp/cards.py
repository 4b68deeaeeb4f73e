"""Each card's figures, and which cards are dominant or dead."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.lab.bbqp.counting import Sums
from asobiba.lab.bbqp.trials import Worths
from asobiba.lab.estimates import Estimate, around, mean, rate, variance
from asobiba.lab.plan import Setup
from asobiba.lab.sums import Ratio

Flag = Literal["dominant", "dead"]

DOMINANT_LEAD = 2
DEAD_RATE = 0.05
FEWEST_TRIALS = 10
"""With fewer, the spread of a card's trials is too unsure to set it against the others."""


@dataclass(frozen=True)
class CardResult:
    """The intervals of `taken` and `lead` are wide enough to hold for all the cards at once."""

    card: Card
    taken: Estimate | None
    """Of the markets that offered it."""
    served: Estimate | None
    """Of the times that it was taken. None but for a main or a side."""
    won: Estimate | None
    """Its holder's win rate, which also reflects who took it."""
    worth: Estimate | None
    """The points that taking it adds to the final score of the first seat to choose from its
    market, against sending its dice there to Appeal, in the same game with the same luck."""
    lead: Estimate | None
    """Its worth less that of the middle card of its kind (and round, for a main).

    It is measured between the cards of one market, so it is surer than a gap between worths."""
    flags: tuple[Flag, ...]
    """`dominant`: all of `lead` is above `DOMINANT_LEAD`. `dead`: all of `taken` is below
    `DEAD_RATE`."""


def card_results(setup: Setup, sums: Sums, worths: Worths) -> list[CardResult]:
    """A result for each row: its copies are counted together."""
    cards: dict[int, Card] = {
        number: card
        for number, card in enumerate(setup.cards.cards)
        if card.id == card.row_id
        and card.round <= setup.rules["rounds"]
        and (card.kind != Kind.PITMASTER or setup.rules["pitmasters"])
    }
    groups: dict[tuple[Kind, int], list[int]] = defaultdict(list)
    for number, card in cards.items():
        if worths.cards[number].games >= FEWEST_TRIALS and not card.is_paper:
            groups[card.kind, card.round].append(number)
    leads = {
        number: lead
        for group in groups.values()
        for number, lead in zip(group, _leads(group, worths, among=len(cards)), strict=True)
    }
    results = []
    for number, card in cards.items():
        counted, worth = sums.cards[number], worths.cards[number]
        taken = rate(counted.taken, among=len(cards))
        lead = leads.get(number)
        results.append(
            CardResult(
                card=card,
                taken=taken,
                served=rate(counted.served) if card.kind in (Kind.MAIN, Kind.SIDE) else None,
                won=rate(counted.won),
                worth=mean(worth),
                lead=lead,
                flags=() if card.is_paper else _flags(taken, lead),
            )
        )
    return results


def _leads(group: list[int], worths: Worths, among: int) -> list[Estimate]:
    """Each card's worth less the median's, which is as unsure as the cards in the middle.

    Setting cards against their market's others leaves out the luck of the branch with no card.
    A card's others are a random few of the n - 1 rest, so that stretches every gap, and its
    variance, by n / (n - 1). Markets of one card have only their plain worths to go by.
    """
    ratios, shrink = [worths.contrasts[number] for number in group], 1 - 1 / len(group)
    if any(each.games < FEWEST_TRIALS for each in ratios):
        ratios, shrink = [worths.cards[number] for number in group], 1.0
    middle = sorted(ratios, key=_value)[(len(group) - 1) // 2 : len(group) // 2 + 1]
    median, unsure = fmean(map(_value, middle)), fmean(map(variance, middle)) / len(middle)
    return [
        around(shrink * (_value(it) - median), shrink * (variance(it) + unsure), it.games, among)
        for it in ratios
    ]


def _value(ratio: Ratio) -> float:
    return ratio.top / ratio.bottom


def _flags(taken: Estimate | None, lead: Estimate | None) -> tuple[Flag, ...]:
    flags: list[Flag] = []
    if lead and lead.low > DOMINANT_LEAD:
        flags.append("dominant")
    if taken and taken.high < DEAD_RATE:
        flags.append("dead")
    return tuple(flags)
