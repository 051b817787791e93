"""Games a second of one function: as a `capone.Policy` in studies, and in a bare `VectorEnv` loop.

python benches/python_policy.py [GAMES]

In each case the function holds one seat of four, among `heuristic`. A study's time includes its
files and its report.
"""

import os

# NumPy's idle threads would spin, and count as CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import functools
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import capone

ROUNDS = 5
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


def run(function: Function, games: int, threads: int | None = None) -> int:
    with tempfile.TemporaryDirectory() as out:
        bots = [capone.Policy(function), "heuristic"]
        capone.run(bot=bots, players=4, games=games, threads=threads, out=out, quiet=True)
    return games


def compare(function: Function, games: int, threads: int | None = None) -> int:
    """The function against itself, with a tolerance so small that all games are played."""
    pair = capone.Policy(function, "a"), capone.Policy(function, "b")
    with tempfile.TemporaryDirectory() as out:
        result = capone.compare(
            *pair, players=4, games=games // 2, tolerance=0.01, threads=threads, out=out, quiet=True
        )
        return 2 * int(result.tables["compare"]["games"].iloc[0])


def rates(case: Callable[[Function, int], int], function: Function, games: int) -> list[float]:
    """Its games a second, and a CPU second."""
    clocks = time.perf_counter, time.process_time
    began = [clock() for clock in clocks]
    played = case(function, games)
    return [played / (clock() - start) for clock, start in zip(clocks, began, strict=True)]


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    cases: dict[str, Callable[[Function, int], int]] = {
        "a bare loop": bare_loop,
        "run": run,
        "compare": compare,
        "run, one thread": functools.partial(run, threads=1),
        "compare, one thread": functools.partial(compare, threads=1),
    }
    print(f"{'a second':>46}{'a CPU second':>18}")
    for function in (network, trivial):
        # The cases take turns, so that a busy moment of the machine hits them alike.
        rounds = [[rates(case, function, size) for case in cases.values()] for _ in range(ROUNDS)]
        medians = np.median(rounds, axis=0)
        for case, figures in zip(cases, medians, strict=True):
            shown = map("{:10,.0f}{:8.0%}".format, figures, figures / medians[0])
            print(f"{function.__name__:8}{case:20}{''.join(shown)}")
