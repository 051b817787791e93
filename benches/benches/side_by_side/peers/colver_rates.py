"""Times the Rust core of Colver, an engine for Belote, and prints JSON.

Usage: python colver_rates.py version | decisions SECONDS
"""

import importlib.metadata
import json
import sys
import time

import colver  # type: ignore[import-not-found]
from timing import rate

ROLLOUTS = 20_000
BIDDING = 0


def after_the_bidding() -> colver.Env:
    """A deal with a contract. Dealing and bidding are not timed, which favours Colver."""
    while True:
        env = colver.Env()
        env.reset()
        while env.phase() == BIDDING:
            env.step(env.action_random())
        if not env.is_terminal():  # all four may have passed
            return env


def random_play() -> tuple[float, float]:
    """Decisions and CPU seconds of one batch of random play-outs."""
    env = after_the_bidding()
    began = time.process_time()
    env.rollout(ROLLOUTS)
    seconds = time.process_time() - began
    # Every play-out plays each card once.
    return ROLLOUTS * sum(map(len, env.get_hands())), seconds


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["version"]:
            print(json.dumps(importlib.metadata.version("colver")))
        case ["decisions", seconds]:
            print(rate(random_play, float(seconds)))
        case _:
            sys.exit(__doc__)
