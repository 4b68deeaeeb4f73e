"""What a skill brings a seat, found by running the rules on a copy. No bot knows any effect."""

from asobiba.core.jit import large_rule, rule
from asobiba.core.structs import Struct, clear, copy_into
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.gains import LARGEST_DIE
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.skills.run import use
from asobiba.games.bbqp.rules.state import UNROLLED, State

_PIT_POINTS = 0.2
PIP_POINTS = 0.08
_GROWTH_POINTS_A_ROUND = 0.1


class Gains(Struct):
    """The rivals' are those of the average rival."""

    quality: Feature
    appeal: Feature
    pits: Feature
    growth: Feature
    pips: Feature
    """What uses add to dice."""
    rivals_quality: Feature
    rivals_appeal: Feature


@rule
def add_gains(total: Gains, gains: Gains, times: float) -> None:
    total.quality += times * gains.quality
    total.appeal += times * gains.appeal
    total.pits += times * gains.pits
    total.growth += times * gains.growth
    total.pips += times * gains.pips
    total.rivals_quality += times * gains.rivals_quality
    total.rivals_appeal += times * gains.rivals_appeal


@large_rule
def add_changes(total: Gains, before: State, after: State, rules: Rules, seat: int) -> None:
    """Add how the counters on the table differ between two states."""
    for each in range(rules.seats):
        old, new = before.holdings[each], after.holdings[each]
        if each == seat:
            total.quality += new.quality - old.quality
            total.appeal += new.appeal - old.appeal
            total.pits += new.pits - old.pits
            for index in range(new.skill_count):
                skill = new.skills[index]
                total.growth += float(after.growth_due[skill]) - float(before.growth_due[skill])
        else:
            total.rivals_quality += (new.quality - old.quality) / (rules.seats - 1)
            total.rivals_appeal += (new.appeal - old.appeal) / (rules.seats - 1)


@rule
def plain_worth(state: State, rules: Rules, gains: Gains) -> float:
    """In points of lead, at rough prices that the networks correct."""
    appeal_points = 0.05 * rules.clash_penalty + 0.15 * rules.ideas.hot_bonus
    worth = gains.quality - gains.rivals_quality + PIP_POINTS * gains.pips
    worth += appeal_points * min(max(gains.appeal - gains.rivals_appeal, -12.0), 12.0)
    worth += _GROWTH_POINTS_A_ROUND * min(gains.growth, 8.0) * (rules.rounds - state.round)
    return worth + _PIT_POINTS * min(gains.pits, 2.0)


@large_rule
def try_use(state: State, rules: Rules, card: int, trial: State, gains: Gains) -> None:
    """Use a card in `trial`. A die that is to be rolled again counts as its average."""
    copy_into(trial, state)
    use(trial, rules, Log(), card)
    clear(gains)
    add_changes(gains, state, trial, rules, state.turn)
    die = trial.dice[state.die]
    shows = (die.sides + 1) / 2 if die.shows == UNROLLED else min(die.shows, LARGEST_DIE)
    gains.pips = shows - min(state.dice[state.die].shows, LARGEST_DIE)
