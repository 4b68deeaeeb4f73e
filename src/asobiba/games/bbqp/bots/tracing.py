"""What comes of a move: every seat plays the whole game out as `normal`, and the log is counted."""

from typing import Annotated

from asobiba.core.jit import compiled, large_rule, rule
from asobiba.core.log import line_at
from asobiba.core.moves import CHANCE, verb_of
from asobiba.core.rng import reseed
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.notes import forget
from asobiba.games.bbqp.bots.policy import Knowledge, best_move
from asobiba.games.bbqp.bots.rollouts import Scratch
from asobiba.games.bbqp.cards.model import MAX_CARDS
from asobiba.games.bbqp.rules.facts import NO_CARD, NO_SKILL, Rules
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Happening, Line, Log
from asobiba.games.bbqp.rules.referee import apply, draw_chance, list_moves, next_mover
from asobiba.games.bbqp.rules.scoring import score_plate
from asobiba.games.bbqp.rules.state import (
    MAX_DICE,
    Cause,
    Detour,
    Due,
    Phase,
    Source,
    State,
    Verb,
)

_DOUBT = 1.5
"""When the move is a plate, rivals serve mains that are within this many points of their best."""
_TO_BE_PICKED = -2
"""In place of a die, until the move that picks it has been played."""


class Trace(Struct):
    """Sums over the games that followed one move, all about the seat that made it."""

    games: int

    # What became of the die that the move was about.
    took: Annotated[Array[int], MAX_CARDS]
    took_pit: int
    tended: int
    tended_for: int
    """The quality that its tending brought."""
    detours: Annotated[Array[int], len(Detour)]
    grew: int

    # The rest of the round.
    got: Annotated[Array[int], MAX_CARDS]
    rivals_got: Annotated[Array[int], MAX_CARDS]
    untended: int
    fire: int
    """The quality that the fire brought, tended or not."""

    # The later rounds.
    later_fire: int
    later_tenders: int

    # The end.
    wins: int
    parts: Annotated[Array[int], len(Source)]
    brought: Annotated[Array[int], MAX_CARDS]
    """The points that each card scored, with the quality that its skills gave."""
    served: Annotated[Array[int], MAX_CARDS]
    place: int
    food: int
    empty_pits: int
    rivals: int
    """All their scores."""


class Trail(Struct):
    """Where one game has got to."""

    seat: int
    die: int
    is_first_round: bool
    rolls: Annotated[Array[int], MAX_DICE]
    """How often each die has landed in this round."""


@compiled
def trace_move(
    root: State,
    rules: Rules,
    seat: int,
    first: int,
    knowledge: Knowledge,
    seed: int,
    games: int,
    trace: Trace,
    trail: Trail,
    log: Log,
    scratch: Scratch,
) -> None:
    """Add games to a trace. Every move's `n`th game has the same markets and the same rolls."""
    state, legal, rng = scratch.state, scratch.legal, scratch.rng
    doubt = _DOUBT if root.phase == Phase.PLATING else 0.0
    for _ in range(games):
        _begin(root, rules, seat, first, trail, scratch)
        reseed(rng, seed, trace.games)
        luck, move = rng.state >> 1, first
        while True:
            log.count = 0
            apply(state, rules, log, move)
            if trail.die == _TO_BE_PICKED:
                trail.die = state.die
            for index in range(log.count):
                _count(rules, line_at(log, index), trail, trace)
            if state.phase == Phase.OVER:
                break
            mover = next_mover(state, rules)
            if mover == CHANCE:
                reseed(rng, luck, _stream(state, trail))
                move = draw_chance(state, rules, rng)
                continue
            list_moves(state, rules, mover, legal)
            move = legal.moves[0]
            if legal.count > 1:
                scratch.style.noise = 0.0 if mover == seat else doubt
                move = best_move(
                    state, rules, mover, legal, knowledge, scratch.style, rng, scratch.notes
                )
        _count_the_end(state, rules, seat, log, trace)


