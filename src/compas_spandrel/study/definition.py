"""A study: which problem to solve, and where."""

# Pydantic evaluates the annotations, so they must be valid on Python 3.9.
import itertools
import math
from dataclasses import replace
from pathlib import Path
from typing import Literal, Union

import numpy as np
import tomli
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Problem, Variable
from compas_spandrel.storage import PathLike, require_format

FORMAT = 1
MAX_RUNS = 10_000_000


class Range(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    low: float
    high: float


class Study(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format: int = FORMAT
    problem: str
    sampling: Literal["sobol", "grid"] = "sobol"
    runs: int = Field(default=1024, gt=0, le=MAX_RUNS)
    seed: int = Field(default=0, ge=0)
    rim: float = Field(default=0.0, ge=0, lt=0.5)
    """The share of runs moved onto each end of each range, where a surrogate would otherwise extrapolate."""
    inputs: dict[str, Union[Range, list[float], float]] = Field(default_factory=dict)

    @classmethod
    def load(cls, path: PathLike) -> "Study":
        try:
            settings = tomli.loads(Path(path).read_text(encoding="utf-8-sig"))
            require_format(path, settings.get("format", FORMAT), FORMAT)
            return cls.model_validate(settings)
        except (OSError, UnicodeDecodeError, tomli.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"cannot read {path}: {error}") from error
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            raise InputError(f"{path}: {'; '.join(faults)}") from error

    def variables(self, problem: Problem) -> tuple[Variable, ...]:
        """Return the problem's inputs, narrowed to this study's ranges."""
        names = [variable.name for variable in problem.inputs]
        for name in self.inputs:
            if name not in names:
                raise InputError(f"inputs.{name}: {problem.name} has the inputs {', '.join(names)}")
        return tuple(self._narrow(variable) for variable in problem.inputs)

    def sample(self, problem: Problem) -> Array:
        """Return [run, input]."""
        variables = self.variables(problem)
        levels = [self._levels(variable.name) for variable in variables]
        if self.sampling == "grid":
            for variable, values in zip(variables, levels):
                if not values:
                    raise InputError(f"inputs.{variable.name}: a grid needs a list of values")
            if math.prod(map(len, levels)) > MAX_RUNS:
                raise InputError(f"the grid has more than {MAX_RUNS:,} runs")
            return np.array(list(itertools.product(*levels)))

        from scipy.stats import qmc

        points = qmc.Sobol(len(variables), seed=self.seed).random_base2(math.ceil(math.log2(self.runs)))[: self.runs]
        return np.column_stack(
            [
                np.take(values, (shares * len(values)).astype(int))
                if values
                else variable.from_unit((shares - self.rim) / (1 - 2 * self.rim))
                for variable, values, shares in zip(variables, levels, points.T)
            ]
        )

    def _levels(self, name: str) -> list[float]:
        given = self.inputs.get(name)
        return [given] if isinstance(given, float) else given if isinstance(given, list) else []

    def _narrow(self, variable: Variable) -> Variable:
        given = self.inputs.get(variable.name)
        if given is None:
            return variable
        if given == [] or (isinstance(given, Range) and given.low >= given.high):
            raise InputError(f"inputs.{variable.name}: the range is empty")
        values = [given.low, given.high] if isinstance(given, Range) else self._levels(variable.name)
        if min(values) < variable.low or max(values) > variable.high:
            raise InputError(f"inputs.{variable.name}: must lie from {variable.low:g} to {variable.high:g}")
        return replace(variable, low=min(values), high=max(values))
