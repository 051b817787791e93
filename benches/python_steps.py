"""Steps a CPU second from Python: Capone's environments beside OpenSpiel and PettingZoo card games.

pip install "capone-sim[pettingzoo,open-spiel]" "pettingzoo[classic]"
python benches/python_steps.py [SECONDS]

A step is one action of a player, with the observation and the mask or the legal actions for the
next one. Actions are drawn uniformly from the legal ones. Drawing them is timed apart for
`VectorEnv`, where it costs more than the step, and is part of the time everywhere else.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator

import numpy as np
import pyspiel
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.classic import texas_holdem_v4

import capone
import capone.open_spiel

ROUNDS = 5
#: Each item is some steps, and the CPU seconds to leave out.
Work = Iterator[tuple[int, float]]


def any_actions(step: capone.Step, generator: np.random.Generator) -> NDArray[np.intp]:
    noise = generator.integers(1, 2**16, step.mask.shape, dtype=np.uint16)
    actions: NDArray[np.intp] = (noise * step.mask).argmax(axis=1)
    return actions


def vector(count: int, opponents: str | None) -> Work:
    envs, generator = capone.VectorEnv(count, opponents=opponents), np.random.default_rng(1)
    step = envs.reset()
    while True:
        began = time.process_time()
        actions = any_actions(step, generator)
        drawing = time.process_time() - began
        step = envs.step(actions)
        yield count, drawing


def replayed(count: int) -> Work:
    """The same actions again and again, so that nothing else passes through the caches."""
    envs, generator = capone.VectorEnv(count), np.random.default_rng(1)
    step, script = envs.reset(seed=1), []
    for _ in range(300):
        script.append(any_actions(step, generator))
        step = envs.step(script[-1])

    def again() -> Work:
        while True:
            envs.reset(seed=1)
            for actions in script:
                envs.step(actions)
                yield count, 0

    return again()


def petting_zoo(env: AECEnv) -> Work:
    while True:
        env.reset(seed=random.getrandbits(31))
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(random.choice(seen["action_mask"].nonzero()[0]))
            yield 1, 0


def open_spiel(name: str, tensor: str) -> Work:
    game = pyspiel.load_game(name)
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            is_player = not state.is_chance_node()
            if is_player and tensor:
                getattr(state, tensor)()
            state.apply_action(random.choice(state.legal_actions()))
            yield int(is_player), 0


def rate(work: Work, seconds: float) -> float:
    steps, left_out, began = 0, 0.0, time.process_time()
    while time.process_time() - began < seconds:
        # Reading the clock takes longer than the quickest steps.
        for _, (done, aside) in zip(range(50), work, strict=False):
            steps, left_out = steps + done, left_out + aside
    return steps / (time.process_time() - began - left_out)


OH_HELL = "oh_hell(players=4,num_tricks_fixed=12)"
CASES: dict[str, Callable[[], Work]] = {
    "VectorEnv(128), actions drawn ahead": lambda: replayed(128),
    "VectorEnv(1024), actions drawn ahead": lambda: replayed(1024),
    "VectorEnv(1024), self-play": lambda: vector(1024, None),
    "VectorEnv(64), self-play": lambda: vector(64, None),
    "VectorEnv(1024) against heuristic": lambda: vector(1024, "heuristic"),
    "capone.pettingzoo": lambda: petting_zoo(capone.pettingzoo.env(players=4)),
    "capone.open_spiel": lambda: open_spiel("python_capone", "observation_tensor"),
    "OpenSpiel's oh_hell": lambda: open_spiel(OH_HELL, "information_state_tensor"),
    "OpenSpiel's oh_hell, no observation": lambda: open_spiel(OH_HELL, ""),
    "PettingZoo's texas_holdem_v4": lambda: petting_zoo(texas_holdem_v4.env(num_players=4)),
}

if __name__ == "__main__":
    length = float(sys.argv[1]) if len(sys.argv) > 1 else 1.0
    running = {name: start() for name, start in CASES.items()}
    # The cases take turns, so that a busy moment of the machine hits them alike.
    rounds = [{name: rate(work, length) for name, work in running.items()} for _ in range(ROUNDS)]
    for name in CASES:
        print(f"{name:40}{statistics.median(rates[name] for rates in rounds):12,.0f}")
