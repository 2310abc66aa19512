"""What every answer can do."""

from __future__ import annotations

import os

from loshu._errors import Error
from loshu._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, TypeVar

    from loshu._native import Drawing, Parts
    from loshu._types import Mark, Path

    A = TypeVar("A", bound="Answer")

# A notebook grows slow with a picture of more characters than this.
MAX_NOTEBOOK_PICTURE = 5_000_000


class Record(dict["Any", "Any"]):
    """Fields, as attributes and as the items of a dict."""

    __module__ = "loshu"
    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        # JSON leaves out some fields when they have nothing to say.
        if any(name in getattr(kind, "__annotations__", ()) for kind in type(self).__mro__):
            return None
        raise AttributeError(f"there is no field {name!r}; the fields are {', '.join(map(str, self))}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name for name in self if isinstance(name, str))]


class Turn(Record):
    """What a player is told when it must move, in the marks and notation of the question."""

    __module__ = "loshu"

    board: str
    """As in `XO./.X./..O`, top row first."""
    moves: list[str]
    """The moves so far."""
    legal: list[str]
    """The moves that it may make."""
    to_move: Mark
    """Its mark."""


class Answer(Record):
    """The answer to a question: the fields that `--json` prints, with counts as `int` and exact fractions as
    `Fraction`. `print` shows what the command would, and a notebook draws it.
    """

    __module__ = "loshu"

    sentence: str
    """The answer in a sentence or two."""
    stopped: bool
    """Whether a limit stopped the work, so that the fields have only what was known by then."""
    _drawing: Drawing | None

    @classmethod
    def _of(cls: type[A], parts: Parts) -> A:
        answer = cls(parts[0])
        answer.sentence, answer._drawing, answer.stopped = parts[1:4]
        return answer

    def svg(self, *, dark: bool = False) -> str:
        """The answer as a picture."""
        return self._drawn().svg(dark)

    def draw(self, path: Path, *, dark: bool = False) -> None:
        """Writes the picture to a file whose name ends in `.svg`, `.png` or `.dot`."""
        self._drawn().save(os.fspath(path), dark)

    def _drawn(self) -> Drawing:
        if self._drawing is None:
            raise Error("an answer from a batch or a pickle has no picture: ask about that position again")
        return self._drawing

    def _repr_svg_(self) -> str | None:
        picture = self._drawing and self.svg()
        return picture if picture and len(picture) <= MAX_NOTEBOOK_PICTURE else None

    def __str__(self) -> str:
        return self.sentence if self._drawing is None else self._drawing.text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.sentence}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, ((dict(self), self.sentence, None, self.stopped, None),)
