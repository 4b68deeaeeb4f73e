"""After the last round, every seat makes its plate at once and in secret, and they are judged."""

from asobiba.core.jit import compiled, rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.rules.gains import gain_appeal
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.plate_search import room_for_sides
from asobiba.games.bbqp.rules.scoring import appeal_of_combos, judged_at, score_plate
from asobiba.games.bbqp.rules.state import (
    Cards,
    Cause,
    Due,
    Holdings,
    Phase,
    Plate,
    Rules,
    State,
    Verb,
    has,
    place_of,
    put_on_or_off,
    seat_at,
)


@rule
def offer_plating(state: State, rules: Rules, seat: int, legal: Moves) -> None:
    held = state.holdings[seat]
    if held.plate.mains < rules.plate_mains:
        _offer_dishes(legal, seat, held.mains, held.plate)
    if held.plate.sides < room_for_sides(rules, held):
        _offer_dishes(legal, seat, held.sides, held.plate)
    offer(legal, seat, Verb.SERVE, 0)


@rule
def _offer_dishes(legal: Moves, seat: int, dishes: Cards, plate: Plate) -> None:
    for index in range(dishes.count):
        if not has(plate.cards, dishes.cards[index]):
            offer(legal, seat, Verb.PLATE, dishes.cards[index])


@rule
def plate(state: State, rules: Rules, log: Log, seat: int, dish: int) -> None:
    put_on_or_off(rules, state.holdings[seat].plate, dish)
    note(log, Happening.PLATED, seat, card=dish)


@rule
def serve(state: State, log: Log, seat: int) -> None:
    state.holdings[seat].served = True
    note(log, Happening.SERVED, seat)


@rule
def all_served(state: State, rules: Rules) -> bool:
    for seat in range(rules.seats):
        if not state.holdings[seat].served:
            return False
    return True


@compiled
def judge(state: State, rules: Rules, log: Log) -> None:
    """Score every seat's plate, and end the game. Previews call this on a copy."""
    for seat in range(rules.seats):
        gain_appeal(
            state, log, seat, appeal_of_combos(rules, state.holdings[seat].plate), Cause.COMBOS
        )
    for seat in range(rules.seats):
        state.holdings[seat].score.place = judging_place(state, rules, seat)
    for place in range(rules.seats):
        seat = judged_at(state, rules, place)
        score_plate(state, rules, Log(), seat)
        if log.room:
            _announce(log, seat, state.holdings[seat])
    state.phase = Phase.OVER
    state.due = Due.NOTHING
    note(log, Happening.OVER, winner(state, rules))


@rule
def judging_place(state: State, rules: Rules, seat: int) -> int:
    ahead = 0
    for other in range(rules.seats):
        ahead += is_judged_before(state, rules, other, state.holdings[other].appeal, seat)
    return ahead


@rule
def is_judged_before(state: State, rules: Rules, seat: int, appeal: int, other: int) -> bool:
    """Whether a seat with this much appeal comes first: most appeal, and then seat order."""
    if appeal != state.holdings[other].appeal:
        return appeal > state.holdings[other].appeal
    return place_of(state, rules, seat) < place_of(state, rules, other)


@rule
def _announce(log: Log, seat: int, held: Holdings) -> None:
    for dishes in (held.mains, held.sides):
        for index in range(dishes.count):
            if has(held.plate.cards, dishes.cards[index]):
                note(log, Happening.SHOWN, seat, card=dishes.cards[index])
    for source in range(len(held.score.parts)):
        if held.score.parts[source] != 0:
            note(log, Happening.SCORED, seat, amount=held.score.parts[source], cause=source)
    note(log, Happening.JUDGED, seat, value=held.score.place, amount=held.score.total)


@rule
def winner(state: State, rules: Rules) -> int:
    """The highest score. Among equals, the seat last in seat order."""
    best = state.start_player
    for place in range(1, rules.seats):
        seat = seat_at(state, rules, place)
        if state.holdings[seat].score.total >= state.holdings[best].score.total:
            best = seat
    return best
