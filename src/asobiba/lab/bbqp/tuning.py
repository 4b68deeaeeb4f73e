"""Adjusting a card set until no card is dominant or dead."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from statistics import median_low

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, quoted
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_COLUMNS
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.games.bbqp.cards.rows import revised, to_rows
from asobiba.lab.batches import Games
from asobiba.lab.bbqp.adjusting import Bounds, best_payoff, stepped
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.cards import DEAD_RATE, DOMINANT_LEAD, CardResult, Flag, card_results
from asobiba.lab.bbqp.trials import CardTrials
from asobiba.lab.plan import Plan
from asobiba.lab.running import Cancelled, Control, Job, Progress, perform

PASSES = 10
MAX_PASSES = 100
SAFE_LEAD = DOMINANT_LEAD - 0.25
SAFE_RATE = DEAD_RATE + 0.01
"""A card is moved until it is a little inside the line, so that other seeds agree."""


@dataclass(frozen=True)
class Change:
    card: Card
    """As it is now."""
    column: str
    old: str
    new: str
    why: Flag
    """What the card was, or was close to being."""
    skill: int | None = None
    """Which of its skills the cell belongs to, from 1, if it has several."""

    @property
    def heading(self) -> str:
        heading = COLUMNS[self.column].heading
        return (
            _("{column} (skill {number})", column=heading, number=self.skill)
            if self.skill
            else heading
        )


@dataclass(frozen=True)
class Tuned:
    cards: CardSet
    changes: list[Change]
    passes: int
    before: list[CardResult]
    after: list[CardResult] | None
    """From seeds that tuning never used. None if the run was cancelled first."""

    @property
    def to_reword(self) -> list[str]:
        """The changed cards whose own wording may still give an old number."""
        cards = (change.card for change in self.changes if change.column != "points")
        return list(dict.fromkeys(card.id for card in cards if card.text_ja or card.text_en))


def tune(
    plan: Plan,
    control: Control | None = None,
    *,
    locked: Collection[str] = (),
    bounds: Bounds | None = None,
    passes: int = PASSES,
) -> Tuned:
    """Measure the cards with `plan`, step those that are out of line, and repeat until none is.

    A cancelled run keeps the passes that it finished, or raises `Cancelled` if there are none.
    """
    control, original = control or Control(), plan.setup.cards
    _check(original, locked, passes)
    cards: CardSet = original
    measured: list[list[CardResult]] = []
    why: dict[str, Flag] = {}
    while len(measured) < passes:
        its_plan = _with(plan, cards).reseeded(f"pass {len(measured)}")
        results = measure_cards(its_plan, _part(control, len(measured), passes + 1))
        if results is None:
            break
        measured.append(results)
        moved = []
        for result, fault in _out_of_line(results):
            if result.card.row_id not in locked:
                why.setdefault(result.card.row_id, fault)
                moved.append(_mended(result, fault, its_plan, bounds or Bounds()))
        before, cards = cards, revised(cards, moved) if moved else cards
        if cards == before:
            break
    if not measured:
        raise Cancelled
    after = measure_cards(_with(plan, cards).reseeded("check"), _part(control, passes, passes + 1))
    return Tuned(cards, _changes(original, cards, why), len(measured), measured[0], after)


def measure_cards(plan: Plan, control: Control) -> list[CardResult] | None:
    """The cards' part of a report, with a trial for each game. None if it was cancelled."""
    games, trials = Job(Games(BbqpBench, plan, measuring=True)), Job(CardTrials(plan))
    perform([games, trials], control)
    if games.total is None or trials.total is None or min(games.done, trials.done) < plan.games:
        return None
    return card_results(plan.setup, games.total.sums, trials.total)


def _check(cards: CardSet, locked: Collection[str], passes: int) -> None:
    ids = [row["id"] for row in to_rows(cards)]
    for card in locked:
        if card not in ids:
            raise InvalidSetup(
                _("There is no card {card} to lock.", card=quoted(card)) + did_you_mean(card, ids)
            )
    if not 1 <= passes <= MAX_PASSES:
        raise InvalidSetup(
            _("passes must be from 1 to {most}, not {passes}.", most=MAX_PASSES, passes=passes)
        )


def _with(plan: Plan, cards: CardSet) -> Plan:
    return replace(plan, setup=replace(plan.setup, cards=cards))


def _part(control: Control, index: int, parts: int) -> Control:
    """Progress through one part, told as progress through the most parts that there can be."""

    def progress(part: Progress) -> None:
        left = part.seconds_left
        if left is not None and part.fraction < 1:
            left *= (parts - index - part.fraction) / (1 - part.fraction)
            control.progress(Progress((index + part.fraction) / parts, left))

    return replace(control, progress=progress)


def _out_of_line(results: list[CardResult]) -> Iterator[tuple[CardResult, Flag]]:
    """A card's copies share a row, so they move together, when at least half of them should."""
    copies = defaultdict(list)
    for result in results:
        copies[result.card.row_id].append(result)
    for group in copies.values():
        for fault, count in Counter(filter(None, map(_fault, group))).most_common(1):
            if 2 * count >= len(group):
                yield next(each for each in group if _fault(each) == fault), fault


def _fault(result: CardResult) -> Flag | None:
    """Besides being near the line, a card must be clearly unlike the rest: noise moves nothing."""
    if result.lead and result.lead.value > SAFE_LEAD and result.lead.low > 0:
        return "dominant"
    if result.taken and result.taken.value < SAFE_RATE and result.taken.high < 3 * DEAD_RATE:
        return "dead"
    return None


def _mended(result: CardResult, fault: Flag, plan: Plan, bounds: Bounds) -> Card:
    card, rounds = result.card, plan.setup.rules["rounds"]
    for _step in range(_steps(result, fault, plan.setup.cards)):
        card = stepped(card, -1 if fault == "dominant" else 1, bounds, rounds)
    return card


def _steps(result: CardResult, fault: Flag, cards: CardSet) -> int:
    """A point on a main or a side adds at most about one to its worth. An amount may add more."""
    card = result.card
    if card.skills and (card.kind != Kind.MAIN or fault == "dead"):
        return 1  # its printed points do not tell what a skill is worth
    if fault == "dominant":
        return max(round(result.lead.value) - 1, 1) if result.lead else 1
    # A card that is never served is worth 0 however bad it is, so go by what is printed on it.
    peers = [each for each in cards.cards if (each.kind, each.round) == (card.kind, card.round)]
    return max(median_low(map(best_payoff, peers)) - best_payoff(card) - 1, 1)


def _changes(old: CardSet, new: CardSet, why: dict[str, Flag]) -> list[Change]:
    changes = []
    skills: Counter[str] = Counter()
    for before, after in zip(to_rows(old), to_rows(new), strict=True):
        skills[after["id"]] += "effect" in after
        for column in ("points", "combo", "amount", "skill_limit"):
            if (was := before.get(column, "0")) != (now := after.get(column, "0")):
                card = new.by_id[after["id"]]
                is_one_of_several = column in SKILL_COLUMNS and len(card.skills) > 1
                skill = skills[card.id] if is_one_of_several else None
                changes.append(Change(card, column, was, now, why[card.id], skill))
    return changes
