"""Studies as functions. Their keywords and documentation come from the command line's flags."""

from __future__ import annotations

import atexit
import functools
import inspect
import keyword
import os
import sys
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from capone import _inputs, _native
from capone._errors import InputError, RunError
from capone._inputs import PathLike
from capone._policy import Policy
from capone._result import Result

if TYPE_CHECKING:
    from tqdm.auto import tqdm

_KEYWORDS_AND_RESULT = """\
Each keyword is a flag of the command, with `_` for `-`. A flag that repeats takes a list, and one
without a value takes True. `rules`, `set` and `vary` also take a dict by dotted key, and a `Policy`
can take the place of a spec. `policies` lends those of a stored run that is played again.

It returns a `Result`. After Ctrl-C or SIGTERM the run is stored as far as it has come, for
`capone.resume`. So it is once another thread sets the `threading.Event` given as `cancel`."""

#: By study, the keyword that takes a bot's label, where the others take its spec.
_LABEL_KEYWORDS = {"review": "bot", "tournament": "anchor"}

#: Those of the studies that are running now, on any thread.
_running: set[_Listener] = set()


@atexit.register
def _stop_studies() -> None:
    """Python does not wait for a daemon thread, nor for one whose `join` Ctrl-C has interrupted."""
    for listener in list(_running):
        listener.is_exiting = True
    for listener in list(_running):
        listener.ended.wait()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_running.clear)
    os.register_at_fork(after_in_child=_native.forget_studies)


class Study(Protocol):
    """A command that plays, as a function. `help()` lists its keywords."""

    def __call__(
        self, *arguments: object, cancel: threading.Event | None = None, **keywords: object
    ) -> Result: ...


def study(command: str) -> Study:
    """The function for one of the commands that play."""
    about, flags = _commands()[command]
    positional = [name for name, is_positional, _ in flags if is_positional]

    def function(
        *arguments: object, cancel: threading.Event | None = None, **keywords: object
    ) -> Result:
        if len(arguments) > len(positional):
            taken = f"{', '.join(positional)} by position, and all else" if positional else "all"
            raise TypeError(f"{command}() takes {taken} by keyword")
        if twice := keywords.keys() & positional[: len(arguments)]:
            raise TypeError(f"{command}() got multiple values for {twice.pop()!r}")
        keywords |= zip(positional, arguments, strict=False)
        quiet, verbose = (bool(keywords.pop(name, False)) for name in ("quiet", "verbose"))
        listener = _Listener(quiet, cancel)
        listener.lend(keywords.pop("policies", ()))
        for name, value in keywords.items():
            prefix = "" if _LABEL_KEYWORDS.get(command) == name else "policy:"
            keywords[name] = listener.enlist(value, prefix)
        request = _inputs.to_json(_request(keywords))
        return _play(functools.partial(_native.run, command, request), listener, verbose)

    # A function has no summary to print as JSON.
    flags = sorted((flag for flag in flags if flag[0] != "json"), key=lambda flag: not flag[1])
    parameters = [
        inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD)
        if is_positional
        else inspect.Parameter(_spelled(name), inspect.Parameter.KEYWORD_ONLY, default=None)
        for name, is_positional, _ in flags
    ]
    parameters.append(inspect.Parameter("cancel", inspect.Parameter.KEYWORD_ONLY, default=None))
    described = [
        textwrap.fill(f"{_spelled(name)}: {text}", 96, subsequent_indent="    ")
        for name, _, text in flags
    ]
    function.__name__ = function.__qualname__ = command
    function.__module__ = "capone"
    function.__doc__ = "\n\n".join([f"{about}.", _KEYWORDS_AND_RESULT, "\n".join(described)])
    function.__dict__["__signature__"] = inspect.Signature(parameters, return_annotation=Result)
    return function


def load(folder: PathLike, *, verbose: bool = False) -> Result:
    """The result of a stored run, finished or not. It plays nothing and writes nothing."""
    return Result(_native.load(folder), verbose)


def resume(
    folder: PathLike,
    *,
    games: int | str | None = None,
    threads: int | None = None,
    time_limit: float | str | None = None,
    quiet: bool = False,
    verbose: bool = False,
    policies: Policy | Iterable[Policy] = (),
    cancel: threading.Event | None = None,
) -> Result:
    """Finishes a stored run or, with `games`, extends it. The result is that of one whole run.

    A run does not store a `Policy`, so give it again in `policies`, with the same label.
    """
    listener = _Listener(quiet, cancel)
    listener.lend(policies)
    flags = [None if value is None else str(value) for value in (games, threads, time_limit)]
    call = functools.partial(_native.resume, folder, flags[0], flags[1], flags[2])
    return _play(call, listener, verbose)


