"""The levels that need no search: random, easy and normal."""

from asobiba.core.jit import compiled_when_ready, rule
from asobiba.core.levels import Strength
from asobiba.core.moves import Moves, any_of, move_of
from asobiba.core.rng import Rng, below
from asobiba.games.jack.bots.normal import TUNED, normal_move
from asobiba.games.jack.rules.cards import ON_TIME
from asobiba.games.jack.rules.referee import list_moves
from asobiba.games.jack.rules.state import Phase, Rules, State, Verb, total


@compiled_when_ready
def choose(state: State, rules: Rules, seat: int, strength: int, rng: Rng, legal: Moves) -> int:
    """The move for a seat that is due. In a duel, a random pick is also the best one."""
    if strength == Strength.RANDOM or state.phase == Phase.PICKING:
        list_moves(state, rules, seat, legal)
        return any_of(legal, rng)
    if strength == Strength.EASY:
        return _easy_move(state, rules, seat, rng)
    return normal_move(state, rules, seat, TUNED)


@rule
def _easy_move(state: State, rules: Rules, seat: int, rng: Rng) -> int:
    """A beginner, who aims at the hour, fears the last train, and often forgets overtime."""
    if state.phase == Phase.BETTING:
        halves = rules.max_bet // 2
        return move_of(seat, Verb.BET, 2 + 2 * min(below(rng, halves), below(rng, halves)))
    goal = ON_TIME - below(rng, 4)
    if state.round.jokers > 0 and below(rng, 2) == 0:
        goal += 2
    hits = total(state.round.hands[seat]) < goal
    return move_of(seat, Verb.HIT if hits else Verb.STAND, 0)
