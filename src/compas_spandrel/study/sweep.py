"""Solve a study's runs on all cores."""

from __future__ import annotations

import numpy as np
from joblib import Parallel, delayed

from compas_spandrel import __version__
from compas_spandrel.arrays import Array
from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import SolveError
from compas_spandrel.problem import Problem, find_problem
from compas_spandrel.progress import Progress, silent
from compas_spandrel.study.definition import Study

ROWS_PER_TASK = 32


def sweep(study: Study, jobs: int = -1, progress: Progress = silent) -> Dataset:
    problem = find_problem(study.problem)
    x = study.sample(problem)
    y, failures = solve_rows(problem, x, jobs, progress)
    provenance = {"study": study.model_dump(), "spandrel": __version__, "numpy": np.__version__}
    return Dataset(study.problem, study.variables(problem), dict(problem.outputs), x, y, failures, provenance)


def solve_rows(problem: Problem, x: Array, jobs: int = -1, progress: Progress = silent) -> tuple[Array, list[str]]:
    """Return [run, output], and why each run failed. A failed run's outputs are NaN."""
    tasks = (delayed(_solve_task)(problem, x[i : i + ROWS_PER_TASK]) for i in range(0, len(x), ROWS_PER_TASK))
    blocks, failures = [], []
    for y, reasons in Parallel(n_jobs=jobs, return_as="generator")(tasks):
        blocks.append(y)
        failures += reasons
        progress(len(y))
    return np.concatenate(blocks), failures


def _solve_task(problem: Problem, x: Array) -> tuple[Array, list[str]]:
    names = [variable.name for variable in problem.inputs]
    y, failures = np.full((len(x), len(problem.outputs)), np.nan), [""] * len(x)
    for run, values in enumerate(x.tolist()):
        try:
            answer = problem.solve(dict(zip(names, values)))
        except SolveError as error:
            failures[run] = str(error) or type(error).__name__
            continue
        outputs = [answer[name] for name in problem.outputs]
        if np.isfinite(outputs).all():
            y[run] = outputs
        else:
            failures[run] = "an output is not finite"
    return y, failures
