"""Exact answers about tic-tac-toe and every game like it.

Each command is a function, with its options as keywords and its fields as attributes:

>>> import loshu
>>> loshu.solve("tictactoe", moves="b2 b1").result
'win'

`Solver` labels arrays of boards and makes data sets. `loshu.openspiel`, `loshu.pettingzoo` and `loshu.kaggle`
speak the numbering of those libraries.
"""

from loshu._answer import Answer, Record, Turn
from loshu._errors import BadInput, Declined, Error
from loshu._games import arrangements, count, games, same, serve, show, symmetry, to_toml
from loshu._native import VERSION
from loshu._players import grade, match, move, odds, play, review, strategy, train, verify
from loshu._proofs import check, prove
from loshu._typing import TYPE_CHECKING
from loshu._values import analyze, solve, table_build, table_export, table_info, tree

if TYPE_CHECKING:
    from loshu._dataset import Dataset, Symmetries
    from loshu._solver import Solver

__version__: str = VERSION
__all__ = [
    "Answer",
    "BadInput",
    "Dataset",
    "Declined",
    "Error",
    "Record",
    "Solver",
    "Symmetries",
    "Turn",
    "analyze",
    "arrangements",
    "check",
    "count",
    "games",
    "grade",
    "match",
    "move",
    "odds",
    "play",
    "prove",
    "review",
    "same",
    "serve",
    "show",
    "solve",
    "strategy",
    "symmetry",
    "table_build",
    "table_export",
    "table_info",
    "to_toml",
    "train",
    "tree",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        # These need NumPy, which takes longer to import than most questions take to answer.
        if name in ("kaggle", "openspiel", "pettingzoo"):
            return import_module(f"loshu.{name}")
        if name in ("Dataset", "Solver", "Symmetries"):
            return getattr(import_module("loshu._solver"), name)
        raise AttributeError(f"module 'loshu' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "answers", "kaggle", "openspiel", "pettingzoo"]
