"""Capone as a PettingZoo environment: `capone.pettingzoo.env(players=4)`."""

import random
from typing import Any, ClassVar

import numpy as np

from capone import _inputs
from capone._errors import IllegalMoveError, InputError
from capone._game import Game
from capone._inputs import RulesLike
from capone._spaces import ACTIONS, HIGHEST_FEATURE, OBSERVATION_SIZE, OBSERVATION_VERSION
from capone._stages import StagedGame

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    advice = 'capone.pettingzoo needs an extra: pip install "capone-sim[pettingzoo]"'
    raise ModuleNotFoundError(advice, name=error.name) from error

__all__ = ["env", "raw_env"]


def env(players: int = 4, *, rules: RulesLike = None, render_mode: str | None = None) -> AECEnv:
    """A `raw_env` in PettingZoo's wrapper that insists on `reset` before the first step."""
    return OrderEnforcingWrapper(raw_env(players, rules=rules, render_mode=render_mode))


class raw_env(AECEnv):  # type: ignore[misc]
    """The agents `seat_1`, `seat_2`, … take their moves one action at a time.

    The only reward is a seat's share of the win. A game that is unfinished after the last year is
    truncated. An action that the mask does not allow raises `IllegalMoveError`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"capone_v{OBSERVATION_VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int = 4, *, rules: RulesLike = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self._staged = StagedGame(Game(players, rules=rules))
        # Until a seed is given it keeps no generator, which its copies would share.
        self._seeds: random.Random | None = None
        self._seats = {f"seat_{seat}": seat for seat in range(1, players + 1)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, HIGHEST_FEATURE, (OBSERVATION_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game(self) -> Game:
        """A copy of the game, after its last whole move."""
        return self._staged.game.clone()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the game of `Game(seed=seed)`. The seed also fixes the games of later resets.

        Until a seed is given, the system draws each game, so copies of an environment differ.
        """
        if seed is None:
            seed = (self._seeds or random.SystemRandom()).getrandbits(64)
        else:
            seed = _inputs.seed_of(seed)
            self._seeds = random.Random(seed)
        self._staged = StagedGame(self._staged.game._with_seed(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = f"seat_{self._staged.game.seat}"

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = self._staged.observe(self._seats[agent])
        return {"observation": observation, "action_mask": mask.view(np.int8)}

    def step(self, action: int | None) -> None:
        game, agent = self._staged.game, self.agent_selection
        # A wrapper may end the game for an agent too, as after an illegal action.
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            if self.agents and self.agent_selection not in self.agents:
                # The game cannot go on without the seat that is to move.
                self.truncations.update(dict.fromkeys(self.agents, True))
                self.agent_selection = self.agents[0]
            return
        if action is None:
            raise IllegalMoveError(f"{agent} must take an action, not None")
        self._staged.take(action)
        if f"seat_{game.seat}" in self.agents:
            self.agent_selection = f"seat_{game.seat}"
        else:
            # The game is over, or it awaits an agent that has left.
            is_decided = game.is_over and game.outcome != "unfinished"
            ended = self.terminations if is_decided else self.truncations
            ended.update(dict.fromkeys(self.agents, True))
            self.rewards = {it: game.rewards[self._seats[it] - 1] for it in self.agents}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The view of the seat to move: returned in the mode `ansi`, and printed in `human`."""
        if self.render_mode == "human":
            print(self._staged.game.view(), end="\n\n")
        return str(self._staged.game.view()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
