"""The seed of an object that outlives a fork."""

import os

from capone import _inputs


class Seed:
    """A seed that was given, or else one that each process draws for itself."""

    __slots__ = ("_process", "given", "value")

    def __init__(self, given: int | None) -> None:
        self.value, self._process = _inputs.seed_of(given), os.getpid()
        self.given = None if given is None else self.value

    def renew_after_fork(self) -> bool:
        """Draws another if it was drawn in a parent process, and says whether it did."""
        if self.given is not None or self._process == os.getpid():
            return False
        # Python gives the `random` module a new seed in each forked process.
        self.value, self._process = _inputs.seed_of(None), os.getpid()
        return True
