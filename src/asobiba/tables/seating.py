"""Who sits where. Each function checks who asks, and returns the state that follows."""

import random
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import replace

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.levels import parse_level
from asobiba.core.wording import listed
from asobiba.games import seat_counts_for, standard_rules
from asobiba.match import Match
from asobiba.match.match import checked_seat
from asobiba.match.own_bots import is_own
from asobiba.tables import own_bots
from asobiba.tables.errors import Conflict, NotAllowed
from asobiba.tables.keys import Key, same
from asobiba.tables.names import checked_name, distinct
from asobiba.tables.state import Seat, Snapshot

HUMAN = "human"
DEFAULT_BOT = "normal"
MAX_BUDGET = 20_000
"""All tables share the threads on which bots think."""
_REMOVALS_KEPT = 12


def seat_for(player: str) -> Seat:
    """An open seat for `human`, or else a bot of that level."""
    return Seat() if player == HUMAN else Seat(bot=checked_level(player))


def open_seat(state: Snapshot, wanted: int | None) -> int:
    """`wanted` if it is open, or with no wish, the first seat that is."""
    open_seats = [number for number, seat in enumerate(state.seats) if seat.is_open]
    if not open_seats:
        raise Conflict(_("This table is full."))
    if wanted is not None and not seat_at(state, wanted).is_open:
        raise Conflict(_("That seat is taken."))
    return open_seats[0] if wanted is None else wanted


def sit(state: Snapshot, key: Key, name: str, seat: int) -> Snapshot:
    """The first seat that the host's device takes is the host's own."""
    is_guest = not state.is_host(key) or state.host_seat is not None
    state = state.with_seat(open_seat(state, seat), Seat(holder=key, is_guest=is_guest))
    return named(state, seat, name)


def arrive(state: Snapshot, key: Key) -> Snapshot:
    """`key` has come to the next game, where its seats have been waiting for it."""
    for number in state.seats_of(key):
        if state.seats[number].is_awaited:
            state = state.with_seat(
                number, replace(state.seats[number].taken_back(), is_awaited=False)
            )
    return state


def rename(state: Snapshot, key: Key, seat: int, name: str) -> Snapshot:
    _check_own_or_host(state, key, seat)
    return named(state, seat, name)


def named(state: Snapshot, seat: int, name: str) -> Snapshot:
    """Whoever had a name first keeps it, and a later one gets a number."""
    others = [other for number, other in enumerate(state.names()) if number != seat]
    name = checked_name(name)
    return state.with_seat(seat, replace(state.seats[seat], name=name and distinct(name, others)))


def free(state: Snapshot, key: Key, seat: int) -> Snapshot:
    """Open a person's seat again, before play."""
    _check_own_or_host(state, key, seat)
    return _rearranged(_unseated(state, key, seat, Seat()))


def set_seat(state: Snapshot, key: Key, seat: int, player: str) -> Snapshot:
    _check_lobby(state, key)
    if seat_at(state, seat).is_person and player == HUMAN:
        return state
    return _unseated(state, key, seat, seat_for(player))


def resize(state: Snapshot, key: Key, count: int) -> Snapshot:
    """Add open seats, or take away the lowest open ones and then the lowest bots."""
    _check_lobby(state, key)
    if state.moves:
        raise Conflict(_("Play has already started."))
    match = Match(state.match.game, count, _chosen_rules(state.match), state.match.cards)
    seats = [*state.seats, *[Seat()] * (count - len(state.seats))]
    while len(seats) > count:
        spare = [(seat.is_open, number) for number, seat in enumerate(seats) if not seat.is_person]
        if not spare:
            raise Conflict(_("More people than that are seated. Remove someone first."))
        del seats[max(spare)[1]]
    return _rearranged(replace(state, seats=tuple(seats), match=match))


def sizes(match: Match) -> Iterator[int]:
    """The numbers of seats that can play a table's rules with its cards. A game begun has none."""
    rules, cards = _chosen_rules(match), match.cards
    for count in () if match.moves else seat_counts_for(match.game, rules):
        with suppress(InvalidSetup):
            yield Match(match.game, count, rules, cards).seats


def shuffle(state: Snapshot, key: Key) -> Snapshot:
    _check_lobby(state, key)
    seats = random.SystemRandom().sample(state.seats, len(state.seats))
    return _rearranged(replace(state, seats=tuple(seats)))


