"""The parts of a view. Money is in dollars, and seats count from 1."""

from typing import NamedTuple

from capone._native import Move


class Bodyguards(NamedTuple):
    """How many of a family's bodyguards are where."""

    home: int
    on_sites: int
    legal: int
    park: int


class Family(NamedTuple):
    """One family's money and pieces.

    `wealth` is its cash plus the price of its levels, `income` what its sites would pay if the
    year ended now, `cards` how many it holds, and `jail` the block of each prisoner.
    """

    seat: int
    cash: int
    level: int
    wealth: int
    income: int
    cards: int
    home: tuple[str, ...]
    on_sites: tuple[str, ...]
    away: tuple[str, ...]
    jail: dict[str, int]
    harbour: tuple[str, ...]
    bodyguards: Bodyguards


class Site(NamedTuple):
    """A site that a family holds."""

    name: str
    seat: int
    members: tuple[str, ...]
    bodyguards: int
    value: int
    shielded: bool


class PublicMove(NamedTuple):
    """A move as the table saw it.

    `cards` is how many cards it took from the hand. `move` is None if they lie face down, as
    after an exchange.
    """

    year: int
    seat: int
    kind: str
    cards: int
    move: Move | None
