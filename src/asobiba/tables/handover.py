"""Handing a person's seat to a bot, or to another device.

One rule holds for both. A seat is handed over by its own player, or, once that player has been away
for a minute, by the host or any seated player. `absent` has the keys that have been away so long.
"""

from collections.abc import Set
from dataclasses import replace
from time import time

from asobiba.core.language import _
from asobiba.tables import playing, seating
from asobiba.tables.errors import NotAllowed
from asobiba.tables.keys import Key, same
from asobiba.tables.state import Actor, Notice, Seal, Seat, Snapshot


def stand_in(state: Snapshot, key: Key, absent: Set[Key], number: int, level: str) -> Snapshot:
    by = _actor(state, key, absent, number)
    return with_stand_in(state, number, seating.checked_level(level), by)


def with_stand_in(state: Snapshot, number: int, level: str, by: Actor = None) -> Snapshot:
    notice = Notice("stand_in", by, time())
    return state.with_seat(number, replace(state.seats[number], bot=level, notice=notice))


def without_failed_bot(state: Snapshot, number: int) -> Snapshot:
    notice = Notice("bot_failed", None, time())
    seat = replace(state.seats[number], bot=seating.DEFAULT_BOT, notice=notice)
    return state.with_seat(number, seat)


def take_back(state: Snapshot, key: Key, absent: Set[Key], number: int) -> Snapshot:
    _actor(state, key, absent, number)
    return state.with_seat(number, state.seats[number].taken_back())


def set_link(state: Snapshot, key: Key, absent: Set[Key], number: int, link: Key) -> Snapshot:
    """Give a seat a new personal link. The host's link to a bot's seat is for a late friend."""
    seat = seating.seat_at(state, number)
    if seat.bot and not seat.is_person:
        seating.check_host(state, key)
        return state.with_seat(number, replace(seat, link=link))
    by = _actor(state, key, absent, number)
    notice = seat.notice if by is None else Notice("link", by, time())
    return state.with_seat(number, replace(seat, link=link, link_by=by, notice=notice))


def linked_seat(state: Snapshot, link: Key) -> int:
    for number, seat in enumerate(state.seats):
        if same(link, seat.link):
            return number
    raise NotAllowed(
        _("This link has been used or replaced. Ask a player at the table for a new one.")
    )


def claim(state: Snapshot, key: Key, absent: Set[Key], link: Key, name: str) -> Snapshot:
    """Move the linked seat to the device `key`. `name` is for a late friend."""
    number = linked_seat(state, link)
    seat = state.seats[number]
    if not seat.is_person:
        return _moved(seating.named(state, number, name), number, key, None)
    if seat.link_by is not None and seat.holder not in absent:
        raise NotAllowed(
            _("{name} is at the table, so this link does not work.", name=state.name_of(number))
        )
    return _moved(state, number, key, seat.link_by)


def transfer(state: Snapshot, key: Key, absent: Set[Key], number: int, holder: Key) -> Snapshot:
    return _moved(state, number, holder, _actor(state, key, absent, number))


def follow(state: Snapshot, absent: Set[Key], number: int, before: Seat, after: Seat) -> Snapshot:
    """Repeat at the next game's table what has just become of seat `number` in the game before."""
    for place, seat in enumerate(state.seats):
        if seat.came_from != number or seat.holder != before.holder:
            continue
        if not seat.is_person:
            awaited = replace(seat, is_awaited=True)
            state = seating.named(state.with_seat(place, awaited), place, after.name)
            return _moved(state, place, after.holder, None)
        by = after.notice.by if after.notice else None
        if by is None or seat.is_awaited or seat.holder in absent:
            if isinstance(by, int):
                by = next(
                    (n for n, other in enumerate(state.seats) if other.came_from == by), "host"
                )
            return _moved(state, place, after.holder, by)
    return state


def _actor(state: Snapshot, key: Key, absent: Set[Key], number: int) -> Actor:
    """Who `key` is to a person's seat, if the rule lets them hand it over."""
    seat = seating.seat_at(state, number)
    if same(key, seat.holder):
        return None
    if key not in state.members:
        raise NotAllowed(_("You have no seat at this table."))
    seating.check_person(seat)
    if seat.holder not in absent:
        raise NotAllowed(
            _(
                "Only {name} can move this seat, until they have been away for a minute.",
                name=state.name_of(number),
            )
        )
    return next(iter(state.seats_of(key)), "host")


def _moved(state: Snapshot, number: int, holder: Key | None, by: Actor) -> Snapshot:
    seat, is_hosts = state.seats[number], number == state.host_seat
    # The old device shows its other seats without a cover once only one is left, and whoever holds
    # it may not be that seat's player.
    for each in {number, *state.seats_of(seat.holder)}:
        state = _sealed(state, each)
    if is_hosts and holder:
        # Someone who plays only bots has nobody else to bring them back from a dead phone.
        is_alone = sum(each.is_person for each in state.seats) == 1
        kept = state.hosts[:1] if is_alone else ()
        state = replace(state, hosts=tuple(dict.fromkeys((*kept, holder))))
    moved = replace(
        state.seats[number],
        holder=holder,
        bot=seat.bot if seat.is_awaited and state.started else None,
        link=None,
        is_guest=not is_hosts,
        notice=Notice("moved" if seat.is_person else "joined", by, time()),
    )
    return state.with_seat(number, moved)


def _sealed(state: Snapshot, number: int) -> Snapshot:
    """Hide from a seat's holder what the seat has chosen in secret, until everyone sees it."""
    if not state.match.secret_moves(number):
        return state
    if number in state.due:
        # A half-made plate cannot be finished unseen: the cards left to add would give it away.
        stood_in = with_stand_in(state, number, seating.DEFAULT_BOT)
        state = playing.apply(state, playing.automatic_moves(stood_in, number))
    secret = state.match.secret_moves(number)
    if not secret:  # it was the last to choose, so all is revealed
        return state
    seal = Seal(state.match.public_moves, unseen=sum(map(state.match.is_unseen, secret)))
    return state.with_seat(number, replace(state.seats[number], seal=seal))
