"""Many games a call, on NumPy arrays."""

from __future__ import annotations

import functools
import os
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from capone import _inputs, _native
from capone._errors import InputError
from capone._game import Game
from capone._inputs import PathLike, RulesLike
from capone._policy import Policy
from capone._seeds import Seed
from capone._spaces import OBSERVATION_SIZE, Flags, Floats, Integers

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

#: A step of so many games already returns 200 MB.
MOST_GAMES = 65_536


Opponents: TypeAlias = PathLike | Policy | Sequence[PathLike | Policy]


class _Arrays(NamedTuple):
    observation: Floats
    mask: Flags
    seat: Integers
    reward: Floats
    done: Flags


class Step(_Arrays):
    """What every game shows after a call. The first axis is the game, and the arrays are new.

    - `observation`, float32: what the seat to move sees.
    - `mask`, bool: the actions that it may take.
    - `seat`, int64: that seat, from 1.
    - `reward`, float32: a column for each seat, with its share of the win if the game has ended.
    - `done`, bool: whether the game has ended. The first three then belong to the next game.

    It unpacks into those five. `truncated` and `final_observation` say more of the games that ended.
    """

    # The games that have ended, and the last observation of each. Few steps end a game.
    _ends: tuple[Integers, Floats] | None = None

    @functools.cached_property
    def truncated(self) -> Flags:
        """Whether the game was cut off by the year limit, and so was not lost, but left unfinished."""
        cut_off: Flags = self.done & ~self.reward.any(axis=1)
        return cut_off

    @functools.cached_property
    def final_observation(self) -> Floats:
        """Where a game has ended, what the seat that you last played sees of its end; else zeros."""
        import numpy as np

        rows = np.zeros_like(self.observation)
        if self._ends is not None:
            rows[self._ends[0]] = self._ends[1].reshape(-1, OBSERVATION_SIZE)
        elif self.done.any():
            raise InputError("this Step was made without the last observations of its games")
        return rows

    def _replace(self, /, **arrays: Any) -> Step:  # noqa: ANN401
        step = super()._replace(**arrays)
        step.__dict__ |= self.__dict__
        return step


class VectorEnv:
    """`count` games side by side. A game that ends is replaced by a new one at once.

    Without `opponents` the caller plays every seat. With a bot's spec or a `Policy`, or a list of
    them for the seats clockwise from the caller's, it plays one seat, which moves on by one with
    each new game. If the list is too short, its last entry takes the remaining seats.

    `seed` fixes the deals. They are for training: no study plays them, whatever its seed. None takes
    a seed from `random`, and another in each forked process.

    >>> envs = VectorEnv(8, players=4, seed=1, opponents="greedy")
    >>> step = envs.reset()
    >>> step = envs.step(step.mask.argmax(axis=1))
    >>> step.reward.shape
    (8, 4)
    """

    __module__ = "capone"
    __slots__ = ("_count", "_envs", "_lock", "_players", "_policies", "_seed")

    def __init__(
        self,
        count: int,
        players: int = 4,
        *,
        seed: int | None = 1,
        rules: RulesLike = None,
        opponents: Opponents | None = None,
    ) -> None:
        compiled = _inputs.rules_of(players, rules)
        self._count, self._players = _inputs.whole("count", count, 1, MOST_GAMES), int(players)
        seated = _seated(opponents, self._players - 1)
        self._policies = list(dict.fromkeys(it for it in seated if isinstance(it, Policy)))
        named = [self._policies.index(it) if isinstance(it, Policy) else it for it in seated]
        self._seed, self._lock = Seed(seed), threading.RLock()
        self._envs = _native.VectorEnv(self._count, compiled, self._seed.value, named)

    @property
    def players(self) -> int:
        """How many families play each game."""
        return self._players

    def reset(self, seed: int | None = None) -> Step:
        """Begins new games: the next ones of the present seed, or the first ones of `seed`."""
        with self._lock:
            if seed is not None:
                self._seed = Seed(seed)
            self._part_from_parent()
            first = None if seed is None else self._seed.value
            return self._shaped(*self._envs.reset(first, self._policies))

    def step(self, actions: ArrayLike) -> Step:
        """Takes one action in each game. If any is not allowed, none is taken."""
        import numpy as np

        try:
            array = np.asarray(actions)
        except ValueError as error:
            raise InputError(f"actions must have the shape ({self._count},): {error}") from None
        if array.shape != (self._count,):
            raise InputError(f"actions must have the shape ({self._count},), not {array.shape}")
        if array.dtype.kind not in "iu":
            raise InputError(f"actions must be integers, not {array.dtype}")
        with self._lock:
            self._part_from_parent()
            return self._shaped(*self._envs.step(array.astype(np.int64), self._policies))

    def game(self, index: int) -> Game:
        """A copy of one game, after its last whole move."""
        with self._lock:
            return Game._wrap(self._envs.game(_inputs.whole("index", index, 0, self._count - 1)))

    def _part_from_parent(self) -> None:
        """Without a seed, a forked copy finishes the games in hand and then deals its own."""
        if self._seed.renew_after_fork():
            self._envs.reseed(self._seed.value)

    def _shaped(
        self,
        observation: Floats,
        mask: Flags,
        seat: Integers,
        reward: Floats,
        done: Flags,
        ended: Integers,
        final: Floats,
    ) -> Step:
        rows = (self._count, -1)
        step = Step(observation.reshape(rows), mask.reshape(rows), seat, reward.reshape(rows), done)
        step._ends = ended, final
        if len(ended):
            # Now, since a caller may change the rewards in place.
            _ = step.truncated
        return step

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<capone.VectorEnv of {self._count} games of {self._players} players>"


def _seated(opponents: Opponents | None, seats: int) -> list[str | Policy]:
    """A spec or a policy for each of the other seats, or none."""
    if opponents is None:
        return []
    given: list[Any] = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
    if not all(isinstance(it, str | os.PathLike | Policy) for it in given):
        raise TypeError(f'opponents must be specs, such as "greedy", or Policy, not {opponents!r}')
    if not 1 <= len(given) <= seats:
        raise InputError(f"opponents must name 1 to {seats} bots, not {len(given)}")
    given += given[-1:] * (seats - len(given))
    return [it if isinstance(it, Policy) else os.fspath(it) for it in given]
