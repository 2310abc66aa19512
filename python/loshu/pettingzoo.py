"""PettingZoo's `tictactoe_v3` and `connect_four_v3`. Install `loshu[pettingzoo]`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from loshu._errors import BadInput
from loshu._oracle import NUMBERS, BaseOracle, board_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from loshu._answer import Turn
    from loshu._arrays import Cells
    from loshu._types import Limits, Moves

__all__ = ["Oracle"]

RULES = {"tictactoe_v3": (3, 3, 3, False), "connect_four_v3": (7, 6, 4, True)}
Observation = Mapping[str, ArrayLike] | ArrayLike


class Oracle(BaseOracle[Observation]):
    """Exact answers about one PettingZoo environment, given as itself or by its name.

    Each takes the observation of the agent to move. An agent to grade is a function from such an observation
    to an action or a list of them.
    """

    def __init__(self, env: Any, **limits: Unpack[Limits]) -> None:
        name = env if isinstance(env, str) else getattr(env, "metadata", {}).get("name")
        if name not in RULES:
            raise BadInput(f"loshu reads PettingZoo's {' and '.join(RULES)}, not {name or env}")
        width, height, run, gravity = RULES[name]
        super().__init__(width, height, run, gravity=gravity, limits=limits)

    def board(self, observation: Observation, /) -> Cells:
        """The board as the observation's array has it, with 1 for the first player and -1 for the second.

        PettingZoo draws tic-tac-toe with its rows and columns exchanged, which changes no action.
        """
        parts = observation if isinstance(observation, Mapping) else {"observation": observation}
        planes, shape = np.asarray(parts.get("observation", ())), (*self.solver.shape, 2)
        if planes.shape != shape or not np.isin(planes, (0, 1)).all() or planes.all(axis=-1).any():
            raise BadInput(f"an observation has shape {shape}, with 0 or 1 and at most one mark on a cell")
        board: Cells = planes[..., 0].astype(np.int8) - planes[..., 1].astype(np.int8)
        # The observer is behind if it is second, and its mask is empty if it must wait or the game is over.
        board = -board if board.sum() < 0 else board
        is_waiting = not np.any(parts.get("action_mask", True)) and self.solver.legal([board]).any()
        if planes[..., 0].sum() > planes[..., 1].sum() or is_waiting:
            raise BadInput("this is not the observation of the agent to move")
        return board

    def _ask(self, agent: Any, turn: Turn) -> Moves:
        own = board_of(turn.board.split("/")) * NUMBERS[turn.to_move]
        planes = np.stack([own == 1, own == -1], axis=-1).astype(np.int8)
        mask = np.zeros(len(self.solver.actions), np.int8)
        mask[[int(action) for action in turn.legal]] = 1
        chosen: Moves = agent({"observation": planes, "action_mask": mask})
        return chosen
