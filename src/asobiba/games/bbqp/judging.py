"""Judging: from plates to itemised scores, and a winner."""

from asobiba.core.jit import compiled, rule
from asobiba.core.moves import NOBODY
from asobiba.core.structs import clear
from asobiba.games.bbqp import ideas
from asobiba.games.bbqp.log import Happening, Log, note
from asobiba.games.bbqp.scoring import clash_points, combo_points, is_on, item_points, tally_of
from asobiba.games.bbqp.state import (
    Cards,
    Due,
    Phase,
    Pitmaster,
    Rules,
    Source,
    State,
    place_of,
    seat_at,
)


@compiled
def judge(state: State, rules: Rules, log: Log) -> None:
    """Score every seat's plate, and end the game. Previews call this on a copy."""
    for seat in range(rules.seats):
        ideas.reward_combos(state, rules, log, seat)
    for seat in range(rules.seats):
        clear(state.pitmasters[seat].score)
        state.pitmasters[seat].score.place = judging_place(state, rules, seat)
    for place in range(rules.seats):
        seat = judged_at(state, rules, place)
        pitmaster = state.pitmasters[seat]
        _score_cards(rules, pitmaster)
        _score_clashes(state, rules, pitmaster)
        pitmaster.score.parts[Source.QUALITY] = pitmaster.quality
        pitmaster.score.parts[Source.HOT] = ideas.hot_points(rules, place)
        for source in range(len(pitmaster.score.parts)):
            pitmaster.score.total += pitmaster.score.parts[source]
        if log.room:
            _announce(state, log, seat)
    state.phase = Phase.OVER
    state.due = Due.NOTHING
    note(log, Happening.OVER, winner(state, rules))


@rule
def judging_place(state: State, rules: Rules, seat: int) -> int:
    """Most appeal first, then seat order."""
    appeal = state.pitmasters[seat].appeal
    ahead = 0
    for other in range(rules.seats):
        if state.pitmasters[other].appeal == appeal:
            ahead += place_of(state, rules, other) < place_of(state, rules, seat)
        else:
            ahead += state.pitmasters[other].appeal > appeal
    return ahead


@rule
def judged_at(state: State, rules: Rules, place: int) -> int:
    for seat in range(rules.seats):
        if state.pitmasters[seat].score.place == place:
            return seat
    return NOBODY


@rule
def suits_on_plate(rules: Rules, pitmaster: Pitmaster) -> int:
    return tally_of(rules, pitmaster, pitmaster.plate.mains)


@rule
def _score_cards(rules: Rules, pitmaster: Pitmaster) -> None:
    parts = pitmaster.score.parts
    suits = suits_on_plate(rules, pitmaster)
    for index in range(pitmaster.mains.count):
        if is_on(pitmaster.plate.mains, index):
            parts[Source.FOOD] += rules.cards[pitmaster.mains.cards[index]].points
    for index in range(pitmaster.sides.count):
        if is_on(pitmaster.plate.sides, index):
            parts[Source.FOOD] += rules.cards[pitmaster.sides.cards[index]].points
            parts[Source.COMBOS] += combo_points(rules, pitmaster.sides.cards[index], suits)
    for index in range(pitmaster.items.count):
        parts[Source.ITEMS] += item_points(rules, pitmaster.items.cards[index], suits)


@rule
def _score_clashes(state: State, rules: Rules, pitmaster: Pitmaster) -> None:
    suits = suits_on_plate(rules, pitmaster)
    lost = 0
    for seat in range(rules.seats):
        other = state.pitmasters[seat]
        if other.score.place < pitmaster.score.place:
            lost += clash_points(rules, suits, suits_on_plate(rules, other))
    pitmaster.score.parts[Source.CLASHES] = -lost
    pitmaster.score.parts[Source.SHIELD] = min(lost, pitmaster.clash_shield)


@rule
def _announce(state: State, log: Log, seat: int) -> None:
    pitmaster = state.pitmasters[seat]
    _show(state, log, seat, pitmaster.mains, pitmaster.plate.mains)
    _show(state, log, seat, pitmaster.sides, pitmaster.plate.sides)
    for source in range(len(pitmaster.score.parts)):
        if pitmaster.score.parts[source] != 0:
            note(log, Happening.SCORED, seat, amount=pitmaster.score.parts[source], cause=source)
    note(log, Happening.JUDGED, seat, value=pitmaster.score.place, amount=pitmaster.score.total)


@rule
def _show(state: State, log: Log, seat: int, held: Cards, chosen: int) -> None:
    for index in range(held.count):
        if is_on(chosen, index):
            note(log, Happening.SHOWN, seat, card=held.cards[index])


@rule
def winner(state: State, rules: Rules) -> int:
    """The highest score. Among equals, the seat last in seat order."""
    best = state.start_player
    for place in range(1, rules.seats):
        seat = seat_at(state, rules, place)
        if state.pitmasters[seat].score.total >= state.pitmasters[best].score.total:
            best = seat
    return best
