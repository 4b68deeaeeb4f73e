"""What items do in play. Those that score are in `scoring.py`."""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.cards.model import ItemEffect
from asobiba.games.bbqp.rules.gains import gain_appeal, gain_quality, grow
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.state import (
    UNROLLED,
    Cause,
    Rules,
    State,
    Verb,
    add,
    first_die,
    index_of,
)


@rule
def acquire(state: State, rules: Rules, log: Log, seat: int, card: int) -> None:
    """An item works from the moment it is taken."""
    held = state.holdings[seat]
    item = rules.cards[card]
    if item.effect == ItemEffect.DIE_BONUS:
        held.die_bonus[item.target] += item.amount
    elif item.effect == ItemEffect.AUTO_TEND:
        held.auto_tend = max(held.auto_tend, item.amount)
    elif item.effect == ItemEffect.APPEAL_EACH_ROUND:
        held.appeal_each_round += item.amount
    elif item.effect == ItemEffect.GAIN_APPEAL:
        gain_appeal(state, log, seat, item.amount, Cause.ITEM, card)
    elif item.effect == ItemEffect.GAIN_GOOD:
        gain_quality(state, log, seat, item.amount, Cause.ITEM, card)
    elif item.effect == ItemEffect.GAIN_PIT:
        pits = min(item.amount, state.stock)
        state.stock -= pits
        held.pits += pits
        note(log, Happening.PITS, seat, card=card, amount=pits, cause=Cause.ITEM)
    elif item.effect == ItemEffect.UPGRADE_DIE:
        held.upgrades_due += item.amount
    elif item.effect == ItemEffect.REROLL or item.effect == ItemEffect.NUDGE:
        uses = item.amount if item.effect == ItemEffect.REROLL else 1
        held.uses[held.items.count] = uses
        held.tricks += uses
    elif item.effect == ItemEffect.EXTRA_SIDE:
        held.extra_sides += item.amount
    elif item.effect == ItemEffect.CLASH_SHIELD:
        held.clash_shield += item.amount
    add(held.items, card)


@rule
def offer_tricks(state: State, legal: Moves) -> None:
    held = state.holdings[state.turn]
    if held.tricks > 0 and state.dice[state.die].shows != UNROLLED:
        for index in range(held.items.count):
            if held.uses[index] > 0:
                offer(legal, state.turn, Verb.USE, held.items.cards[index])


@rule
def use(state: State, rules: Rules, log: Log, card: int) -> None:
    """Reroll or nudge the die just rolled. A reroll loses its nudges."""
    held = state.holdings[state.turn]
    held.uses[index_of(held.items, card)] -= 1
    held.tricks -= 1
    die = state.dice[state.die]
    item = rules.cards[card]
    die.shows = UNROLLED if item.effect == ItemEffect.REROLL else die.shows + item.amount
    note(
        log, Happening.USED, state.turn, die=state.die, sides=die.sides, value=die.shows, card=card
    )


@rule
def upgrade_dice(state: State, rules: Rules, log: Log, seat: int) -> None:
    """For each upgrade taken this round, the smallest worker grows."""
    held = state.holdings[seat]
    for _ in range(held.upgrades_due):
        smallest = first_die(seat)
        for die in range(smallest + 1, smallest + rules.worker_count):
            if state.dice[die].sides < state.dice[smallest].sides:
                smallest = die
        grow(state, log, smallest, Cause.ITEM)
    held.upgrades_due = 0
