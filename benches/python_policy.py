"""Games a CPU second of one function: as a `capone.Policy` in studies, and in a bare `VectorEnv` loop.

python benches/python_policy.py [GAMES]

In each case the function holds one seat of four, among `heuristic`. A study's time includes its
files and its report.
"""

import os

# NumPy's idle threads would spin, and count as CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import capone

ROUNDS = 3
Function = Callable[[NDArray[np.float32], NDArray[np.bool_]], NDArray[Any]]

_chance = np.random.default_rng(1)
HIDDEN = _chance.normal(size=(capone.OBSERVATION_SIZE, 128)).astype(np.float32)
OUTPUT = _chance.normal(size=(128, len(capone.ACTIONS))).astype(np.float32)


def network(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[Any]:
    logits = np.maximum(observations @ HIDDEN, 0) @ OUTPUT
    return np.asarray(np.where(masks, logits, -np.inf).argmax(axis=1))


def trivial(_: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[Any]:
    return np.asarray(masks.argmax(axis=1))


def bare_loop(function: Function, games: int) -> int:
    envs, ended = capone.VectorEnv(1024, opponents="heuristic"), 0
    step = envs.reset()
    while ended < games:
        step = envs.step(function(step.observation, step.mask))
        ended += int(step.done.sum())
    # The games in hand are half played.
    return ended + len(envs) // 2


def run(function: Function, games: int) -> int:
    with tempfile.TemporaryDirectory() as out:
        bots = [capone.Policy(function), "heuristic"]
        capone.run(bot=bots, players=4, games=games, out=out, quiet=True)
    return games


def compare(function: Function, games: int) -> int:
    """The function against itself, with a tolerance so small that all games are played."""
    pair = capone.Policy(function, "a"), capone.Policy(function, "b")
    with tempfile.TemporaryDirectory() as out:
        result = capone.compare(
            *pair, players=4, games=games // 2, tolerance=0.01, out=out, quiet=True
        )
        return 2 * int(result.tables["compare"]["games"].iloc[0])


def rate(case: Callable[[Function, int], int], function: Function, games: int) -> float:
    began = time.process_time()
    return case(function, games) / (time.process_time() - began)


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    cases = [bare_loop, run, compare]
    for function in (network, trivial):
        # The cases take turns, so that a busy moment of the machine hits them alike.
        rounds = [[rate(case, function, size) for case in cases] for _ in range(ROUNDS)]
        rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
        for case, figure in zip(cases, rates, strict=True):
            print(f"{function.__name__:8}{case.__name__:10}{figure:10,.0f}{figure / rates[0]:8.0%}")
