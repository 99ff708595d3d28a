"""Solve more runs of a dataset's problem, for the search that sets a band."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from compas_spandrel.arrays import Array
from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import InputError
from compas_spandrel.problem import registered_problems
from compas_spandrel.progress import Progress, silent
from compas_spandrel.study.definition import Study
from compas_spandrel.study.plan import find_problem
from compas_spandrel.study.sweep import solve_rows


def solver_of(
    dataset: Dataset, study: Study | None = None, jobs: int | None = None, progress: Progress = silent
) -> Callable[[Array], Array] | None:
    """A dataset must not choose what is imported or run. Without a study, only a registered problem is solved."""
    if study is not None:
        problem = find_problem(study)
    elif dataset.problem in (registered := registered_problems()):
        problem = registered[dataset.problem]()
    else:
        return None
    fits = (
        (problem.name, problem.solver) == (dataset.problem, dataset.provenance.get("solver"))
        and [variable.name for variable in problem.inputs] == [variable.name for variable in dataset.inputs]
        and list(problem.outputs) == list(dataset.outputs)
    )
    if not fits and study is not None:
        raise InputError(f"the study is of {problem.name} on {problem.solver}, and the dataset is not")
    if not fits:
        return None
    narrowed, timeout_s = replace(problem, inputs=dataset.inputs), study.timeout_s if study else None
    return lambda x: solve_rows(narrowed, x, jobs, progress, timeout_s)[0]
