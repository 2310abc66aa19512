"""The shapes in which boards may come."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from loshu._errors import BadInput

Cells = NDArray[np.int8]


class Geometry:
    """Where a game's cells lie in an array."""

    def __init__(self, shape: list[int], sites: list[int]) -> None:
        self.shape, self.sites = tuple(shape), np.array(sites)
        self.has_holes = len(sites) < math.prod(shape)

    def cells(self, boards: ArrayLike) -> Cells:
        """A row of cells for each board, or an error that names the first row that is wrong."""
        try:
            array = np.asarray(boards)
        except ValueError:
            raise self._ragged(boards) from None
        if array.shape == (0,):
            return np.empty((0, len(self.sites)), np.int8)
        if not self._fits(array.shape[1:]):
            advice = "; put one board in a list" if self._fits(array.shape) else ""
            raise BadInput(f"row 0: the boards have shape {array.shape}, not {self._wanted()}{advice}")
        rows = array.reshape(len(array), math.prod(array.shape[1:]))
        if rows.dtype.kind not in "iu":
            raise _wrong_type(rows)
        # Narrowing first would turn 255 into -1, and 257 into 1.
        if rows.size and (rows.min() < -1 or rows.max() > 1):
            row, column = np.argwhere((rows > 1) | (rows.astype(float) < -1))[0]
            raise BadInput(f"row {row}: a cell has {rows[row, column]}, not 1 for X, -1 for O or 0 for empty")
        if rows.shape[1] > len(self.sites):
            if len(filled := np.flatnonzero(np.delete(rows, self.sites, axis=1).any(axis=1))):
                raise BadInput(f"row {filled[0]}: there is a mark in a hole")
            rows = rows[:, self.sites]
        return rows.astype(np.int8, copy=False)

    def boards(self, cells: Cells) -> Cells:
        """Rows of cells in the shape of the board, with 0 in each hole."""
        if not self.has_holes:
            return cells.reshape(len(cells), *self.shape)
        boards = np.zeros((len(cells), math.prod(self.shape)), np.int8)
        boards[:, self.sites] = cells
        return boards.reshape(len(cells), *self.shape)

    def _fits(self, shape: tuple[int, ...]) -> bool:
        return shape in (self.shape, (len(self.sites),))

    def _wanted(self) -> str:
        shapes = dict.fromkeys([self.shape, (len(self.sites),)])
        return " or ".join(f"(n, {', '.join(map(str, shape))})" for shape in shapes)

    def _ragged(self, boards: Any) -> BadInput:
        shapes = [np.asarray(board, object).shape for board in boards]
        odd = (row for row, shape in enumerate(shapes) if not self._fits(shape) or shape != shapes[0])
        return BadInput(f"row {next(odd, 0)}: the boards must make one array of shape {self._wanted()}")


def _wrong_type(rows: NDArray[Any]) -> BadInput:
    def is_plain(row: NDArray[Any]) -> bool:
        return all(isinstance(cell, int | float) and cell in (1, -1, 0) for cell in row.tolist())

    row = next((index for index, row in enumerate(rows) if not is_plain(row)), 0)
    return BadInput(f"row {row}: the boards have type {rows.dtype}, but cells are the integers 1, -1 and 0")
