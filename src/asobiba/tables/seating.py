"""Who sits where. Each function checks who asks, and returns the state that follows."""

import random
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.levels import parse_level
from asobiba.games import seat_counts_for, standard_rules
from asobiba.match import Match
from asobiba.match.match import checked_seat
from asobiba.tables.errors import Conflict, NotAllowed
from asobiba.tables.keys import Key, same
from asobiba.tables.state import Seat, State

HUMAN = "human"
DEFAULT_BOT = "normal"
MAX_NAME = 40
MAX_BUDGET = 20_000
"""All tables share the threads on which bots think."""

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def seat_for(player: str) -> Seat:
    """An open seat for `human`, or else a bot of that level."""
    return Seat() if player == HUMAN else Seat(bot=_checked_level(player))


def open_seat(state: State, wanted: int | None) -> int:
    """`wanted` if it is open, or with no wish, the first seat that is."""
    open_seats = [number for number, seat in enumerate(state.seats) if seat.is_open]
    if not open_seats:
        raise Conflict(_("This table is full."))
    if wanted is not None and not _seat(state, wanted).is_open:
        raise Conflict(_("That seat is taken."))
    return open_seats[0] if wanted is None else wanted


def sit(state: State, key: Key, name: str, seat: int) -> State:
    return state.with_seat(open_seat(state, seat), Seat(name=_checked_name(name), holder=key))


def rename(state: State, key: Key, seat: int, name: str) -> State:
    return state.with_seat(seat, replace(_managed(state, key, seat), name=_checked_name(name)))


def leave(state: State, key: Key, seat: int) -> State:
    """Before play the seat opens again. In play a bot keeps it warm."""
    if state.started:
        return hand_over(state, key, seat, DEFAULT_BOT)
    _managed(state, key, seat)
    return state.with_seat(seat, Seat())


def set_seat(state: State, key: Key, seat: int, player: str) -> State:
    _check_lobby(state, key)
    if _seat(state, seat).is_person and player == HUMAN:
        return state
    return state.with_seat(seat, seat_for(player))


def resize(state: State, key: Key, count: int) -> State:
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
    return replace(state, seats=tuple(seats), match=match)


def sizes(state: State) -> Iterator[int]:
    """The numbers of seats that can play the table's rules."""
    return seat_counts_for(state.match.game, _chosen_rules(state.match))


def shuffle(state: State, key: Key) -> State:
    _check_lobby(state, key)
    return replace(state, seats=tuple(random.SystemRandom().sample(state.seats, len(state.seats))))


def fill(state: State, key: Key, level: str) -> State:
    _check_lobby(state, key)
    bot = Seat(bot=_checked_level(level))
    return replace(state, seats=tuple(bot if seat.is_open else seat for seat in state.seats))


def start(state: State, key: Key) -> State:
    _check_lobby(state, key)
    if any(seat.is_open for seat in state.seats):
        raise Conflict(_("A seat is still empty. Wait for its player, or give it to a bot."))
    return replace(state, started=True)


def hand_over(state: State, key: Key, seat: int, level: str) -> State:
    return state.with_seat(seat, replace(_managed(state, key, seat), bot=_checked_level(level)))


def take_back(state: State, key: Key, seat: int) -> State:
    return state.with_seat(seat, replace(_managed(state, key, seat), bot=None))


def configure(state: State, key: Key, changes: Mapping[str, object]) -> State:
    check_host(state, key)
    return replace(state, settings=state.settings.changed(changes))


def transfer(state: State, key: Key, seat: int, holder: Key) -> State:
    return state.with_seat(seat, replace(_managed(state, key, seat), holder=holder, link=None))


def set_link(state: State, key: Key, seat: int, link: Key) -> State:
    """The host's link to a bot's seat lets a late friend take it over."""
    is_on_offer = state.is_host(key) and _seat(state, seat).bot
    linked = state.seats[seat] if is_on_offer else _managed(state, key, seat)
    return state.with_seat(seat, replace(linked, link=link))


def linked_seat(state: State, link: Key) -> int:
    for number, seat in enumerate(state.seats):
        if same(link, seat.link):
            return number
    raise NotAllowed(_("This personal link no longer works. Ask the host for a new one."))


def claim(state: State, key: Key, link: Key) -> State:
    """Move the linked seat to the device `key`."""
    number = linked_seat(state, link)
    seat = state.seats[number]
    # A host who moves their own seat to a phone is still the host there. A host who holds several
    # seats may be sending one to a guest.
    if state.is_host(seat.holder) and state.seats_of(seat.holder) == [number]:
        state = replace(state, hosts=tuple(dict.fromkeys((state.hosts[0], key))))
    # A link to a bot's seat may have gone to a whole group, and the first to use it keeps the seat.
    kept = seat.link if seat.is_person else None
    return state.with_seat(number, replace(seat, holder=key, bot=None, link=kept))


def check_host(state: State, key: Key) -> None:
    if not state.is_host(key):
        raise NotAllowed(_("Only the host can do that."))


def _check_lobby(state: State, key: Key) -> None:
    check_host(state, key)
    if state.started:
        raise Conflict(_("Play has already started."))


def _chosen_rules(match: Match) -> dict[str, object]:
    """The others take their defaults for a new number of seats, as Jack's rounds do."""
    standard = standard_rules(match.game, match.seats)
    return {key: value for key, value in match.rules.items() if value != standard[key]}


def _seat(state: State, number: int) -> Seat:
    return state.seats[checked_seat(number, len(state.seats))]


def _managed(state: State, key: Key, number: int) -> Seat:
    """A person's seat, if `key` is that person's or the host's."""
    seat = _seat(state, number)
    if not (same(key, seat.holder) or state.is_host(key)):
        raise NotAllowed(_("That is not your seat."))
    if not seat.is_person:
        raise Conflict(_("No person sits in that seat."))
    return seat


def _checked_level(level: str) -> str:
    if (parse_level(level).budget or 0) > MAX_BUDGET:
        raise InvalidSetup(
            _("At a table, a bot's budget is at most {limit}.", limit=f"{MAX_BUDGET:,}")
        )
    return level


def _checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    if len(name) > MAX_NAME:
        raise InvalidSetup(_("A name can have at most {limit} characters.", limit=MAX_NAME))
    if any(
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_OVERRIDES
        for char in name
    ):
        raise InvalidSetup(_("A name cannot hold line breaks or control characters."))
    return name
