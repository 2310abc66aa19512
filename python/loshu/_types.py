"""The types of arguments. Only type checkers import this."""

import os
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Literal, SupportsIndex, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from loshu._answer import Turn

Path: TypeAlias = str | os.PathLike[str]
Game: TypeAlias = str | os.PathLike[str]
Mark: TypeAlias = Literal["X", "O"]
Result: TypeAlias = Literal["win", "draw", "loss", "unknown"]
Symmetry: TypeAlias = Literal["none", "board", "full"]
Notation: TypeAlias = Literal["index0", "index1", "numpad", "rowcol0", "rowcol1", "columns0"]
Time: TypeAlias = str | float | timedelta
Move: TypeAlias = str | SupportsIndex | tuple[int, int]
Moves: TypeAlias = Move | Iterable[Move]
Board: TypeAlias = str | ArrayLike
Player: TypeAlias = str | Callable[[Turn], Moves]
Batch: TypeAlias = Path | Iterable[str]


class Limits(TypedDict, total=False):
    threads: int | None
    memory: str | int | None
    time: Time | None
    table: Path | None
    cpu: Literal["portable", "avx2", "avx512"] | None


class Common(Limits, total=False):
    seed: int | None


class Reading(TypedDict, total=False):
    first: Mark | None
    to_move: Mark | None
    notation: Notation | None


class SolverOptions(Limits, Reading, total=False):
    pass


class Position(Common, Reading, total=False):
    moves: Moves | None
    board: Board | None


class Drawn(Position, total=False):
    output: Path | None
    dark: bool


class Batched(Common, Reading, total=False):
    format: Literal["lines", "csv", "pons"] | None
    cell_order: Literal["rows", "columns"] | None
    time_each: Time | None


class PlayerOptions(TypedDict, total=False):
    width: int | None
    move_time: Time | None
    ignores_history: bool


class Played(Position, PlayerOptions, total=False):
    pass


class PlayedAndDrawn(Drawn, PlayerOptions, total=False):
    pass


class Trained(Common, PlayerOptions, total=False):
    dark: bool