@rule
def _begin(root: State, rules: Rules, seat: int, move: int, trail: Trail, scratch: Scratch) -> None:
    copy_into(scratch.state, root)
    for other in range(rules.seats):
        if other != seat:  # their plates are secret, so they make them again
            clear(scratch.state.holdings[other].plate)
            scratch.state.holdings[other].served = False
    forget(scratch.notes)
    clear(trail)
    trail.seat, trail.is_first_round = seat, True
    picks = verb_of(move) == Verb.ROLL or verb_of(move) == Verb.GUTS
    trail.die = _TO_BE_PICKED if picks else root.die


@rule
def _stream(state: State, trail: Trail) -> int:
    """A number for the roll or the card that is due, which does not depend on when it comes."""
    if state.due == Due.ROLL:
        return (state.round << 20) + (trail.rolls[state.die] << 10) + state.die
    on_offer = state.markets[state.filling].count
    return (state.round << 20) + (1 << 19) + (state.filling << 10) + on_offer


@rule
def _count(rules: Rules, line: Line, trail: Trail, trace: Trace) -> None:
    if line.kind == Happening.ROLLED:
        trail.rolls[line.die] += 1
    elif line.kind == Happening.ROUND_ENDED:
        trail.is_first_round = False
        for die in range(MAX_DICE):
            trail.rolls[die] = 0
    elif line.seat != trail.seat:
        if line.kind == Happening.TOOK and trail.is_first_round:
            trace.rivals_got[line.card] += 1
    elif line.kind == Happening.QUALITY:
        _count_quality(rules, line, trail.is_first_round, trace)
    elif not trail.is_first_round:
        trace.later_tenders += line.kind == Happening.TENDED
    else:
        if line.kind == Happening.TOOK:
            trace.got[line.card] += 1
        if line.die == trail.die:
            _count_the_die(rules, line, trace)


@rule
def _count_quality(rules: Rules, line: Line, is_first_round: bool, trace: Trace) -> None:
    if line.cause == Cause.ITEM and line.skill != NO_SKILL:
        trace.brought[rules.skills[line.skill].card] += line.amount
    elif line.cause in (Cause.TENDING.value, Cause.AUTO_TEND.value, Cause.UNTENDED.value):
        if is_first_round:
            trace.fire += line.amount
            trace.untended += line.cause == Cause.UNTENDED
        else:
            trace.later_fire += line.amount


@rule
def _count_the_die(rules: Rules, line: Line, trace: Trace) -> None:
    if line.kind == Happening.TOOK:
        trace.took[line.card] += 1
    elif line.kind == Happening.TOOK_PIT:
        trace.took_pit += 1
    elif line.kind == Happening.TENDED:
        trace.tended += 1
        trace.tended_for += quality_for(rules, line.value)
    elif line.kind == Happening.TO_APPEAL:
        trace.detours[line.cause] += 1
    elif line.kind == Happening.GREW:
        trace.grew += line.cause == Cause.DICE


@large_rule
def _count_the_end(state: State, rules: Rules, seat: int, log: Log, trace: Trace) -> None:
    held = state.holdings[seat]
    trace.games += 1
    trace.wins += winner(state, rules) == seat
    trace.place += held.score.place
    trace.food += held.food
    trace.empty_pits += held.pits - held.food
    for source in range(len(trace.parts)):
        trace.parts[source] += held.score.parts[source]
    for other in range(rules.seats):
        if other != seat:
            trace.rivals += state.holdings[other].score.total
    log.count = 0
    score_plate(state, rules, log, seat)
    for index in range(log.count):
        line = line_at(log, index)
        if line.skill != NO_SKILL:
            trace.brought[rules.skills[line.skill].card] += line.amount
        elif line.card != NO_CARD:
            trace.brought[line.card] += line.amount
            trace.served[line.card] += line.cause == Source.FOOD
