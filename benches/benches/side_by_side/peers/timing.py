"""What the scripts that time a peer share."""

from collections.abc import Callable


def rate(batch: Callable[[], tuple[float, float]], seconds: float) -> float:
    """Work per CPU second, over batches that take at least `seconds` together.

    A batch gives its work and its CPU seconds, so that it can leave its preparation untimed.
    """
    work, spent = 0.0, 0.0
    while spent < seconds:
        done, took = batch()
        work, spent = work + done, spent + took
    return work / spent
