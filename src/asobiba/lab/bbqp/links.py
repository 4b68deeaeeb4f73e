"""Which cards may work together, read from their combos and skills."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from asobiba.games.bbqp.cards.model import Card, Count, Kind, Measure, Moment, Skill, Whose
from asobiba.games.bbqp.cards.skills import term_of
from asobiba.lab.bbqp.adjusting import Part, size_of
from asobiba.lab.plan import Setup

_SMALLEST_COMBO = 3
"""A combo adds no more than its bonus, so a smaller one comes nowhere near a broken pair."""
_MARKETS = {Kind.MAIN: "main_market", Kind.SIDE: "side_market", Kind.ITEM: "item_market"}
_ONCE = (Moment.TAKE, Moment.JUDGING, Moment.ALWAYS)
_INDIRECT = 0.25
"""How much less is expected of a link through a count that many things move."""


@dataclass(frozen=True)
class Link:
    """A `part` of `payer` does more when its owner has `partner` too."""

    payer: Card
    part: Part
    partner: Card
    feeder: Part | None = None
    """The partner's skill that moves what the payer counts, unless it counts the card itself."""

    @property
    def cards(self) -> tuple[Card, Card]:
        """In the order of taking that lets them work: most skills count what is already held."""
        part = self.part
        waits = part.of == "skills" and self.payer.skills[part.at].when != Moment.TAKE
        return (self.payer, self.partner) if waits else (self.partner, self.payer)

    @property
    def ids(self) -> list[str]:
        return [self.partner.row_id, self.payer.row_id]


def links(setup: Setup) -> list[Link]:
    """One for each pair of rows that has any, the most promising first.

    A part that pays for many cards counts for less with each, so that it cannot crowd others out.
    """
    in_play = [card for card in setup.cards.cards if _is_in_play(card, setup)]
    promises: list[tuple[float, Link]] = []
    for payer in (card for card in in_play if card.id == card.row_id):
        others: dict[str, Card] = {}
        for card in in_play:
            if card is not payer and not card.kind == payer.kind == Kind.PITMASTER:
                others.setdefault(card.row_id, card)
        for found in _links_by_part(payer, list(others.values()), setup):
            found.sort(key=lambda each: -each[0])
            promises += [(size / sqrt(nth), link) for nth, (size, link) in enumerate(found, 1)]
    by_pair: dict[frozenset[str], Link] = {}
    for _promise, link in sorted(promises, key=lambda each: -each[0]):
        by_pair.setdefault(frozenset(link.ids), link)
    return list(by_pair.values())


def _is_in_play(card: Card, setup: Setup) -> bool:
    if card.kind == Kind.PITMASTER:
        return bool(setup.rules["pitmasters"])
    return bool(card.round <= setup.rules["rounds"] and setup.rules[_MARKETS[card.kind]])


def _links_by_part(
    payer: Card, others: list[Card], setup: Setup
) -> Iterator[list[tuple[float, Link]]]:
    """Each with a rough size, which only decides what is tried first."""
    for at, (suit, bonus) in enumerate(payer.combo):
        if bonus > 0 and (size := bonus + setup.rules["combo_appeal"]) >= _SMALLEST_COMBO:
            mains = (card for card in others if card.suit == suit)
            yield [(size, Link(payer, Part("combo", at), main)) for main in mains]
    for at, skill in enumerate(payer.skills):
        yield [
            (_reach(skill, setup) * push, Link(payer, Part("skills", at), card, feeder))
            for card in others
            for push, feeder in _pushes(card, skill, setup)
        ]


def _pushes(card: Card, skill: Skill, setup: Setup) -> Iterator[tuple[float, Part | None]]:
    """How far holding `card` may move each thing that `skill` depends on."""
    counts = [count for count in skill.counts if count.whose != Whose.RIVALS]
    if any(count.cards and card in count.cards for count in counts):
        yield 1, None
    elif card.kind == Kind.MAIN and any(map(_counts_suits, counts)):
        yield _INDIRECT, None
    for at, own in enumerate(card.skills):
        term = term_of(own)
        sets_it_off = skill.when in term.sets_off
        if sets_it_off or any(count.measure in term.moves for count in counts):
            yield _INDIRECT * _reach(own, setup) / skill.divisor, Part("skills", at)


def _counts_suits(count: Count) -> bool:
    return count.measure in (Measure.SUITS, Measure.SAME_SUIT)


def _reach(skill: Skill, setup: Setup) -> float:
    """Its amount, by the times that it may happen in half a game."""
    times = 1 if skill.when in _ONCE else (setup.rules["rounds"] + 1) / 2
    if skill.limit:
        times = skill.limit.times * (times if skill.limit.each == "round" else 1)
    return float(max(size_of(skill), 1) * times)
