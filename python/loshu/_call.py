"""From Python's arguments to a command's, and from its answers back."""

from __future__ import annotations

import os
from itertools import islice

from loshu import _native
from loshu._answer import Turn
from loshu._errors import BadInput
from loshu._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from typing import Any

    from loshu._answer import A
    from loshu._native import Options, Parts, Typed

SYMBOLS = {1: "X", -1: "O", 0: "."}
LINES_AT_ONCE = 4096


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _is_many(value: object) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, str | bytes)


def word(value: Any) -> str:
    """One value, as it would be typed."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike | bytes):
        return os.fsdecode(value)
    return str(value.total_seconds() if hasattr(value, "total_seconds") else value)


def whole(name: str, number: int) -> int:
    """The value of a keyword that takes a count."""
    if not hasattr(number, "__index__") or not 0 <= number < 2**64:
        raise BadInput(f"{name}= takes a whole number from 0 up, not {number!r}")
    return int(number)


def moves_text(moves: Any) -> str:
    """A move or many, where a move may be a pair of numbers."""
    moves = _plain(moves)
    if not _is_many(moves):
        return str(moves)
    return " ".join(",".join(map(str, move)) if _is_many(move) else str(move) for move in moves)


def board_text(board: Any) -> str:
    """A board that is text, rows of text, or nested lists of symbols or of 1, -1 and 0."""
    board = _plain(board)
    if isinstance(board, str):
        return board
    if not _is_many(board):
        if board not in SYMBOLS:
            raise BadInput(f"the board has {board!r}, but a cell is 1 for X, -1 for O or 0 for empty")
        return SYMBOLS[board]
    parts = [board_text(part) for part in board]
    if all(len(part) <= 1 for part in parts):
        return "".join(part.strip() or "." for part in parts)
    return "/".join(parts)


def typed(board: Any, moves: Any) -> Typed:
    """A position as it would be typed."""
    return None if board is None else board_text(board), "" if moves is None else moves_text(moves)


def written(options: Mapping[str, Any]) -> Options:
    """Each option that has a value, and its values as they would be typed."""

    def words(name: str, value: Any) -> list[str]:
        if name in ("moves", "board"):
            return [moves_text(value) if name == "moves" else board_text(value)]
        return [word(item) for item in value] if _is_many(value) else [word(value)]

    return [(name, words(name, _plain(value))) for name, value in options.items() if value is not None]


def _asker(player: Callable[[Turn], object]) -> Callable[[str, list[str], list[str], str], str]:
    def ask(board: str, moves: list[str], legal: list[str], to_move: str) -> str:
        turn = Turn(board=board, moves=moves[:], legal=legal, to_move=to_move)
        try:
            return moves_text(player(turn))
        except Exception as error:
            after = f", after {' '.join(moves)}" if moves else ""
            notes = [*getattr(error, "__notes__", ()), f"The player was {to_move} on {board}{after}."]
            # This works even for an exception that forbids setting attributes.
            vars(error).update(turn=turn, __notes__=notes)
            raise

    return ask


def _lines(batch: Iterable[Any]) -> Callable[[], str]:
    def line(position: Any) -> str:
        if not isinstance(position, str):
            raise BadInput(f"a batch holds text, not {type(position).__name__}; Solver takes arrays")
        # A blank line would be skipped, and the answers would no longer match the positions.
        return ("/".join(position.strip("\r\n").splitlines()) if position.strip() else "[]") + "\n"

    positions = iter(batch)
    return lambda: "".join(map(line, islice(positions, LINES_AT_ONCE)))


def _typed_line() -> str:
    try:
        return input("> ") + "\n"
    except EOFError:
        return ""


def run(
    command: str,
    arguments: Sequence[object],
    options: Mapping[str, Any],
    *,
    write: Callable[[str], object] | None = None,
) -> list[Parts]:
    """Runs a command. With `write`, all that it would print goes there, and it reads what the user types."""
    players: dict[str, Callable[..., str]] = {}

    def named(value: Any) -> Any:
        if not callable(value):
            return value
        name = f"{getattr(value, '__name__', type(value).__name__)}()"
        name += " #2" if name in players else ""
        players[name] = _asker(value)
        return name

    words = [word(named(argument)) for argument in arguments]
    options, read = {name: named(value) for name, value in options.items()}, _typed_line
    if _is_many(options.get("batch")):
        options["batch"], read = "-", _lines(options["batch"])
    return _native.call((command, words, written(options)), players, read, write or print, write is not None)


def ask(kind: type[A], command: str, /, *arguments: object, **options: Any) -> A:
    """The answer of a command that has one."""
    if options.get("batch") is not None:
        raise BadInput(f"{command} takes no batch")
    return kind._of(run(command, arguments, options)[-1])


def ask_each(kind: type[A], command: str, /, *arguments: object, **options: Any) -> A | list[A]:
    """The answer of a command, or with a `batch` the answer for each of its lines."""
    if options.get("batch") is None:
        return ask(kind, command, *arguments, **options)
    lines = run(command, arguments, options)
    answers = [kind._of(parts) for parts in lines if "line" in parts[0]]
    for fields, *_, error in lines:
        if error is not None:
            error.args = (f"line {fields['line']}: {error}",)
            vars(error).update(answers=answers)
            raise error
    return answers


def keywords(parameters: Mapping[str, Any], *positional: str) -> dict[str, Any]:
    """The keywords that a function was called with, its `**options` included, from its `locals()`."""
    own = {name: value for name, value in parameters.items() if name not in (*positional, "options")}
    return {**own, **parameters["options"]}
