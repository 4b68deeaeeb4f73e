"""After the last round, every seat makes its plate at once and in secret."""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.log import Happening, Log, note
from asobiba.games.bbqp.scoring import how_many, is_on, room_for_sides
from asobiba.games.bbqp.state import Cards, Due, Phase, Rules, State, Verb, index_of


@rule
def begin(state: State) -> None:
    state.phase = Phase.PLATING
    state.due = Due.PLATES


@rule
def offer_plating(state: State, rules: Rules, seat: int, legal: Moves) -> None:
    pitmaster = state.pitmasters[seat]
    _offer_cards(legal, seat, pitmaster.mains, pitmaster.plate.mains, rules.plate_mains)
    _offer_cards(
        legal, seat, pitmaster.sides, pitmaster.plate.sides, room_for_sides(rules, pitmaster)
    )
    offer(legal, seat, Verb.SERVE, 0)


@rule
def _offer_cards(legal: Moves, seat: int, held: Cards, chosen: int, room: int) -> None:
    if how_many(chosen) < room:
        for index in range(held.count):
            if not is_on(chosen, index):
                offer(legal, seat, Verb.PLATE, held.cards[index])


@rule
def plate(state: State, rules: Rules, log: Log, seat: int, card: int) -> None:
    pitmaster = state.pitmasters[seat]
    if rules.cards[card].kind == Kind.MAIN:
        pitmaster.plate.mains |= 1 << index_of(pitmaster.mains, card)
    else:
        pitmaster.plate.sides |= 1 << index_of(pitmaster.sides, card)
    note(log, Happening.PLATED, seat, card=card)


@rule
def serve(state: State, log: Log, seat: int) -> None:
    state.pitmasters[seat].served = True
    note(log, Happening.SERVED, seat)


@rule
def all_served(state: State, rules: Rules) -> bool:
    for seat in range(rules.seats):
        if not state.pitmasters[seat].served:
            return False
    return True
