"""Times OpenSpiel's C++ core on its card games, and prints JSON.

Usage: python open_spiel_rates.py version | games | decisions GAME SECONDS | simulations SECONDS
"""

import importlib.metadata
import json
import random
import sys
import time

import pyspiel  # type: ignore[import-not-found]
from timing import rate

OH_HELL = "oh_hell(players=4,num_tricks_fixed=12)"

# Its card games for several players who have hidden hands and take turns. Its search
# refuses cribbage and Hanabi, whose rewards come during the game, so they cannot be timed in C++.
CARD_GAMES = [
    "bridge(use_double_dummy_result=false)",
    "crazy_eights",
    "dou_dizhu",
    "euchre",
    "gin_rummy",
    "go_fish",
    "hearts",
    "kuhn_poker",
    "leduc_poker",
    OH_HELL,
    "skat",
    "spades",
    "tarok",
    "universal_poker",
]
ROLLOUTS = 1000
# The evaluator does not tell how long its play-outs were, so some more are played to count them.
COUNTED_ROLLOUTS = 10
SIMULATIONS = 1000
EXPLORATION = 2.0
CHANCE = random.Random(1)


def skip_chance(state: pyspiel.State) -> None:
    """Lets chance move until a player has to decide, or the game is over."""
    while state.is_chance_node():
        actions, chances = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(CHANCE.choices(actions, chances)[0])


def dealt(game: pyspiel.Game) -> pyspiel.State:
    """A position just after the deal. Dealing is not timed, which favours OpenSpiel."""
    state = game.new_initial_state()
    skip_chance(state)
    return state


def decisions_left(start: pyspiel.State) -> int:
    """The players' decisions in one random play-out."""
    state, count = start.clone(), 0
    while not state.is_terminal():
        state.apply_action(CHANCE.choice(state.legal_actions()))
        skip_chance(state)
        count += 1
    return count


def random_play(game: pyspiel.Game) -> tuple[float, float]:
    """Player decisions and CPU seconds of one batch of random play-outs."""
    state = dealt(game)
    # Python cannot call the evaluator. A search of one simulation calls it once, on the root.
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, CHANCE.getrandbits(31))
    bot = pyspiel.MCTSBot(game, evaluator, EXPLORATION, 1, 100, False, 1, False)
    began = time.process_time()
    root = bot.mcts_search(state)
    seconds = time.process_time() - began
    assert root.explore_count == 1 and not root.children
    counted = sum(decisions_left(state) for _ in range(COUNTED_ROLLOUTS))
    return ROLLOUTS * counted / COUNTED_ROLLOUTS, seconds


def search() -> tuple[float, float]:
    """Simulations and CPU seconds of one game of ISMCTS against itself, in Oh Hell."""
    state, simulations = dealt(pyspiel.load_game(OH_HELL)), 0
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.ISMCTSBot(1, evaluator, EXPLORATION, SIMULATIONS, -1, most_visited, False, False)
    began = time.process_time()
    while not state.is_terminal():
        if len(state.legal_actions()) > 1:  # a forced move is not searched
            simulations += SIMULATIONS
        state.apply_action(bot.step(state))
    return simulations, time.process_time() - began


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["version"]:
            print(json.dumps(importlib.metadata.version("open_spiel")))
        case ["games"]:
            print(json.dumps(CARD_GAMES))
        case ["decisions", name, seconds]:
            card_game = pyspiel.load_game(name)
            print(rate(lambda: random_play(card_game), float(seconds)))
        case ["simulations", seconds]:
            print(rate(search, float(seconds)))
        case _:
            sys.exit(__doc__)
