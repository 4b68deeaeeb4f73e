"""A match from move to move: who is due, what they may play, and what a move does."""

from asobiba.core.jit import compiled_when_ready, rule
from asobiba.core.moves import CHANCE, NOBODY, Moves, argument_of, move_of, mover_of, offer, verb_of
from asobiba.core.rng import Rng, below
from asobiba.games.jack.rules import playing, settling
from asobiba.games.jack.rules.cards import DECK, JOKER, NO_CARD, holds, hours_of
from asobiba.games.jack.rules.log import Happening, Log, note
from asobiba.games.jack.rules.state import Phase, Rules, State, Verb, left_of, pile


@rule
def start(state: State, rules: Rules, log: Log) -> None:
    """Begin a match in a new `State`."""
    for seat in range(rules.seats):
        state.scores[seat] = rules.chips
    playing.start_round(state, rules, log, 1, 0)


@rule
def is_due(state: State, rules: Rules, seat: int) -> bool:
    if state.phase == Phase.BETTING:
        return playing.has_to_bet(state, seat)
    if state.phase == Phase.PICKING:
        return state.picks[seat] == NO_CARD
    return state.phase == Phase.CHOOSING and seat == state.turn


@rule
def next_mover(state: State, rules: Rules) -> int:
    """A seat that is due (the lowest, if several are), or `CHANCE`, or `NOBODY`."""
    if state.phase == Phase.CHOOSING:
        return state.turn
    if state.phase == Phase.BETTING or state.phase == Phase.PICKING:
        for seat in range(rules.seats):
            if is_due(state, rules, seat):
                return seat
    return NOBODY if state.phase == Phase.OVER else CHANCE


@compiled_when_ready
def list_moves(state: State, rules: Rules, seat: int, legal: Moves) -> None:
    """The moves of a seat that is due."""
    legal.count = 0
    if state.phase == Phase.BETTING:
        for half in range(1, rules.max_bet // 2 + 1):
            offer(legal, seat, Verb.BET, 2 * half)
    elif state.phase == Phase.PICKING:
        for index in range(3 * seat, 3 * seat + 3):
            if not holds(state.starts_gone, rules.start_cards[index]):
                offer(legal, seat, Verb.START, hours_of(rules.start_cards[index]))
    else:
        offer(legal, seat, Verb.HIT, 0)
        offer(legal, seat, Verb.STAND, 0)


@compiled_when_ready
def list_chances(state: State, rules: Rules, legal: Moves) -> None:
    """The cards that may come next, each equally likely."""
    legal.count = 0
    for lot in range(_lots(state, rules)):
        card = _card_for(state, rules, lot)
        if card != NO_CARD:
            offer(legal, CHANCE, Verb.DEAL, card)


@rule
def draw_chance(state: State, rules: Rules, rng: Rng) -> int:
    """One of `list_chances`, without making the list."""
    card = NO_CARD
    while card == NO_CARD:
        card = _card_for(state, rules, below(rng, _lots(state, rules)))
    return move_of(CHANCE, Verb.DEAL, card)


@rule
def _lots(state: State, rules: Rules) -> int:
    if state.phase == Phase.START_CARDS:
        return rules.start_count
    return DECK + rules.jokers - state.round.jokers


@rule
def _card_for(state: State, rules: Rules, lot: int) -> int:
    """The card that a lot stands for, or `NO_CARD` if it is not there to be dealt."""
    if state.phase == Phase.START_CARDS:
        card = rules.start_cards[lot]
        return NO_CARD if holds(state.starts_gone, card) else card
    if lot >= DECK:
        return JOKER
    return lot if holds(pile(state), lot) else NO_CARD


@compiled_when_ready
def apply(state: State, rules: Rules, log: Log, move: int) -> None:
    """Play a legal move, and all that follows from it until the next is due."""
    seat, verb, argument = mover_of(move), verb_of(move), argument_of(move)
    if verb == Verb.BET:
        playing.bet(state, rules, log, seat, argument)
    elif verb == Verb.START:
        playing.pick(state, rules, log, seat, playing.duel_card(rules, seat, argument))
    elif verb == Verb.HIT:
        state.phase = Phase.DRAWING
    elif verb == Verb.DEAL and argument == JOKER:
        playing.start_overtime(state, rules, log)
    elif state.phase == Phase.START_CARDS:
        playing.deal_start_card(state, rules, log, argument)
    elif state.phase == Phase.SECOND_CARDS:
        playing.deal_second_card(state, rules, log, argument)
    else:
        if verb == Verb.STAND:
            playing.stand(state, log)
        else:
            playing.draw(state, log, argument)
        if not playing.pass_turn(state, rules, log):
            _end_round(state, rules, log)


@rule
def _end_round(state: State, rules: Rules, log: Log) -> None:
    settling.settle(state, rules, log)
    boss = state.round.boss
    if settling.is_decided(state, rules):
        state.phase = Phase.OVER
        note(log, Happening.OVER, NOBODY)
    else:
        next_boss = left_of(rules, boss) if rules.boss_rotates else boss
        playing.start_round(state, rules, log, state.round.number + 1, next_boss)


@rule
def has_won(state: State, rules: Rules, seat: int) -> bool:
    return state.phase == Phase.OVER and state.scores[seat] == settling.top_score(state, rules)
