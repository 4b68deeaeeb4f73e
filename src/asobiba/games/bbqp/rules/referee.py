"""A game from move to move: who is due, what they may play, and what a move does."""

from asobiba.core.jit import compiled_when_ready, large_rule, rule
from asobiba.core.moves import CHANCE, NOBODY, Moves, argument_of, move_of, mover_of, offer, verb_of
from asobiba.core.rng import Rng, below
from asobiba.games.bbqp.rules import ideas, judging, placing, resolving
from asobiba.games.bbqp.rules.facts import (
    ITEM_DECK,
    NO_CARD,
    PITMASTER_DECK,
    SIDE_DECK,
    Market,
    Rules,
)
from asobiba.games.bbqp.rules.gains import send_to_appeal
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.skills.run import grow_workers, offer_uses, receive, renew_limits, use
from asobiba.games.bbqp.rules.state import (
    DICE_A_SEAT,
    NO_DIE,
    UNPLACED,
    UNROLLED,
    Detour,
    Due,
    Phase,
    State,
    Verb,
    add,
    first_die,
    seat_at,
)


@rule
def start(state: State, rules: Rules, log: Log) -> None:
    """Begin a game in a new `State`."""
    state.stock = rules.pit_cards - rules.seats * rules.start_pits
    for deck in range(len(rules.decks)):
        state.left[deck] = rules.decks[deck].count
    for seat in range(rules.seats):
        state.holdings[seat].pits = rules.start_pits
        state.holdings[seat].pitmaster = NO_CARD
        for worker in range(DICE_A_SEAT):
            state.dice[first_die(seat) + worker].seat = seat
        for worker in range(rules.worker_count):
            state.dice[first_die(seat) + worker].sides = rules.workers[worker]
    ideas.hand_out_guts(state, rules)
    _clear_table(state, rules)
    if rules.deals_pitmasters:
        state.phase, state.due = Phase.DEALING, Due.CARD
        return
    _begin_round(state, rules, log)
    if not _fill_markets(state, rules):
        placing.begin(state)


@rule
def is_due(state: State, rules: Rules, seat: int) -> bool:
    if state.due == Due.PLATES:
        return not state.holdings[seat].served
    return next_mover(state, rules) == seat


@rule
def next_mover(state: State, rules: Rules) -> int:
    """A seat that is due (the lowest, if several are), or `CHANCE`, or `NOBODY`."""
    if state.due == Due.CARD or state.due == Due.ROLL:
        return CHANCE
    if state.due == Due.PLATES:
        for seat in range(rules.seats):
            if not state.holdings[seat].served:
                return seat
    return NOBODY if state.due == Due.NOTHING else state.turn


@compiled_when_ready
def list_moves(state: State, rules: Rules, seat: int, legal: Moves) -> None:
    """The moves of a seat that is due."""
    legal.count = 0
    if state.due == Due.WORKER:
        placing.offer_workers(state, rules, legal)
    elif state.due == Due.AREA:
        placing.offer_areas(state, rules, legal)
        offer_uses(state, rules, legal)
    elif state.due == Due.EFFECT:
        resolving.offer_effects(state, rules, legal)
    elif state.due == Due.PLATES:
        judging.offer_plating(state, rules, seat, legal)
    elif state.due == Due.GUTS:
        ideas.offer_guts(state, legal)
    elif state.due == Due.KEEP:
        offer(legal, seat, Verb.KEEP, 0)
        offer_uses(state, rules, legal)


@compiled_when_ready
def list_chances(state: State, rules: Rules, legal: Moves) -> None:
    """The faces or cards that may come next, each equally likely."""
    legal.count = 0
    if state.due == Due.ROLL:
        for face in range(1, state.dice[state.die].sides + 1):
            offer(legal, CHANCE, Verb.LAND, face)
    else:
        deck = rules.decks[_deck_due(state)]
        for index in range(deck.count):
            if not state.drawn[deck.cards[index]]:
                offer(legal, CHANCE, Verb.TURN_UP, deck.cards[index])


@rule
def draw_chance(state: State, rules: Rules, rng: Rng) -> int:
    """One of `list_chances`, without making the list."""
    if state.due == Due.ROLL:
        return move_of(CHANCE, Verb.LAND, 1 + below(rng, state.dice[state.die].sides))
    deck = rules.decks[_deck_due(state)]
    while True:
        card = deck.cards[below(rng, deck.count)]
        if not state.drawn[card]:
            return move_of(CHANCE, Verb.TURN_UP, card)


