"""Arrays of boards, against a plain minimax and public data."""

import gc
import gzip
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import loshu

HOLED = 'board = """\n. . . #\n. . . .\n# . X O\n"""\n[lines]\nin_a_row = 3\n'
MARKS = {"x": 1, "o": -1, "b": 0}


def minimax_labels(game: str, boards: Any, columns: int | None) -> Any:
    """The value and the plies of each action. `columns` is the width of a board under gravity."""
    shown = loshu.show(game)
    lines = [[shown.cells.index(cell) for cell in line] for line in shown.lines]

    @cache
    def worths(board: tuple[int, ...]) -> dict[int, tuple[int, int]]:
        mover, found = 1 - 2 * sum(board), {}
        for cell in range(len(board)):
            if board[cell] or (columns and 0 in board[cell + columns :: columns]):
                continue
            after = (*board[:cell], mover, *board[cell + 1 :])
            if any(all(after[place] == mover for place in line) for line in lines):
                value, plies = 1 if "misere" in game else -1, 0
            else:
                value, plies = max(worths(after).values(), key=lambda w: (w[0], -w[0] * w[1]), default=(0, 0))
            found[cell % columns if columns else cell] = -value, plies + 1
        return found

    labels = np.full((2, len(boards), columns or len(shown.cells)), np.nan)
    for row, board in enumerate(boards):
        for action, (value, plies) in worths(tuple(board.ravel().tolist())).items():
            labels[:, row, action] = value, plies if value else np.nan
    return labels


@pytest.mark.parametrize(
    ("game", "columns"), [("tictactoe", None), ("fifteen", None), ("mnk:4,3,3+gravity+misere", 4)]
)
@pytest.mark.parametrize("engine", ["table", "search"])
def test_labels_are_those_of_minimax(game: str, columns: int | None, engine: str) -> None:
    if engine == "search":
        # A solver that is given a table builds none, and this one has only the start.
        loshu.table_build(game, "start.table", depth=0)
    solver = loshu.Solver(game, table="start.table" if engine == "search" else None)
    boards = solver.positions()
    values, plies = minimax_labels(game, boards, columns)
    assert_array_equal(solver.move_values(boards), values)
    assert_array_equal(solver.move_plies(boards.reshape(len(boards), -1)), plies)
    assert_array_equal(solver.values(boards), np.nanmax(values, axis=1))
    assert_array_equal(solver.legal(boards), ~np.isnan(values))
    assert solver.has_table == (engine == "table")


def test_a_few_easy_boards_of_a_large_game_are_searched() -> None:
    solver = loshu.Solver("connect4:6x5")
    assert not np.isnan(solver.values(solver.positions(5, min_ply=24))).any()
    assert not solver.has_table


@pytest.mark.parametrize("kind", ["i1", "i2", "i8", ">i4"])
def test_any_integer_type_and_any_strides_will_do(kind: str) -> None:
    solver = loshu.Solver("mnk:4,3,3")
    boards = solver.positions(50)
    scattered = np.asfortranarray(np.repeat(boards, 2, axis=0).astype(kind))[::2]
    assert_array_equal(solver.move_values(scattered), solver.move_values(boards))
    assert solver.move_values(boards[:0]).shape == solver.move_values([]).shape == (0, 12)
    assert solver.values(np.zeros((1, 3, 4), np.uint64)).tolist() == [1]


def test_boards_may_be_from_the_movers_side_or_started_by_o() -> None:
    solver, relative = loshu.Solver("tictactoe"), loshu.Solver("tictactoe", to_move="X")
    boards = solver.positions()
    assert_array_equal(relative.positions(), boards * solver.to_move(boards)[:, None, None])
    assert_array_equal(relative.move_values(relative.positions()), solver.move_values(boards))
    assert_array_equal(loshu.Solver("tictactoe", first="O").winners(-boards), -solver.winners(boards))


def test_holes_and_layers_have_their_places() -> None:
    Path("holed.toml").write_text(HOLED)
    solver = loshu.Solver("holed.toml")
    data = solver.dataset(solver.positions(20))
    assert data.boards.shape == (20, 3, 4) and (data.boards[:, 2][:, [0, 2, 3]] == [0, 1, -1]).all()
    assert len(solver.actions) == data.move_values.shape[1] == 10
    with pytest.raises(ValueError, match="row 0: there is a mark in a hole"):
        solver.values(np.ones((1, 3, 4), int))
    Path("holed.toml").unlink()
    assert_array_equal(pickle.loads(pickle.dumps(solver)).move_values(data.boards), data.move_values)
    assert loshu.Solver("cube:3,3").plies(np.zeros((1, 3, 3, 3), int)).tolist() == [7]


def with_last(board: Any, kind: Any = int) -> Any:
    return np.array([[0] * 9] * 3000 + [board], kind)


