"""Many games at once for one agent, on Gymnasium's vector API. See docs/program/pettingzoo.md."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.levels import Strength, parse_level
from asobiba.core.wording import few, quoted
from asobiba.learning.games import PARTS
from asobiba.learning.problem import Problem, bounded
from asobiba.learning.rows import GROUP, NEW_GAME, WAIT, Rows
from asobiba.match import Match
from asobiba.match.match import checked_seat

# isort: split
# These come after `learning`, which says how to install them.
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

__all__ = ["vector_env"]

MAX_ENVS = 16_384
_MOST_DEALS = 1_000
"""So many games in a row with no move for the agent mean that its seat never has one."""


def vector_env(
    game: str,
    seats: int | None = None,
    rules: Mapping[str, object] | None = None,
    cards: object = None,
    *,
    num_envs: int = 256,
    bots: str = "normal",
    seat: int | None = None,
    reward: str = "win",
) -> Any:
    """`num_envs` games against bots of one level. With no `seat`, the agent takes each in turn."""
    problem = Problem(Match(game, seats, rules, cards), reward)
    return _VectorEnvironment(problem, num_envs, bots, seat)


class _VectorEnvironment(VectorEnv):  # type: ignore[misc]
    def __init__(self, problem: Problem, count: int, bots: str, seat: int | None) -> None:
        start, strength = problem.start, parse_level(bots).strength
        if strength == Strength.HARD:
            raise InvalidSetup("bots is random, easy or normal. hard plays in asobiba.pettingzoo.")
        if not isinstance(count, int) or not 1 <= count <= MAX_ENVS:
            raise InvalidSetup(f"num_envs is from 1 to {MAX_ENVS:,}, not {quoted(count)}.")
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.num_envs = count
        self.single_action_space = problem.action_space()
        self.single_observation_space = problem.observation_space()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.actions, self.observation_names = problem.actions, problem.observation_names
        self.encode = problem.encode
        self._problem, self._moves = problem, np.array(problem.moves)
        self._seat = None if seat is None else checked_seat(seat, start.seats)
        self._groups = {
            first: PARTS[start.game].group(problem.opening, problem.encoding, strength)
            for first in range(0, count, GROUP)
        }
        self._rows = Rows(
            seats=np.zeros(count, np.int64),
            orders=np.zeros(count, np.int64),
            seeds=np.zeros(count, np.int64),
            observations=np.zeros((count, len(self.observation_names)), np.float32),
            masks=np.zeros((count, len(self.actions)), np.int8),
            scores=np.zeros((count, start.seats), np.int64),
            won=np.zeros((count, start.seats), np.bool_),
            action_of=np.zeros(self._moves.max() + 1, np.int64),
        )
        self._rows.action_of[self._moves] = range(len(self._moves))
        self._every = np.arange(count)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Any, Any]:
        """With a `reset_mask` among the options, the other games go on."""
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise InvalidSetup(f"reset_mask is {self.num_envs} booleans, one for each game.")
        super().reset(seed=None if seed is None else int(seed))
        games = np.flatnonzero(mask)
        self._rows.seats[games] = games - 1
        self._deal(games)
        return self._observations(), {}

    def step(self, actions: object) -> tuple[Any, Any, Any, Any, Any]:
        """A game that ends is replaced at once. An illegal action changes no game."""
        rows, chosen = self._rows, self._problem.checked_actions(actions, self.num_envs)
        self._check_legal(chosen)
        rows.orders[:] = self._moves[chosen] + rows.seats
        self._play_on()
        over = np.asarray(rows.won.any(axis=1))
        rewards, infos = np.zeros(self.num_envs), {}
        if (ended := np.flatnonzero(over)).size:
            paid = self._problem.rewards(rows.scores[ended], rows.won[ended])
            rewards[ended] = paid[range(len(ended)), rows.seats[ended]]
            infos = self._endings(over)
            self._deal(ended)
        return self._observations(), rewards, over, np.zeros_like(over), infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observation's `action_mask`, under the name that some libraries call."""
        return self._rows.masks.astype(np.bool_)

    def _check_legal(self, chosen: NDArray[np.intp]) -> None:
        masks = self._rows.masks
        for row in np.flatnonzero(masks[self._every, chosen] == 0):
            if not masks[row].any():
                raise ResetNeeded("Call reset() before step().")
            raise IllegalMove(
                f"Action {chosen[row]}, {self.actions[chosen[row]]}, is not allowed in game {row}. "
                f"Allowed now: {few([self.actions[n] for n in np.flatnonzero(masks[row])])}."
            )

    def _deal(self, games: NDArray[np.intp]) -> None:
        """Begin these games anew, passing over any that ends before the agent has a move."""
        rows, seats = self._rows, self._problem.start.seats
        for _deal in range(_MOST_DEALS):
            following = (rows.seats[games] + 1) % seats
            rows.seats[games] = following if self._seat is None else self._seat
            rows.seeds[games] = self.np_random.integers(2**63, size=len(games))
            rows.orders[:] = WAIT
            rows.orders[games] = NEW_GAME
            self._play_on()
            games = games[rows.won[games].any(axis=1)]
            if not games.size:
                return
        raise InvalidSetup("With these rules, the agent's seat never has a move to make.")

    def _play_on(self) -> None:
        for first, group in self._groups.items():
            group.play_on(self._rows, first)

    def _observations(self, games: Any = slice(None)) -> dict[str, Any]:
        rows = self._rows
        return {
            "observation": bounded(rows.observations[games]),
            "action_mask": rows.masks[games].copy(),
        }

    def _endings(self, over: NDArray[np.bool_]) -> dict[str, Any]:
        """The infos of a step that ended games, laid out as Gymnasium's own environments do."""
        rows, last = self._rows, np.full(self.num_envs, None)
        for row in np.flatnonzero(over):
            last[row] = self._observations(row)
        scores = np.where(over, rows.scores[self._every, rows.seats], 0)
        return {
            "final_obs": last,
            "_final_obs": over.copy(),
            "final_info": {"score": scores, "_score": over.copy()},
            "_final_info": over.copy(),
        }
