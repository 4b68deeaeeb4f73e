"""The bots. None reads `face_down` or another seat's pick."""

from asobiba.core.jit import compiled, rule
from asobiba.core.levels import Skill
from asobiba.core.moves import Moves, any_of, move_of
from asobiba.core.rng import Rng
from asobiba.games.jack.hands import ON_TIME
from asobiba.games.jack.rules import list_moves
from asobiba.games.jack.settling import outcome
from asobiba.games.jack.state import Phase, Rules, State, Status, Verb, total


@compiled
def choose(state: State, rules: Rules, seat: int, skill: int, rng: Rng, legal: Moves) -> int:
    list_moves(state, rules, seat, legal)
    if skill == Skill.RANDOM or state.phase != Phase.CHOOSING:
        return any_of(legal, rng)
    hand = state.round.hands[seat]
    if seat == state.round.boss:
        hits = total(hand) <= ON_TIME + 1 and _boss_is_behind(state, rules)
    else:
        hits = total(hand) < ON_TIME
    return move_of(seat, Verb.HIT if hits else Verb.STAND, 0)


@rule
def _boss_is_behind(state: State, rules: Rules) -> bool:
    boss = state.round.hands[state.round.boss]
    owed = 0
    for seat in range(rules.seats):
        hand = state.round.hands[seat]
        if hand.status == Status.HOME:
            owed += max(hand.bet, 1) * outcome(hand, boss, state.round.jokers > 0)
    return owed > 0
