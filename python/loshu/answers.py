"""The kinds of answer, with their main fields. The manual's page on each command describes the rest."""

from __future__ import annotations

from loshu._answer import Answer, Record
from loshu._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

    from loshu._types import Mark, Result


class Games(Answer):
    """The answer of `games`."""

    bases: list[Record]
    modifiers: list[Record]


class Shown(Answer):
    """The answer of `show`."""

    cells: list[str]
    lines: list[list[str]]
    lines_by_player: Record | None
    board: str
    legal: bool
    reason: str | None
    to_move: Mark | None
    finished: bool
    winner: Mark | None
    moves: list[str]


class Solved(Answer):
    """The answer of `solve`. The `result` is for the player to move."""

    board: str
    to_move: Mark
    finished: bool
    result: Result
    winner: Mark | None
    plies: int | None
    move: str | None
    nimber: int | None
    bounds: Record | None
    nodes: int


class Analyzed(Solved):
    """The answer of `analyze`. Each of the `moves` has a `move`, a `result` and `plies`."""

    moves: list[Record]


class Proved(Solved):
    """The answer of `prove`."""

    proof_nodes: int | None
    file: str | None


class Checked(Answer):
    """The answer of `check`. It is true if the proof holds."""

    valid: bool
    game: str | None
    winner: Mark | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.valid


class Tree(Answer):
    """The answer of `tree`."""

    nodes: int
    edges: int
    depth: int
    search: Record | None


class Counted(Answer):
    """The answer of `count`. `finished` and `games_by_outcome` have `X`, `O` and `draw`."""

    positions: int
    by_ply: list[int]
    depth: int | None
    complete: bool
    finished: Record
    tree_nodes: int | None
    games: int | None
    games_by_outcome: Record | None


class TableInfo(Answer):
    """The answer of `table_build` and `table_info`."""

    positions: int
    outcomes: Record
    bytes: int
    exact: bool
    depth: int | None


class Exported(Answer):
    """The answer of `table_export`."""

    file: str
    rows: int


class Group(Answer):
    """The answer of `symmetry`. Each term of the `cycle_index` has `elements` and `cycles`."""

    order: int
    generators: list[Record]
    orbits: list[list[str]]
    cycle_index: list[Record] | None
    latex: str | None


class Arrangements(Answer):
    """The answer of `arrangements`. Each entry of the `inventory` has `marks` and a `count`."""

    count: int
    order: int
    inventory: list[Record] | None
    steps: Record | None
    latex: str | None
    boards: list[str] | None


class Compared(Answer):
    """The answer of `same`. It is true if the games are the same."""

    same: bool
    mapping: dict[str, str] | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.same


class Verified(Answer):
    """The answer of `verify`. It is true if the player is known never to lose."""

    never_loses: bool | None
    keeps_value: bool | None
    games: int | None
    wins: int | None
    draws: int | None
    losses: int | None
    shortest_loss: list[str] | None
    first_mistake: Record | None

    def __bool__(self) -> bool:
        return self.never_loses is True


class Graded(Answer):
    """The answer of `grade`."""

    positions: int
    sound_share: Fraction | float | None
    random_share: Fraction | float | None
    by_ply: list[Record]
    worst: list[Record]


class Reviewed(Answer):
    """The answer of `review`. Each of the `moves` has a `player`, a `move`, its `grade` and the `best`."""

    moves: list[Record]
    players: Record


class Chances(Answer):
    """The answer of `odds`. `random` and `against` have `X`, `O` and `draw`."""

    random: Record
    moves: list[Record]
    against: Record | None


class Advice(Answer):
    """The answer of `strategy`."""

    instructions: list[str]
    entries: list[Record]
    text: str


class Chosen(Answer):
    """The answer of `move`. Each of the `choices` has a `move` and its `chance`."""

    move: str
    choices: list[Record]


class Matched(Answer):
    """The answer of `match`, for the first player."""

    games: int
    wins: int
    draws: int
    losses: int
    score: float
    elo: float | None
    stronger: str | None


class Trained(Answer):
    """The answer of `train`."""

    curve: list[Record]
    complete: bool
