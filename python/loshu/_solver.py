"""One game's engines, kept for many questions."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from loshu._arrays import Cells, Geometry
from loshu._call import typed, whole
from loshu._dataset import Dataset, Symmetries
from loshu._errors import BadInput
from loshu._recipe import Recipe, start, worker_engine
from loshu.answers import Analyzed, Chosen, Solved

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack

    from loshu._native import Boards, Engine, Labelled, Numbers
    from loshu._types import Board, Game, Moves, SolverOptions, Symmetry

Floats = NDArray[np.float32]

# An executor gets about this many tasks, so that no worker is left alone for long at the end.
TASKS = 256
MAX_TASK_ROWS = 1 << 14


class Solver:
    """Answers many questions about one game, and keeps what it learns between them.

    Array methods take `boards` of any integer type, of shape (n, height, width) with the top row first, or
    (n, cells) in the order of `cells`. A cell is 1 for X, -1 for O and 0 for empty. They work on all cores,
    and solve the whole game by themselves once that is quicker than searching on. Threads may share a solver.

    Args:
        game: A spec, or the path of a rule file.
        first, to_move: Who started, or whose turn it is, on every board. For boards on which the player to
            move is always 1, say `to_move="X"`.
        notation: How moves are named, outside arrays.
        threads, memory, time, table: As for `loshu.solve`. `time` is for each call.

    >>> Solver("tictactoe").move_values([[[1, -1, 0], [0, 0, 0], [0, 0, 0]]])
    array([[nan, nan,  0.,  1.,  1.,  0.,  1.,  0.,  0.]], dtype=float32)
    """

    def __init__(self, game: Game, **options: Unpack[SolverOptions]) -> None:
        if refused := {"moves", "board", "seed"} & options.keys():
            raise BadInput(f"{min(refused)}= is for a solver's methods")
        self._engine, self._recipe = start(game, options)
        self._geometry = Geometry(*self._engine.geometry())

    def __getstate__(self) -> Recipe:
        return self._recipe

    def __setstate__(self, recipe: Recipe) -> None:
        self._engine, self._recipe = recipe.build(), recipe
        self._geometry = Geometry(*self._engine.geometry())

    def __repr__(self) -> str:
        return f"Solver({self._recipe.game!r})"

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of one board."""
        return self._geometry.shape

    @property
    def cells(self) -> list[str]:
        """The name of each cell, row by row from the top left."""
        return self._engine.cells()

    @property
    def actions(self) -> list[str]:
        """The name of each action: the cells, or under gravity the columns."""
        return self._engine.actions()

    @property
    def has_table(self) -> bool:
        """Whether it has solved every position, so that it now only looks values up."""
        return self._engine.has_table()

    def solve(self, board: Board | None = None, moves: Moves = "", *, exact: bool = False) -> Solved:
        """As `loshu.solve`, for one position of any kind of game."""
        return Solved._of(self._engine.solve(typed(board, moves), False, exact))

    def analyze(self, board: Board | None = None, moves: Moves = "", *, exact: bool = False) -> Analyzed:
        """As `loshu.analyze`."""
        return Analyzed._of(self._engine.solve(typed(board, moves), True, exact))

    def move(
        self,
        board: Board | None = None,
        moves: Moves = "",
        *,
        player: str = "perfect",
        seed: int | None = None,
    ) -> Chosen:
        """As `loshu.move`, for a player that is given by name."""
        seed = int.from_bytes(os.urandom(8), "little") if seed is None else whole("seed", seed)
        return Chosen._of(self._engine.choose(typed(board, moves), player, seed))

    def move_values(self, boards: ArrayLike, *, executor: Executor | None = None) -> Floats:
        """A column for each action: 1, 0 or -1 for the player who takes it, and NaN where it is illegal.

        With an `executor`, its workers do the solving.
        """
        return self._label(boards, executor, labelled="moves", exact=False)[0]

    def move_plies(self, boards: ArrayLike, *, executor: Executor | None = None) -> Floats:
        """How many plies best play takes with each action, counting it. NaN if it draws or is illegal."""
        return self._label(boards, executor, labelled="moves", exact=True)[1]

    def values(self, boards: ArrayLike, *, executor: Executor | None = None) -> Floats:
        """The value of each board for the player to move: 1, 0 or -1. It is less work than `move_values`."""
        return self._label(boards, executor, labelled="positions", exact=False)[0].ravel()

    def plies(self, boards: ArrayLike, *, executor: Executor | None = None) -> Floats:
        """How many plies best play takes from each board, or NaN for a draw."""
        return self._label(boards, executor, labelled="positions", exact=True)[1].ravel()

    def winners(self, boards: ArrayLike, *, executor: Executor | None = None) -> NDArray[np.int8]:
        """Who wins each board with best play, or has won: 1 for X, -1 for O and 0 for a draw."""
        return self._label(boards, executor, labelled="winners", exact=False)[0].ravel().astype(np.int8)

    def to_move(self, boards: ArrayLike) -> NDArray[np.int8]:
        """Whose turn it is on each board: 1 for X and -1 for O."""
        return self._each(boards, self._engine.turns)

    def legal(self, boards: ArrayLike) -> NDArray[np.bool_]:
        """Whether each action is legal on each board. None is, once the game is over."""
        return self._each(boards, self._engine.legal).reshape(-1, len(self.actions))

    def classes(self, boards: ArrayLike, symmetry: Symmetry = "full") -> NDArray[np.uint64]:
        """A number for each board, the same for all that a symmetry maps to each other, in any call."""
        return self._each(boards, lambda rows: self._engine.classes(rows, symmetry))

    def symmetries(self, symmetry: Symmetry = "board") -> Symmetries:
        """The board's rotations and reflections that keep the rules, or with `"full"` every relabelling."""
        cells, actions = zip(*self._engine.symmetries(symmetry), strict=True)
        return Symmetries(np.argsort(cells, axis=1), np.argsort(actions, axis=1))

    def positions(
        self,
        sample: int | None = None,
        *,
        symmetry: Symmetry = "none",
        min_ply: int = 0,
        max_ply: int | None = None,
        finished: bool = False,
        seed: int = 0,
    ) -> Cells:
        """The boards that can arise, ply by ply, or a `sample` of them from random games. None comes twice.

        With `symmetry`, there is one of each class. Those where the game is over need `finished`.
        """
        size = None if sample is None else whole("sample", sample)
        plies = whole("min_ply", min_ply), None if max_ply is None else whole("max_ply", max_ply)
        cells = self._engine.select((size, whole("seed", seed)), plies, symmetry, finished)
        return self._geometry.boards(np.asarray(cells).reshape(-1, len(self._geometry.sites)))

    def dataset(
        self,
        boards: ArrayLike | None = None,
        *,
        exact: bool = False,
        symmetry: Symmetry = "full",
        executor: Executor | None = None,
    ) -> Dataset:
        """The `boards`, or all unfinished positions, with their labels and their classes under `symmetry`.

        With `exact`, the labels include distances.
        """
        cells = self._geometry.cells(self.positions() if boards is None else boards)
        classes = self.classes(cells, symmetry)
        move_values, move_plies = self._label(cells, executor, labelled="moves", exact=exact)
        values = np.fmax.reduce(move_values, axis=1)
        is_over = np.isnan(values)
        values[is_over] = self.values(cells[is_over])
        shaped, plies = self._geometry.boards(cells.copy()), move_plies if exact else None
        return Dataset(shaped, self.to_move(cells), values, move_values, plies, classes, self._geometry)

    def _each(self, boards: ArrayLike, ask: Callable[[Boards], Numbers]) -> NDArray[Any]:
        return np.asarray(ask((self._geometry.cells(boards).tobytes(), 0)))

    def _label(
        self, boards: ArrayLike, executor: Executor | None, *, labelled: Labelled, exact: bool
    ) -> tuple[Floats, Floats]:
        cells, width = self._geometry.cells(boards), len(self.actions) if labelled == "moves" else 1
        if executor is None:
            values, plies = _labels(self._engine, (cells.tobytes(), 0), labelled, exact)
        else:
            from loshu._cluster import results

            # A bad board is refused before hours go into the others.
            self.to_move(cells)
            size = min(math.ceil(len(cells) / TASKS) or 1, MAX_TASK_ROWS)
            tasks = [(cells[first : first + size].tobytes(), first) for first in range(0, len(cells), size)]
            arguments = [(self._recipe, rows, labelled, exact) for rows in tasks]
            done = dict(results(executor, _label_rows, arguments))
            nothing = np.empty(0, np.float32)
            values, plies = (
                np.concatenate([nothing, *(done[task][which] for task in range(len(tasks)))])
                for which in (0, 1)
            )
        return values.reshape(-1, width), plies.reshape(-1, width)


def _labels(engine: Engine, rows: Boards, labelled: Labelled, exact: bool) -> list[Floats]:
    return [np.asarray(numbers) for numbers in engine.label(rows, labelled, exact)]


def _label_rows(recipe: Recipe, rows: Boards, labelled: Labelled, exact: bool) -> list[Floats]:
    return _labels(worker_engine(recipe), rows, labelled, exact)
