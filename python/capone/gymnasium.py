"""One seat of Capone as a Gymnasium environment: `capone.gymnasium.env(players=4)`."""

import dataclasses
from typing import Any, SupportsIndex

import numpy as np

from capone import _inputs
from capone._errors import InputError
from capone._inputs import RulesLike
from capone._spaces import (
    ACTIONS,
    HIGHEST_FEATURE,
    OBSERVATION_SIZE,
    OBSERVATION_VERSION,
    Flags,
    Floats,
)
from capone._vector import Opponents, Step, VectorEnv

try:
    import gymnasium
except ModuleNotFoundError as error:
    advice = 'capone.gymnasium needs an extra: pip install "capone-sim[gymnasium]"'
    raise ModuleNotFoundError(advice, name=error.name) from error

__all__ = ["CaponeEnv", "env"]

#: The name by which `gymnasium.make` knows it, once this module is imported.
ID = f"Capone-v{OBSERVATION_VERSION}"


def env(
    players: int = 4,
    *,
    opponents: Opponents = "learned",
    rules: RulesLike = None,
    render_mode: str | None = None,
) -> "CaponeEnv":
    """A `CaponeEnv` without any wrapper, so that its `action_masks` is at hand."""
    keywords = {
        "players": players,
        "opponents": opponents,
        "rules": rules,
        "render_mode": render_mode,
    }
    made = CaponeEnv(players, opponents=opponents, rules=rules, render_mode=render_mode)
    made.spec = dataclasses.replace(
        gymnasium.spec(ID), kwargs=keywords, order_enforce=False, disable_env_checker=True
    )
    return made


class CaponeEnv(gymnasium.Env[Floats, SupportsIndex]):
    """You play one seat among `opponents`, an action at a time. It moves on by one with each game.

    The only reward is your share of the win. A game that is unfinished after the last year is
    truncated. Gymnasium wants every action of the space to be taken, so one that `action_masks()`
    forbids loses the game at once, with `info["illegal_action"]`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        players: int = 4,
        *,
        opponents: Opponents = "learned",
        rules: RulesLike = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            # Stable-Baselines3 asks for `rgb_array`, and does without it only after a TypeError.
            raise TypeError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        if opponents is None:
            raise InputError("one seat needs opponents; capone.pettingzoo plays all seats")
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = gymnasium.spaces.Box(
            0, HIGHEST_FEATURE, (OBSERVATION_SIZE,), np.float32
        )
        self._table = VectorEnv(1, players, rules=rules, opponents=opponents)
        self._step: Step | None = None
        self._is_over = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Begins the next game. A seed fixes that and all later ones; else the system draws one."""
        super().reset(seed=seed)
        if seed is not None or self._step is None:
            self._step = self._table.reset(int(self.np_random.integers(2**63)))
            # A loop that seeds every game must not sit in the first seat each time.
            for _ in range(self.np_random.integers(self._table.players)):
                self._step = self._table.reset()
        elif not self._step.done[0]:
            self._step = self._table.reset()
        # Otherwise the table has begun the next game by itself.
        self._step.done[0] = self._is_over = False
        return self._step.observation[0].copy(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        if self._step is None or self._is_over:
            raise InputError("call reset() first, and again after each game")
        index = _inputs.whole("action", action, 0, len(ACTIONS) - 1)
        if not self._step.mask[0, index]:
            self._is_over = True
            info = self._info() | {"illegal_action": True}
            return self._step.observation[0].copy(), 0.0, True, False, info
        seat, step = int(self._step.seat[0]), self._table.step([index])
        self._step, self._is_over = step, bool(step.done[0])
        if not self._is_over:
            return step.observation[0], 0.0, False, False, self._info()
        reward, truncated = float(step.reward[0, seat - 1]), bool(step.truncated[0])
        return (
            step.final_observation[0],
            reward,
            not truncated,
            truncated,
            self._info() | {"seat": seat},
        )

    def action_masks(self) -> Flags:
        """For each action, whether it is allowed now. None is, between two games."""
        if self._step is None or self._is_over:
            return np.zeros(len(ACTIONS), np.bool_)
        mask: Flags = self._step.mask[0].copy()
        return mask

    def render(self) -> str | None:
        """In the mode `ansi`, what your seat sees, as a text."""
        if self.render_mode is None:
            return None
        return "The game is over." if self._is_over else str(self._table.game(0).view())

    def _info(self) -> dict[str, Any]:
        seat = 0 if self._step is None else int(self._step.seat[0])
        return {"seat": seat, "action_mask": self.action_masks().view(np.int8)}


gymnasium.register(ID, entry_point="capone.gymnasium:CaponeEnv")
