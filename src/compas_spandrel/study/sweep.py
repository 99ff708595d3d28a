"""Solve a study's runs, into memory or into a file that can be resumed."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.dataset import Dataset
from compas_spandrel.problem import Problem
from compas_spandrel.progress import Progress, silent
from compas_spandrel.runs import Solved
from compas_spandrel.storage import PathLike
from compas_spandrel.study.definition import Study
from compas_spandrel.study.plan import Plan
from compas_spandrel.study.shards import Shards
from compas_spandrel.study.workers import Workers, workers_for


def sweep(study: Study, jobs: int | None = None, scheduler: str | None = None, progress: Progress = silent) -> Dataset:
    """Return the solved runs. `jobs` is a number of processes: by default one a core, and 0 for this one alone."""
    plan = Plan.of(study)
    with workers_for(plan.problem, jobs, scheduler, study.timeout_s, study.folder) as workers:
        done = plan.dataset(plan.first_runs, *_solve_all(workers, plan.first_runs, progress))
        while len(done.x) < plan.total:
            x = _next_runs(plan, done)
            done = Dataset.joined([done, plan.dataset(x, *_solve_all(workers, x, progress))])
    return done


def sweep_to_file(
    study: Study | Plan,
    path: PathLike,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> None:
    """Like `sweep`, in bounded memory. Called again after any stop, it solves only what is missing."""
    plan, shards = study if isinstance(study, Plan) else Plan.of(study), Shards(Path(path))
    problem, adaptive = plan.problem, plan.study.adaptive
    empty = plan.empty_dataset()
    shards.require_same_study(empty.provenance)
    if not shards.output.exists():
        progress(plan.total - sum(end - start for start, end in shards.gaps(0, plan.total)))
        with workers_for(problem, jobs, scheduler, plan.study.timeout_s, plan.study.folder) as workers:
            start, end = 0, len(plan.first_runs)
            while start < plan.total:
                if gaps := shards.gaps(start, end):
                    x = _next_runs(plan, Dataset.joined(list(shards.parts(start)))) if start else plan.first_runs
                    for first, (y, failures) in workers.solve(x, [(a - start, b - start) for a, b in gaps]):
                        shards.add(start + first, plan.dataset(x[first : first + len(y)], y, failures))
                        progress(len(y))
                start, end = end, min(end + (adaptive.batch if adaptive else 0), plan.total)
        empty.save_parts(path, shards.parts(plan.total))
    shards.remove()


def solve_rows(
    problem: Problem, x: Array, jobs: int | None = None, progress: Progress = silent, timeout_s: float | None = None
) -> Solved:
    """Return [run, output], and why each run failed. A failed run's outputs are NaN."""
    with workers_for(problem, jobs, timeout_s=timeout_s) as workers:
        return _solve_all(workers, x, progress)


def _solve_all(workers: Workers, x: Array, progress: Progress) -> Solved:
    blocks = {}
    for start, solved in workers.solve(x, [(0, len(x))]):
        blocks[start] = solved
        progress(len(solved[1]))
    ordered = [blocks[start] for start in sorted(blocks)]
    return np.vstack([y for y, _ in ordered]), [reason for _, reasons in ordered for reason in reasons]


def _next_runs(plan: Plan, done: Dataset) -> Array:
    from compas_spandrel.study.adaptive import next_runs

    return next_runs(plan, done)
