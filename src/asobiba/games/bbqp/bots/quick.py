"""The bots. None reads another seat's plate."""

from asobiba.core.jit import compiled, rule
from asobiba.core.levels import Skill
from asobiba.core.moves import Moves, any_of, argument_of, verb_of
from asobiba.core.rng import Rng, uniform
from asobiba.games.bbqp.cards.model import Area, Kind
from asobiba.games.bbqp.gains import quality_for
from asobiba.games.bbqp.rules import list_moves
from asobiba.games.bbqp.scoring import best_plate, combo_points, is_on, room_for_sides, tally_of
from asobiba.games.bbqp.state import (
    UNROLLED,
    Rules,
    State,
    Verb,
    first_die,
    has_empty_pit,
    index_of,
)
from asobiba.games.bbqp.taking import market_of
from asobiba.games.bbqp.tending import quality_untended


@compiled
def choose(state: State, rules: Rules, seat: int, skill: int, rng: Rng, legal: Moves) -> int:
    list_moves(state, rules, seat, legal)
    if skill == Skill.RANDOM:
        return any_of(legal, rng)
    best, best_worth = legal.moves[0], -1e9
    for index in range(legal.count):
        worth = _worth(state, rules, seat, legal.moves[index]) + uniform(rng) / 10
        if worth > best_worth:
            best, best_worth = legal.moves[index], worth
    return best


@rule
def _worth(state: State, rules: Rules, seat: int, move: int) -> float:
    verb, argument = verb_of(move), argument_of(move)
    pitmaster = state.pitmasters[seat]
    if verb == Verb.PLACE:
        return _area_worth(state, rules, seat, argument)
    if verb == Verb.USE:
        return 9.0 if state.dice[state.die].shows == 1 else -1.0
    if verb == Verb.TAKE:
        return _card_worth(state, rules, seat, argument)
    if verb == Verb.PLATE:
        _points, mains, sides = best_plate(rules, pitmaster)
        if rules.cards[argument].kind == Kind.MAIN:
            return 1.0 if is_on(mains, index_of(pitmaster.mains, argument)) else -1.0
        return 1.0 if is_on(sides, index_of(pitmaster.sides, argument)) else -1.0
    return 1.0 if verb == Verb.TEND or verb == Verb.TAKE_PIT else 0.5


@rule
def _card_worth(state: State, rules: Rules, seat: int, card: int) -> float:
    pitmaster = state.pitmasters[seat]
    if rules.cards[card].kind == Kind.ITEM:
        return 1.5
    if rules.cards[card].kind == Kind.MAIN:
        return rules.cards[card].points + 1.0
    suits = tally_of(rules, pitmaster, (1 << min(pitmaster.mains.count, rules.plate_mains)) - 1)
    worth = rules.cards[card].points + combo_points(rules, card, suits)
    return worth * (1.0 if pitmaster.sides.count < room_for_sides(rules, pitmaster) else 0.4)


@rule
def _area_worth(state: State, rules: Rules, seat: int, area: int) -> float:
    pitmaster = state.pitmasters[seat]
    die = state.dice[state.die]
    shows = die.sides // 2 if die.shows == UNROLLED else die.shows
    mine = 0
    for other in range(first_die(seat), first_die(seat) + rules.worker_count):
        mine += state.dice[other].area == area
    if area == Area.APPEAL:
        return 1.0
    if area == Area.STOCK:
        return 1.2 if state.stock > 0 and mine == 0 and not has_empty_pit(pitmaster) else 0.0
    if area == Area.PIT:
        saved = quality_for(rules, shows) - quality_untended(rules, pitmaster)
        return saved + 0.5 if mine == 0 else 0.0
    if area == Area.MAIN and pitmaster.food + mine >= pitmaster.pits:
        return 0.0
    market = market_of(state, area)
    best = 0.0
    for index in range(market.count):
        best = max(best, _card_worth(state, rules, seat, market.cards[index]))
    return best * max(market.count - state.areas[area].count, 0) / max(market.count, 1)
