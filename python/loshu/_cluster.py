"""Tasks on an executor whose workers may die."""

from __future__ import annotations

import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from typing import Any, TypeVar

from loshu._errors import Error

T = TypeVar("T")

# How many times a task is sent out before its failure is believed.
ATTEMPTS = 3
# How many tasks are out at once, since each wait looks at them all.
MAX_PENDING = 1024


def results(
    executor: Executor, work: Callable[..., T], tasks: Sequence[tuple[Any, ...]]
) -> Iterator[tuple[int, T]]:
    """The index of each task with `work(*task)`, as they finish.

    A task that is lost is sent again. If the executor breaks for good, as a process pool does when one worker
    dies, the tasks that are left run here.
    """
    waiting, failures = deque(range(len(tasks))), Counter[int]()
    pending: dict[Future[T], int] = {}
    is_broken = False
    try:
        while pending or (waiting and not is_broken):
            try:
                while waiting and not is_broken and len(pending) < MAX_PENDING:
                    future = executor.submit(work, *tasks[waiting[0]])
                    pending[future] = waiting.popleft()
            except BrokenExecutor:
                is_broken = True
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                index = pending.pop(future)
                try:
                    result = future.result()
                except Exception as error:
                    failures[index] += 1
                    if isinstance(error, Error) or failures[index] == ATTEMPTS:
                        raise
                    waiting.append(index)
                else:
                    yield index, result
    finally:
        for future in pending:
            future.cancel()
    if waiting:
        message = f"the executor broke, so this process does the {len(waiting)} tasks that were left"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    for index in waiting:
        yield index, work(*tasks[index])
