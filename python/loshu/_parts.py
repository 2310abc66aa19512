"""A proof that is split into positions, proved on workers, and merged."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from loshu._call import typed, whole, word
from loshu._cluster import results
from loshu._recipe import Recipe, start, worker_engine
from loshu.answers import Proved

if TYPE_CHECKING:
    from loshu._native import Typed

# The options that change what a part is. Limits do not, so a run may go on under others.
READING = ("first", "to_move", "notation")


def prove_in_parts(
    game: object, output: object, executor: Executor, plies: int, options: Mapping[str, Any]
) -> Proved:
    options = dict(options)
    position = typed(options.pop("board", None), options.pop("moves", None))
    engine, recipe = start(game, options)
    parts = engine.split(position, whole("split", plies))
    question = recipe.rules or recipe.game, position, [options.get(name) for name in READING]
    with TemporaryDirectory() as scratch:
        target = None if output is None else word(output)
        folder = Path(scratch if target is None else f"{target}.parts")
        folder.mkdir(exist_ok=True)
        names = [hashlib.sha256(repr((question, part)).encode()).hexdigest()[:32] for part in parts]
        files = [folder / f"{name}.proof.zst" for name in names]
        missing = [index for index, file in enumerate(files) if not file.exists()]
        tasks = [(recipe, position, parts[index]) for index in missing]
        for done, proof in results(executor, _prove_part, tasks):
            file = files[missing[done]]
            unfinished = file.with_suffix(".partial")
            unfinished.write_bytes(proof)
            os.replace(unfinished, file)
        proved = Proved._of(engine.merge(position, list(map(str, files)), target))
        for file in files:
            file.unlink()
        # Whatever else is in the folder is not this call's to remove.
        with suppress(OSError):
            folder.rmdir()
    return proved


def _prove_part(recipe: Recipe, position: Typed, moves: str) -> bytes:
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "part.proof.zst")
        worker_engine(recipe).prove_part(position, moves, str(file))
        return file.read_bytes()
