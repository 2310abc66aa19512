"""Questions about who wins."""

from __future__ import annotations

from loshu._call import ask, ask_each, keywords
from loshu._typing import TYPE_CHECKING, overload
from loshu.answers import Analyzed, Exported, Solved, TableInfo, Tree

if TYPE_CHECKING:
    from typing import Any, Literal

    from typing_extensions import Unpack

    from loshu._types import Batch, Batched, Common, Drawn, Game, Mark, Path, Symmetry


@overload
def solve(game: Game, *, batch: Batch, exact: bool = False, **options: Unpack[Batched]) -> list[Solved]: ...
@overload
def solve(game: Game, *, exact: bool = False, **options: Unpack[Drawn]) -> Solved: ...
def solve(game: Game, *, exact: bool = False, **options: Any) -> Solved | list[Solved]:
    """Who wins with best play? With `exact`, in how many plies?

    Args:
        game: A spec such as `"connect4"` or `"mnk:4,4,3+misere"`, or the path of a rule file.
        moves: The moves so far, as text or a list. With a board, they are played from it.
        board: Text such as `"XO./.X./..O"`, or an array with 1 for X, -1 for O and 0 for empty.
        first, to_move: Who started, and whose turn it is, where the board does not tell.
        notation: How cells are numbered, such as `"index0"`.
        batch: A file, or a list of move lists and boards as text. The answer is then a list.
        output: A file to draw the answer in.
        threads, memory, time, table: Limits, and a table to look values up in. When the time runs out, the
            answer has the `bounds` so far.

    >>> solve("tictactoe", moves="b2 b1", exact=True).plies
    5
    """
    return ask_each(Solved, "solve", game, exact=exact, **options)


@overload
def analyze(
    game: Game, *, batch: Batch, exact: bool = False, **options: Unpack[Batched]
) -> list[Analyzed]: ...
@overload
def analyze(game: Game, *, exact: bool = False, **options: Unpack[Drawn]) -> Analyzed: ...
def analyze(game: Game, *, exact: bool = False, **options: Any) -> Analyzed | list[Analyzed]:
    """What is each move worth to the player who makes it? The options are those of `solve`."""
    return ask_each(Analyzed, "analyze", game, exact=exact, **options)


def tree(
    game: Game,
    *,
    depth: int | None = None,
    keep: Literal["all", "sound", "strategy", "alpha-beta"] = "all",
    seat: Mark | None = None,
    symmetry: Symmetry | None = None,
    merge: bool | None = None,
    layout: Literal["rows", "rings"] | None = None,
    step: int | None = None,
    **options: Unpack[Drawn],
) -> Tree:
    """What does the tree look like? A notebook draws the answer, and `output` saves the picture.

    `keep` picks the moves, `seat` whose strategy is drawn, and `merge` draws each position once.
    """
    return ask(Tree, "tree", game, **keywords(locals(), "game"))


def table_build(
    game: Game, output: Path, *, exact: bool = False, depth: int | None = None, **options: Unpack[Common]
) -> TableInfo:
    """Solves every position, or with `depth` an opening book, and writes a file for `table=`."""
    return ask(TableInfo, "table build", game, **keywords(locals(), "game"))


def table_info(file: Path, **options: Unpack[Common]) -> TableInfo:
    """Checks a table, and tells what it holds."""
    return ask(TableInfo, "table info", file, **options)


def table_export(
    file: Path, output: Path, *, symmetry: Symmetry = "none", **options: Unpack[Common]
) -> Exported:
    """Writes a table's positions and values as CSV, one of each class under `symmetry`."""
    # To the command, a bare hyphen is standard output.
    output = "./-" if output == "-" else output
    return ask(Exported, "table export", file, **keywords(locals(), "file"))
