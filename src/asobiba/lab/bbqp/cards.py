"""Each card's figures, and which cards are dominant or dead."""

from collections import defaultdict
from statistics import fmean

from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.lab.bbqp.counting import Sums
from asobiba.lab.bbqp.results import DEAD_RATE, DOMINANT_LEAD, CardResult, Flag
from asobiba.lab.bbqp.trials import Worths
from asobiba.lab.estimates import Estimate, around, mean, rate, variance
from asobiba.lab.plan import Setup
from asobiba.lab.sums import Ratio

FEWEST_TRIALS = 10
"""With fewer, the spread of a card's trials is too unsure to set it against the others."""


def card_results(setup: Setup, sums: Sums, worths: Worths) -> list[CardResult]:
    cards: dict[int, Card] = {
        number: card
        for number, card in enumerate(setup.cards.cards)
        if card.round <= setup.rules["rounds"]
    }
    groups: dict[tuple[Kind, int], list[Ratio]] = defaultdict(list)
    for number, card in cards.items():
        if worths.cards[number].games >= FEWEST_TRIALS:
            groups[card.kind, card.round].append(worths.cards[number])
    results = []
    for number, card in cards.items():
        counted, worth = sums.cards[number], worths.cards[number]
        taken = rate(counted.taken, among=len(cards))
        lead = _lead(worth, groups[card.kind, card.round], among=len(cards))
        results.append(
            CardResult(
                card=card,
                taken=taken,
                served=None if card.kind == Kind.ITEM else rate(counted.served),
                won=rate(counted.won),
                worth=mean(worth),
                lead=lead,
                flags=_flags(taken, lead),
            )
        )
    return results


def _lead(worth: Ratio, group: list[Ratio], among: int) -> Estimate | None:
    """The median is taken to be as unsure as the one or two cards in the middle.

    That errs on the wide side: a median is steadier than any one card, and cards that were tried
    in the same game share some of their luck.
    """
    if worth.games < FEWEST_TRIALS:
        return None
    ranked = sorted(group, key=lambda each: each.top / each.bottom)
    middle = ranked[(len(ranked) - 1) // 2 : len(ranked) // 2 + 1]
    lead = worth.top / worth.bottom - fmean(each.top / each.bottom for each in middle)
    unsure = variance(worth) + fmean(map(variance, middle)) / len(middle)
    return around(lead, unsure, worth.games, among)


def _flags(taken: Estimate | None, lead: Estimate | None) -> tuple[Flag, ...]:
    flags: list[Flag] = []
    if lead and lead.low > DOMINANT_LEAD:
        flags.append("dominant")
    if taken and taken.high < DEAD_RATE:
        flags.append("dead")
    return tuple(flags)
