"""The set-ups that BBQP's questions compare, by name."""

from collections.abc import Mapping
from typing import Any

BASE = "base"
USUAL_SEATS = 4
ROUNDS = 5
HARD = "hard:32"
"""The second opinion. A game of it costs some hundreds of `normal`'s."""

IDEAS: Mapping[str, Any] = {
    "guts_die": 8,
    "roll": "after",
    "priority": "total",
    "slots": [2, 3, 4, 3],
    "first_pick_good": 2,
    "quality_everywhere": True,
    "growth": "success",
    "hot_bonus": 1,
    "combo_appeal": 1,
}
"""The value at which each of the designer's other ideas is tried."""

SETUPS: Mapping[str, Mapping[str, Any]] = {
    BASE: {},
    "rotate": {"start_player": "rotate"},
    "markets_3": {"main_market": 3, "side_market": 3, "item_market": 3},
    "markets_2": {"main_market": 2, "side_market": 2, "item_market": 2},
    "workers_3": {"workers": [4, 6, 6]},
    "workers_5": {"workers": [4, 4, 4, 6, 6]},
    "rounds_4": {"rounds": 4},
    "rounds_3": {"rounds": 3},
    "seats_3": {"seats": 3},
    **{key: {key: value} for key, value in IDEAS.items()},
}
"""Rule options, and `seats` where they are not the usual number."""
