"""Work on executors, a real Dask cluster among them, whose workers are killed."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_array_equal

import loshu


def die_once(marker: Path, work: Callable[..., Any], *arguments: Any) -> Any:
    """Does the work, but the first time its process is killed before it can say so."""
    result = work(*arguments)
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return result


class Fatal(Executor):
    """Another executor, on which the worker that takes the fifth task dies."""

    def __init__(self, inner: Executor) -> None:
        self.inner, self.marker, self.count = inner, Path("killed").resolve(), 0

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        self.count += 1
        if self.count == 5:
            return self.inner.submit(die_once, self.marker, work, *arguments)
        return self.inner.submit(work, *arguments)


@pytest.fixture(scope="module")
def client() -> Iterator[Any]:
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_labels_survive_the_death_of_a_dask_worker(client: Any) -> None:
    solver = loshu.Solver("connect4:5x5", threads=1)
    boards, executor = solver.positions(60, min_ply=8), Fatal(client.get_executor())
    assert_array_equal(solver.move_plies(boards, executor=executor), solver.move_plies(boards))
    assert executor.marker.exists()


def test_a_proof_survives_the_death_of_a_dask_worker(client: Any) -> None:
    executor = Fatal(client.get_executor())
    proved = loshu.prove("mnk:4,4,4", "draw.proof", executor=executor, threads=1)
    checked = loshu.check("draw.proof", game="mnk:4,4,4")
    assert (proved.result, checked.valid, checked.winner) == ("draw", True, None)
    assert sorted(os.listdir()) == ["draw.proof", "killed"]


def test_a_process_pool_that_breaks_loses_nothing() -> None:
    solver = loshu.Solver("connect4:5x4")
    boards = solver.positions(300)
    expected = solver.move_values(boards)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool, pytest.warns(match="broke"):
        assert_array_equal(solver.dataset(boards, executor=Fatal(pool)).move_values, expected)


@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("tictactoe", {"board": "O../.../...", "moves": "b1"}),
        ("tictactoe", {"moves": [4], "notation": "index0", "to_move": "X"}),
        ("tictactoe", {"moves": "a1 b1 a2 b2 a3"}),
        ("connect4:4x4", {"moves": "12"}),
        ("morris", {}),
    ],
)
@pytest.mark.parametrize("split", [0, 1, 3])
def test_a_merged_proof_has_the_claim_of_a_whole_one(game: str, position: Any, split: int) -> None:
    with ThreadPoolExecutor(2) as pool:
        merged = loshu.prove(game, "merged.zst", executor=pool, split=split, **position)
    whole = loshu.prove(game, "whole", **position)
    assert merged.result == whole.result and loshu.check("merged.zst", game=game)
    assert {**loshu.check("merged.zst"), "proof_nodes": 0} == {**loshu.check("whole"), "proof_nodes": 0}


class Counting(ThreadPoolExecutor):
    """One thread, whose tasks fail after so many."""

    def __init__(self, allowed: int) -> None:
        super().__init__(1)
        self.allowed, self.count = allowed, 0

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        def counted() -> Any:
            self.count += 1
            if self.count > self.allowed:
                raise OSError("the disk is full")
            return work(*arguments)

        return super().submit(counted)


def test_a_proof_goes_on_from_the_parts_that_were_finished() -> None:
    with Counting(5) as failing, pytest.raises(OSError, match="disk"):
        loshu.prove("tictactoe", "draw.proof", executor=failing)
    with Counting(99) as sound:
        loshu.prove("tictactoe", "draw.proof", executor=sound)
    # Twelve positions differ after two plies.
    assert sound.count == 12 - 5 and loshu.check("draw.proof")


def test_bad_input_is_refused_before_any_task_and_a_limit_is_not_tried_again() -> None:
    with Counting(99) as pool:
        with pytest.raises(ValueError, match="row 600"):
            loshu.Solver("tictactoe").values([[0] * 9] * 600 + [[1] * 9], executor=pool)
        with pytest.raises(loshu.Declined, match="time"):
            loshu.prove("connect4", executor=pool, split=0, time=0.02)
    assert pool.count == 1
