"""What a seat's choices would lead to. Each is tried by the rule code, on a copy of the state.

Nothing here reads another seat's plate.
"""

from collections import Counter
from collections.abc import Sequence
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
        moves = _legal(state, rules, seat)
        found["placements"] = _placements(state, rules, moves, ids)
        for move in moves:
            if verb_of(move) == Verb.USE:
                found["uses"][ids[argument_of(move)]] = _use(state, rules, argument_of(move), ids)
    elif is_due(state, rules, seat) and state.due == Due.EFFECT:
        moves = _legal(state, rules, seat)
        found["effects"] = {notation(move, ids): _effect(state, rules, move, ids) for move in moves}
    return found


def _legal(state: State, rules: Rules, seat: int) -> list[int]:
    legal = Moves()
    list_moves(state, rules, seat, legal)
    return legal.moves[: legal.count]


def _placements(
    state: State, rules: Rules, moves: Sequence[int], ids: Sequence[str]
) -> dict[AreaWord, list[Placement]]:
    die = state.dice[state.die]
    faces = [die.shows] if die.shows else range(1, die.sides + 1)
    areas = [argument_of(move) for move in moves if verb_of(move) == Verb.PLACE] or [die.area]
    return {
        word_for(Area, area): [_placement(state, rules, area, face, ids) for face in faces]
        for area in areas
    }


class _Trial:
    """A copy of the state for the rules to work on, with a log of what they do."""

    def __init__(self, start: State, rules: Rules, ids: Sequence[str]) -> None:
        self._start, self._rules, self._ids = start, rules, ids
        self.state, self.log = start.copy(), with_room(Log, log_room(rules))

    def outcome(self) -> Outcome:
        start, state, rules, seat = self._start, self.state, self._rules, self._start.turn
        held, sides = state.holdings[seat], state.dice[start.die].sides
        fired = [line for line in lines_of(self.log) if line.skill != NO_SKILL]
        plate = 0
        if fired or bytes(held) != bytes(start.holdings[seat]):  # type: ignore[call-overload]
            plate = best_plate(state, rules, seat, Plate()) - best_plate(
                start, rules, seat, Plate()
            )
        return Outcome(
            plate=plate,
            quality=state.holdings[seat].quality - start.holdings[seat].quality,
            grows_to=None if sides == start.dice[start.die].sides else sides,
            fires=[event([line], rules, self._ids) for line in fired],
            growth=[
                Gain(card=self._ids[rules.skills[number].card], seat=each, of="growth", change=due)
                for each, number in _held_skills(state, rules)
                if (due := state.growth_due[number] - start.growth_due[number])
            ],
            round_end=self._round_end(),
            untended=resolving.quality_untended(state, rules, seat),
        )

    def _round_end(self) -> list[Gain]:
        rules = self._rules
        changes = _counting_at_round_end(self.state, rules)
        if changes is None:
            return []
        changes.subtract(_counting_at_round_end(self._start, rules) or {})
        return [
            Gain(card=self._ids[card], seat=seat, of=of, change=change)
            for (card, seat, of), change in changes.items()
            if change
        ]


def _held_skills(state: State, rules: Rules) -> list[tuple[int, int]]:
    seats = enumerate(state.holdings[: rules.seats])
    return [(seat, number) for seat, held in seats for number in held.skills[: held.skill_count]]


def _counting_at_round_end(state: State, rules: Rules) -> Counter[tuple[int, int, GainWord]] | None:
    """By card and seat, what the round-end skills that count something would do now, if any."""
    held = ((number, rules.skills[number]) for _seat, number in _held_skills(state, rules))
    cards = {
        number: skill.card
        for number, skill in held
        if skill.when == Moment.ROUND_END and (skill.condition_count or skill.divisor)
    }
    if not cards:
        return None
    trial, log = state.copy(), with_room(Log, log_room(rules))
    trial.step, trial.pit_turns = Area.PIT, rules.seats  # only the Appeal step is left
    resolving.carry_on(trial, rules, log)
    changes: Counter[tuple[int, int, GainWord]] = Counter()
    for line in (line for line in lines_of(log) if line.skill in cards):
        of: GainWord = "growth" if line.kind == Happening.GREW else word_for(Happening, line.kind)
        changes[cards[line.skill], line.seat, of] += line.amount
    return changes


def _placement(state: State, rules: Rules, area: int, face: int, ids: Sequence[str]) -> Placement:
    placed, pushed = _Trial(state, rules, ids), NO_DIE
    if state.dice[state.die].area == UNPLACED:
        pushed = ideas.die_to_push(state, rules, area)
        placing.place(placed.state, rules, placed.log, area)
    if state.dice[state.die].shows == UNROLLED and area != Area.APPEAL:
        placing.land(placed.state, rules, placed.log, face)
    fire(placed.state, rules, placed.log, state.turn, Moment.PLACE)

    at_work = _Trial(placed.state, rules, ids)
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


def _effect(state: State, rules: Rules, move: int, ids: Sequence[str]) -> Outcome:
    trial = _Trial(state, rules, ids)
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


def _use(state: State, rules: Rules, card: int, ids: Sequence[str]) -> Use:
    trial, die = _Trial(state, rules, ids), state.dice[state.die]
    use(trial.state, rules, trial.log, card)
    shows = trial.state.dice[state.die].shows
    return Use(
        shows=shows or None,
        loses=0 if shows else die.shows - die.landed,
        left=times_left(state, rules, rules.cards[card].use),
        outcome=trial.outcome(),
    )
