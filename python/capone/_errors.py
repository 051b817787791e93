"""The exceptions. A value of the wrong type raises Python's own `TypeError`."""


class CaponeError(Exception):
    """The base of this package's exceptions."""

    __module__ = "capone"


class InputError(CaponeError, ValueError):
    """Something given was wrong, such as a rule, a keyword or an array. Nothing was changed."""

    __module__ = "capone"


class IllegalMoveError(InputError):
    """A move or an action is not allowed now. The game is as it was."""

    __module__ = "capone"


class RunError(CaponeError, RuntimeError):
    """A bot or a write failed. What a study had finished is kept, and can be resumed."""

    __module__ = "capone"
