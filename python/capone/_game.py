"""One game, and what a seat sees of it. Each can make the other, so they share this module."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsIndex

from capone import _inputs, _native
from capone._errors import InputError
from capone._inputs import RulesLike
from capone._native import Move
from capone._parts import Bodyguards, Family, PublicMove, Site
from capone._spaces import Flags, Floats

#: The format of a pickled game, which holds this number, its record, and the order of its stock.
_PICKLE_VERSION = 1


class Game:
    """A game of Capone, with every hand. Seats count from 1.

    `seed` gives the deal of the first game of `capone run --seed`; None takes one from `random`.
    `rules` changes the standard rules: a dict such as `{"invest.goal": 8}`, or a rules file.

    >>> game = Game(players=4, seed=1, rules={"invest.goal": 2})
    >>> while not game.is_over:
    ...     game.play(game.legal_moves()[-1])
    >>> game.outcome, sum(game.rewards)
    ('shared', 1.0)
    """

    __module__ = "capone"
    __slots__ = ("_game",)

    def __init__(self, players: int = 4, *, seed: int | None = 1, rules: RulesLike = None) -> None:
        self._game = _native.Game(_inputs.rules_of(players, rules), _inputs.seed_of(seed))

    @classmethod
    def _wrap(cls, native: _native.Game) -> Game:
        game = object.__new__(cls)
        game._game = native
        return game

    def _with_seed(self, seed: int) -> Game:
        """A new game under the same rules, without compiling them again."""
        return self._wrap(self._game.with_seed(seed))

    @classmethod
    def from_record(cls, record: Mapping[str, Any] | str) -> Game:
        """The game where a record stops. It takes `record()`, or a line of `records.jsonl`.

        A record does not hold the order of the stock, so that is shuffled anew.
        """
        line = record if isinstance(record, str) else _inputs.to_json(record)
        return cls._wrap(_native.Game.from_record(line, None))

    @property
    def players(self) -> int:
        """How many families play."""
        return self._game.players

    @property
    def seat(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self._game.seat

    @property
    def year(self) -> int:
        """The year, from 1."""
        return self._game.year

    @property
    def phase(self) -> str:
        """`exchange`, `play`, `bail`, `rehire`, `invest` or `over`."""
        return self._game.phase

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._game.is_over

    @property
    def outcome(self) -> str | None:
        """How it ended: `outright`, `cash`, `family`, `shared` or `unfinished`. None until then."""
        return self._game.outcome

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won. There are none before the end, or if it is unfinished."""
        return tuple(seat for seat, share in enumerate(self._game.win_shares, 1) if share)

    @property
    def rewards(self) -> tuple[float, ...]:
        """Each seat's share of the win, starting with seat 1."""
        return tuple(self._game.win_shares)

    def legal_moves(self) -> list[Move]:
        """Every move of the seat to move. A turn can have thousands."""
        return self._game.legal_moves()

    def play(self, move: Move) -> None:
        """Makes a move, or raises `IllegalMoveError` and leaves the game as it was."""
        self._game.play(move)

    def view(self, seat: int | None = None) -> View:
        """What a seat sees now; by default the seat to move. Later moves do not change it."""
        if seat is not None:
            seat = _inputs.whole("seat", seat, 1, self.players)
        return View._wrap(_native.View(self._game, seat))

    def clone(self) -> Game:
        """An independent copy, with the same hidden cards and the same shuffles to come."""
        return self._wrap(self._game.clone())

    def record(self) -> dict[str, Any]:
        """Every card and move so far. `capone replay` reads it from a file, as one line of JSON."""
        record: dict[str, Any] = json.loads(self._game.record())
        return record

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __getstate__(self) -> tuple[int, str, str]:
        return _PICKLE_VERSION, self._game.record(), self._game.stock()

    def __setstate__(self, state: tuple[int, str, str]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise InputError(
                f"this game was pickled in version {state[0]} of the format, and this "
                f"capone reads version {_PICKLE_VERSION}; upgrade capone-sim"
            )
        self._game = _native.Game.from_record(state[1], state[2])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __repr__(self) -> str:
        state = f"{self.phase}, seat {self.seat} to move"
        if self.is_over:
            state = f"over, winners {list(self.winners)}"
        return f"<capone.Game of {self.players} players, year {self.year}, {state}>"


class View:
    """All that one seat knows at one moment: its own cards, and what is public.

    It comes from `Game.view` or `serve`, and is immutable and hashable. Money is in dollars.
    """

    __module__ = "capone"
    __slots__ = ("_view",)
    _view: _native.View

    def __init__(self) -> None:
        raise TypeError("a View comes from Game.view() or capone.serve()")

    @classmethod
    def _wrap(cls, native: _native.View) -> View:
        view = object.__new__(cls)
        view._view = native
        return view

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._view.seat

    @property
    def players(self) -> int:
        """How many families play."""
        return self._view.players

    @property
    def year(self) -> int:
        """The year, from 1."""
        return self._view.year

    @property
    def phase(self) -> str:
        """`exchange`, `play`, `bail`, `rehire`, `invest` or `over`."""
        return self._view.phase

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule's value by its dotted key. A lever is there only if it is in force."""
        rules: dict[str, Any] = json.loads(self._view.rules())
        return rules

    @property
    def order(self) -> tuple[int, ...]:
        """The seats in this year's order, the start player first."""
        return tuple(self._view.order)

    @property
    def turns(self) -> tuple[int, ...]:
        """Who plays each card that is left this year, the present turn first."""
        return tuple(self._view.turns)

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's cards."""
        return self._view.hand

    @property
    def exchanged(self) -> tuple[str, ...]:
        """The cards that it gave up in this year's exchange."""
        return self._view.exchanged

    @property
    def discarded(self) -> tuple[str, ...]:
        """The cards that it has discarded face down this year."""
        return self._view.discarded

    @property
    def unseen(self) -> dict[str, int]:
        """By card, how many it has not seen this year."""
        return dict(self._view.unseen())

    @property
    def stock(self) -> int:
        """How many cards the stock holds."""
        return self._view.stock

    @property
    def families(self) -> dict[int, Family]:
        """Each family, by its seat."""
        return {
            fields[0]: Family._make((*fields, Bodyguards._make(bodyguards)))
            for *fields, bodyguards in self._view.families()
        }

    @property
    def family_names(self) -> dict[int, str]:
        """By seat, the named family that the lot has put there, or `plain`."""
        return dict(enumerate(self._view.family_names(), 1))

    @property
    def sites(self) -> dict[str, Site]:
        """Each site that is held, by its name."""
        return {fields[0]: Site._make(fields) for fields in self._view.sites()}

    @property
    def harm(self) -> dict[int, dict[int, int]]:
        """By the victim's seat and then the culprit's, the value of all pieces hit so far."""
        return {seat: dict(enumerate(by, 1)) for seat, by in enumerate(self._view.harm(), 1)}

    @property
    def history(self) -> list[PublicMove]:
        """Every move of the game so far."""
        return [PublicMove._make(fields) for fields in self._view.history()]

    def legal_moves(self) -> list[Move]:
        """Every move of this seat. There are none unless it is to move."""
        return self._view.legal_moves()

    def cash_flow(self, move: Move) -> dict[int, int]:
        """By seat, the dollars that a legal move would bring at once; below 0, that it would cost.

        It counts the move's price, what its card pays or takes, and the house rules that it sets off.
        """
        return dict(enumerate(self._view.cash_flow(move), 1))

    def redeal(self, seed: int | None = None) -> Game:
        """A game that agrees with this view, to search in.

        The rivals' hands, their face-down cards and the stock are drawn uniformly from the unseen
        cards, and later years get new shuffles. The hidden cards of earlier years are made up too.
        Without a seed, one is taken from `random`.
        """
        return Game._wrap(self._view.redeal(_inputs.seed_of(seed)))

    def observe(self, actions: Sequence[SupportsIndex] = ()) -> tuple[Floats, Flags]:
        """The observation and the mask, once these actions of a move have been taken."""
        return self._view.observe(actions)

    def move_of(self, actions: Sequence[SupportsIndex]) -> Move | None:
        """The move that these actions make up, or None if it needs more."""
        return self._view.move_of(actions)

    def actions_of(self, move: Move) -> list[int]:
        """The actions that make up a legal move."""
        return self._view.actions_of(move)

    def decide(self, policy: Callable[[Floats, Flags], SupportsIndex]) -> Move:
        """The move of a policy. `policy(observation, mask)` is asked for one action at a time."""
        actions: list[SupportsIndex] = []
        while (move := self.move_of(actions)) is None:
            actions.append(policy(*self.observe(actions)))
        return move

    def __deepcopy__(self, memo: object) -> View:
        return self

    def __getstate__(self) -> tuple[Game, int]:
        # Any game that agrees with the view brings it back, and this one gives away no card.
        return self.redeal(seed=0), self.seat

    def __setstate__(self, state: tuple[Game, int]) -> None:
        self._view = state[0].view(state[1])._view

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._view.knowledge())

    def _identity(self) -> tuple[str, int, str]:
        return self._view.knowledge(), self.players, self._view.rules()

    def __repr__(self) -> str:
        return f"<capone.View of seat {self.seat}, year {self.year}, {self.phase}>"

    def __str__(self) -> str:
        lines = [
            f"Year {self.year}, {self.phase}. Seat {self.seat} holds {', '.join(self.hand) or '-'}."
        ]
        for seat, family in self.families.items():
            held = [f"{it.name} ${it.value:,}" for it in self.sites.values() if it.seat == seat]
            lines.append(
                f"Seat {seat}: level {family.level}, ${family.cash:,}; "
                f"at home: {', '.join(family.home) or '-'} and {family.bodyguards.home} "
                f"bodyguards; sites: {', '.join(held) or '-'}"
            )
        return "\n".join(lines)
