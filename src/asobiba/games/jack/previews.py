"""What a seat's choices would lead to, from the rule code."""

from typing_extensions import TypedDict

from asobiba.games.jack.hands import LAST_TRAIN
from asobiba.games.jack.state import Rules, State


class Previews(TypedDict):
    safe_hours: int


def previews(state: State, rules: Rules, seat: int) -> Previews:
    return Previews(safe_hours=LAST_TRAIN - state.round.hands[seat].hard)
