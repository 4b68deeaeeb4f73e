"""A set-up as an agent meets it: its actions, observations and reward."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.wording import quoted
from asobiba.learning.games import PARTS
from asobiba.match import Match

_REWARDS = ("win", "score")
_BOUND = 256.0
"""Observations are kept within this of 0. Only a runaway skill gets so far."""


class Problem:
    def __init__(self, start: Match, reward: str) -> None:
        if reward not in _REWARDS:
            raise InvalidSetup(f"reward is win or score, not {quoted(reward)}.")
        self.start, self._reward = start, reward
        opening: Any = start._game
        self.opening = opening
        self.encoding = PARTS[start.game].encoding(opening.rules, start.cards)
        self.moves = list(self.encoding.moves())
        self.actions: list[str] = [opening.notation(move) for move in self.moves]
        """What each action means: a move without its seat number."""
        table, seat = self.encoding.names()
        seats = ["me", *(f"next{step}" for step in range(1, start.seats))]
        self.observation_names = [*table, *(f"{who}.{name}" for who in seats for name in seat)]

    def action_space(self) -> Any:
        return spaces.Discrete(len(self.actions))

    def observation_space(self) -> Any:
        return spaces.Dict(
            observation=spaces.Box(-_BOUND, _BOUND, (len(self.observation_names),), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
        )

    def encode(self, view: Mapping[str, Any]) -> NDArray[np.float32]:
        """The observation for a seat's view, from `Match.view` or from the HTTP API."""
        numbers, start = np.empty(len(self.observation_names), np.float32), self.start
        problem = f"That is not a view of this game of {start.game} for {start.seats} seats."
        try:
            fits = view["game"] == start.game and len(view["scores"]) == start.seats
            if fits:
                self.encoding.write(view, numbers)
        except (LookupError, TypeError) as error:
            raise InvalidSetup(f"{problem} It fails at {error}.") from None
        if not fits:
            raise InvalidSetup(problem)
        return bounded(numbers)

    def checked_actions(self, given: object, count: int) -> NDArray[np.intp]:
        """`count` actions, from whole numbers in an array of any shape."""
        try:
            actions = np.asarray(given).ravel()
        except ValueError:  # a ragged list
            actions = np.empty(0)
        is_whole = actions.size == count and actions.dtype.kind in "iu"
        if not is_whole or actions.min() < 0 or actions.max() >= len(self.actions):
            wanted = "An action is a whole number" if count == 1 else f"Give {count} whole numbers"
            raise IllegalMove(f"{wanted} from 0 to {len(self.actions) - 1}, not {quoted(given)}.")
        return actions.astype(np.intp)

    def rewards(self, scores: ArrayLike, won: ArrayLike) -> NDArray[np.float64]:
        """What each seat is paid for finished games. The arrays' last axis is the seat."""
        amounts = np.asarray(won if self._reward == "win" else scores, np.float64)
        total = amounts.sum(axis=-1, keepdims=True)
        if self._reward == "win":
            return np.asarray(amounts / total)
        return np.asarray(amounts - (total - amounts) / (self.start.seats - 1))


def bounded(numbers: NDArray[np.float32]) -> NDArray[np.float32]:
    """A copy that lies within the observation space."""
    return numbers.clip(-_BOUND, _BOUND)
