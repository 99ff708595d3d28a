"""Who solves the rows: this process, its cores, or a Dask cluster."""

from __future__ import annotations

import math
import os
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Callable

import cloudpickle

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError, needs_extra
from compas_spandrel.problem import Problem
from compas_spandrel.runs import MISFIT, Solved, gather, outcomes
from compas_spandrel.study.isolation import Child, solve_in_child

# Long enough to hide the cost of handing out and storing a task, and short enough to lose little.
TASK_S = 0.5
MAX_TASK_ROWS = 20_000


@dataclass
class Workers:
    submit: Callable[[Array], Future[tuple[Solved, float]]]
    slots: Callable[[], int]
    """How many tasks to keep handed out."""
    rows_per_task: int = 1

    def solve(self, x: Array, gaps: Iterable[tuple[int, int]]) -> Iterator[tuple[int, Solved]]:
        """Solve these ranges of rows, and yield each finished task with its first row, in any order."""
        todo = deque(gap for gap in gaps if gap[1] > gap[0])
        pending: dict[Future[tuple[Solved, float]], int] = {}
        left = sum(end - start for start, end in todo)
        while todo or pending:
            slots = self.slots()
            while todo and len(pending) < slots:
                start, end = todo.popleft()
                # Tasks shrink towards the end, so that the workers finish together.
                stop = min(end, start + min(self.rows_per_task, math.ceil(left / slots)))
                todo.extendleft([(stop, end)] * (stop < end))
                pending[self.submit(x[start:stop])] = start
                left -= stop - start
            for future in wait(pending, timeout=1, return_when=FIRST_COMPLETED).done:
                solved, seconds = future.result()
                for reason in filter(None, solved[1]):
                    if reason.startswith(MISFIT):
                        raise InputError(f"outputs: {reason}")
                rows = len(solved[1])
                self.rows_per_task = max(1, min(int(rows * TASK_S / max(seconds, 1e-6)), 8 * rows, MAX_TASK_ROWS))
                yield pending.pop(future), solved


@contextmanager
def workers_for(
    problem: Problem,
    jobs: int | None,
    scheduler: str | None = None,
    timeout_s: float | None = None,
    folder: Path | None = None,
) -> Iterator[Workers]:
    """`jobs` is a number of processes: None for one a core, and 0 to solve in this one, where no run can time out."""
    if jobs == 0 and not scheduler:
        yield Workers(partial(_solve_here, problem), lambda: 1)
        return
    task = partial(solve_in_child, _pack(problem, folder), timeout_s, len(problem.outputs))
    if scheduler:
        with _cluster(scheduler) as (executor, threads):
            yield Workers(lambda x: executor.submit(task, x, []), lambda: 2 * max(threads(), 1))
        return
    count, children = jobs or _cores(), list[Child]()
    with ThreadPoolExecutor(count) as pool:
        try:
            yield Workers(lambda x: pool.submit(task, x, children), lambda: count + 1)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for child in children:
                child.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _solve_here(problem: Problem, x: Array) -> Future[tuple[Solved, float]]:
    future: Future[tuple[Solved, float]] = Future()
    start = time.perf_counter()
    future.set_result((gather(outcomes(problem, x), len(problem.outputs)), time.perf_counter() - start))
    return future


def _pack(problem: Problem, folder: Path | None) -> bytes:
    """Modules that lie beside the study travel with it, since other machines do not have them."""
    beside = [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType)
        and name == module.__name__
        and (name == "__mp_main__" or Path(vars(module).get("__file__") or "/").parent == folder)
    ]
    for module in beside:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(partial(outcomes, problem)))
    except (TypeError, cloudpickle.pickle.PicklingError) as error:
        raise InputError(f"{problem.name} cannot be sent to a worker ({error}): sweep it with jobs 0") from error
    finally:
        for module in beside:
            cloudpickle.unregister_pickle_by_value(module)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    with needs_extra("cluster"):
        from distributed import Client
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        yield client.get_executor(pure=False), lambda: sum(client.nthreads().values())
