"""One game that is played an action at a time, as PettingZoo and OpenSpiel do."""

from typing import SupportsIndex

from capone._game import Game
from capone._spaces import Flags, Floats


class StagedGame:
    """A game, and the actions that the seat to move has taken towards its next move."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._actions: list[int] = []

    def take(self, action: SupportsIndex) -> None:
        """Takes an action, or raises `IllegalMoveError` and changes nothing."""
        move = self.game.view().move_of([*self._actions, action])
        if move is None:
            self._actions.append(int(action))
        else:
            self.game.play(move)
            self._actions.clear()

    def actions(self, seat: int) -> list[int]:
        """The actions that `seat` knows of. A move shows to the others only once it is whole."""
        return list(self._actions) if seat == self.game.seat else []

    def observe(self, seat: int) -> tuple[Floats, Flags]:
        """The observation and the mask of any seat."""
        return self.game.view(seat).observe(self.actions(seat))

    def redeal(self, seat: int, seed: int) -> "StagedGame":
        """A game that agrees with all that `seat` knows."""
        guess = StagedGame(self.game.view(seat).redeal(seed))
        guess._actions = self.actions(seat)
        return guess
