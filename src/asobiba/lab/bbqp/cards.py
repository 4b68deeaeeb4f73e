"""Each card's figures, and which cards are dominant, dead, or misjudged by the bots."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from statistics import fmean, median, median_low
from typing import Literal

from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.lab.bbqp.counting import Sums
from asobiba.lab.bbqp.trials import Regrets, Worths
from asobiba.lab.estimates import FEWEST_GAMES, Estimate, around, mean, rate, side_of, variance
from asobiba.lab.plan import Setup
from asobiba.lab.sums import Ratio

Flag = Literal["dominant", "dead", "trap", "misjudged"]

DOMINANT_LEAD = 2
DEAD_RATE = 0.05
MISJUDGED_BY = 0.5
"""The points that overruling the bots about a card must clearly gain."""
FEWEST_TRIALS = 10
"""With fewer, the spread of a card's trials is too unsure to set it against the others."""


@dataclass(frozen=True)
class Mistake:
    takes_it: Literal["too_seldom", "too_often"]
    instead: Literal["it", "none", "another", "it_not_none"]
    """What the seat was made to take in place of the bot's choice, or for the last, of no card."""
    gain: Estimate


@dataclass(frozen=True)
class CardResult:
    """The intervals of `taken` and `lead` are wide enough to hold for all the cards at once."""

    card: Card
    taken: Estimate | None
    """Of the markets that offered it."""
    served: Estimate | None
    """Of the times that it was taken. None but for a main or a side."""
    won: Estimate | None
    """Its holder's win rate, which also reflects who took it, unless it is a pitmaster."""
    worth: Estimate | None
    """The points that taking it adds to the final score of the first seat to choose from its
    market, against sending its dice there to Appeal, in the same game with the same luck. For a
    card that changes the rivals' counters, the points that it adds to the lead over them. For a
    pitmaster, its holder's score less the rivals' mean."""
    lead: Estimate | None
    """Its worth less that of the middle card of its kind (and round, for a main).

    It is measured between the cards of one market, so it is surer than a gap between worths."""
    rightly_passed: bool = False
    """The trials bear the bots out when they leave it. Only then can it be dead."""
    is_checked: bool = False
    """The trials were enough to show a mistake of the bots about it."""
    mistake: Mistake | None = None
    flags: tuple[Flag, ...] = ()
    """`dominant`: all of `lead` is above `DOMINANT_LEAD`. `dead`: all of `taken` is below
    `DEAD_RATE`, or all of a pitmaster's `lead` is below -`DOMINANT_LEAD`. `trap`: it is not
    dead, as it is safe now and then, but all of both `lead` and `worth` are below that."""


def card_results(
    setup: Setup, sums: Sums, worths: Worths, shunned: Collection[Kind] = ()
) -> list[CardResult]:
    """A result for each row: its copies are counted together.

    `shunned` are the kinds that the bots should take more of.
    """
    cards: dict[int, Card] = {
        number: card
        for number, card in enumerate(setup.cards.cards)
        if card.id == card.row_id
        and card.round <= setup.rules["rounds"]
        and (card.kind != Kind.PITMASTER or setup.rules["pitmasters"])
    }
    leads = _all_leads(cards, worths)
    results = []
    for number, card in cards.items():
        counted = sums.cards[number]
        result = CardResult(
            card=card,
            taken=rate(counted.taken, among=len(cards)),
            served=rate(counted.served) if card.kind in (Kind.MAIN, Kind.SIDE) else None,
            won=rate(counted.won),
            worth=mean(worths.cards[number]),
            lead=leads.get(number),
        )
        if not card.is_paper:
            regrets = worths.regrets[number]
            mistake = _mistake(result, regrets, among=len(cards))
            is_right = _is_rightly_passed(result, regrets, card.kind in shunned)
            is_checked = max(regrets.taking.games, regrets.taking_none.games) >= FEWEST_GAMES
            result = replace(
                result, mistake=mistake, rightly_passed=is_right, is_checked=is_checked
            )
            result = replace(result, flags=_flags(result))
        results.append(result)
    return results


