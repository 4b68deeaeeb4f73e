"""What a seat's choices would lead to. Each is tried by the rule code, on a copy of the state.

Nothing here reads another seat's plate.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.log import lines_of, with_room
from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area, Moment
from asobiba.games.bbqp.rules import ideas, placing, resolving
from asobiba.games.bbqp.rules.facts import NO_SKILL, Market, Rules
from asobiba.games.bbqp.rules.gains import grow, send_to_appeal
from asobiba.games.bbqp.rules.log import Happening, Log
from asobiba.games.bbqp.rules.plate_search import best_plate
from asobiba.games.bbqp.rules.referee import is_due, list_moves
from asobiba.games.bbqp.rules.resolving import rank
from asobiba.games.bbqp.rules.setup import log_room
from asobiba.games.bbqp.rules.skills.run import fire, times_left, use
from asobiba.games.bbqp.rules.state import (
    NO_DIE,
    UNPLACED,
    UNROLLED,
    Cause,
    Detour,
    Due,
    Phase,
    Plate,
    State,
    Verb,
)
from asobiba.games.bbqp.shown.events import AreaWord, BbqpEvent, event
from asobiba.games.bbqp.shown.notation import notation
from asobiba.games.bbqp.shown.offers import Offer, offers
from asobiba.games.bbqp.shown.plate_preview import PlatePreview, plate_preview

GainWord = Literal["quality", "appeal", "pits", "growth"]


class Gain(TypedDict):
    """A change that a card's skills make to a seat. `growth` counts steps from d4 to d12."""

    card: str
    seat: int
    of: GainWord
    change: int


class Outcome(TypedDict):
    """What a die's work changes. `plate` is the best plate's cards, with quality left out.

    `fires` has the events of the skills that it sets off, anyone's. The other fields count them.
    """

    plate: int
    quality: int
    grows_to: int | None
    fires: list[BbqpEvent]
    growth: list[Gain]
    """The steps by which those skills will grow workers at the round's end, by card and seat."""
    round_end: list[Gain]
    """The difference that it makes to the skills of the round's end, if that came next."""
    untended: int
    """What a round with food and no tending die would then do to the seat's quality."""


class Placement(TypedDict):
    """The die in an area, if no other came after it. `ahead` counts the dice that would act first.

    In the Pit only the seat's own dice are ahead. `outcome` leaves out the card that it takes.
    `placing` is what its own skills do as it is placed, and as it lands if that is yet to come.
    """

    shows: int
    value: int
    priority: int
    ahead: int
    pushes: int | None
    placing: Outcome
    outcome: Outcome


class Use(TypedDict):
    """Using a card. `shows` is null if the die is to be rolled again, and `loses` is then how far
    earlier uses had moved it. `left` counts this use too.
    """

    shows: int | None
    loses: int
    left: int
    outcome: Outcome


class Previews(TypedDict):
    """`placements` has an entry for each face that the die may show: one, unless it is yet to be
    rolled. `effects` is by move, less its mover: `take M03`, `tend`, `appeal`.
    """

    offers: dict[str, Offer]
    placements: dict[AreaWord, list[Placement]]
    effects: dict[str, Outcome]
    uses: dict[str, Use]
    plate: PlatePreview | None


def previews(
    state: State,
    rules: Rules,
    seat: int,
    ids: Sequence[str],
    draft: Sequence[str],
) -> Previews:
    """`draft` has the moves that the seat has picked for its plate, but not yet played."""
    found = Previews(
        offers=offers(state, rules, seat, ids), placements={}, effects={}, uses={}, plate=None
    )
    if state.phase == Phase.PLATING:
        found["plate"] = plate_preview(state, rules, seat, ids, draft)
    elif is_due(state, rules, seat) and state.due in (Due.AREA, Due.KEEP):
        moves, now = _legal(state, rules, seat), _Trial(state, rules, ids)
        found["placements"] = _placements(now, moves)
        for move in moves:
            if verb_of(move) == Verb.USE:
                found["uses"][ids[argument_of(move)]] = _use(now, argument_of(move))
    elif is_due(state, rules, seat) and state.due == Due.EFFECT:
        moves, now = _legal(state, rules, seat), _Trial(state, rules, ids)
        found["effects"] = {notation(move, ids): _effect(now, move) for move in moves}
    return found


def _legal(state: State, rules: Rules, seat: int) -> list[int]:
    legal = Moves()
    list_moves(state, rules, seat, legal)
    return legal.moves[: legal.count]


def _placements(now: "_Trial", moves: Sequence[int]) -> dict[AreaWord, list[Placement]]:
    die = now.state.dice[now.state.die]
    faces = [die.shows] if die.shows else range(1, die.sides + 1)
    areas = [argument_of(move) for move in moves if verb_of(move) == Verb.PLACE] or [die.area]
    return {word_for(Area, area): [_placement(now, area, face) for face in faces] for area in areas}


