"""Solve rows in turn, making whatever goes wrong that run's reason. A worker needs no more than this to start."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError, SpandrelError
from compas_spandrel.problem import Problem

Outcome = tuple[list[float], str]
"""A run's outputs, or none and the reason."""
Solved = tuple[Array, list[str]]
MISFIT = "the problem has no output"
"""Begins a reason that every run would give, so it stops the sweep."""
_LONGEST_REASON = 300


def outcomes(problem: Problem, x: Array) -> Iterator[Outcome]:
    names = [variable.name for variable in problem.inputs]
    for row in zip(*(variable.written(values) for variable, values in zip(problem.inputs, x.T))):
        try:
            answer = problem.solve(dict(zip(names, row)))
            if missing := [name for name in problem.outputs if name not in answer]:
                raise InputError(f"{MISFIT} {', '.join(missing)}: it gives {', '.join(map(str, answer))}")
            outputs = [float(answer[name]) for name in problem.outputs]
        except Exception as error:  # noqa: BLE001  It is a user's code, and one run must not cost the others.
            kind = "" if isinstance(error, SpandrelError) and str(error) else f"{type(error).__name__}: "
            yield [], f"{kind}{error}"[:_LONGEST_REASON]
        else:
            yield (outputs, "") if all(map(math.isfinite, outputs)) else ([], "an output is not finite")


def gather(found: Iterable[Outcome], outputs: int) -> Solved:
    listed = list(found)
    missing = [math.nan] * outputs
    return np.array([values or missing for values, _ in listed]), [reason for _, reason in listed]
