"""From a set's verdicts to what should change: which card, which way, and about how far."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import median_low
from typing import Literal

from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.lab.bbqp.adjusting import POINTS, Part, best_payoff, is_cost, parts_of
from asobiba.lab.bbqp.balance import Balance
from asobiba.lab.bbqp.cards import DEAD_RATE, DOMINANT_LEAD, CardResult
from asobiba.lab.bbqp.links import Link
from asobiba.lab.bbqp.pairs import BROKEN_PAIR
from asobiba.lab.estimates import FEWEST_GAMES
from asobiba.lab.sifting import Sifted

SAFE_LEAD = DOMINANT_LEAD - 0.25
SAFE_RATE = DEAD_RATE + 0.01
SAFE_PAIR = BROKEN_PAIR - 1
"""A card is moved until it is a little inside the line, so that other seeds agree."""
_FAIR_EXTRA = 2
"""A main may have this many points more than a later one, besides one for each round between."""

Fault = Literal["dominant", "dead", "trap"]
Why = Fault | Literal["pair", "crowds_out", "supports"]


@dataclass(frozen=True)
class Remedy:
    card: Card
    why: Why
    step: int
    """1 for stronger, -1 for weaker."""
    steps: int = 1
    parts: frozenset[Part] | None = None
    """Those that may move, if not all."""
    other: str | None = None
    """Its partner in a pair, or the dead card for whose sake it moves."""


def remedies(found: Balance, links: list[Link], may: Callable[[Remedy], bool]) -> list[Remedy]:
    """At most one for each card, of those that `may` allows. Causes are mended before effects."""
    chosen: dict[str, Remedy] = {}

    def choose(options: Iterator[Remedy]) -> list[Remedy]:
        return [each for each in options if may(each) and each.card.id not in chosen]

    in_pairs: set[str] = set()
    for pair in filter(_is_too_good, found.pairs):
        for remedy in choose(_for_a_pair(pair))[: not in_pairs & set(pair.suspect.ids)]:
            chosen[remedy.card.id] = remedy
            in_pairs.update(pair.suspect.ids)
    faulty = [(each, fault) for each in found.cards if (fault := fault_of(each))]
    for result, fault in sorted(
        faulty, key=lambda each: (each[1] != "dominant", each[0].card.kind)
    ):
        if result.card.id in in_pairs or _may_mend_itself(result, fault, found, chosen):
            continue
        picked = choose(_earlier_mains(result, found)) if fault == "dead" else []
        if not picked and not any(each.other == result.card.id for each in chosen.values()):
            picked = choose(_for_itself(result, fault, found))
        if not picked and fault == "dead":
            picked = choose(_supporters(result.card, links))[:1]
        chosen |= {each.card.id: each for each in picked}
    return list(chosen.values())


def fault_of(result: CardResult) -> Fault | None:
    """Besides being near the line, a card must be clearly unlike the rest: noise moves nothing."""
    lead, taken, worth = result.lead, result.taken, result.worth
    if lead and lead.value > SAFE_LEAD and lead.low > 0:
        return "dominant"
    if result.card.kind == Kind.PITMASTER:
        return "dead" if lead and lead.value < -SAFE_LEAD and lead.high < 0 else None
    if result.mistake:
        is_harmful = worth and lead and max(worth.high, lead.high) < 0
        return "trap" if is_harmful and result.mistake.takes_it == "too_often" else None
    is_left = taken and taken.value < SAFE_RATE and taken.high < 3 * DEAD_RATE
    if is_left and result.rightly_passed:
        return "dead"
    return (
        "trap"
        if worth
        and lead
        and max(worth.high, lead.high) < -DOMINANT_LEAD / 2
        and lead.value < -SAFE_LEAD
        else None
    )


def worsened(before: Balance, after: Balance) -> set[str]:
    """The cards that are flagged for a fault which they did not have, or clearly had less of."""
    earlier = {each.card.id: each for each in before.cards}
    worse = {each.card.id for each in after.cards if _is_worse(earlier[each.card.id], each)}
    pairs = {frozenset(each.suspect.ids): each.points for each in before.pairs}
    for pair in after.broken_pairs:
        was = pairs.get(frozenset(pair.suspect.ids))
        if was and was.high < pair.points.value and was.value < pair.points.low:
            worse.update(pair.suspect.ids)
    return worse


def _is_worse(was: CardResult, now: CardResult) -> bool:
    if "dead" in now.flags and was.taken:
        return was.taken.value >= SAFE_RATE or fault_of(was) == "dominant"
    if not (now.flags and was.lead and now.lead and (fault := fault_of(now))):
        return False
    if fault == "dominant":
        return was.lead.high < now.lead.value and was.lead.value < now.lead.low
    return was.lead.low > now.lead.value and was.lead.value > now.lead.high


def _is_too_good(pair: Sifted[Link]) -> bool:
    points = pair.points
    return points.games >= FEWEST_GAMES and points.value > BROKEN_PAIR and points.low > SAFE_PAIR


def _for_a_pair(pair: Sifted[Link]) -> Iterator[Remedy]:
    """The number that links them shrinks in proportion; or else the one that feeds it."""
    link, excess = pair.suspect, 1 - SAFE_PAIR / pair.points.value
    ends = [(link.payer, link.part, link.partner), (link.partner, link.feeder, link.payer)]
    for card, part, other in ends:
        if part:
            step = 1 if part.of == "skills" and is_cost(card.skills[part.at]) else -1
            steps = max(int(parts_of(card)[part] * excess), 1)
            yield Remedy(card, "pair", step, steps, frozenset([part]), other.row_id)


def _may_mend_itself(
    result: CardResult, fault: Fault, found: Balance, chosen: dict[str, Remedy]
) -> bool:
    """A dead card waits if what outshines it is being cut, or the mains that it needs raised."""
    card, moving = result.card, chosen.values()
    if fault != "dead":
        return False
    if not _is_behind(result):
        return any(each.step < 0 and each.card.kind == card.kind for each in moving)
    suits = {suit for suit, bonus in card.combo if bonus > 0}
    needed = {each.card.id for each in found.cards if each.card.suit in suits}
    return bool(needed) and needed <= {each.card.id for each in moving if each.step > 0}


def _is_behind(result: CardResult) -> bool:
    return bool(result.lead and result.lead.high < 0)


def _earlier_mains(result: CardResult, found: Balance) -> Iterator[Remedy]:
    """A main as good as the rest of its round is dead if earlier ones leave nothing to replace."""
    card = result.card
    if card.kind != Kind.MAIN or _is_behind(result):
        return
    for other in (each.card for each in found.cards):
        excess = other.points - card.points - (card.round - other.round) - _FAIR_EXTRA
        if other.kind == Kind.MAIN and other.round < card.round and excess > 0:
            yield Remedy(other, "crowds_out", -1, excess, frozenset([POINTS]), card.id)


def _supporters(card: Card, links: list[Link]) -> Iterator[Remedy]:
    """For a card that cannot move: the parts of others that pay for it, or feed it."""
    for link in links:
        if link.partner.id == card.id:
            yield Remedy(link.payer, "supports", 1, 1, frozenset([link.part]), card.id)
        elif link.payer.id == card.id and link.feeder:
            yield Remedy(link.partner, "supports", 1, 1, frozenset([link.feeder]), card.id)


def _for_itself(result: CardResult, fault: Fault, found: Balance) -> Iterator[Remedy]:
    card = result.card
    gap = abs(result.lead.value) if result.lead else 0
    if card.skills:
        # What a skill is worth goes roughly with its size, and is at least the gap.
        whole = max(gap, abs(result.worth.value) if result.worth else 0) + 1
        steps = int(min(max(parts_of(card).values()) * (gap - 1) / whole, gap - 0.5))
    elif fault == "dominant":
        steps = round(gap) - 1  # a point on a dish adds at most about one to its worth
    else:
        # A card that is never served is worth 0 however bad it is, so go by what is printed on it.
        dishes = (each.card for each in found.cards)
        peers = [each for each in dishes if (each.kind, each.round) == (card.kind, card.round)]
        steps = median_low(map(best_payoff, peers)) - best_payoff(card) - 1
    yield Remedy(card, fault, -1 if fault == "dominant" else 1, max(steps, 1))