def _all_leads(cards: dict[int, Card], worths: Worths) -> dict[int, Estimate]:
    values = {
        number: _value(worths.cards[number])
        for number, card in cards.items()
        if worths.cards[number].games >= FEWEST_TRIALS and not card.is_paper
    }
    groups: dict[tuple[Kind, int], list[int]] = defaultdict(list)
    for number in values:
        groups[cards[number].kind, cards[number].round].append(number)
    leads: dict[int, Estimate] = {}
    for group in groups.values():
        ceiling = _usual_worth(group, cards, values) + DOMINANT_LEAD
        ordinary = sum(values[number] <= ceiling for number in group)
        # One weak card must not make all the rest dominant.
        ordinary = ordinary if ordinary >= max(len(group) / 3, 2) else len(group)
        leads |= zip(group, _leads(group, ordinary, worths, among=len(cards)), strict=True)
    return leads


def _usual_worth(group: list[int], cards: dict[int, Card], values: dict[int, float]) -> float:
    """Taken from outside the group where it can be, as most of a group may be too strong."""
    outside = [each for each in values if each not in group and cards[each].kind != Kind.PITMASTER]
    if cards[group[0]].kind == Kind.PITMASTER or not outside:
        return median_low(values[each] for each in group)
    return median(values[each] for each in outside)


def _leads(group: list[int], ordinary: int, worths: Worths, among: int) -> list[Estimate]:
    """Each card's worth less the median of the `ordinary` weakest, and as unsure as that is.

    Setting cards against their market's others leaves out the luck of the branch with no card.
    A card's others are a random few of the n - 1 rest, so that stretches every gap, and its
    variance, by n / (n - 1). Markets of one card have only their plain worths to go by.
    """
    ratios, shrink = [worths.contrasts[number] for number in group], 1 - 1 / len(group)
    if any(each.games < FEWEST_TRIALS for each in ratios):
        ratios, shrink = [worths.cards[number] for number in group], 1.0
    middle = sorted(ratios, key=_value)[(ordinary - 1) // 2 : ordinary // 2 + 1]
    level, unsure = fmean(map(_value, middle)), fmean(map(variance, middle)) / len(middle)
    return [
        around(shrink * (_value(it) - level), shrink * (variance(it) + unsure), it.games, among)
        for it in ratios
    ]


def _value(ratio: Ratio) -> float:
    return ratio.top / ratio.bottom


def _mistake(result: CardResult, regrets: Regrets, among: int) -> Mistake | None:
    """Four tests for each card, which all hold at once."""
    tests = 4 * among
    if (gain := mean(regrets.taking)) and side_of(gain, MISJUDGED_BY, tests) > 0:
        return Mistake("too_seldom", "it", gain)
    if (gain := mean(regrets.taking_none)) and side_of(gain, MISJUDGED_BY, tests) > 0:
        return Mistake("too_often", "none", gain)
    if (gain := mean(regrets.taking_another)) and side_of(gain, MISJUDGED_BY, tests) > 0:
        return Mistake("too_often", "another", gain)
    is_left = result.taken and result.taken.high < DEAD_RATE
    is_ahead = result.lead and result.lead.low > 0 and side_of(mean(regrets.taking), 0) >= 0
    if is_left and is_ahead and result.worth and side_of(result.worth, 0, tests) > 0:
        return Mistake("too_seldom", "it_not_none", result.worth)
    return None


def _is_rightly_passed(result: CardResult, regrets: Regrets, is_shunned: bool) -> bool:
    """It is worse than no card; or else, no better than none or its peers, and outclassed."""
    worth, lead, gain = result.worth, result.lead, mean(regrets.taking)
    if worth is None or lead is None:
        return regrets.barred >= FEWEST_TRIALS
    if gain and gain.value > 0:
        return False
    if worth.high < 0:
        return True
    return not is_shunned and max(worth.value, lead.value) <= 0 and bool(gain and gain.high < 0)


def _flags(result: CardResult) -> tuple[Flag, ...]:
    lead, taken = result.lead, result.taken
    flags: list[Flag] = []
    if lead and lead.low > DOMINANT_LEAD:
        flags.append("dominant")
    if result.card.kind == Kind.PITMASTER and lead and lead.high < -DOMINANT_LEAD:
        flags.append("dead")
    if result.mistake:
        flags.append("misjudged")
    elif taken and taken.high < DEAD_RATE and result.rightly_passed:
        flags.append("dead")
    elif taken and lead and result.worth and max(lead.high, result.worth.high) < -DOMINANT_LEAD:
        flags.append("trap")
    return tuple(flags)
