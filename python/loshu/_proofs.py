"""Proofs, made here or in parts on an executor."""

from __future__ import annotations

from loshu._call import ask
from loshu._typing import TYPE_CHECKING
from loshu.answers import Checked, Proved

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack

    from loshu._types import Common, Game, Path, Position


def prove(
    game: Game,
    output: Path | None = None,
    *,
    executor: Executor | None = None,
    split: int = 2,
    **options: Unpack[Position],
) -> Proved:
    """Writes a proof of the result to `output`, compressed if that ends in `.zst`.

    With an `executor`, its workers prove the positions that are `split` plies on, and their proofs are merged
    into one and checked. They need share no files with this process. The finished parts wait in
    `output + ".parts"`, so the same call goes on from there if it is stopped. Limits apply to each part.
    """
    if executor is None:
        return ask(Proved, "prove", game, output=output, **options)
    from loshu._parts import prove_in_parts

    return prove_in_parts(game, output, executor, split, options)


def check(file: Path, *, game: Game | None = None, **options: Unpack[Common]) -> Checked:
    """Does this proof hold, and is it about the rules of `game`?"""
    return ask(Checked, "check", file, game=game, **options)
