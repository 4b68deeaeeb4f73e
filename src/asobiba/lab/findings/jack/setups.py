"""The set-ups that Black Company Jack's questions compare, by name."""

from collections.abc import Mapping
from typing import Any

BASE = "base"
SEATS = range(2, 7)
USUAL_SEATS = 4
HARD = "hard:100"

SETUPS: Mapping[str, Mapping[str, Any]] = {
    BASE: {},
    "bound_boss": {"boss_chooses": False},
    "kings": {"kings": True},
    "five": {"start_five": True},
    "nine": {"start_nine": True},
    "five_and_nine": {"start_five": True, "start_nine": True},
    "one_joker": {"jokers": 1},
    "no_jokers": {"jokers": 0},
    "plain_payout": {"white_payout": 1},
    "double_payout": {"white_payout": 2},
    "boss_17": {"boss_min": 17},
    "boss_18": {"boss_min": 18},
}
"""Each is solved for two seats, and played at a table of the usual size."""
DUEL = "duel"


def at_table(setup: str, seats: int) -> str:
    return f"{setup}@{seats}"