@pytest.mark.parametrize(
    ("boards", "message"),
    [
        (np.zeros((2, 3, 4), int), r"row 0: .*\(n, 3, 3\) or \(n, 9\)"),
        (np.zeros((3, 3), int), "put one board in a list"),
        ([[0] * 9, [0] * 8], "row 1: "),
        (None, "row 0: "),
        (np.zeros((1, 9), bool), "row 0: .*bool"),
        (with_last([0.5] * 9, float), "row 3000: .*float64"),
        (with_last([None] * 9, object), "row 3000: .*object"),
        (with_last([255] + [0] * 8, np.uint8), "row 3000: a cell has 255"),
        (with_last([257] + [0] * 8), "row 3000: a cell has 257"),
        (with_last([1, 1] + [0] * 7), "row 3000: this board cannot arise"),
    ],
)
def test_a_bad_board_is_a_value_error_that_names_its_row(boards: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        loshu.Solver("tictactoe").move_values(boards)


def test_what_cannot_be_done_is_refused() -> None:
    assert loshu.Solver("achi").solve().result == loshu.solve("achi").result
    with pytest.raises(ValueError, match="keep their own marks"):
        loshu.Solver("achi").values([[0] * 9])
    with pytest.raises(loshu.Declined, match="time ran out"):
        loshu.Solver("connect4", time=0.02).move_values([[0] * 42])
    with pytest.raises(loshu.Declined, match="memory"):
        loshu.Solver("connect4").positions(10**15)
    with pytest.raises(ValueError, match="only 10 such positions"):
        loshu.Solver("tictactoe").positions(11, max_ply=1)


def test_a_solver_keeps_what_it_learns_and_threads_may_share_it() -> None:
    solver = loshu.Solver("connect4:5x5", threads=1)
    assert solver.solve(moves=[3, 3]).nodes > 10 * solver.solve(moves="33").nodes
    solver = loshu.Solver("connect4:5x4")
    boards = solver.positions(2000)
    with ThreadPoolExecutor(4) as pool:
        shared = np.concatenate(list(pool.map(solver.values, np.split(boards, 20))))
    assert_array_equal(shared, loshu.Solver("connect4:5x4").values(boards))


def test_lists_and_samples_have_each_position_once() -> None:
    solver = loshu.Solver("tictactoe")
    everything = solver.positions(finished=True)
    assert (len(everything), len(set(solver.classes(everything)))) == (5478, 765)
    assert len(solver.positions(symmetry="board", finished=True)) == 765
    assert len(loshu.Solver("connect4").positions(min_ply=4, max_ply=4)) == 1120
    sample = solver.positions(200, symmetry="board", min_ply=3, max_ply=5, seed=7)
    assert len(set(solver.classes(sample))) == 200 and set(abs(sample).sum(axis=(1, 2))) == {3, 4, 5}
    assert_array_equal(sample, solver.positions(200, symmetry="board", min_ply=3, max_ply=5, seed=7))
    assert not np.array_equal(solver.positions(9, seed=1), solver.positions(9, seed=2))


@pytest.mark.parametrize(("game", "order"), [("tictactoe", 8), ("connect4:4x4", 2), ("mnk:4,4,4", 32)])
def test_symmetries_move_boards_and_labels_together_and_never_cross_a_split(game: str, order: int) -> None:
    solver = loshu.Solver(game)
    symmetries = solver.symmetries("full")
    data = solver.dataset(solver.positions(400, min_ply=5, finished=True), exact=True)
    images = data.augmented(symmetries)
    assert len(images) == order * len(data) and np.array_equal(images.boards[::order], data.boards)
    for name, array in solver.dataset(images.boards, exact=True).arrays().items():
        assert_array_equal(array, images.arrays()[name])
    train, test = data.split(0.25, seed=3)
    assert len(train) + len(test) == 400 and 60 < len(test) < 140
    seen = {board.tobytes() for board in train.augmented(symmetries).boards}
    assert not any(board.tobytes() in seen for board in test.boards)
    assert set(test.classes) == set(images.split(0.25, seed=3)[1].classes) != set(data.split(0.25)[1].classes)
    assert np.allclose(data.policy.sum(axis=1), solver.legal(data.boards).any(axis=1))


def test_public_data_tic_tac_toe_endings(public_data: Path) -> None:
    rows = [line.split(",") for line in (public_data / "uci/tic-tac-toe.data").read_text().split()]
    winners = loshu.Solver("tictactoe").winners([[MARKS[cell] for cell in row[:9]] for row in rows])
    assert len(rows) == 958
    assert_array_equal(winners == 1, [row[9] == "positive" for row in rows])


def test_public_data_connect_four_openings(public_data: Path) -> None:
    lines = gzip.decompress((public_data / "uci/connect-4.data.gz").read_bytes()).decode().split()
    rows = [line.split(",") for line in random.Random(9).sample(lines, 12)]
    columns = np.array([[MARKS[cell] for cell in row[:42]] for row in rows]).reshape(-1, 7, 6)
    values = loshu.Solver("connect4").values(np.rot90(columns, axes=(1, 2)))
    assert values.tolist() == [{"win": 1, "draw": 0, "loss": -1}[row[42]] for row in rows]


def test_an_array_outlives_its_solver_and_may_be_changed() -> None:
    solver = loshu.Solver("tictactoe")
    boards = solver.positions(max_ply=1)
    arrays = [solver.move_values(boards), solver.legal(boards), solver.classes(boards), boards]
    copies = pickle.loads(pickle.dumps(arrays))
    del solver
    gc.collect()
    loshu.Solver("mnk:4,3,3").dataset()
    assert [array.dtype for array in arrays] == [np.float32, np.bool_, np.uint64, np.int8]
    for array, copy in zip(arrays, copies, strict=True):
        assert_array_equal(array, copy)
        array[:] = 1
        assert array.all()