class _Trial:
    """A copy of the state for the rules to work on, with a log of what they do."""

    def __init__(
        self, start: State, rules: Rules, ids: Sequence[str], before: "_Trial | None" = None
    ) -> None:
        self.state, self.rules, self.ids = start.copy(), rules, ids
        self.log = with_room(Log, log_room(rules))
        self._before = before

    def further(self) -> "_Trial":
        """A trial that starts where this one, which is finished, ends."""
        return _Trial(self.state, self.rules, self.ids, self)

    def outcome(self) -> Outcome:
        assert self._before
        start, state, rules = self._before.state, self.state, self.rules
        seat, sides = start.turn, state.dice[start.die].sides
        held, had = state.holdings[seat], start.holdings[seat]
        fired = [line for line in lines_of(self.log) if line.skill != NO_SKILL]
        plate = 0
        if fired or bytes(held) != bytes(had):  # type: ignore[call-overload]
            plate = self._best_plate(seat) - self._before._best_plate(seat)
        return Outcome(
            plate=plate,
            quality=held.quality - had.quality,
            grows_to=None if sides == start.dice[start.die].sides else sides,
            fires=[event([line], rules, self.ids) for line in fired],
            growth=self._growth(start),
            round_end=self._round_end(self._before),
            untended=resolving.quality_untended(state, rules, seat),
        )

    def _best_plate(self, seat: int) -> int:
        return best_plate(self.state, self.rules, seat, Plate())

    def _growth(self, start: State) -> list[Gain]:
        due, before = self.state.growth_due, start.growth_due
        if bytes(due) == bytes(before):
            return []
        return [
            Gain(card=self.ids[self.rules.skills[number].card], seat=seat, of="growth", change=more)
            for seat, number in _held_skills(self.state, self.rules)
            if (more := due[number] - before[number])
        ]

    def _round_end(self, before: "_Trial") -> list[Gain]:
        if not self._counters:
            return []
        changes = self._at_round_end.copy()
        changes.subtract(before._at_round_end)
        return [
            Gain(card=self.ids[card], seat=seat, of=of, change=change)
            for (card, seat, of), change in changes.items()
            if change
        ]

    @cached_property
    def _counters(self) -> dict[int, int]:
        """The round-end skills in play that count something, each with its card."""
        if before := self._before:
            seat = before.state.turn
            if self.state.holdings[seat].skill_count == before.state.holdings[seat].skill_count:
                return before._counters
        held = ((n, self.rules.skills[n]) for _seat, n in _held_skills(self.state, self.rules))
        return {
            number: skill.card
            for number, skill in held
            if skill.when == Moment.ROUND_END and (skill.condition_count or skill.divisor)
        }

    @cached_property
    def _at_round_end(self) -> Counter[tuple[int, int, GainWord]]:
        """By card and seat, what those skills would do now."""
        changes: Counter[tuple[int, int, GainWord]] = Counter()
        if not self._counters:
            return changes
        end = self.further()
        end.state.step, end.state.pit_turns = Area.PIT, self.rules.seats  # only Appeal is left
        resolving.carry_on(end.state, self.rules, end.log)
        for line in (line for line in lines_of(end.log) if line.skill in self._counters):
            is_growth = line.kind == Happening.GREW
            of: GainWord = "growth" if is_growth else word_for(Happening, line.kind)
            changes[self._counters[line.skill], line.seat, of] += line.amount
        return changes


def _held_skills(state: State, rules: Rules) -> list[tuple[int, int]]:
    seats = enumerate(state.holdings[: rules.seats])
    return [(seat, number) for seat, held in seats for number in held.skills[: held.skill_count]]


def _placement(now: _Trial, area: int, face: int) -> Placement:
    state, rules, placed, pushed = now.state, now.rules, now.further(), NO_DIE
    if state.dice[state.die].area == UNPLACED:
        pushed = ideas.die_to_push(state, rules, area)
        placing.place(placed.state, rules, placed.log, area)
    if state.dice[state.die].shows == UNROLLED and area != Area.APPEAL:
        placing.land(placed.state, rules, placed.log, face)
    fire(placed.state, rules, placed.log, state.turn, Moment.PLACE)

    at_work = placed.further()
    trial, die, ahead = at_work.state, at_work.state.dice[state.die], []
    trial.phase, trial.step, die.value = Phase.RESOLVING, area, face
    if area == Area.APPEAL:
        _rest_on_appeal(trial, rules)
    else:
        rank(trial, rules, Log(), area)
        ranked = trial.areas[area].dice[: trial.areas[area].count]
        ahead = ranked[: ranked.index(trial.die)]
    if area == Area.PIT:
        ahead = [other for other in ahead if trial.dice[other].seat == die.seat]
        resolving.tend(trial, rules, at_work.log)
    elif area != Area.APPEAL:
        if area == Area.MAIN:  # each die ahead will have taken one
            trial.markets[Market.MAIN].count -= len(ahead)
        ideas.reward_taking(trial, rules, at_work.log)
    return Placement(
        shows=face,
        value=die.value,
        priority=die.priority,
        ahead=len(ahead),
        pushes=None if pushed == NO_DIE else pushed,
        placing=placed.outcome(),
        outcome=at_work.outcome(),
    )


def _effect(now: _Trial, move: int) -> Outcome:
    state, rules, trial = now.state, now.rules, now.further()
    match verb_of(move):
        case Verb.TAKE_PIT:
            resolving.take_pit(trial.state, rules, trial.log)
        case Verb.TAKE:
            resolving.take(trial.state, rules, trial.log, argument_of(move))
        case Verb.TEND:
            resolving.tend(trial.state, rules, trial.log)
        case _:
            send_to_appeal(trial.state, Log(), state.die, Detour.GAVE_UP)
            _rest_on_appeal(trial.state, rules)
    return trial.outcome()


def _rest_on_appeal(trial: State, rules: Rules) -> None:
    if ideas.grows_on_appeal(rules, trial.die):
        grow(trial, Log(), trial.die, Cause.DICE)


def _use(now: _Trial, card: int) -> Use:
    state, rules = now.state, now.rules
    trial, die = now.further(), state.dice[state.die]
    use(trial.state, rules, trial.log, card)
    shows = trial.state.dice[state.die].shows
    return Use(
        shows=shows or None,
        loses=0 if shows else die.shows - die.landed,
        left=times_left(state, rules, rules.cards[card].use),
        outcome=trial.outcome(),
    )
