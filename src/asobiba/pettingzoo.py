"""Both games as PettingZoo AEC environments. docs/pettingzoo.md has the spaces and an example."""

import random
from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np

from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.levels import parse_level
from asobiba.games.bbqp.shown import encoding as bbqp
from asobiba.games.jack.shown import encoding as jack
from asobiba.match import Match, bot
from asobiba.render.games import VOICES, names_of

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(
        "Install asobiba with its extra: pip install '.[rl]' in its folder"
    ) from error

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")
_BOUND = 256.0
"""Observations are kept within this of 0. Only a runaway skill gets so far."""


class _Encoding(Protocol):
    def actions(self, rules: Mapping[str, Any], cards: Any) -> list[str]: ...
    def observation(self, view: Any, rules: Mapping[str, Any], cards: Any) -> list[float]: ...


_ENCODINGS: Mapping[str, _Encoding] = {"jack": jack, "bbqp": bbqp}


def env(
    game: str,
    seats: int | None = None,
    rules: Mapping[str, object] | None = None,
    cards: object = None,
    *,
    bots: Mapping[int, str] | None = None,
    render_mode: str | None = None,
) -> Any:
    """An AEC environment. The seats in `bots` are played by those levels, and are not agents."""
    return OrderEnforcingWrapper(
        _Environment(Match(game, seats, rules, cards), bots or {}, render_mode)
    )


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, start: Match, bots: Mapping[int, str], render_mode: str | None) -> None:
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
        for level in bots.values():
            parse_level(level)
        self.render_mode = render_mode
        self._start, self._levels, self._rules = start, dict(bots), start.rules
        self._rng = random.Random()
        self._seats = {f"player_{seat}": seat for seat in range(start.seats) if seat not in bots}
        self.possible_agents = list(self._seats)
        self.actions = self._encoding.actions(self._rules, start.cards)
        """What each action means: a move without its seat number."""
        self._action_of = {move: action for action, move in enumerate(self.actions)}
        size = len(self._encoding.observation(start.view(0), self._rules, start.cards))
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_BOUND, _BOUND, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self._seats
        }

    @property
    def _encoding(self) -> _Encoding:
        return _ENCODINGS[self._start.game]  # not kept, as a module cannot be pickled

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._rng = random.Random(int(seed))
        self._match = self._start.copy()
        self._bots = {
            seat: bot(level, self._rng.getrandbits(63))
            for seat, level in sorted(self._levels.items())
        }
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
        numbers = self._encoding.observation(match.view(seat), self._rules, match.cards)
        observation = np.array(numbers, np.float32).clip(-_BOUND, _BOUND)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self._match.is_over:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self.actions):
            raise IllegalMove(f"An action is 0 to {len(self.actions) - 1}, not {action}.")
        self._match.play(f"{self._seats[self.agent_selection]} {self.actions[action]}")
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
            for agent, seat in self._seats.items():
                self.rewards[agent] = (seat in match.winners) / len(match.winners)
                self.terminations[agent] = True
                self.infos[agent] = {"score": match.scores[seat]}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
