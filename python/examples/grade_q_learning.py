"""Trains a Q-learning agent by self-play, and grades it on every position as it learns."""

import random
from collections import defaultdict

import loshu

RULES = loshu.show("tictactoe")
LINES = [[RULES.cells.index(cell) for cell in line] for line in RULES.lines]
EXPLORATION, RATE = 0.3, 0.5

rng = random.Random(0)
q: defaultdict[tuple[str, int], float] = defaultdict(float)


def free(board: str) -> list[int]:
    return [cell for cell in range(9) if board[cell] == "."]


def greedy(board: str) -> list[int]:
    best = max(q[board, cell] for cell in free(board))
    return [cell for cell in free(board) if q[board, cell] == best]


def learn_from_a_game() -> None:
    board = "." * 9
    for mark in "XOXOXOXOX":
        cell = rng.choice(free(board) if rng.random() < EXPLORATION else greedy(board))
        after = board[:cell] + mark + board[cell + 1 :]
        has_won = any(all(after[place] == mark for place in line) for line in LINES)
        target = 1 if has_won else -max((q[after, reply] for reply in free(after)), default=0)
        q[board, cell] += RATE * (target - q[board, cell])
        if has_won:
            return
        board = after


def agent(turn: loshu.Turn) -> list[int]:
    # Giving every move that it might play makes the grade exact, with no luck in it.
    return greedy(turn.board.replace("/", ""))


for games in range(10_001):
    if games % 2500 == 0:
        report = loshu.grade("tictactoe", agent, notation="index0")
        print(f"After {games:>6} games: {report.sentence}")
    learn_from_a_game()

worst = report.worst[0]
print(f"Its worst position is {worst.board}: it may play {worst.move}, not {' or '.join(worst.sound)}.")
