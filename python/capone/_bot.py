"""The built-in bots."""

import functools
import os
import threading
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
    takes a seed from `random`, and another for each copy. Threads may share it, and take turns.

    >>> from capone import Game
    >>> game, bot = Game(players=3), Bot("greedy")
    >>> while not game.is_over:
    ...     game.play(bot.choose(game.view()))
    """

    __module__ = "capone"
    __slots__ = ("_bot", "_lock", "_seed", "_spec")

    def __init__(self, spec: PathLike, *, seed: int | None = 1) -> None:
        self._spec, self._seed = os.fspath(spec), Seed(seed)
        self._bot = _native.Bot(self._spec, self._seed.value)
        self._lock = threading.Lock()

    def choose(self, view: View) -> Move:
        """Its move. The view's seat must be the one to move."""
        seen = _native_view("choose", view)
        with self._lock:
            if self._seed.renew_after_fork():
                self._bot.reseed(self._seed.value)
            return self._bot.choose(seen)

    def weigh(self, view: View) -> dict[Move, float]:
        """The moves that it considers, the best first. Asking changes none of its later moves.

        `learned` gives each move's probability, `mcts` each move's share of the visits of one
        search, and `heuristic` and `greedy` a score. A move that a bot makes without weighing
        any other has 1, and to `random` all moves are worth 0.
        """
        seen = _native_view("weigh", view)
        with self._lock:
            weighed = self._bot.weigh(seen)
        return dict(sorted(weighed, key=lambda pair: -pair[1]))

    def chances(self, view: View) -> tuple[float, ...]:
        """Each seat's chance of winning, from seat 1 on, as far as the view's seat can know.

        It needs a bot with a network, and holds for players like that one. What the chances lack of
        1 is the chance that the game stays unfinished.
        """
        seen = _native_view("chances", view)
        with self._lock:
            return tuple(self._bot.chances(seen))

    def __reduce__(self) -> tuple[Callable[[], "Bot"], tuple[()]]:
        """A copy, as for another process, is a new bot with the same arguments."""
        return functools.partial(Bot, self._spec, seed=self._seed.given), ()

    def __repr__(self) -> str:
        with self._lock:
            return f"<capone.Bot {self._bot.label}>"


def _native_view(method: str, view: View) -> _native.View:
    if not isinstance(view, View):
        raise TypeError(f"{method} takes a View, such as game.view(), not {view!r}")
    return view._view
