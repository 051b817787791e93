"""The board game Capone, for search, reinforcement learning and tournaments of bots.

- `Game`, `View`, `Move` and `Bot` play one game.
- `VectorEnv`, `capone.gymnasium`, `capone.pettingzoo` and `capone.open_spiel` are for training.
- `run`, `compare`, `tournament` and the other studies play many games, and return DataFrames.
- `Policy` and `serve` each make a function a bot that those studies can seat.
"""

import importlib
from typing import TYPE_CHECKING

from capone import _native
from capone._bot import Bot
from capone._decisions import Decisions, decisions
from capone._errors import CaponeError, IllegalMoveError, InputError, RunError
from capone._game import Game, View
from capone._native import Move
from capone._parts import Bodyguards, Family, PublicMove, Site
from capone._policy import Policy
from capone._result import Result
from capone._serve import serve
from capone._spaces import ACTIONS, OBSERVATION, OBSERVATION_SIZE, OBSERVATION_VERSION
from capone._studies import load, resume
from capone._studies import study as _study
from capone._vector import Step, VectorEnv

__version__: str = _native.VERSION

run = _study("run")
balance = _study("balance")
diagnose = _study("diagnose")
sweep = _study("sweep")
rebalance = _study("rebalance")
playtests = _study("playtests")
tournament = _study("tournament")
compare = _study("compare")
review = _study("review")
tune = _study("tune")
train = _study("train")

__all__ = [
    "ACTIONS",
    "OBSERVATION",
    "OBSERVATION_SIZE",
    "OBSERVATION_VERSION",
    "Bodyguards",
    "Bot",
    "CaponeError",
    "Decisions",
    "Family",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Move",
    "Policy",
    "PublicMove",
    "Result",
    "RunError",
    "Site",
    "Step",
    "VectorEnv",
    "View",
    "balance",
    "compare",
    "decisions",
    "diagnose",
    "load",
    "playtests",
    "rebalance",
    "resume",
    "review",
    "run",
    "serve",
    "sweep",
    "tournament",
    "train",
    "tune",
]

if TYPE_CHECKING:
    from capone import gymnasium as gymnasium
    from capone import open_spiel as open_spiel
    from capone import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        """Imports an extra when it is first used, since its library may not be installed."""
        if name in ("gymnasium", "open_spiel", "pettingzoo"):
            return importlib.import_module(f"capone.{name}")
        raise AttributeError(f"module 'capone' has no attribute {name!r}")