def fill(state: Snapshot, key: Key, level: str) -> Snapshot:
    _check_lobby(state, key)
    return _filled(state, level)


def may_start(state: Snapshot, key: Key, absent: Set[Key]) -> bool:
    """The host may. So may any seated player, once the host has been away for a minute."""
    return state.is_host(key) or (bool(state.seats_of(key)) and set(state.hosts) <= absent)


def start(state: Snapshot, key: Key, absent: Set[Key]) -> Snapshot:
    """Start play, with bots in the seats that are still open."""
    if not may_start(state, key, absent):
        raise NotAllowed(_("Only the host can do that."))
    _check_not_started(state)
    state = _filled(state, DEFAULT_BOT)
    if awaited := [
        name for name, seat in zip(state.names(), state.seats, strict=True) if not seat.is_ready
    ]:
        raise Conflict(_("Waiting for {names} to join.", names=listed(awaited)))
    return replace(state, started=True)


def next_game(state: Snapshot, table_id: str) -> Snapshot:
    """The lobby of a rematch. It starts by itself once all its people have come."""
    seats = (
        Seat(
            name=seat.name,
            holder=seat.holder,
            bot=None if seat.is_person else seat.bot,
            is_guest=seat.is_guest,
            came_from=number,
            is_awaited=seat.is_person,
        )
        for number, seat in enumerate(state.seats)
    )
    return Snapshot(
        match=Match.from_record({**state.match.record(), "moves": []}),
        album=state.album,
        seats=tuple(seats),
        hosts=state.hosts,
        settings=state.settings,
        starts_when_full=True,
        last_game=table_id,
        origin=state.origin,
    )


def configure(state: Snapshot, key: Key, changes: Mapping[str, object]) -> Snapshot:
    check_host(state, key)
    return replace(state, settings=state.settings.changed(changes))


def check_host(state: Snapshot, key: Key) -> None:
    if not state.is_host(key):
        raise NotAllowed(_("Only the host can do that."))


def check_person(seat: Seat) -> None:
    if not seat.is_person:
        raise Conflict(_("No person sits in that seat."))


def seat_at(state: Snapshot, number: int) -> Seat:
    return state.seats[checked_seat(number, len(state.seats))]


def checked_level(level: str) -> str:
    if is_own(level):
        return own_bots.checked_name(level)
    if (parse_level(level).budget or 0) > MAX_BUDGET:
        raise InvalidSetup(
            _("At a table, a bot's budget is at most {limit}.", limit=f"{MAX_BUDGET:,}")
        )
    return level


def _check_lobby(state: Snapshot, key: Key) -> None:
    check_host(state, key)
    _check_not_started(state)


def _check_not_started(state: Snapshot) -> None:
    if state.started:
        raise Conflict(_("Play has already started."))


def _check_own_or_host(state: Snapshot, key: Key, number: int) -> None:
    seat = seat_at(state, number)
    if not (same(key, seat.holder) or state.is_host(key)):
        raise NotAllowed(_("That is not your seat."))
    check_person(seat)


def _filled(state: Snapshot, level: str) -> Snapshot:
    bot = Seat(bot=checked_level(level))
    return replace(state, seats=tuple(bot if seat.is_open else seat for seat in state.seats))


def _unseated(state: Snapshot, by: Key, number: int, seat: Seat) -> Snapshot:
    """Put `seat` in a seat's place. A person who did not ask for that is noted as removed."""
    holder = state.seats[number].holder
    removed = [key for key in state.removed if key != holder]
    if holder and not same(by, holder):
        removed.append(holder)
    return replace(state.with_seat(number, seat), removed=tuple(removed[-_REMOVALS_KEPT:]))


def _rearranged(state: Snapshot) -> Snapshot:
    """Drop links and notices, which speak of seats by numbers that no longer hold."""
    seats = (replace(seat, link=None, notice=None) for seat in state.seats)
    return replace(state, seats=tuple(seats))


def _chosen_rules(match: Match) -> dict[str, object]:
    """The options that differ from the standard. The rest may depend on the number of seats."""
    standard = standard_rules(match.game, match.seats)
    return {key: value for key, value in match.rules.items() if value != standard[key]}
