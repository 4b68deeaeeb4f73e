"""Who is likely to take what in an area, with and without the die in hand.

The dice take in rank, each the card that its seat likes best. A rival's unplaced die comes only by
some chance, so each card is followed as the chance that it is still there.
"""

from typing import Annotated

from asobiba.core.jit import large_rule, rule
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import MAX_SEATS, Rules
from asobiba.games.bbqp.rules.resolving import die_bonus
from asobiba.games.bbqp.rules.state import MAX_DICE, UNPLACED, UNROLLED, State, first_die, place_of

CONTESTED = 4
"""The areas in which dice are ranked against other seats' come first."""
MARKET_ROOM = 8

_SHARE_CONTESTING = 0.8
"""Of all dice. The rest tend."""
_LEAST_PULL = 0.3
"""In points. An area draws a seat's dice in proportion to this plus its best card."""
_TIE_STEP = 0.1


class Shelf(Struct):
    """What a seat wants of an area's cards or pits, best first, in points over Appeal."""

    on_offer: int
    count: int
    worths: Annotated[Array[float], MARKET_ROOM]
    places: Annotated[Array[int], MARKET_ROOM]
    """In the market."""
    appetite: float
    """The chance that one of the seat's dice comes here."""


class Wants(Struct):
    shelves: Annotated[Array[Shelf], CONTESTED]


class Spot(Struct):
    """How the die in hand would fare in a contested area."""

    ahead: Feature
    threat: Feature
    """How many of the rivals' unplaced dice can be expected to come, and higher."""
    spare: Feature
    """How many cards are left for it and those behind it."""
    best: Feature
    takes: Feature
    """The chance that the seat takes one more card for it."""
    expected: Feature
    again: Feature
    """That once more, if the seat has a die there already: a second card is worth less."""
    denied: Feature
    """What it would cost the average rival."""
    fallback: Feature
    """What a die placed last would get."""
    here: Feature


class _Entrant(Struct):
    seat: int
    rank: float
    """The die's value, less a fraction that settles ties."""
    in_hand: bool


class _Field(Struct):
    """An area's dice, highest first."""

    count: int
    entrants: Annotated[Array[_Entrant], MAX_DICE]


class _Draft(Struct):
    left: Annotated[Array[float], MARKET_ROOM]
    """The chance that each card is still there."""
    come: Annotated[Array[float], MAX_SEATS]
    """How many of each rival's unplaced dice have had their turn."""
    own: float
    taken: float
    rivals: float


class _Totals(Struct):
    seats: Annotated[Array[float], MAX_SEATS]


@rule
def shelve(shelf: Shelf, place: int, worth: float) -> None:
    if worth > 0:
        index = shelf.count
        while index > 0 and shelf.worths[index - 1] < worth:
            shelf.worths[index] = shelf.worths[index - 1]
            shelf.places[index] = shelf.places[index - 1]
            index -= 1
        shelf.worths[index], shelf.places[index] = worth, place
        shelf.count += 1


@rule
def share_out_dice(wants: Wants) -> None:
    """Fill in each shelf's appetite."""
    total = CONTESTED * _LEAST_PULL
    for area in range(CONTESTED):
        total += wants.shelves[area].worths[0]
    for area in range(CONTESTED):
        shelf = wants.shelves[area]
        shelf.appetite = _SHARE_CONTESTING * (shelf.worths[0] + _LEAST_PULL) / total


@large_rule
def foresee(
    state: State,
    rules: Rules,
    area: int,
    value: float,
    wins_ties: bool,
    own: Shelf,
    wants: Array[Wants],
    spot: Spot,
) -> None:
    """Fill in a blank spot, for the die in hand at this value. `wants` is by seat."""
    seat, field = state.turn, _Field()
    rank = _line_up(state, rules, area, value, wins_ties, field)
    hand = state.dice[state.die]
    blur = hand.sides if hand.shows == UNROLLED else _TIE_STEP
    has_company = False
    for index in range(field.count):
        entrant = field.entrants[index]
        if entrant.seat != seat:
            spot.ahead += min(max(0.5 + (entrant.rank - rank) / blur, 0.0), 1.0)
        elif not entrant.in_hand:  # whichever of the two goes first, the seat gains the later card
            spot.ahead, has_company = spot.ahead + 1, True
    room = min(own.on_offer, rules.ideas.slots[area] or MARKET_ROOM)
    spot.spare = min(max(room - spot.ahead, -1.0), 4.0)
    spot.here = hand.area == area
    if own.count == 0:
        return
    with_it, without = _Draft(), _Draft()
    spot.threat = _run_draft(state, rules, area, field, True, own, wants, with_it)
    _run_draft(state, rules, area, field, False, own, wants, without)
    stays = min(max(room - spot.ahead - spot.threat, 0.0), 1.0) if rules.ideas.slots[area] else 1.0
    spot.best = own.worths[0]
    spot.takes = stays * (with_it.taken - without.taken)
    spot.expected = stays * (with_it.own - without.own)
    spot.again = spot.expected * has_company
    spot.denied = stays * (without.rivals - with_it.rivals) / (rules.seats - 1)
    spot.fallback = _take(own, 0.0, without)[0]