@compiled_when_ready
def apply(state: State, rules: Rules, log: Log, move: int) -> None:
    """Play a legal move, and all that follows from it until the next is due."""
    seat, verb, argument = mover_of(move), verb_of(move), argument_of(move)
    if verb == Verb.TURN_UP:
        _turn_up(state, rules, log, argument)
    elif verb == Verb.ROLL:
        placing.pick_worker(state, rules, argument)
    elif verb == Verb.LAND:
        placing.land(state, rules, log, argument)
    elif verb == Verb.USE:
        use(state, rules, log, argument)
    elif verb == Verb.PLACE:
        placing.place(state, rules, log, argument)
    elif verb == Verb.TAKE_PIT:
        resolving.take_pit(state, rules, log)
    elif verb == Verb.TAKE:
        resolving.take(state, rules, log, argument)
    elif verb == Verb.TEND:
        resolving.tend(state, rules, log)
    elif verb == Verb.APPEAL:
        send_to_appeal(state, log, state.die, Detour.GAVE_UP)
    elif verb == Verb.PLATE:
        judging.plate(state, rules, log, seat, argument)
    elif verb == Verb.SERVE:
        judging.serve(state, log, seat)
    elif verb == Verb.GUTS or verb == Verb.PASS:
        ideas.decide_guts(state, log, verb)
    _carry_on(state, rules, log, verb)


@rule
def _carry_on(state: State, rules: Rules, log: Log, last_verb: int) -> None:
    """Each phase runs until it needs a move, or else hands over to the next."""
    if state.phase == Phase.PLACING and not placing.carry_on(state, rules, log, last_verb):
        resolving.begin(state)
    if state.phase == Phase.RESOLVING and not resolving.carry_on(state, rules, log):
        _end_round(state, rules, log)
    if state.phase == Phase.MARKETS and not _fill_markets(state, rules):
        placing.begin(state)
    if state.phase == Phase.PLATING and judging.all_served(state, rules):
        judging.judge(state, rules, log)


@rule
def _end_round(state: State, rules: Rules, log: Log) -> None:
    ideas.retire_guts(state, rules)
    _clear_table(state, rules)
    note(log, Happening.ROUND_ENDED, state.start_player, value=state.round)
    if state.round == rules.rounds:
        state.phase, state.due = Phase.PLATING, Due.PLATES
    else:
        if rules.start_player_rotates:
            state.start_player = seat_at(state, rules, 1)
        _begin_round(state, rules, log)


@rule
def _clear_table(state: State, rules: Rules) -> None:
    """Workers come back, and the cards left in the markets leave the game."""
    for market in range(len(state.markets)):
        state.markets[market].count = 0
    for area in range(len(state.areas)):
        state.areas[area].count = 0
    for die in range(rules.seats * DICE_A_SEAT):
        state.dice[die].area = UNPLACED
        state.dice[die].shows = state.dice[die].value = UNROLLED
    state.die = NO_DIE


@rule
def _begin_round(state: State, rules: Rules, log: Log) -> None:
    state.round += 1
    renew_limits(state, rules)
    state.phase = Phase.MARKETS
    state.filling = Market.MAIN
    note(log, Happening.ROUND_STARTED, state.start_player, value=state.round)


@rule
def _fill_markets(state: State, rules: Rules) -> bool:
    """Find a market that wants a card. False when all are as full as they will get."""
    while state.filling <= Market.ITEM:
        has_room = state.markets[state.filling].count < rules.market_sizes[state.filling]
        if has_room and state.left[_deck_due(state)] > 0:
            state.due = Due.CARD
            return True
        state.filling += 1
    return False


@rule
def _deck_due(state: State) -> int:
    if state.phase == Phase.DEALING:
        return PITMASTER_DECK
    if state.filling == Market.MAIN:
        return state.round - 1
    return SIDE_DECK if state.filling == Market.SIDE else ITEM_DECK


@rule
def _turn_up(state: State, rules: Rules, log: Log, card: int) -> None:
    state.drawn[card] = True
    state.left[_deck_due(state)] -= 1
    if state.phase == Phase.DEALING:
        _deal_pitmaster(state, rules, log, card)
    else:
        add(state.markets[state.filling], card)
        note(log, Happening.TURNED_UP, state.start_player, card=card)


@large_rule
def _deal_pitmaster(state: State, rules: Rules, log: Log, card: int) -> None:
    """A seat takes its pitmaster before the next is dealt, and a worker that grows does so now."""
    note(log, Happening.DEALT, state.turn, card=card)
    receive(state, rules, log, state.turn, card)
    grow_workers(state, rules, log, state.turn)
    state.turn += 1
    if state.turn == rules.seats:
        _begin_round(state, rules, log)
