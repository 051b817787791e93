"""The built-in bots."""

import functools
import os
from collections.abc import Callable

from capone import _inputs, _native
from capone._game import View
from capone._inputs import PathLike
from capone._native import Move


class Bot:
    """A built-in bot, such as `Bot("heuristic:style=cautious")`, or one from a bot file.

    It plays any seat under any rules. Some bots learn their rivals' habits during a game: they
    remember for as long as each view of a seat continues the one before. `seed` fixes its random
    choices; None takes a seed from `random`.

    >>> from capone import Game
    >>> game, bot = Game(players=3), Bot("greedy")
    >>> while not game.is_over:
    ...     game.play(bot.choose(game.view()))
    """

    __module__ = "capone"
    __slots__ = ("_bot", "_seed", "_spec")

    def __init__(self, spec: PathLike, *, seed: int | None = 1) -> None:
        self._spec, self._seed = os.fspath(spec), _inputs.seed_of(seed)
        self._bot = _native.Bot(self._spec, self._seed)

    def choose(self, view: View) -> Move:
        """Its move. The view's seat must be the one to move."""
        if not isinstance(view, View):
            raise TypeError(f"choose takes a View, such as game.view(), not {view!r}")
        return self._bot.choose(view._view)

    def __reduce__(self) -> tuple[Callable[[], "Bot"], tuple[()]]:
        """A copy, as for another process, starts afresh with the same spec and seed."""
        return functools.partial(Bot, self._spec, seed=self._seed), ()

    def __repr__(self) -> str:
        return f"<capone.Bot {self._bot.label}>"
