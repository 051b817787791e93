"""Importing this registers Capone with OpenSpiel: `pyspiel.load_game("python_capone(players=4)")`.

OpenSpiel's player 0 is seat 1. The parameter `rules` is the path of a rules file.
"""

import base64
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from capone import _knowledge, _native
from capone._errors import IllegalMoveError, InputError
from capone._game import Game
from capone._spaces import ACTIONS, OBSERVATION, OBSERVATION_SIZE
from capone._stages import StagedGame

try:
    import pyspiel
except ModuleNotFoundError as error:
    advice = 'capone.open_spiel needs an extra: pip install "capone-sim[open-spiel]"'
    raise ModuleNotFoundError(advice, name=error.name) from error

__all__ = ["CaponeGame", "CaponeState"]

# A game begins with a chance node for each byte of the seed from which all its cards are shuffled.
_SEED_BYTES = 4
_BYTE_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]

# A game is pickled and serialised by its parameters. So once a rules file is read, the parameter holds
# the rules themselves, after this mark and in letters that OpenSpiel's syntax leaves alone.
_INLINE = "inline:"

_GAME_TYPE = pyspiel.GameType(
    short_name="python_capone",
    long_name="Capone",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    # The shares of the win add up to 1, but nobody wins an unfinished game.
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=6,
    min_num_players=3,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"players": 4, "rules": ""},
)


class CaponeGame(pyspiel.Game):  # type: ignore[misc]
    """Capone for one player count and one set of rules."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**_GAME_TYPE.parameter_specification, **(params or {})}
        # Each state deals a game of its own under the rules of this one.
        self._template = Game(params["players"], rules=_unpacked(params["rules"]))
        params["rules"] = _packed(self._template.record()["rules"])
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=len(_BYTE_OUTCOMES),
            num_players=self._template.players,
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=_most_actions(self._template),
        )
        super().__init__(_GAME_TYPE, info, params)

    def __reduce__(self) -> tuple[type["CaponeGame"], tuple[dict[str, Any]]]:
        # OpenSpiel's own way of pickling a game would lose this object's attributes.
        return CaponeGame, (self.get_parameters(),)

    def new_initial_state(self) -> "CaponeState":
        return CaponeState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType | None = None, params: object = None
    ) -> "_Observer":
        if params:
            raise InputError(f"the observer takes no parameters, not {params!r}")
        return _Observer(iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


class CaponeState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. OpenSpiel clones and serialises it through its attributes."""

    def __init__(self, game: CaponeGame) -> None:
        super().__init__(game)
        self._seed: list[int] = []
        self._staged: StagedGame | None = None
        # A redeal makes up the cards that a seat has played. By seat, what it truly saw until then.
        self._recalled: dict[int, list[str]] = {}
        # While a history is being written without playing it, the player of its next entry.
        self._scribe: int | None = None

    @property
    def game(self) -> Game | None:
        """A copy of the game after its last whole move, or None before the deal."""
        return self._staged.game.clone() if self._staged else None

    def current_player(self) -> int:
        if self._scribe is not None:
            return self._scribe
        if self._staged is None:
            return int(pyspiel.PlayerId.CHANCE)
        seat = self._staged.game.seat
        return int(pyspiel.PlayerId.TERMINAL) if seat is None else seat - 1

    def is_terminal(self) -> bool:
        return self._staged is not None and self._staged.game.is_over

    def returns(self) -> list[float]:
        return list(self._staged.game.rewards) if self._staged else [0.0] * self.num_players()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_BYTE_OUTCOMES)

    def _legal_actions(self, player: int) -> list[int]:
        return self._staged.observe(player + 1)[1].nonzero()[0].tolist() if self._staged else []

    def _apply_action(self, action: int) -> None:
        if self._scribe is not None:
            return
        if self._staged is not None:
            self._staged.take(action)
            return
        if action not in range(len(_BYTE_OUTCOMES)):
            raise IllegalMoveError(f"a chance outcome is from 0 to 255, not {action}")
        self._seed.append(action)
        if len(self._seed) == _SEED_BYTES:
            seed = int.from_bytes(self._seed, "big")
            self._staged = StagedGame(self.get_game()._template._with_seed(seed))

    def _action_to_string(self, player: int, action: int) -> str:
        return f"seed byte {action}" if player == pyspiel.PlayerId.CHANCE else ACTIONS[action]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "CaponeState":
        """A state that agrees with all that the player knows.

        Its history has the public actions and the player's own, and made-up ones for the rest. No
        seed deals its cards, so playing that history again does not lead to it.
        """
        state = CaponeState(self.get_game())
        if self._staged is None:
            for _ in self._seed:
                state.apply_action(min(int(sampler() * 256), 255))
            return state
        guess = self._staged.redeal(player + 1, int(sampler() * 2**53))
        seats, actions = _native.actions_taken(guess.game._game, range(1, guess.game.players + 1))
        own = (it.action for it in self.full_history() if it.player == player)
        history = [(int(pyspiel.PlayerId.CHANCE), 0)] * _SEED_BYTES
        for seat, action in zip(seats.tolist(), actions.tolist(), strict=True):
            history.append((seat - 1, next(own, action) if seat - 1 == player else action))
        for state._scribe, action in [*history, *((player, action) for action in own)]:
            state.apply_action(action)
        state._scribe, state._staged = None, guess
        state._recalled = {player + 1: self._cards_so_far(self._staged.game, player + 1)}
        return state

    def _cards_so_far(self, game: Game, seat: int) -> list[str]:
        recalled = self._recalled.get(seat, [])
        return recalled + _knowledge.cards_so_far(game, seat)[len(recalled) :]

    def __str__(self) -> str:
        if self._staged is None:
            return f"Seed so far: {self._seed}"
        game = self._staged.game
        hands = [", ".join(game.view(seat).hand) for seat in range(1, game.players + 1)]
        taken = [ACTIONS[action] for action in self._staged.actions(game.seat or 0)]
        return f"{game.view()}\nHands: {hands}\nActions so far: {taken}"