@rule
def _line_up(
    state: State, rules: Rules, area: int, value: float, wins_ties: bool, field: _Field
) -> float:
    """Gives the rank of the die in hand."""
    there, totals = state.areas[area], _Totals()
    totals.seats[state.turn] = value
    for index in range(there.count):
        if there.dice[index] != state.die:
            die = state.dice[there.dice[index]]
            entrant = field.entrants[field.count]
            entrant.seat = die.seat
            entrant.rank = die.shows + die_bonus(state, rules, die.seat, area)
            totals.seats[die.seat] += entrant.rank
            field.count += 1
    last = field.entrants[field.count]
    last.seat, last.rank, last.in_hand = state.turn, value, True
    field.count += 1
    own_rank = 0.0
    for index in range(field.count):
        entrant = field.entrants[index]
        seat, rank, in_hand = entrant.seat, entrant.rank, entrant.in_hand
        rank = totals.seats[seat] if rules.ideas.priority_by_total else rank
        if not (wins_ties and seat == state.turn):
            rank -= _TIE_STEP * (1 + place_of(state, rules, seat))
        place = index
        while place > 0 and field.entrants[place - 1].rank < rank:
            above = field.entrants[place - 1]
            _enter(field.entrants[place], above.seat, above.rank, above.in_hand)
            place -= 1
        _enter(field.entrants[place], seat, rank, in_hand)
        own_rank = rank
    return own_rank


@rule
def _enter(entrant: _Entrant, seat: int, rank: float, in_hand: bool) -> None:
    entrant.seat, entrant.rank, entrant.in_hand = seat, rank, in_hand


@large_rule
def _run_draft(
    state: State,
    rules: Rules,
    area: int,
    field: _Field,
    with_hand: bool,
    own: Shelf,
    wants: Array[Wants],
    draft: _Draft,
) -> float:
    """Gives how many unplaced dice can be expected to come before the one in hand."""
    threat = 0.0
    for place in range(own.on_offer):
        draft.left[place] = 1
    for index in range(field.count):
        entrant = field.entrants[index]
        if entrant.seat != state.turn:
            if _has_room(state, area, entrant.seat):
                draft.rivals += _take(wants[entrant.seat].shelves[area], 1.0, draft)[0]
        elif with_hand or not entrant.in_hand:
            come = _let_rivals_come(state, rules, area, entrant.rank, wants, draft)
            threat = come if entrant.in_hand else threat
            worth, chance = _take(own, 1.0, draft)
            draft.own, draft.taken = draft.own + worth, draft.taken + chance
    _let_rivals_come(state, rules, area, 0.0, wants, draft)
    return threat


@rule
def _let_rivals_come(
    state: State, rules: Rules, area: int, rank: float, wants: Array[Wants], draft: _Draft
) -> float:
    """The unplaced dice that may outrank `rank` take their turns. Gives how many those are."""
    total = 0.0
    for seat in range(rules.seats):
        beaten, higher = int(rank + _TIE_STEP * (0.5 + place_of(state, rules, seat))), 0.0
        for number in range(first_die(seat), first_die(seat) + rules.worker_count):
            die = state.dice[number]
            if die.area == UNPLACED and seat != state.turn:
                higher += max(1 - beaten / die.sides, 0.0)
        if higher and _has_room(state, area, seat):
            shelf = wants[seat].shelves[area]
            come = min(higher * shelf.appetite, 1.0)
            more, draft.come[seat] = come - draft.come[seat], come
            draft.rivals += more * _take(shelf, more, draft)[0]
            total += come
    return total


@rule
def _has_room(state: State, area: int, seat: int) -> bool:
    """A main needs a pit that is empty, or that the seat is about to take."""
    if area != Area.MAIN or state.holdings[seat].pits > state.holdings[seat].food:
        return True
    stock, found = state.areas[Area.STOCK], False
    for index in range(stock.count):
        found |= state.dice[stock.dice[index]].seat == seat
    return found


@rule
def _take(shelf: Shelf, chance: float, draft: _Draft) -> tuple[float, float]:
    """A die comes by this chance. Gives what it gets if it does, and how likely it is to take."""
    seeking, worth = 1.0, 0.0
    for index in range(shelf.count):
        gets = seeking * draft.left[shelf.places[index]]
        worth += gets * shelf.worths[index]
        draft.left[shelf.places[index]] -= chance * gets
        seeking -= gets
        if seeking < 0.01:
            break
    return worth, 1 - seeking
