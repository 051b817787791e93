"""The built-in bots."""

import functools
import os
from collections.abc import Callable

from capone import _native
from capone._game import View
from capone._inputs import PathLike
from capone._native import Move
from capone._seeds import Seed


class Bot:
    """A built-in bot, such as `Bot("heuristic:style=cautious")`, or one from a bot file.

    It plays any seat under any rules. A bot that learns its rivals' habits knows them from the
    whole history of a view, whatever it was asked before. `seed` fixes its random choices; None
    takes a seed from `random`, and another for each copy.

    >>> from capone import Game
    >>> game, bot = Game(players=3), Bot("greedy")
    >>> while not game.is_over:
    ...     game.play(bot.choose(game.view()))
    """

    __module__ = "capone"
    __slots__ = ("_bot", "_seed", "_spec")

    def __init__(self, spec: PathLike, *, seed: int | None = 1) -> None:
        self._spec, self._seed = os.fspath(spec), Seed(seed)
        self._bot = _native.Bot(self._spec, self._seed.value)

    def choose(self, view: View) -> Move:
        """Its move. The view's seat must be the one to move."""
        if not isinstance(view, View):
            raise TypeError(f"choose takes a View, such as game.view(), not {view!r}")
        if self._seed.renew_after_fork():
            self._bot.reseed(self._seed.value)
        return self._bot.choose(view._view)

    def __reduce__(self) -> tuple[Callable[[], "Bot"], tuple[()]]:
        """A copy, as for another process, is a new bot with the same arguments."""
        return functools.partial(Bot, self._spec, seed=self._seed.given), ()

    def __repr__(self) -> str:
        return f"<capone.Bot {self._bot.label}>"
