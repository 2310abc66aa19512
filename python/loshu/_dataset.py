"""Labelled positions, and how to split and augment them."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from loshu._arrays import Geometry
from loshu._errors import BadInput


class Symmetries(NamedTuple):
    """A game's symmetries, a row for each. The first moves nothing.

    They are indices to take: `board[cells[g]]` is the image of a flat board under symmetry `g`, and
    `policy[actions[g]]` is the policy for that image.
    """

    cells: NDArray[np.intp]
    actions: NDArray[np.intp]


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Positions with exact labels, a row for each. Index it as you would an array of rows."""

    boards: NDArray[np.int8]
    """In the shape of the board, with 1 for X, -1 for O and 0 for empty."""
    to_move: NDArray[np.int8]
    """1 for X and -1 for O."""
    values: NDArray[np.float32]
    """1, 0 or -1, for the player to move."""
    move_values: NDArray[np.float32]
    """The same for each action, and NaN where it is illegal."""
    move_plies: NDArray[np.float32] | None
    """How long best play takes after each action, if `exact` was asked for."""
    classes: NDArray[np.uint64]
    """Equal for positions that a symmetry maps to each other."""
    _geometry: Geometry

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Each array by name, as for `numpy.savez(file, **data.arrays())`."""
        named = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: array for name, array in named.items() if isinstance(array, np.ndarray)}

    @property
    def policy(self) -> NDArray[np.float32]:
        """Equal chances for the actions that keep the result. A finished game has only zeros."""
        is_sound = self.move_values == self.values[:, None]
        shares = is_sound / np.maximum(is_sound.sum(axis=1, keepdims=True), 1)
        return np.asarray(shares, np.float32)

    def split(self, test: float = 0.2, *, seed: int = 0) -> tuple[Dataset, Dataset]:
        """A training set and a test set that share no class. About `test` of the classes are tested.

        A class's side depends only on the class and the seed, so it is the same in every data set.
        """
        if not 0 <= test <= 1:
            raise BadInput(f"the share to test must be from 0 to 1, not {test}")
        # The classes are hashes, so an odd multiplier sends them evenly over the range.
        multiplier = np.random.SeedSequence(seed).generate_state(1, np.uint64) | np.uint64(1)
        is_tested = (self.classes * multiplier) >> np.uint64(11) < test * 2**53
        return self[~is_tested], self[is_tested]

    def augmented(self, symmetries: Symmetries) -> Dataset:
        """Each position's image under each of the `symmetries`, with its labels moved to match."""
        rows = len(self) * len(symmetries.cells)

        def images(array: NDArray[Any], indices: NDArray[np.intp]) -> NDArray[Any]:
            return array[:, indices].reshape(rows, indices.shape[1])

        return replace(
            self[np.repeat(np.arange(len(self)), len(symmetries.cells))],
            boards=self._geometry.boards(images(self._geometry.cells(self.boards), symmetries.cells)),
            move_values=images(self.move_values, symmetries.actions),
            move_plies=None if self.move_plies is None else images(self.move_plies, symmetries.actions),
        )

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, rows: Any) -> Dataset:
        rows = [rows] if isinstance(rows, int | np.integer) else rows
        chosen: dict[str, Any] = {name: array[rows] for name, array in self.arrays().items()}
        return replace(self, **chosen)

    def __repr__(self) -> str:
        return f"<Dataset: {len(self):,} positions with {', '.join(self.arrays())}>"
