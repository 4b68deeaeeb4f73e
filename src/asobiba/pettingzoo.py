"""Both games as PettingZoo AEC environments. See docs/program/pettingzoo.md."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np

from asobiba.core.errors import InvalidSetup
from asobiba.core.levels import parse_level
from asobiba.learning.problem import Problem
from asobiba.match import Match, bot
from asobiba.match.own_bots import Chooser, OwnBot
from asobiba.render.games import VOICES, names_of

# isort: split
# These come after `learning`, which says how to install them.
from gymnasium import logger
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")


def env(
    game: str,
    seats: int | None = None,
    rules: Mapping[str, object] | None = None,
    cards: object = None,
    *,
    bots: Mapping[int, str | Chooser] | None = None,
    reward: str = "win",
    render_mode: str | None = None,
) -> Any:
    """An AEC environment. The seats in `bots`, each a level or a user's bot, are not agents."""
    problem = Problem(Match(game, seats, rules, cards), reward)
    return OrderEnforcingWrapper(_Environment(problem, bots or {}, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(
        self, problem: Problem, bots: Mapping[int, str | Chooser], render_mode: str | None
    ) -> None:
        start = problem.start
        super().__init__()
        self.metadata = {
            "name": f"{start.game}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        if render_mode not in (None, *_RENDER_MODES):
            raise InvalidSetup(f"render_mode is ansi, human or None, not {render_mode!r}.")
        if not set(bots) < set(range(start.seats)):
            raise InvalidSetup(f"bots may hold some of the seats 0 to {start.seats - 1}, not all.")
        self._levels = {seat: it for seat, it in bots.items() if isinstance(it, str)}
        for level in self._levels.values():
            parse_level(level)
        self._own = {
            seat: OwnBot(getattr(it, "__name__", type(it).__name__), it)
            for seat, it in bots.items()
            if not isinstance(it, str)
        }
        self.render_mode = render_mode
        self._problem = problem
        self._rng = random.Random()
        self._seats = {f"player_{seat}": seat for seat in range(start.seats) if seat not in bots}
        self.possible_agents = list(self._seats)
        self.actions, self.observation_names = problem.actions, problem.observation_names
        self.encode = problem.encode
        self._action_of = {move: action for action, move in enumerate(self.actions)}
        self.action_spaces = {agent: problem.action_space() for agent in self._seats}
        self.observation_spaces = {agent: problem.observation_space() for agent in self._seats}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._rng = random.Random(int(seed))
        self._match = self._problem.start.copy()
        self._bots: dict[int, Chooser] = {
            seat: bot(level, self._rng.getrandbits(63))
            for seat, level in sorted(self._levels.items())
        }
        self._bots.update(self._own)
        self._told = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._play_to_an_agent()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, match = self._seats[agent], self._match
        mask = np.zeros(len(self.actions), np.int8)
        if agent == self.agent_selection:
            mask[[self._action_of[move.partition(" ")[2]] for move in match.legal_moves(seat)]] = 1
        return {"observation": self.encode(match.view(seat)), "action_mask": mask}

    def step(self, action: object) -> None:
        if self._match.is_over:
            self._was_dead_step(action)
            return
        [chosen] = self._problem.checked_actions(action, 1)
        self._match.play(f"{self._seats[self.agent_selection]} {self.actions[chosen]}")
        self._play_to_an_agent()

    def render(self) -> str | None:
        """What a spectator has seen since the last call."""
        if self.render_mode is None:
            logger.warn("render() shows nothing unless env() is given a render_mode.")
        match = self._match
        lines = VOICES[match.game].narrate(match, None, names_of(match), self._told)
        self._told = len(match.events())
        text = "".join(f"{line.text}\n" for line in lines)
        if self.render_mode == "human":
            print(text, end="")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _play_to_an_agent(self) -> None:
        match = self._match
        match.play_chance(self._rng)
        while (due := match.to_move) and due[0] in self._bots:
            match.play(self._bots[due[0]].choose(match, due[0]))
            match.play_chance(self._rng)
        self.agent_selection = f"player_{due[0]}" if due else self.agents[0]
        if match.is_over:
            won = [seat in match.winners for seat in range(match.seats)]
            paid = self._problem.rewards(match.scores, won)
            for agent, seat in self._seats.items():
                self.rewards[agent] = float(paid[seat])
                self.terminations[agent] = True
                self.infos[agent] = {"score": match.scores[seat]}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
