"""Recorded games as training data."""

from __future__ import annotations

import itertools
import json
import math
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from capone import _inputs, _native
from capone._errors import InputError
from capone._inputs import PathLike
from capone._spaces import ACTIONS, OBSERVATION_SIZE, Flags, Floats, Integers

Records = PathLike | Iterable[Mapping[str, Any] | str]


class Decisions(NamedTuple):
    """A row for each action that was taken, in the order of play.

    - `observation`, `mask`: as in `VectorEnv`, before the action.
    - `action`: the action.
    - `outcome`: that seat's share of the win in the end, or NaN if the game was abandoned.
    - `seat`: the seat, from 1.
    - `game`: the record's place among those given, from 0.
    """

    observation: Floats
    mask: Flags
    action: Integers
    outcome: Floats
    seat: Integers
    game: Integers


def decisions(records: Records, *, bot: str | None = None, games: int | None = None) -> Decisions:
    """The observations, masks, actions and outcomes of recorded games.

    `records` is the folder of a run with `records=True`, a records file, or records as dicts or as
    lines of JSON. `bot` keeps only the actions of the bot with this label, and `games` reads only
    the first so many records. A row takes 2.6 KB, and a game has some hundreds.
    """
    import numpy as np

    bot = getattr(bot, "label", bot)
    limit = None if games is None else _inputs.whole("games", games, 1, sys.maxsize)
    # The rows are counted first, so that they are in memory only once.
    chosen, labels = [], set[str]()
    for number, (game, bots) in enumerate(itertools.islice(_read(records), limit)):
        labels.update(bots)
        if seats := [seat for seat, label in enumerate(bots, 1) if bot in (None, label)]:
            chosen.append((number, game, seats, _native.actions_taken(game, seats)[0]))
    if not labels:
        raise InputError("there is no game record to read")
    if not chosen:
        raise InputError(f"no bot has the label {bot!r}; the records have {sorted(labels)}")

    rows = sum(len(movers) for *_, movers in chosen)
    data = Decisions(
        observation=np.empty((rows, OBSERVATION_SIZE), np.float32),
        mask=np.empty((rows, len(ACTIONS)), np.bool_),
        action=np.empty(rows, np.int64),
        outcome=np.empty(rows, np.float32),
        seat=np.empty(rows, np.int64),
        game=np.empty(rows, np.int64),
    )
    start = 0
    for number, game, seats, movers in chosen:
        part, start = slice(start, start + len(movers)), start + len(movers)
        observation, mask, data.action[part] = _native.decision_rows(game, seats)
        data.observation[part] = observation.reshape(-1, OBSERVATION_SIZE)
        data.mask[part] = mask.reshape(-1, len(ACTIONS))
        data.outcome[part] = np.take(game.win_shares, movers - 1) if game.is_over else math.nan
        data.seat[part], data.game[part] = movers, number
    return data


def _read(records: Records) -> Iterator[tuple[_native.Game, list[str]]]:
    """Each game, with the label of each seat's player."""
    if isinstance(records, str | os.PathLike):
        path = Path(records)
        file = path / "records.jsonl" if path.is_dir() else path
        if path.is_dir() and not file.exists():
            raise InputError(f"{path} has no records.jsonl; run the study with records=True")
        yield from _native.RecordsFile(file)
        return
    advice = "decisions takes a run's folder (result.folder) or records (game.record())"
    if not isinstance(records, Iterable):
        raise TypeError(f"{advice}, not {type(records).__name__}")
    for record in [records] if isinstance(records, Mapping) else records:
        if not isinstance(record, str | Mapping):
            raise TypeError(f"{advice}, not a list of {type(record).__name__}")
        line = record if isinstance(record, str) else _inputs.to_json(record)
        game = _native.Game.from_record(line, None)
        yield game, json.loads(line)["bots"]
