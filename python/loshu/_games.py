"""Questions about a game as a whole."""

from __future__ import annotations

from loshu._call import ask, ask_each, keywords, run
from loshu._typing import TYPE_CHECKING, overload
from loshu.answers import Arrangements, Compared, Counted, Games, Group, Shown

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from typing_extensions import Unpack

    from loshu._types import Batch, Batched, Common, Drawn, Game, Limits, Symmetry


def games() -> Games:
    """What is built in? The `bases` of a spec, and its `modifiers`."""
    return ask(Games, "games")


@overload
def show(game: Game, *, batch: Batch, **options: Unpack[Batched]) -> list[Shown]: ...
@overload
def show(game: Game, **options: Unpack[Drawn]) -> Shown: ...
def show(game: Game, **options: Any) -> Shown | list[Shown]:
    """What are a game's cells and lines? Can this board arise?

    It takes a position or a `batch`, as `solve` does. For a board that cannot arise, `legal` is false.
    """
    return ask_each(Shown, "show", game, **options)


def to_toml(game: Game) -> str:
    """The game as the text of a rule file, to start your own from."""
    lines: list[str] = []
    run("show", [game], {"toml": True}, write=lines.append)
    return "\n".join([*lines, ""])


def count(
    game: Game,
    *,
    symmetry: Symmetry = "none",
    games: bool = False,
    depth: int | None = None,
    **options: Unpack[Common],
) -> Counted:
    """How many positions can arise, within `depth` plies? With `games`, how large is the tree?"""
    return ask(Counted, "count", game, symmetry=symmetry, games=games, depth=depth, **options)


def symmetry(
    game: Game,
    *,
    symmetry: Symmetry = "full",
    generators: str | None = None,
    latex: bool = False,
    **options: Unpack[Drawn],
) -> Group:
    """What are the symmetries of a game or a position?

    `game` may also be `necklace:N`, `bracelet:N`, `graph:N`, `hypercube:D`, or `group:N` with `generators`.
    """
    return ask(Group, "symmetry", game, symmetry=symmetry, generators=generators, latex=latex, **options)


def arrangements(
    game: Game,
    *,
    marks: Sequence[int] | str | None = None,
    colors: int | None = None,
    symmetry: Symmetry = "board",
    generators: str | None = None,
    inventory: bool = False,
    swap_marks: bool = False,
    steps: bool = False,
    latex: bool = False,
    list: bool = False,
    gallery: bool = False,
    limit: int | None = None,
    **options: Unpack[Drawn],
) -> Arrangements:
    """How many boards differ up to symmetry?

    `marks` fixes how many cells have each mark, and `colors` counts all colourings; with neither, the answer
    is the whole inventory. `list` gives one board from each class as `boards`, up to `limit`.
    """
    return ask(Arrangements, "arrangements", game, **keywords(locals(), "game"))


def same(game: Game, other: Game, **options: Unpack[Drawn]) -> Compared:
    """Is one game the other in disguise? A position of the first is translated into the second."""
    return ask(Compared, "same", game, other, **options)


def serve(*, port: int | None = None, **options: Unpack[Limits]) -> None:
    """Serves the explorer to a browser on this machine, until Ctrl-C. Port 0 takes any that is free."""
    run("serve", [], {"port": port, **options}, write=lambda text: print(text, flush=True))
