"""Plays the network that train.py has saved. It needs only NumPy, and so starts quickly.

capone compare "exec:python3 trained_bot.py weights.npz" random --field random --players 4
"""

import sys

import numpy as np
from numpy.typing import NDArray

import capone

weights = dict(np.load(sys.argv[1]))


def policy(observation: NDArray[np.float32], mask: NDArray[np.bool_]) -> int:
    logits = np.maximum(observation @ weights["hidden"], 0) @ weights["policy"]
    return int(np.where(mask, logits, -np.inf).argmax())


capone.serve(lambda view: view.decide(policy))