@functools.cache
def _commands() -> dict[str, tuple[str, list[tuple[str, bool, str]]]]:
    return {name: (about, flags) for name, about, flags in _native.studies()}


def _spelled(flag: str) -> str:
    """`--from` cannot be a keyword of a call, so it is `from_`."""
    return f"{flag}_" if keyword.iskeyword(flag) else flag


def _request(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords as the library takes them."""
    request = {name.rstrip("_"): value for name, value in keywords.items() if value is not None}
    if "json" in request:
        raise InputError("`json` is only a flag of the command; a function returns a Result")
    files, changes = _inputs.layers(request.pop("rules", None))
    rules = ({"rules": files} if files else {}) | dict(_inputs.dotted(changes, "set."))
    for name in ("set", "vary"):
        if isinstance(request.get(name), Mapping):
            rules |= _inputs.dotted(request.pop(name), f"{name}.")
    return rules | request


def _play(
    call: Callable[[_Listener], _native.Report], listener: _Listener, verbose: bool
) -> Result:
    _running.add(listener)
    try:
        result = Result(call(listener), verbose)
        if listener.is_exiting and not result.is_complete:
            listener.stopped(result.folder)
        return result
    except RunError as error:
        raise error from listener.cause
    finally:
        _running.discard(listener)
        listener.ended.set()
        listener.close()


class _Listener:
    """A running study's way back to Python: for its policies, its progress bar, warnings and notes."""

    def __init__(self, quiet: bool, cancel: threading.Event | None) -> None:
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise TypeError(f"cancel must be a threading.Event, not {cancel!r}")
        self._quiet, self._cancel, self._stage = quiet, cancel, ""
        self._bar: tqdm[Any] | None = None
        self.is_exiting, self.ended = False, threading.Event()
        self.policies: dict[str, Policy] = {}
        #: The latest exception of a policy.
        self.cause: BaseException | None = None

    def lend(self, policies: object) -> None:
        """Keeps the policies that a stored run needs."""
        for policy in policies if isinstance(policies, Iterable) else [policies]:
            if not isinstance(policy, Policy):
                raise TypeError(f"policies must be of the type capone.Policy, not {policy!r}")
            self.enlist(policy, "")

    def enlist(self, value: object, prefix: str) -> object:
        """Keeps each policy in a keyword's value, and puts `prefix` and its label in its place."""
        if isinstance(value, list | tuple):
            return [self.enlist(item, prefix) for item in value]
        if not isinstance(value, Policy):
            return value
        if self.policies.setdefault(value.label, value).function != value.function:
            raise InputError(
                f"two policies have the label {value.label!r}; give each its own label"
            )
        return prefix + value.label

    def policy_raised(self, error: BaseException) -> None:
        self.cause = error

    def is_cancelled(self) -> bool:
        if self.cause is not None and not isinstance(self.cause, Exception):
            raise self.cause
        return self.is_exiting or (self._cancel is not None and self._cancel.is_set())

    def games(self, stage: str, done: int, total: int) -> None:
        if self._quiet:
            return
        if self._bar is None or stage != self._stage:
            self.close()
            self._bar, self._stage = _bar(stage, done, total), stage
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def warn(self, text: str) -> None:
        # This method, `_play`, the study's function, and then the user's call.
        warnings.warn(text, stacklevel=4)

    def note(self, text: str) -> None:
        self.close()
        print(f"note: {text}", file=sys.stderr)

    def stopped(self, folder: PathLike) -> None:
        policies = ", policies=[...]" if self.policies else ""
        self.note(f"stopped; to go on: capone.resume({os.fspath(folder)!r}{policies})")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _bar(stage: str, done: int, total: int) -> tqdm[Any]:
    with warnings.catch_warnings():
        # In a notebook without widgets, tqdm warns that it falls back on a bar of text.
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm

    # In a log, a bar that redraws ten times a second would bury all else.
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(
        desc=stage,
        initial=done,
        total=total,
        unit=" games",
        unit_scale=True,
        leave=False,
        mininterval=0.1 if is_watched else 30,
        maxinterval=60,
        delay=0 if is_watched else 5,
    )
