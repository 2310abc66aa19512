"""How another process gets the same engines."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from loshu._call import word, written
from loshu._native import Engine


class Recipe(NamedTuple):
    """All that builds a game's engines. A rule file travels as text, so a worker need not have it."""

    game: str
    rules: str | None
    options: tuple[tuple[str, tuple[str, ...]], ...]

    def build(self) -> Engine:
        return Engine(self.game, self.rules, [(name, list(values)) for name, values in self.options])


def start(game: object, options: Mapping[str, Any]) -> tuple[Engine, Recipe]:
    """New engines, and the recipe for more like them."""
    recipe = Recipe(word(game), None, tuple((name, tuple(values)) for name, values in written(options)))
    engine = recipe.build()
    return engine, recipe._replace(rules=engine.rules(recipe.game))


_latest = lru_cache(maxsize=1)(Recipe.build)
_lock = threading.Lock()


def worker_engine(recipe: Recipe) -> Engine:
    """The engines that this process's tasks share, so that each gains from what the others found."""
    with _lock:
        return _latest(recipe)
