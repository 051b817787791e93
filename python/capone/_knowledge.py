"""What the seats know of a game, as texts. OpenSpiel tells its states apart by them."""

import json
from collections.abc import Iterable

from capone._game import Game, View
from capone._parts import PublicMove


def table_now(view: View) -> list[str]:
    """All that is public at present. The moves of this year tell which cards have been shown."""
    return [
        f"Year {view.year}, {view.phase}, in the order {view.order}. Families: {view.family_names}",
        *map(str, view.families.values()),
        *map(str, view.sites.values()),
        f"Harm: {view.harm}",
        *_moves(seen for seen in view.history if seen.year == view.year),
    ]


def table_so_far(view: View) -> list[str]:
    """All that has ever been public."""
    opener = f"Seat {view.order[0]} opens the year."
    return [f"Families: {view.family_names}", *_moves(view.history), opener]


def cards_now(view: View) -> str:
    """What only the view's seat knows of this year."""
    laid_aside = f"has exchanged {view.exchanged} and discarded {view.discarded}"
    return f"Seat {view.seat} holds {view.hand}, {laid_aside}."


def cards_so_far(game: Game, seat: int) -> list[str]:
    """What only this seat has ever seen: a line for each deal, exchange and discard of its own."""
    lines = []
    for year in game.record()["years"]:
        lines.append(f"Seat {seat} is dealt {year['hands'][seat - 1]}")
        own = (move for move in year["moves"] if move["seat"] == seat)
        lines += [json.dumps(move) for move in own if move["move"] in ("exchange", "discard")]
    return lines


def _moves(history: Iterable[PublicMove]) -> list[str]:
    return [
        f"{seen.seat}: {seen.move.to_json() if seen.move else f'{seen.kind} {seen.cards}'}"
        for seen in history
    ]
