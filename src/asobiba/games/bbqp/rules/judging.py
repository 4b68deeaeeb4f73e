"""After the last round, every seat makes its plate at once and in secret, and they are judged."""

from asobiba.core.jit import compiled_when_ready, rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.rules.facts import Rules, has
from asobiba.games.bbqp.rules.gains import gain_appeal
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.plate_search import room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.scoring import appeal_of_combos, judged_at, score_plate
from asobiba.games.bbqp.rules.state import (
    Cards,
    Cause,
    Due,
    Holdings,
    Phase,
    Plate,
    State,
    Verb,
    judging_place,
    put_on_or_off,
    seat_at,
)


@rule
def offer_plating(state: State, rules: Rules, seat: int, legal: Moves) -> None:
    held = state.holdings[seat]
    if held.plate.mains < room_for_mains(state, rules, seat):
        _offer_dishes(legal, seat, held.mains, held.plate)
    if held.plate.sides < room_for_sides(state, rules, seat):
        _offer_dishes(legal, seat, held.sides, held.plate)
    offer(legal, seat, Verb.SERVE, 0)


@rule
def _offer_dishes(legal: Moves, seat: int, dishes: Cards, plate: Plate) -> None:
    for index in range(dishes.count):
        dish = dishes.cards[index]
        offer(legal, seat, Verb.PLATE, dish, not has(plate.cards, dish))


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


@compiled_when_ready
def judge(state: State, rules: Rules, log: Log) -> None:
    """Score every seat's plate, and end the game. Previews call this on a copy."""
    state.phase, state.due = Phase.OVER, Due.NOTHING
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
    note(log, Happening.OVER, winner(state, rules))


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
    """The highest score. Among equals, the last seat, or by `tie_break` the first one judged."""
    best = state.start_player
    for place in range(1, rules.seats):
        seat = seat_at(state, rules, place)
        score, to_beat = state.holdings[seat].score, state.holdings[best].score
        wins_a_tie = score.place < to_beat.place or not rules.ties_go_to_appeal
        if score.total + wins_a_tie > to_beat.total:
            best = seat
    return best
