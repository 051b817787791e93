"""Importing this registers Capone with OpenSpiel: `pyspiel.load_game("python_capone(players=4)")`.

OpenSpiel's player 0 is seat 1. The parameter `rules` is the path of a rules file.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from capone._errors import IllegalMoveError, InputError
from capone._game import Game, View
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
        self._template = Game(params["players"], rules=params["rules"] or None)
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
        if iig_obs_type is None:
            return _Observer(perfect_recall=False)
        own_cards = iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not (own_cards and iig_obs_type.public_info):
            raise InputError("an observation always has what is public and the player's own cards")
        return _Observer(iig_obs_type.perfect_recall)


class CaponeState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. OpenSpiel clones and serialises it through its attributes."""

    def __init__(self, game: CaponeGame) -> None:
        super().__init__(game)
        self._seed: list[int] = []
        self._staged: StagedGame | None = None

    @property
    def game(self) -> Game | None:
        """A copy of the game after its last whole move, or None before the deal."""
        return self._staged.game.clone() if self._staged else None

    def current_player(self) -> int:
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
        """A state that agrees with all that the player knows. Its `history()` starts here."""
        state = CaponeState(self.get_game())
        if self._staged is not None:
            state._staged = self._staged.redeal(player + 1, int(sampler() * 2**53))
        return state

    def __str__(self) -> str:
        if self._staged is None:
            return f"Seed so far: {self._seed}"
        game = self._staged.game
        hands = [", ".join(game.view(seat).hand) for seat in range(1, game.players + 1)]
        taken = [ACTIONS[action] for action in self._staged.actions(game.seat or 0)]
        return f"{game.view()}\nHands: {hands}\nActions so far: {taken}"


class _Observer:
    """OpenSpiel's observer. With perfect recall it gives only a text."""

    def __init__(self, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self.tensor = np.zeros(0 if perfect_recall else OBSERVATION_SIZE, np.float32)
        self.dict = {} if perfect_recall else {k: self.tensor[at] for k, at in OBSERVATION.items()}

    def set_from(self, state: CaponeState, player: int) -> None:
        if not self._perfect_recall:
            self.tensor[:] = state._staged.observe(player + 1)[0] if state._staged else 0

    def string_from(self, state: CaponeState, player: int) -> str:
        if state._staged is None:
            return f"Seat {player + 1} awaits the deal."
        view = state._staged.game.view(player + 1)
        taken = [ACTIONS[action] for action in state._staged.actions(player + 1)]
        seen = _knowledge(view) if self._perfect_recall else view
        return f"{seen}\nActions so far: {taken}"


def _knowledge(view: View) -> str:
    """All that a seat knows, as a text."""
    own = f"holds {view.hand}, has exchanged {view.exchanged} and discarded {view.discarded}"
    moves = [
        f"{seen.seat}: {seen.move.to_json() if seen.move else f'{seen.kind} {seen.cards}'}"
        for seen in view.history
    ]
    return "\n".join([f"Seat {view.seat} {own}.", *moves, f"Seat {view.order[0]} opens the year."])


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
