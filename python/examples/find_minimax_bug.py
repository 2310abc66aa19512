"""Finds the bug in a minimax: loshu plays every game against it, and shows the shortest that it loses."""

from functools import cache, partial

import loshu

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def worth(board: str, cell: int, mark: str, has_bug: bool) -> int:
    """What playing `cell` is worth to `mark`."""
    board = board[:cell] + mark + board[cell + 1 :]
    # The bug: a full board is called a draw before anyone looks for a line on it.
    if has_bug and "." not in board:
        return 0
    if any(all(board[place] == mark for place in line) for line in LINES):
        return 1
    replies = (reply for reply in range(9) if board[reply] == ".")
    return -max((worth(board, reply, "O" if mark == "X" else "X", has_bug) for reply in replies), default=0)


def minimax(turn: loshu.Turn, has_bug: bool) -> int:
    board = turn.board.replace("/", "")
    return max(map(int, turn.legal), key=lambda cell: worth(board, cell, turn.to_move, has_bug))


verdict = loshu.verify("tictactoe", partial(minimax, has_bug=True), seat="O", notation="index0")
print(verdict)
assert verdict.shortest_loss, "the bug went unnoticed"

fixed = loshu.verify("tictactoe", partial(minimax, has_bug=False), seat="O", notation="index0")
print("\nWith the fix, it never loses:", fixed.never_loses)
