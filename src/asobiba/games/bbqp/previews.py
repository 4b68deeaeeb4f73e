"""What a seat's choices would lead to, from the rule code."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from asobiba.games.bbqp.scoring import best_plate
from asobiba.games.bbqp.state import Rules, State


class Previews(TypedDict):
    best_plate_points: int


def previews(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> Previews:
    return Previews(best_plate_points=best_plate(rules, state.pitmasters[seat])[0])