class _Observer:
    """OpenSpiel's observer. Only the usual observation has a tensor; every kind has a text."""

    def __init__(self, kind: pyspiel.IIGObservationType) -> None:
        self._kind = kind
        is_own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self.tensor, self.dict = None, {}
        if is_own and kind.public_info and not kind.perfect_recall:
            self.tensor = np.zeros(OBSERVATION_SIZE, np.float32)
            self.dict = {name: self.tensor[at] for name, at in OBSERVATION.items()}

    def set_from(self, state: CaponeState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state._staged.observe(player + 1)[0] if state._staged else 0

    def string_from(self, state: CaponeState, player: int) -> str:
        staged, recalls = state._staged, self._kind.perfect_recall
        seats = {
            pyspiel.PrivateInfoType.SINGLE_PLAYER: [player + 1],
            pyspiel.PrivateInfoType.ALL_PLAYERS: list(range(1, state.num_players() + 1)),
        }.get(self._kind.private_info, [])
        if staged is None:
            return "\n".join(["Before the deal.", *(f"Seat {seat} waits." for seat in seats)])
        lines = []
        if self._kind.public_info:
            table = _knowledge.table_so_far if recalls else _knowledge.table_now
            lines += table(staged.game.view(player + 1))
        for seat in seats:
            lines += state._cards_so_far(staged.game, seat) if recalls else []
            lines.append(_knowledge.cards_now(staged.game.view(seat)))
            lines.append(f"Actions so far: {[ACTIONS[action] for action in staged.actions(seat)]}")
        return "\n".join(lines)


def _packed(changes: dict[str, Any]) -> str:
    letters = base64.urlsafe_b64encode(json.dumps(changes).encode()).decode().rstrip("=")
    return _INLINE + letters if changes else ""


def _unpacked(rules: str) -> dict[str, Any] | str | None:
    if not rules.startswith(_INLINE):
        return rules or None
    try:
        changes: dict[str, Any] = json.loads(base64.urlsafe_b64decode(rules[len(_INLINE) :] + "=="))
    except ValueError:
        raise InputError(f"the rules after {_INLINE!r} are damaged") from None
    return changes


def _most_actions(game: Game) -> int:
    """An upper bound on the actions of one game."""
    rules = game.view().rules
    cards, members = rules["setup.hand_size"], 8
    # The longest turn is a stake: a card, a site, every member, and the bodyguards.
    exchange, turns = cards + 1, cards * (3 + members)
    bail, rehire, invest = members + 1, 1, rules["invest.goal"] + 1
    years = rules.get("end.after_years") or rules["setup.max_years"]
    return int(years * game.players * (exchange + turns + bail + rehire + invest))


pyspiel.register_game(_GAME_TYPE, CaponeGame)
