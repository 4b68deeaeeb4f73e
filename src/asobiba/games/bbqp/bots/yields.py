"""What each card's skills tend to bring, seen in quick games with the very cards and rules in play.

Taking a card shows only what it does at once. The rest, such as a point for each 1 that is rolled,
depends on how games go. So the bots first watch some, and add up each card's events.
"""

import math
from typing import Annotated

from asobiba.core.jit import compiled, rule
from asobiba.core.log import line_at
from asobiba.core.moves import CHANCE, Moves, argument_of, move_of, verb_of
from asobiba.core.rng import Rng, below
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.gains import Gains, add_gains, plain_worth, try_use
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_ROUNDS, Moment
from asobiba.games.bbqp.rules.facts import NO_CARD, NO_SKILL, Rules, has, next_card
from asobiba.games.bbqp.rules.log import Happening, Line, Log
from asobiba.games.bbqp.rules.plate_search import Guess, complete_plate
from asobiba.games.bbqp.rules.referee import apply, draw_chance, list_moves, next_mover
from asobiba.games.bbqp.rules.scoring import counts_in_judging, score_cards
from asobiba.games.bbqp.rules.state import Cause, Due, Phase, State, Verb

GAMES_WATCHED = 600

_AREAS_BY_LOT = (0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5)
"""Where the dice go in those games."""
_PRIOR_GAMES = 2
"""A card that was seldom taken in some round is supposed to bring what one that is held does."""


class Sample(Struct):
    count: int
    gains: Gains
    """The sum while games are watched, and then the mean."""


class CardYield(Struct):
    taken: Annotated[Array[Sample], MAX_ROUNDS + 1]
    """By the round of taking: all that it brings by the end, but not as it is taken."""
    held: Annotated[Array[Sample], MAX_ROUNDS + 1]
    """By round: what it has yet to bring, whenever it was taken."""
    judged: int
    points: float
    """What its skills score when they count in the judging."""
    spread: float
    """The standard deviation of that."""


class Yields(Struct):
    cards: Annotated[Array[CardYield], MAX_CARDS]


class _ByRound(Struct):
    rounds: Annotated[Array[Gains], MAX_ROUNDS + 1]
    points: int


class Watching(Struct):
    """Working memory."""

    state: State
    trial: State
    legal: Moves
    rng: Rng
    this_game: Annotated[Array[_ByRound], MAX_CARDS]


@compiled
def watch_games(start: State, rules: Rules, log: Log, work: Watching, yields: Yields) -> None:
    state = work.state
    for _ in range(GAMES_WATCHED):
        copy_into(state, start)
        while state.phase != Phase.PLATING:
            this_round, log.count = state.round, 0
            apply(state, rules, log, _quick_move(rules, work))
            for index in range(log.count):
                _count_event(state, rules, line_at(log, index), this_round, work)
        for seat in range(rules.seats):
            complete_plate(state, rules, seat, Guess(), state.holdings[seat].plate, True)
        state.phase = Phase.OVER
        for seat in range(rules.seats):
            _count_cards(rules, log, seat, work, yields)
    for card in range(rules.card_count):
        _take_means(rules, yields.cards[card])


@rule
def _quick_move(rules: Rules, work: Watching) -> int:
    """At random, but it takes what it can, tends, and uses a card when that plainly helps."""
    state, legal, gains = work.state, work.legal, Gains()
    if next_mover(state, rules) == CHANCE:
        return draw_chance(state, rules, work.rng)
    list_moves(state, rules, state.turn, legal)
    if state.due == Due.EFFECT:
        return legal.moves[below(work.rng, legal.count - 1)]  # the last gives up
    wanted = move_of(state.turn, Verb.PLACE, _AREAS_BY_LOT[below(work.rng, len(_AREAS_BY_LOT))])
    move = legal.moves[below(work.rng, legal.count) if state.due == Due.WORKER else 0]
    for index in range(legal.count):
        if verb_of(legal.moves[index]) == Verb.USE:
            card = argument_of(legal.moves[index])
            try_use(state, rules, card, work.trial, gains)
            if plain_worth(state, rules, gains) > 0:
                work.this_game[card].rounds[state.round].pips += gains.pips
                return legal.moves[index]
        elif legal.moves[index] == wanted:
            move = wanted
    return move


@rule
def _count_event(state: State, rules: Rules, line: Line, this_round: int, work: Watching) -> None:
    if line.skill == NO_SKILL or line.cause != Cause.ITEM:
        return
    skill = rules.skills[line.skill]
    if skill.when == Moment.TAKE:
        return
    gains = work.this_game[skill.card].rounds[this_round]
    if not has(state.holdings[line.seat].cards, skill.card):
        share = line.amount / (rules.seats - 1)
        gains.rivals_quality += share * (line.kind == Happening.QUALITY)
        gains.rivals_appeal += share * (line.kind == Happening.APPEAL)
    else:
        gains.quality += line.amount * (line.kind == Happening.QUALITY)
        gains.appeal += line.amount * (line.kind == Happening.APPEAL)
        gains.pits += line.amount * (line.kind == Happening.PITS)
        gains.growth += line.kind == Happening.GREW


@rule
def _count_cards(rules: Rules, log: Log, seat: int, work: Watching, yields: Yields) -> None:
    state, held, to_come = work.state, work.state.holdings[seat], Gains()
    log.count = 0
    score_cards(state, rules, log, seat, held.plate, 0)
    for index in range(log.count):
        line = line_at(log, index)
        if line.skill != NO_SKILL:
            work.this_game[rules.skills[line.skill].card].points += line.amount
    card = next_card(held.cards, NO_CARD)
    while card != NO_CARD:
        seen, found = work.this_game[card], yields.cards[rules.cards[card].original]
        if rules.cards[card].skill_count:
            clear(to_come)
            for number in range(rules.rounds, state.taken_in[card] - 1, -1):
                add_gains(to_come, seen.rounds[number], 1.0)
                _add_sample(found.held[number], to_come)
            _add_sample(found.taken[state.taken_in[card]], to_come)
            if counts_in_judging(held.plate, rules.skills[rules.cards[card].first_skill]):
                found.judged += 1
                found.points += seen.points
                found.spread += seen.points * seen.points
            clear(seen)
        card = next_card(held.cards, card)


@rule
def _add_sample(sample: Sample, gains: Gains) -> None:
    sample.count += 1
    add_gains(sample.gains, gains, 1.0)


@rule
def _take_means(rules: Rules, found: CardYield) -> None:
    for number in range(1, rules.rounds + 1):
        held, taken = found.held[number], found.taken[number]
        add_gains(held.gains, held.gains, 1 / max(held.count, 1) - 1)
        add_gains(taken.gains, held.gains, float(_PRIOR_GAMES))
        add_gains(taken.gains, taken.gains, 1 / (taken.count + _PRIOR_GAMES) - 1)
    found.points /= max(found.judged, 1)
    found.spread = math.sqrt(max(found.spread / max(found.judged, 1) - found.points**2, 0.0))


@rule
def yield_of(rules: Rules, yields: Yields, card: int) -> CardYield:
    return yields.cards[rules.cards[card].original]


@rule
def add_gains_to_come(state: State, rules: Rules, yields: Yields, seat: int, total: Gains) -> None:
    """Those of all the cards that a seat holds."""
    held = state.holdings[seat]
    for index in range(held.skill_count if state.phase != Phase.PLATING else 0):
        card = rules.skills[held.skills[index]].card
        if held.skills[index] == rules.cards[card].first_skill:
            add_gains(total, yield_of(rules, yields, card).held[state.round].gains, 1.0)
