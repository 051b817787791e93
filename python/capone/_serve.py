"""A Python function as an outside bot."""

import json
import math
import os
import random
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import SupportsFloat, TypeAlias

from capone import _native
from capone._game import View
from capone._native import Move

#: Words, or the score of each move that was weighed.
Reason: TypeAlias = str | Mapping[Move, float]
Choice: TypeAlias = Move | tuple[Move, Reason] | tuple[Move, Reason, Reason]

# The protocol allows 64 KiB for an answer, and a replay shows only the best few moves.
_MOST_SCORES = 20
_MOST_LETTERS = 2000


def serve(
    choose: Callable[[View], Choice], *, start_game: Callable[[int], object] | None = None
) -> None:
    """Plays as an outside bot on standard input and output, until the run ends.

    Put the call in a script, and seat that as `"exec:python3 my_bot.py"`. `choose(view)` returns a
    `Move`. For `capone replay --explain` it may return `(move, reason)`, where the reason is a text
    or a dict from moves to scores, or a move with both. A score that is not finite is left out.

    Before each game the `random` module is seeded, so that runs can be repeated. `start_game(seed)`
    is called then too, to seed any other generator. Whatever either function prints goes to
    standard error.
    """
    if sys.stdin.isatty():
        spec = f"exec:{sys.executable} {sys.argv[0]}"
        sys.exit(f'This is a bot, which capone starts: capone run --bot "{spec}" --bot random')
    # The descriptor itself is redirected, since compiled libraries print too.
    with os.fdopen(os.dup(1), "w", encoding="utf-8", buffering=1) as answers:
        os.dup2(2, 1)
        follower = _native.Follower()
        for line in sys.stdin:
            match follower.read(line):
                case int(seed):
                    random.seed(seed)
                    if start_game is not None:
                        start_game(seed)
                    answer = "{}"
                case (view, explain):
                    answer = _answer(choose(View._wrap(view)), explain)
                case str(ready):
                    answer = ready
            # If the run refuses the answer, it can then show all that the bot has printed.
            sys.stdout.flush()
            answers.write(answer + "\n")


def _answer(choice: Choice, explain: bool) -> str:
    move, *reasons = choice if isinstance(choice, tuple) and choice else (choice,)
    if not isinstance(move, Move) or not all(isinstance(it, str | Mapping) for it in reasons):
        raise TypeError(
            "choose must return a Move, or a Move with a text or a dict of scores, "
            f"not {choice!r:.200}"
        )
    # A mistake must show in the study, and not only when one of its games is replayed.
    for weighed, score in (it for one in reasons if isinstance(one, Mapping) for it in one.items()):
        if not isinstance(weighed, Move) or not isinstance(score, SupportsFloat):
            raise TypeError(f"scores must map Moves to numbers, not {weighed!r} to {score!r}")
    if not explain:
        return move.to_json()
    written = [entry for reason in reasons for entry in _written(reason, move)]
    return json.dumps({**json.loads(move.to_json()), "reasons": written})


def _written(reason: Reason, chosen: Move) -> Iterator[object]:
    """A reason as the protocol writes it."""
    if isinstance(reason, str):
        yield reason[:_MOST_LETTERS]
        return
    finite = [move for move, score in reason.items() if math.isfinite(score)]
    finite.sort(key=lambda move: (move == chosen, reason[move]), reverse=True)
    for move in finite[:_MOST_SCORES]:
        yield {**json.loads(move.to_json()), "score": float(reason[move])}
