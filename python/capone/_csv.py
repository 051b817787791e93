"""A run's CSV file as a DataFrame, with every text as the user wrote it."""

from __future__ import annotations

from collections.abc import Set as AbstractSet
from pathlib import Path
from typing import TYPE_CHECKING

from capone._errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

# Left to guess, pandas takes the labels `1.1` and `1.10` for one number. And it gives `winners`
# another type once a win is shared.
_TEXT_COLUMNS = (
    *("variant", "lineup", "outcome", "winners", "decided_by"),
    *(f"bot_{seat}" for seat in range(1, 7)),
)


def read(file: Path, rows: int | None, texts: AbstractSet[str]) -> DataFrame:
    """The first `rows` rows of a file, or all. `texts` has the run's labels and other names."""
    import pandas as pd

    # `capone report` can rewrite the file in another dialect at any time.
    with file.open("rb") as lines:
        has_semicolons = b";" in lines.readline()
    table = pd.read_csv(
        file,
        sep=";" if has_semicolons else ",",
        decimal="," if has_semicolons else ".",
        dtype=dict.fromkeys(_TEXT_COLUMNS, str),
        nrows=rows,
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    if rows is not None and len(table) < rows:
        raise InputError(
            f"{file} has {len(table):,} of the run's {rows:,} games; move it out of the folder, "
            "and `capone resume --rebuild` plays them again"
        )
    for column in table.columns.intersection(list(_TEXT_COLUMNS)):
        marked = [text for text in table[column].dropna().unique() if _looks_defused(text)]
        if marked:
            originals = {text: _original(text, texts, file) for text in marked}
            table[column] = table[column].replace(originals)
    return table


def _looks_defused(text: str) -> bool:
    """A CSV file has an apostrophe before each text that a spreadsheet would run as a formula."""
    return text.startswith("'") and text[1:].lstrip().startswith(("=", "+", "-", "@"))


def _original(text: str, texts: AbstractSet[str], file: Path) -> str:
    if text in texts and text[1:] in texts:
        raise InputError(
            f"{file} has {text!r} both for that label and for {text[1:]!r}; "
            "give one of the two bots another label"
        )
    return text if text in texts else text[1:]
