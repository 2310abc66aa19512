"""What the adapters share."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from loshu._arrays import Cells
from loshu._call import SYMBOLS
from loshu._errors import BadInput
from loshu._players import grade, verify
from loshu._solver import Floats, Solver

if TYPE_CHECKING:
    from loshu._answer import Turn
    from loshu._types import Limits, Moves, Notation
    from loshu.answers import Graded, Verified

View = TypeVar("View")
NUMBERS = {symbol: number for number, symbol in SYMBOLS.items()}


def board_of(rows: list[str]) -> Cells:
    """The array for rows of `X`, `O` and `.`."""
    return np.array([[NUMBERS[symbol] for symbol in row] for row in rows], np.int8)


class BaseOracle(ABC, Generic[View]):
    """Exact answers about another library's game, in that library's numbering of actions."""

    def __init__(self, width: int, height: int, run: int, *, gravity: bool, limits: Limits) -> None:
        self.spec = f"mnk:{width},{height},{run}" + ("+gravity" if gravity else "")
        """loshu's name for the game."""
        self.notation: Notation = "columns0" if gravity else "index0"
        """The notation in which loshu's moves are the library's actions."""
        self.solver = Solver(self.spec, first="X", notation=self.notation, **limits)
        self._limits = limits

    @abstractmethod
    def board(self, view: View, /) -> Cells:
        """The board, top row first, with 1 for the first player and -1 for the second."""

    @abstractmethod
    def _ask(self, agent: Any, turn: Turn) -> Moves:
        """What one of the library's agents would play."""

    def value(self, view: View, /) -> int:
        """1, 0 or -1, for the player to move."""
        return int(self.solver.values([self.board(view)])[0])

    def move_values(self, view: View, /) -> Floats:
        """For each action 1, 0 or -1, and NaN where it is illegal."""
        values: Floats = self.solver.move_values([self.board(view)])[0]
        return values

    def best_moves(self, view: View, /) -> list[int]:
        """The actions that keep the result."""
        values = self.move_values(view)
        return [int(action) for action in np.flatnonzero(values == np.fmax.reduce(values))]

    def legal_moves(self, view: View, /) -> list[int]:
        """The legal actions."""
        return [int(action) for action in np.flatnonzero(self.solver.legal([self.board(view)]))]

    def opponent(self, player: str = "perfect", *, seed: int | None = None) -> Callable[[View], int]:
        """A function that gives the action of one of loshu's players, such as `"level:3"`."""
        seeds = random.Random(seed)

        def act(view: View) -> int:
            return int(self.solver.move(self.board(view), player=player, seed=seeds.getrandbits(64)).move)

        return act

    def grade(self, agent: Any, **options: Any) -> Graded:
        """`loshu.grade` for one of the library's agents. Moves in the answer are its actions, as text."""
        return grade(self.spec, self._player(agent), **self._options(options))

    def verify(self, agent: Any, **options: Any) -> Verified:
        """`loshu.verify` for one of the library's agents. The first player's seat is `"X"`."""
        return verify(self.spec, self._player(agent), **self._options(options))

    def _options(self, options: dict[str, Any]) -> dict[str, Any]:
        if fixed := {"board", "first", "to_move", "notation"} & options.keys():
            raise BadInput(f"the library decides {min(fixed)}=; give a position as its actions, with moves=")
        return {**self._limits, **options, "notation": self.notation}

    def _player(self, agent: Any) -> Callable[[Turn], Moves]:
        def player(turn: Turn) -> Moves:
            return self._ask(agent, turn)

        player.__name__ = getattr(agent, "__name__", type(agent).__name__)
        return player
