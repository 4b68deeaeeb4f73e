"""A beginner, who aims at the hour, fears the last train, and often forgets about overtime."""

from asobiba.core.jit import rule
from asobiba.core.moves import move_of
from asobiba.core.rng import Rng, below
from asobiba.games.jack.hands import ON_TIME
from asobiba.games.jack.state import Phase, Rules, State, Verb, total


@rule
def easy_move(state: State, rules: Rules, seat: int, rng: Rng) -> int:
    if state.phase == Phase.BETTING:
        halves = rules.max_bet // 2
        return move_of(seat, Verb.BET, 2 + 2 * min(below(rng, halves), below(rng, halves)))
    goal = ON_TIME - below(rng, 4)
    if state.round.jokers > 0 and below(rng, 2) == 0:
        goal += 2
    hits = total(state.round.hands[seat]) < goal
    return move_of(seat, Verb.HIT if hits else Verb.STAND, 0)
