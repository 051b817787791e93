"""Times OpenSpiel's C++ core on its fastest card game with hidden hands, and prints JSON.

Usage: python open_spiel_rates.py SECONDS
"""

import importlib.metadata
import json
import random
import sys
import time
from collections.abc import Callable

import pyspiel  # type: ignore[import-not-found]

GAME = pyspiel.load_game("oh_hell(players=4,num_tricks_fixed=12)")
ROLLOUTS = 5000
SIMULATIONS = 1000
EXPLORATION = 2.0
CHANCE = random.Random(1)


def dealt() -> pyspiel.State:
    """A position just after the deal. Dealing is not timed, which favours OpenSpiel."""
    state = GAME.new_initial_state()
    while state.is_chance_node():
        state.apply_action(CHANCE.choice(state.legal_actions()))
    return state


def decisions_left(start: pyspiel.State) -> int:
    """The bids and cards still to come: as many in every play-out, and none of them chance."""
    state, count = start.clone(), 0
    while not state.is_terminal():
        assert not state.is_chance_node()
        state.apply_action(CHANCE.choice(state.legal_actions()))
        count += 1
    return count


def random_play() -> tuple[int, float]:
    """Player decisions and CPU seconds of one batch of random play-outs."""
    state = dealt()
    # Python cannot call the evaluator. A search of one simulation calls it once, on the root.
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(GAME, evaluator, EXPLORATION, 1, 100, False, 1, False)
    began = time.process_time()
    root = bot.mcts_search(state)
    seconds = time.process_time() - began
    assert root.explore_count == 1 and not root.children
    return ROLLOUTS * decisions_left(state), seconds


def search() -> tuple[int, float]:
    """Simulations and CPU seconds of one game of ISMCTS against itself."""
    state, simulations = dealt(), 0
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.ISMCTSBot(1, evaluator, EXPLORATION, SIMULATIONS, -1, most_visited, False, False)
    began = time.process_time()
    while not state.is_terminal():
        if len(state.legal_actions()) > 1:  # a forced move is not searched
            simulations += SIMULATIONS
        state.apply_action(bot.step(state))
    return simulations, time.process_time() - began


def rate(batch: Callable[[], tuple[int, float]], seconds: float) -> float:
    """Work per CPU second, over batches that take at least `seconds` together."""
    work, spent = 0, 0.0
    while spent < seconds:
        done, took = batch()
        work, spent = work + done, spent + took
    return work / spent


if __name__ == "__main__":
    length = float(sys.argv[1])
    rates = {"decisions": rate(random_play, length), "simulations": rate(search, length)}
    print(json.dumps({"version": importlib.metadata.version("open_spiel"), **rates}))
