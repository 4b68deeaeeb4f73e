"""What the networks are told of the rules in play."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.bots.plates import rounds_left
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.state import (
    Rules,
    State,
)


class Setting(Struct):
    """The options, mostly as differences from the final rules, since a zero costs no time."""

    one: Feature
    rounds_left: Feature
    ending: Annotated[Array[Feature], 3]
    """Which of the last three rounds this is, counting back."""
    seats: Feature
    workers: Feature
    markets: Annotated[Array[Feature], len(Kind)]
    plate_mains: Feature
    bad_up_to: Feature
    good_from: Feature
    clash_penalty: Feature
    clash_per_card: Feature
    combo_per_main: Feature
    rotates: Feature
    roll_after: Feature
    priority_by_total: Feature
    slots: Feature
    first_pick_good: Feature
    quality_everywhere: Feature
    growth_by_success: Feature
    hot_bonus: Feature
    combo_appeal: Feature


@rule
def read_setting(state: State, rules: Rules, setting: Setting) -> None:
    rounds = rounds_left(state, rules)
    setting.one = 1
    setting.rounds_left = rounds
    for index in range(3):
        setting.ending[index] = rounds == index + 1
        setting.markets[index] = rules.market_sizes[index] - 4
    setting.seats = rules.seats - 4
    setting.workers = rules.worker_count - 4
    setting.plate_mains = rules.plate_mains - 2
    setting.bad_up_to = rules.bad_up_to - 3
    setting.good_from = rules.good_from - 6
    setting.clash_penalty = rules.clash_penalty - 1
    setting.clash_per_card = rules.clash_per_card
    setting.combo_per_main = rules.combo_per_main
    setting.rotates = rules.start_player_rotates
    ideas = rules.ideas
    setting.roll_after = ideas.roll_after
    setting.priority_by_total = ideas.priority_by_total
    setting.slots = ideas.slots[0] > 0
    setting.first_pick_good = ideas.first_pick_good
    setting.quality_everywhere = ideas.quality_everywhere
    setting.growth_by_success = ideas.growth_by_success
    setting.hot_bonus = ideas.hot_bonus
    setting.combo_appeal = ideas.combo_appeal
