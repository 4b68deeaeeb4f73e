"""Adjusting a card set until no card is dominant, dead or a trap, and no pair is broken."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_COLUMNS
from asobiba.games.bbqp.cards.model import Card, CardSet
from asobiba.games.bbqp.cards.rows import revised, to_rows
from asobiba.lab.batches import Games
from asobiba.lab.bbqp.adapting import adapt, practice_for
from asobiba.lab.bbqp.adjusting import Bounds, parts_of, stepped
from asobiba.lab.bbqp.balance import Balance, balance, balance_trials
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.links import links
from asobiba.lab.bbqp.remedies import Remedy, Why, remedies, worsened
from asobiba.lab.plan import Plan
from asobiba.lab.running import Cancelled, Control, Job, part_of, perform

PASSES = 10
MAX_PASSES = 100
_RETREATS = 3
"""After so many checks that find a card worse off, every change is undone."""
_ADAPTING = 0.2
"""Roughly its share of a pass. It only sizes a step of the progress."""

_REASONS = {
    "dominant": N_("too strong"),
    "dead": N_("too weak"),
    "trap": N_("a trap: it harms its taker"),
    "pair": N_("too strong with {other}"),
    "crowds_out": N_("leaves no room for {other}"),
    "supports": N_("to make {other} worth taking"),
}


@dataclass(frozen=True)
class Change:
    card: Card
    """As it is now."""
    column: str
    old: str
    new: str
    why: Why
    """What the card was, or was close to being; or what it did to the `other`."""
    other: str | None = None
    skill: int | None = None
    """Which of its skills the cell belongs to, from 1, if it has several."""

    @property
    def reason(self) -> str:
        return _(_REASONS[self.why], other=self.other)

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
    before: Balance
    after: Balance | None
    """From seeds that no pass used. None if the run was cancelled first."""
    undone: list[str]
    """The cards whose changes were taken back, as they made a card worse or helped none."""

    @property
    def to_reword(self) -> list[str]:
        """The changed cards whose own wording may still give an old number."""
        cards = (change.card for change in self.changes if change.column != "points")
        return list(dict.fromkeys(card.id for card in cards if card.text_ja or card.text_en))

    @property
    def notes(self) -> list[str]:
        """What the designer must know besides the changes."""
        sentences = {
            N_("Bring your own wording up to date on: {cards}."): self.to_reword,
            N_("Changes to these did harm or no good, and were undone: {cards}."): self.undone,
        }
        return [_(each, cards=listed(cards)) for each, cards in sentences.items() if cards]


class _Course:
    """One card's way, a step at a time in one direction, and how far along it the card stands."""

    def __init__(self, remedy: Remedy, bounds: Bounds, rounds: int) -> None:
        self.remedy, self._bounds, self._rounds = remedy, bounds, rounds
        self._path = [remedy.card]
        self._at = self._advances = 0
        self._too_near = 0
        """The furthest place at which its fault was still seen."""
        self._too_far: int | None = None
        """The nearest place at which the opposite fault was."""

    @property
    def card(self) -> Card:
        return self._path[self._at]

    def advance(self, steps: int) -> None:
        """The longer a fault lasts, the longer the strides."""
        self._too_near, goal = self._at, self._at + steps + self._advances // 2
        if self._too_far is not None:
            goal = min(goal, (self._at + self._too_far) // 2)
        step, parts = self.remedy.step, self.remedy.parts
        while len(self._path) <= goal:
            self._path.append(stepped(self._path[-1], step, self._bounds, self._rounds, parts))
        self._at, self._advances = self._path.index(self._path[goal]), self._advances + 1

    def turn_back(self) -> None:
        self._too_far, self._at = self._at, (self._too_near + self._at) // 2

    def retreat(self) -> bool:
        """Go back to where it was last seen to do no harm, and say if that is part of the way."""
        is_part = 0 < self._too_near < self._at
        self._at = self._too_near
        return is_part


class _Workbench:
    """A set, and the course that each of its changed cards is on."""

    def __init__(self, plan: Plan, locked: Collection[str], bounds: Bounds) -> None:
        self._setup, self._locked, self._bounds = plan.setup, locked, bounds
        self._rounds = plan.setup.rules["rounds"]
        self.courses: dict[str, _Course] = {}
        self.reasons: dict[str, Remedy] = {}
        """The first for each card."""

    @property
    def cards(self) -> CardSet:
        moved = [course.card for course in self.courses.values()]
        return revised(self._setup.cards, moved) if moved else self._setup.cards

    def mend(self, found: Balance) -> None:
        for remedy in remedies(found, links(replace(self._setup, cards=self.cards)), self._may):
            self.reasons.setdefault(remedy.card.id, remedy)
            self._follow(remedy)

    def take_back(self, before: Balance, after: Balance, *, wholly: bool) -> bool:
        """Undo what left a card worse, or did not help the one that it was for. Say if any was."""
        culprits = {each for card in worsened(before, after) for each in self._blamed_for(card)}
        dead = after.flagged("dead")
        for card, reason in self.reasons.items():
            if reason.why == "supports" and reason.other in dead and card in self.courses:
                culprits.add(card)
        for card in list(self.courses) if wholly and culprits else culprits:
            if wholly or not self.courses[card].retreat():
                del self.courses[card]
        return bool(culprits)

    def _blamed_for(self, card: str) -> Collection[str]:
        """The card itself if it was changed; or else those changed that are nearest to it."""
        by_id = self._setup.cards.by_id
        linked = {each for link in links(self._setup) if card in link.ids for each in link.ids}
        alike = {each for each in self.courses if by_id[each].kind == by_id[card].kind}
        changed = self.courses.keys()
        return changed & {card} or changed & (linked | alike) or changed

    def _may(self, remedy: Remedy) -> bool:
        card, course = remedy.card, self.courses.get(remedy.card.id)
        if course and course.remedy.step != remedy.step:
            return True
        moved = stepped(card, remedy.step, self._bounds, self._rounds, remedy.parts)
        return card.id not in self._locked and moved != card

    def _follow(self, remedy: Remedy) -> None:
        card, course = remedy.card, self.courses.get(remedy.card.id)
        if course and course.remedy.step != remedy.step:
            # A side that was cut for a pair, and is now dead, can make it up in points.
            every = frozenset(parts_of(card))
            free = (remedy.parts or every) - (course.remedy.parts or every)
            if stepped(card, remedy.step, self._bounds, self._rounds, free) == card:
                course.turn_back()
                return
            remedy, course = replace(remedy, parts=free), None
        if course is None or remedy.parts not in (None, course.remedy.parts):
            course = self.courses[card.id] = _Course(remedy, self._bounds, self._rounds)
        course.advance(remedy.steps)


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
    bench, share = _Workbench(plan, locked, bounds or Bounds()), 1 / (passes + 1)
    measured: list[Balance] = []
    after = None
    try:
        for number in range(passes):
            cards, part = bench.cards, part_of(control, number * share, (number + 1) * share)
            measured.append(measure_cards(_with(plan, cards, f"pass {number}"), part))
            bench.mend(measured[-1])
            if bench.cards == cards:
                break
        moved = list(bench.courses)
        after = _checked(plan, bench, measured[0], part_of(control, 1 - share, 1))
    except Cancelled:
        if not measured:
            raise
        moved = []
    changes = _changes(original, bench.cards, bench.reasons)
    undone = [card for card in moved if all(each.card.id != card for each in changes)]
    return Tuned(bench.cards, changes, len(measured), measured[0], after, undone)


def _checked(plan: Plan, bench: _Workbench, before: Balance, control: Control) -> Balance:
    """Measure the new set, and take changes back until it leaves no card worse."""
    number = 0
    while True:
        part = part_of(control, 1 - 0.5**number, 1 - 0.5 ** (number + 1))
        after = measure_cards(_with(plan, bench.cards, f"check {number}"), part)
        if not bench.take_back(before, after, wholly=number == _RETREATS):
            return after
        number += 1


def measure_cards(plan: Plan, control: Control) -> Balance:
    """The cards' part of a report, with a trial for each game. Cancelling raises `Cancelled`."""
    if practice := practice_for(plan.games):
        plan = replace(plan, adaptation=adapt(plan.setup, practice, part_of(control, 0, _ADAPTING)))
    games = Job(Games(BbqpBench, plan, measuring=True))
    trials = [Job(work) for work in balance_trials(plan, plan.games)]
    perform([games, *trials], part_of(control, _ADAPTING, 1))
    if games.total is None or any(job.done < job.work.games for job in (games, *trials)):
        raise Cancelled
    return balance(plan.setup, games.total.sums, [job.total for job in trials])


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


def _with(plan: Plan, cards: CardSet, purpose: str) -> Plan:
    return replace(plan, setup=replace(plan.setup, cards=cards)).reseeded(purpose)


def _changes(old: CardSet, new: CardSet, reasons: dict[str, Remedy]) -> list[Change]:
    changes = []
    skills: Counter[str] = Counter()
    for before, after in zip(to_rows(old), to_rows(new), strict=True):
        skills[after["id"]] += "effect" in after
        for column in ("points", "combo", *SKILL_COLUMNS):
            empty = "0" if column == "points" else ""
            if (was := before.get(column, empty)) != (now := after.get(column, empty)):
                card, reason = new.by_id[after["id"]], reasons[after["id"]]
                is_one_of_several = column in SKILL_COLUMNS and len(card.skills) > 1
                skill = skills[card.id] if is_one_of_several else None
                changes.append(Change(card, column, was, now, reason.why, reason.other, skill))
    return changes
