"""Studies as functions. Their keywords and documentation come from the command line's flags."""

from __future__ import annotations

import functools
import inspect
import keyword
import os
import sys
import textwrap
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from capone import _inputs, _native
from capone._errors import InputError
from capone._inputs import PathLike
from capone._result import Result

if TYPE_CHECKING:
    from tqdm.auto import tqdm

_KEYWORDS_AND_RESULT = """\
Each keyword is a flag of the command, with `_` for `-`. A flag that repeats takes a list, and one
without a value takes True. `rules`, `set` and `vary` also take a dict by dotted key.

It returns a `Result`. After Ctrl-C the run is stored as far as it has come, for `capone.resume`."""


class Study(Protocol):
    """A command that plays, as a function. `help()` lists its keywords."""

    def __call__(self, *arguments: object, **keywords: object) -> Result: ...


def study(command: str) -> Study:
    """The function for one of the commands that play."""
    about, flags = _commands()[command]
    positional = [name for name, is_positional, _ in flags if is_positional]

    def function(*arguments: object, **keywords: object) -> Result:
        if len(arguments) > len(positional):
            taken = f"{', '.join(positional)} by position, and all else" if positional else "all"
            raise TypeError(f"{command}() takes {taken} by keyword")
        if twice := keywords.keys() & positional[: len(arguments)]:
            raise TypeError(f"{command}() got multiple values for {twice.pop()!r}")
        keywords |= zip(positional, arguments, strict=False)
        quiet, verbose = (bool(keywords.pop(name, False)) for name in ("quiet", "verbose"))
        request = _inputs.to_json(_request(keywords))
        return _play(functools.partial(_native.run, command, request), quiet, verbose)

    # A function has no summary to print as JSON.
    flags = sorted((flag for flag in flags if flag[0] != "json"), key=lambda flag: not flag[1])
    parameters = [
        inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD)
        if is_positional
        else inspect.Parameter(_spelled(name), inspect.Parameter.KEYWORD_ONLY, default=None)
        for name, is_positional, _ in flags
    ]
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
) -> Result:
    """Finishes a stored run or, with `games`, extends it. The result is that of one whole run."""
    flags = [None if value is None else str(value) for value in (games, threads, time_limit)]
    call = functools.partial(_native.resume, folder, flags[0], flags[1], flags[2])
    return _play(call, quiet, verbose)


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
    rules = {"rules": files} | dict(_inputs.dotted(changes, "set."))
    for name in ("set", "vary"):
        if isinstance(request.get(name), Mapping):
            rules |= _inputs.dotted(request.pop(name), f"{name}.")
    return rules | request


def _play(call: Callable[[_Listener], _native.Report], quiet: bool, verbose: bool) -> Result:
    listener = _Listener(quiet)
    try:
        return Result(call(listener), verbose)
    finally:
        listener.close()


class _Listener:
    """Shows what a running study tells: a progress bar for each stage, warnings and notes."""

    def __init__(self, quiet: bool) -> None:
        self._quiet, self._stage = quiet, ""
        self._bar: tqdm[Any] | None = None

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
        self.note(f"stopped; to go on: capone.resume({os.fspath(folder)!r})")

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
