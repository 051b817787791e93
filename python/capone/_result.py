"""What a study found."""

from __future__ import annotations

import html
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from capone import _csv, _native

if TYPE_CHECKING:
    from pandas import DataFrame


class Tables(Mapping[str, "DataFrame"]):
    """A run's tables by name. Each is made when it is first used, since `games` can be huge."""

    # The rows of `games.csv` that belong to this result, if that is known.
    _games: int | None = None

    def __init__(self, summary: dict[str, Any], folder: Path, games: int) -> None:
        self._rows, self._folder, self._games = summary["tables"], folder, games
        self._names = [file[:-4] for file in summary["files"] if file.endswith(".csv")]
        self._made: dict[str, DataFrame] = {}

    def __getitem__(self, name: str) -> DataFrame:
        if name not in self._names:
            raise KeyError(f"this run has no table {name!r}; it has {', '.join(self._names)}")
        if name not in self._made:
            self._made[name] = self._make(name)
        return self._made[name]

    def _make(self, name: str) -> DataFrame:
        import pandas as pd

        if self._rows.get(name):
            table = pd.DataFrame(self._rows[name])
            # A column without any value would otherwise hold None, which is no number.
            return table.astype({column: float for column in table if table[column].isna().all()})
        # The summary lacks the tables that are streamed to their files, and an empty one's columns.
        count = 0 if name in self._rows else self._games if name == "games" else None
        rows = (row for table in self._rows.values() for row in table)
        texts = {value for row in rows for value in row.values() if isinstance(value, str)}
        return _csv.read(self._folder / f"{name}.csv", count, texts)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self._names)}>"


class Result:
    """What a study found. It prints as the command's summary, and shows its report in a notebook."""

    __module__ = "capone"

    #: By name, a DataFrame for each CSV file of the run.
    tables: Mapping[str, DataFrame]
    #: The verdict, in a sentence or two.
    headline: str
    #: The verdict as data. Its form depends on the study.
    verdict: Any
    #: The sentences of the report, the most important first.
    findings: list[str]
    #: Whether every game was played. If not, `capone.resume(result.folder)` finishes the run.
    is_complete: bool
    #: Whether the check of `require` held, or None if none was asked for.
    check: bool | None
    #: Where the run is stored, with its CSV files and `report.html`.
    folder: Path

    def __init__(self, report: _native.Report, verbose: bool = False) -> None:
        summary = json.loads(report.summary())
        self._text, self._page = report.text(verbose), report.page()
        self._kind, self.verdict = summary["kind"], summary["verdict"]
        self.folder = Path(summary["out"]).absolute()
        self.tables = Tables(summary, self.folder, report.streamed_games())
        self.headline, self.findings = summary["headline"], summary["findings"]
        self.is_complete, self.check = summary["status"] == "complete", summary["check"]

    def __fspath__(self) -> str:
        """It stands for its folder, as in `capone.review(result)`."""
        return str(self.folder)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        partial = "" if self.is_complete else "partial "
        return f"<capone.Result of {partial}{self._kind} in {self.folder}: {self.headline}>"

    def _repr_html_(self) -> str:
        # In a frame, the page's styles and the notebook's leave each other alone.
        return (
            f'<iframe title="Report" srcdoc="{html.escape(self._page)}" '
            'style="width: 100%; height: 42rem; border: 0; resize: vertical"></iframe>'
        )
