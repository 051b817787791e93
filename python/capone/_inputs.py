"""Checks and converts what users give, for the compiled part."""

import functools
import json
import operator
import os
import random
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

from capone import _native
from capone._errors import IllegalMoveError, InputError

PathLike: TypeAlias = str | os.PathLike[str]
#: Changes by dotted key, a rules file, or a list of files that may end in such changes.
RulesLike: TypeAlias = Mapping[str, Any] | PathLike | Sequence[Mapping[str, Any] | PathLike] | None

# The least and the most that a move can hold. The rules in force allow less.
_NUMBER_FIELDS = {"bodyguards": (0, 255), "victim": (1, 6), "steps": (-127, 127)}


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number in this range."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    # To Python a bool is an int, but `seed=False` does not mean the seed 0.
    if number is None or isinstance(value, bool):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {number}")
    return number


def seed_of(seed: SupportsIndex | None) -> int:
    """The given seed, or one from the `random` module."""
    return random.getrandbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def to_json(value: object) -> str:
    """JSON text, which also takes paths, ranges and NumPy's numbers and arrays."""

    def plain(other: object) -> object:
        if isinstance(other, os.PathLike):
            return os.fspath(other)
        if isinstance(other, Mapping):
            return dict(other)
        if isinstance(other, range):
            return list(other)
        if hasattr(other, "tolist"):
            return other.tolist()
        advice = ""
        if callable(other) or hasattr(other, "choose"):
            advice = (
                '. A study takes a bot by its spec, such as "greedy". Give a function of '
                "observations as capone.Policy(function); for one of views, call "
                'capone.serve(choose) in a script, and give "exec:python3 my_bot.py"'
            )
        raise TypeError(f"expected a number, a text, a path or a list, not {other!r}{advice}")

    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except ValueError:
        raise InputError(f"{value!r:.200} holds a number that is not finite, or itself") from None


def move_fields(fields: Mapping[str, Any]) -> str:
    """The fields of a `Move` as JSON, once each has the right type."""
    checked = {name: value for name, value in fields.items() if value is not None}
    for name, value in checked.items():
        if name in ("card", "site", "member") and not isinstance(value, str):
            raise TypeError(f"{name} must be a name, not {value!r}")
        if name in ("give", "members"):
            is_names = isinstance(value, Iterable) and not isinstance(value, str)
            checked[name] = list(value) if is_names else [None]
            if not all(isinstance(one, str) for one in checked[name]):
                raise TypeError(f"{name} must be a list of names, not {value!r}")
        if name in _NUMBER_FIELDS:
            try:
                checked[name] = whole(name, value, *_NUMBER_FIELDS[name])
            except InputError as error:
                raise IllegalMoveError(f"that is no move: {error}") from None
    return to_json(checked)


def dotted(changes: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value by its dotted key, also where sections are nested as in a rules file."""
    for key, value in changes.items():
        name = f"{prefix}{key}"
        if not isinstance(value, Mapping):
            yield name, value
        elif value:
            yield from dotted(value, f"{name}.")
        elif name.lower().split(".")[-2:-1] in (["families"], ["house"]):
            # An empty section declares a family or a house rule. Any other says nothing.
            yield name, True


def layers(rules: RulesLike) -> tuple[list[PathLike], dict[str, Any]]:
    """The files of `rules`, and the changes that go on top of them."""
    given: list[Any] = list(rules) if isinstance(rules, list | tuple) else [rules]
    changes = dict(dotted(given.pop())) if given and isinstance(given[-1], Mapping) else {}
    if rules is None:
        return [], {}
    if not all(isinstance(file, str | os.PathLike) for file in given):
        raise TypeError(
            "rules must be a dict such as {'invest.goal': 8}, the path of a rules file, "
            f"or a list of such paths that may end in one dict, not {rules!r}"
        )
    return given, changes


def rules_of(players: SupportsIndex, rules: RulesLike) -> _native.Rules:
    """Compiled rules. It warns of what is allowed, but probably not meant."""
    count, (files, changes) = whole("players", players, 3, 6), layers(rules)
    if files:
        compiled = _native.Rules(count, files, to_json(changes))
    else:
        compiled = _without_files(count, to_json(changes))
    for warning in compiled.warnings:
        warnings.warn(warning, stacklevel=3)
    return compiled


@functools.lru_cache(maxsize=64)
def _without_files(players: int, changes: str) -> _native.Rules:
    """Compiling takes longer than a whole game. A file is not cached, since it can be edited."""
    return _native.Rules(players, [], changes)
