"""A study, checked and made ready: everything that can be wrong with it is found before any run."""

from __future__ import annotations

import hashlib
import inspect
import pkgutil
import platform
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Callable

import numpy as np
import scipy

from compas_spandrel import __version__
from compas_spandrel.arrays import Array
from compas_spandrel.dataset import FAILURE, Dataset
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Problem, Variable, registered_problems
from compas_spandrel.study.definition import Range, Study
from compas_spandrel.study.sampling import sample

MAX_ADAPTIVE_RUNS = 2000


@dataclass(frozen=True)
class Plan:
    study: Study
    problem: Problem
    """With its inputs narrowed to the study's."""
    first_runs: Array
    """All of them, unless the study is adaptive."""

    @classmethod
    def of(cls, study: Study) -> Plan:
        problem = find_problem(study)
        adaptive = study.adaptive
        if adaptive and adaptive.target not in problem.outputs:
            raise InputError(f"adaptive.target: {adaptive.target!r} is not one of {', '.join(problem.outputs)}")
        if adaptive and (study.sampling == "grid" or not adaptive.start < study.runs <= MAX_ADAPTIVE_RUNS):
            raise InputError(f"adaptive: it needs no grid, and runs above its start and at most {MAX_ADAPTIVE_RUNS:,}")
        return cls(study, problem, sample(study, problem.inputs, adaptive.start if adaptive else study.runs))

    @property
    def total(self) -> int:
        return self.study.runs if self.study.adaptive else len(self.first_runs)

    def empty_dataset(self) -> Dataset:
        return self.dataset(np.empty((0, len(self.problem.inputs))), np.empty((0, len(self.problem.outputs))), [])

    def dataset(self, x: Array, y: Array, failures: list[str]) -> Dataset:
        problem = self.problem
        versions = {"spandrel": __version__, "python": platform.python_version()}
        versions.update(numpy=np.__version__, scipy=scipy.__version__)
        provenance = {"study": self.study.settings(), "solver": problem.solver, "versions": versions}
        provenance["columns"] = [*(variable.name for variable in problem.inputs), *problem.outputs]
        return Dataset(problem.name, problem.inputs, dict(problem.outputs), x, y, failures, provenance)


def find_problem(study: Study) -> Problem:
    """Return the study's problem on its back end and ranges. This is the one place that imports what a text names."""
    found = _imported(study.problem, study) if isinstance(study.problem, str) else study.problem
    if not isinstance(found, Problem):
        problem = _from_function(study, found)
    elif study.outputs:
        raise InputError(f"outputs: {found.name} has its own, so leave them out")
    else:
        problem = found
    if study.backend and problem.on_backend is None:
        raise InputError(f"backend: {problem.name} has no choice of back end")
    if study.backend and problem.on_backend:
        problem = problem.on_backend(study.backend)
    names = [variable.name for variable in problem.inputs]
    for name in study.inputs:
        if name not in names:
            raise InputError(f"inputs.{name}: {problem.name} has the inputs {', '.join(names)}")
    if len({*names, *problem.outputs, FAILURE}) != len(names) + len(problem.outputs) + 1:
        raise InputError(f"inputs and outputs need different names, and none may be {FAILURE}")
    return replace(problem, inputs=tuple(_narrow(v, study.inputs.get(v.name)) for v in problem.inputs))


def _imported(name: str, study: Study) -> Any:
    if ":" not in name:
        registered = registered_problems()
        if name not in registered:
            raise InputError(f"unknown problem {name!r}: use {', '.join(sorted(registered))}, or module:name")
        return registered[name]()
    if study.folder and str(study.folder) not in sys.path:
        sys.path.insert(0, str(study.folder))
    try:
        return pkgutil.resolve_name(name)
    except Exception as error:  # Importing runs the user's code.
        raise InputError(f"cannot import problem {name!r}: {type(error).__name__}: {error}") from error


def _from_function(study: Study, function: Any) -> Problem:
    name = study.problem_name
    if not callable(function):
        raise InputError(f"{name!r} is not a Problem or a function")
    if not (study.inputs and study.outputs):
        raise InputError(f'a study of the function {name} needs inputs, and outputs such as deflection_mm = "mm"')
    try:
        parameters = list(inspect.signature(function).bind(**study.inputs).arguments)
    except (TypeError, ValueError) as error:
        raise InputError(f"inputs: they do not fit {name}: {error}") from error
    # In the function's order, so that the order of the study's keys changes nothing.
    keys = sorted(study.inputs, key=lambda key: (parameters.index(key) if key in parameters else len(parameters), key))
    variables = tuple(_unbounded(key, study.inputs[key]) for key in keys)
    return Problem(
        name, variables, study.outputs, partial(_call, function, list(study.outputs)), f"{name} {_digest(function)}"
    )


def _digest(function: Any) -> str:
    """Tell an edited function from the one that began a sweep. What it calls is not seen."""
    bound = repr((function.args, function.keywords)) if isinstance(function, partial) else ""
    try:
        source = inspect.getsource(getattr(function, "func", function))
    except (OSError, TypeError):  # It was typed at a prompt, or is not Python.
        source = ""
    return hashlib.sha256((source + re.sub(" at 0x[0-9a-fA-F]+", "", bound)).encode()).hexdigest()[:12]


def _call(function: Callable[..., Any], outputs: list[str], row: Mapping[str, Any]) -> Mapping[str, float]:
    answer = function(**row)
    if isinstance(answer, Mapping):
        return answer
    values = np.ravel(answer).tolist()
    if len(values) != len(outputs):
        raise ValueError(f"it returned {len(values)} values for {len(outputs)} outputs")
    return dict(zip(outputs, values))


def _values(name: str, given: Any) -> list[Any]:
    values = [given.low, given.high] if isinstance(given, Range) else given if isinstance(given, list) else [given]
    if not values or (isinstance(given, Range) and given.low >= given.high):
        raise InputError(f"inputs.{name}: the range is empty")
    return list(dict.fromkeys(values))


def _unbounded(name: str, given: Any) -> Variable:
    values = _values(name, given)
    if isinstance(values[0], str):
        return Variable.category(name, values)
    return Variable.spanning(name, min(values), max(values), getattr(given, "unit", ""))


def _narrow(variable: Variable, given: Any) -> Variable:
    if given is None:
        return variable
    values, where = _values(variable.name, given), f"inputs.{variable.name}"
    if variable.choices:
        if not set(values) <= set(variable.choices):
            raise InputError(f"{where}: must be among {', '.join(variable.choices)}")
        return Variable.category(variable.name, values)
    if isinstance(values[0], str) or min(values) < variable.low or max(values) > variable.high:
        raise InputError(f"{where}: must lie from {variable.low:g} to {variable.high:g}")
    if isinstance(given, Range) and given.unit not in ("", variable.unit):
        raise InputError(f"{where}: its unit is {variable.unit or 'none'}, not {given.unit}")
    narrowed = replace(variable, low=min(values), high=max(values))
    if not isinstance(given, Range):
        return replace(narrowed, levels=tuple(values))
    return replace(narrowed, levels=tuple(narrowed.from_unit(np.linspace(0, 1, given.levels or 0)).tolist()))
