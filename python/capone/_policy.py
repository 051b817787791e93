"""A function of your own as a player."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from capone._errors import InputError, RunError
from capone._game import View
from capone._native import Move
from capone._spaces import ACTIONS, OBSERVATION_SIZE, Flags, Floats, Integers

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Policy:
    """A player that chooses the actions of many games in one call.

    `function(observations, masks)` gets a row for each game, as in a `Step`, and returns an action
    for each row. The rows mix games and seats, so it must remember nothing. Their number is always
    a power of two, so that a compiler such as JAX's meets few shapes. A study calls it on its own
    threads, one call at a time, so `torch.no_grad()` and the like belong inside it.

    A policy takes the place of a spec in `run`, `compare` and `tournament`, and among the opponents
    of a `VectorEnv`. `label` is its name in results; by default that of the function.

    >>> from capone import VectorEnv
    >>> first = Policy(lambda observations, masks: masks.argmax(axis=1), label="first")
    >>> step = VectorEnv(8, opponents=first).reset()
    """

    __module__ = "capone"

    def __init__(
        self, function: Callable[[Floats, Flags], ArrayLike], label: str | None = None
    ) -> None:
        if not callable(function):
            raise TypeError(f"a Policy takes function(observations, masks), not {function!r}")
        if label is None:
            label = getattr(function, "__name__", "policy").replace("<lambda>", "policy")
        if not isinstance(label, str):
            raise TypeError(f"label must be a text, not {label!r}")
        if not label.strip() or not label.isprintable():
            raise InputError(f"a label must be some text on one line, not {label!r}")
        self.function, self.label = function, label

    def choose(self, view: View) -> Move:
        """Its move in one game, as `Bot.choose` gives it."""
        return view.decide(lambda observation, mask: self._act(observation, mask)[0])

    def _act(self, observations: Floats, masks: Flags) -> Integers:
        """An action for each row of these flat arrays. The compiled part calls it."""
        import numpy as np

        observations = observations.reshape(-1, OBSERVATION_SIZE)
        masks = masks.reshape(-1, len(ACTIONS))
        wanted = len(masks)
        rows = 1 << (wanted - 1).bit_length()
        if rows > wanted:
            repeated = np.arange(rows) % wanted
            observations, masks = observations[repeated], masks[repeated]
        answer = self.function(observations, masks)
        if isinstance(answer, tuple) and not all(np.isscalar(it) for it in answer):
            raise RunError("a policy must return its actions alone, not a tuple that holds them")
        actions = np.asarray(answer)
        if actions.shape != (rows,) or actions.dtype.kind not in "iu":
            raise RunError(
                f"a policy must return an integer for each of its {rows} rows, not an array of "
                f"{actions.dtype} with the shape {actions.shape}"
            )
        return actions[:wanted].astype(np.int64)

    def __repr__(self) -> str:
        return f"<capone.Policy {self.label}>"
