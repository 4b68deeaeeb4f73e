"""What a plate would score, and the most that the other plates could take from that.

Nothing here reads another seat's plate: each is supposed to be the worst that its cards allow.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from typing_extensions import TypedDict

from asobiba.core.jit import compiled_when_ready
from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.core.structs import clear
from asobiba.games.bbqp.cards.model import Effect, Measure, Whose
from asobiba.games.bbqp.rules import judging
from asobiba.games.bbqp.rules.facts import CountFacts, Rules, SkillFacts, has
from asobiba.games.bbqp.rules.judging import judge
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import (
    best_plate,
    next_choice,
    put_chosen,
    room_for_mains,
    room_for_sides,
)
from asobiba.games.bbqp.rules.referee import is_due, list_moves
from asobiba.games.bbqp.rules.scoring import (
    appeal_of_combos,
    clash_points,
    combo_points,
    counts_in_judging,
    dish_points,
    hot_points,
    score_cards,
)
from asobiba.games.bbqp.rules.skills.counts import amount_for, count
from asobiba.games.bbqp.rules.state import (
    Plate,
    Source,
    State,
    Verb,
    is_judged_before,
    put_on_or_off,
)
from asobiba.games.bbqp.shown.notation import notation
from asobiba.games.bbqp.shown.view import ScoreSheet, score_sheet

_MOVED_BY_PLATES = (Measure.PLATE, Measure.SUITS, Measure.SAME_SUIT, Measure.APPEAL)


class PlatePreview(TypedDict):
    """The plate being made, judged against empty ones. `best` is that total for the best plate.

    `worth` is each dish's points beside these mains. `risk` is the most that the total can fall,
    and `clashes` the part of that which is for clashes. `skills` is the difference that each dish
    makes to the skills' points; it is empty for a seat that has no such skill.
    """

    sheet: ScoreSheet
    place: int
    appeal: int
    worth: dict[str, int]
    best: int
    risk: int
    clashes: int
    skills: dict[str, int]


def plate_preview(
    state: State, rules: Rules, seat: int, ids: Sequence[str], draft: Sequence[str]
) -> PlatePreview:
    """`draft` has the moves that the seat has picked for its plate, but not yet played."""
    trial, legal = state.copy(), Moves()
    others = [other for other in range(rules.seats) if other != seat]
    for other in others:
        clear(trial.holdings[other].plate)
    with_best = trial.copy()
    for text in draft if is_due(state, rules, seat) else []:
        list_moves(trial, rules, seat, legal)
        for move in legal.moves[: legal.count]:
            if verb_of(move) == Verb.PLATE and text == f"{seat} {notation(move, ids)}":
                judging.plate(trial, rules, Log(), seat, argument_of(move))
    best_plate(with_best, rules, seat, with_best.holdings[seat].plate)
    for each in (trial, with_best):
        judge(each, rules, Log())

    held = trial.holdings[seat]
    rivals = {rival: _worst_from(trial, state, rules, seat, rival) for rival in others}
    ahead = [clash for clash, _appeal in rivals.values() if clash >= 0]
    doubts = _Doubts(
        trial, state, rules, seat, {r: most for r, (_clash, most) in rivals.items()}, len(ahead)
    )
    clashes = max(sum(ahead) - doubts.least(Effect.CLASH_SHIELD), 0)
    surest = doubts.least(Effect.POINTS) + hot_points(rules, len(ahead))
    dishes = held.mains.cards[: held.mains.count] + held.sides.cards[: held.sides.count]
    scores = held.effects >> Effect.POINTS & 1
    return PlatePreview(
        sheet=score_sheet(trial, rules, seat, ids),
        place=held.score.place,
        appeal=held.appeal - state.holdings[seat].appeal,
        worth={ids[dish]: dish_points(rules, dish, held.plate.suits) for dish in dishes},
        best=with_best.holdings[seat].score.total,
        risk=clashes + held.score.parts[Source.HOT] + held.score.parts[Source.ITEMS] - surest,
        clashes=clashes,
        skills={ids[dish]: _skills_worth(trial, rules, seat, dish) for dish in dishes if scores},
    )


def _skills_worth(judged: State, rules: Rules, seat: int, dish: int) -> int:
    held = judged.holdings[seat]
    other = held.plate.copy()
    put_on_or_off(rules, other, dish)
    _food, _combos, points, _shield = score_cards(judged, rules, Log(), seat, other, 0)
    change = points - held.score.parts[Source.ITEMS]
    return change if has(other.cards, dish) else -change


@compiled_when_ready
def _worst_from(
    judged: State, plating: State, rules: Rules, seat: int, rival: int
) -> tuple[int, int]:
    """Over the plates that a rival could make: the most that one costs the seat in clashes, or -1
    if none is judged first; and the most appeal that the rival can have.
    """
    theirs, plate = judged.holdings[rival], Plate()
    worst, most, mains = -1, 0, 0
    while mains < 1 << theirs.mains.count:
        clear(plate)
        put_chosen(rules, plate, theirs.mains, mains)
        room = room_for_sides(plating, rules, rival)
        for index in range(theirs.sides.count):  # the sides that bring it the most appeal
            side = theirs.sides.cards[index]
            if plate.sides < room and combo_points(rules, side, plate.suits) > 0:
                put_on_or_off(rules, plate, side)
        appeal = theirs.appeal + appeal_of_combos(rules, plate)
        most = max(most, appeal)
        if is_judged_before(judged, rules, rival, appeal, seat):
            worst = max(worst, clash_points(rules, judged.holdings[seat].plate.suits, plate.suits))
        mains = next_choice(mains, room_for_mains(plating, rules, rival))
    return worst, most


@dataclass(frozen=True)
class _Doubts:
    """What the rivals' plates could do to a seat's judging skills. `judged` has them empty."""

    judged: State
    plating: State
    rules: Rules
    seat: int
    most_appeal: dict[int, int]
    """By rival."""
    latest_place: int

    def least(self, effect: Effect) -> int:
        """What the skills with this effect are sure to add up to."""
        held = self.judged.holdings[self.seat]
        copies: dict[int, list[SkillFacts]] = {}  # of which only one scores
        for number in held.skills[: held.skill_count]:
            skill = self.rules.skills[number]
            if skill.effect == effect and counts_in_judging(held.plate, skill):
                copies.setdefault(skill.original if skill.once else number, []).append(skill)
        return sum(min(self._amounts(skills)) for skills in copies.values())

    def _amounts(self, copies: Sequence[SkillFacts]) -> Iterator[int]:
        for skill in copies:
            verdicts = [
                {each.low <= found <= each.high for found in self._counts(skill, each.count)}
                for each in skill.conditions[: skill.condition_count]
            ]
            if all(True in verdict for verdict in verdicts):
                counts = self._counts(skill, skill.per) if skill.divisor else ()
                yield from [amount_for(skill, found) for found in counts] or [skill.amount]
            if not any(False in verdict for verdict in verdicts):
                return
        yield 0

    def _counts(self, skill: SkillFacts, what: CountFacts) -> range:
        """Every value that a count could have."""
        state, rules, seat = self.judged, self.rules, self.seat
        plate = state.holdings[seat].plate
        now = count(state, rules, seat, plate, skill.card, what)
        if what.measure == Measure.JUDGED:
            return range(now, self.latest_place + 2)
        if what.whose == Whose.OWN or what.measure not in _MOVED_BY_PLATES:
            return range(now, now + 1)
        most = [self._most(rival, what) for rival in self.most_appeal]
        if what.whose == Whose.RIVALS:
            return range(now, sum(most) + 1)
        own = what.copy()
        own.whose = Whose.OWN
        return range(count(state, rules, seat, plate, skill.card, own) - max(most), now + 1)

    def _most(self, rival: int, what: CountFacts) -> int:
        held, rules = self.judged.holdings[rival], self.rules
        mains, sides = held.mains.cards[: held.mains.count], held.sides.cards[: held.sides.count]
        room = room_for_mains(self.plating, rules, rival)
        suits = Counter(rules.cards[main].suit for main in mains)
        match what.measure:
            case Measure.APPEAL:
                return self.most_appeal[rival]
            case Measure.SUITS:
                return min(len(suits), room)
            case Measure.SAME_SUIT:
                return min(max(suits.values(), default=0), room)
        counted = [sum(has(what.cards, dish) for dish in dishes) for dishes in (mains, sides)]
        return min(counted[0], room) + min(counted[1], room_for_sides(self.plating, rules, rival))
