"""Moves at a table: a person's, a bot's, and those that follow by themselves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from time import time

from asobiba.core.errors import IllegalMove
from asobiba.core.language import _
from asobiba.core.levels import Strength, parse_level
from asobiba.core.wording import quoted
from asobiba.match import Match, bot
from asobiba.match.own_bots import is_own
from asobiba.tables import own_bots, timing
from asobiba.tables.errors import Conflict, NotAllowed, StaleTurn
from asobiba.tables.keys import Key
from asobiba.tables.state import Snapshot

MAX_MOVES_AT_ONCE = 64
_INSTANT_TURNS_A_COMMIT = 24
"""A table of instant bots stops this often, so that other tables get the processor."""


def play(state: Snapshot, key: Key, moves: Sequence[str], turn: str) -> Snapshot:
    """Play one seat's moves, all or none. To move is also to take the seat back from a bot."""
    seat = _mover(state, key, moves)
    if not state.started:
        raise Conflict(_("Play has not started yet."))
    if turn != state.turn(seat):
        raise StaleTurn
    if state.seats[seat].bot:
        state = state.with_seat(seat, state.seats[seat].taken_back())
    moves = [" ".join(move.split()) for move in moves]
    match = state.match.copy()
    for count, move in enumerate(moves[:-1], start=len(state.moves)):
        had_secret = match.public_moves < count
        match.play(move)
        # A refused next move would undo this one, and its refusal could give the secret away.
        if had_secret and match.public_moves > count:
            raise IllegalMove(
                _("{move} turns up a secret, so it must be sent last.", move=quoted(move))
            )
    match.play(moves[-1])
    if not match.is_unseen(moves[-1]):  # a plate is one decision, however it is sent
        state = timing.decided(state, seat, time())
    return replace(state, match=match, is_unplayed=False)


def apply(state: Snapshot, moves: Sequence[str]) -> Snapshot:
    """Play one seat's automatic moves."""
    if state.origin:
        seat = int(moves[0].split()[0])
        if not _is_forced(state, seat):
            state = timing.moved_by_a_bot(state, seat)
    match = state.match.copy()
    for move in moves:
        match.play(move)
    return replace(state, match=match)


def carry_on(state: Snapshot) -> Snapshot:
    """Play what needs no person: the start of a full table, chance, and instant bots' moves."""
    if not state.started:
        if not state.starts_when_full or not all(seat.is_ready for seat in state.seats):
            return state
        state = replace(state, started=True)
    state = _after_chance(state)
    if state.settings.pace == "instant":
        for _turn in range(_INSTANT_TURNS_A_COMMIT):
            seat = next_automatic(state)
            if seat is None or thinks_long(state, seat):
                break
            state = _after_chance(apply(state, automatic_moves(state, seat)))
    return timing.brought_up_to(state, time())


def next_automatic(state: Snapshot) -> int | None:
    """A seat that is due and needs no person: a bot's, or one with no alternative."""
    seats = [seat for seat in state.due if state.seats[seat].bot or _is_forced(state, seat)]
    return min(seats, key=lambda seat: thinks_long(state, seat), default=None)


def thinks_long(state: Snapshot, seat: int) -> bool:
    """Bots up to `normal` answer in less time than it takes to hand them to a thread."""
    level = state.seats[seat].bot
    return level is not None and (is_own(level) or parse_level(level).strength > Strength.NORMAL)


def automatic_moves(state: Snapshot, seat: int) -> list[str]:
    """The seat's moves through the first that others see, so that no pause betrays a secret one."""
    level = state.seats[seat].bot
    if level is None:
        return state.legal(seat)
    return _bot_moves(state.match.copy(), seat, level)


def _bot_moves(match: Match, seat: int, level: str) -> list[str]:
    choose = partial(own_bots.choose, level) if is_own(level) else bot(level).choose
    moves = [choose(match, seat)]
    while match.is_unseen(moves[-1]):
        match.play(moves[-1])
        moves.append(choose(match, seat))
    return moves


def _after_chance(state: Snapshot) -> Snapshot:
    if state.due or state.is_over:
        return state
    match = state.match.copy()
    match.play_chance()
    return replace(state, match=match)


def _is_forced(state: Snapshot, seat: int) -> bool:
    if len(state.legal(seat)) != 1:
        return False
    # Serving a plate for its player would show the others that the plate was full.
    return not state.match.secret_moves(seat)


def _mover(state: Snapshot, key: Key, moves: Sequence[str]) -> int:
    """The seat that makes all of `moves`. Checked first, as the rules' refusals quote secrets."""
    held = state.seats_of(key)
    if not held:
        raise NotAllowed(_("You have no seat at this table."))
    if not 1 <= len(moves) <= MAX_MOVES_AT_ONCE:
        raise IllegalMove(_("Send 1 to {limit} moves at a time.", limit=MAX_MOVES_AT_ONCE))
    numbers = {str(seat): seat for seat in range(len(state.seats))}
    movers = set()
    for move in moves:
        seat = numbers.get(next(iter(move.split()), ""))
        if seat is None:
            raise IllegalMove(
                _(
                    "{move} is not a move of yours. Yours begin with your seat's number, {seat}.",
                    move=quoted(move),
                    seat=held[0],
                )
            )
        if seat not in held:
            raise NotAllowed(_("That is not your seat."))
        movers.add(seat)
    if len(movers) > 1:
        raise IllegalMove(_("Moves that are sent together must be one seat's."))
    return movers.pop()
