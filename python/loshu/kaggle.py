"""Kaggle's ConnectX. Install `loshu[kaggle]`."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from loshu._answer import Record
from loshu._errors import BadInput
from loshu._oracle import BaseOracle, board_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from loshu._answer import Turn
    from loshu._arrays import Cells
    from loshu._types import Limits, Moves

__all__ = ["Oracle"]

DEFAULTS = {"columns": 7, "rows": 6, "inarow": 4, "actTimeout": 2, "timeout": 2, "episodeSteps": 1000}
OVERAGE_SECONDS = 60
Observation = Mapping[str, Any]


class Oracle(BaseOracle[Observation]):
    """Exact answers about ConnectX under one `configuration`, such as `env.configuration`.

    `opponent()` is an agent for `env.run` and `env.train`. An agent to grade is a function of an observation
    and, if it takes two arguments, the configuration.
    """

    def __init__(self, configuration: Mapping[str, Any] | None = None, **limits: Unpack[Limits]) -> None:
        self.configuration = rules = Record({**DEFAULTS, **(configuration or {})})
        super().__init__(rules.columns, rules.rows, rules.inarow, gravity=True, limits=limits)

    def board(self, observation: Observation, /) -> Cells:
        """The observation's board, top row first, with 1 for mark 1 and -1 for mark 2."""
        marks = np.asarray(observation.get("board", ()) if isinstance(observation, Mapping) else ())
        if marks.shape != (len(self.solver.cells),) or not np.isin(marks, (0, 1, 2)).all():
            raise BadInput(f"an observation has a `board` of {len(self.solver.cells)} cells, each 0, 1 or 2")
        return np.where(marks == 2, -1, marks).astype(np.int8).reshape(self.solver.shape)

    def _ask(self, agent: Any, turn: Turn) -> Moves:
        observation = Record(
            board=(board_of(turn.board.split("/")).ravel() % 3).tolist(),
            mark=1 if turn.to_move == "X" else 2,
            step=len(turn.moves),
            remainingOverageTime=OVERAGE_SECONDS,
        )
        takes_one = len(inspect.signature(agent).parameters) == 1
        chosen: Moves = agent(observation) if takes_one else agent(observation, self.configuration)
        return chosen
