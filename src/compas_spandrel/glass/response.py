"""Where a pane's response comes from: the surrogate within its domain, and the solver elsewhere."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError, SolveError
from compas_spandrel.fe.similarity import Support
from compas_spandrel.glass.problems import SIMILAR, response_factors
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import Regressor, Surrogate

MODELS = Path(__file__).parent / "models"


class Response(NamedTuple):
    """NaN where the solver did not converge."""

    value: Array
    high: Array
    solved: Array


@dataclass(frozen=True)
class Responder:
    """Answers for one support. With no surrogate, it solves every case."""

    support: Support
    surrogate: Surrogate | None

    def __call__(self, output: str, aspect: Array, load: Array) -> Response:
        """Return one of `response_factors` times the load number."""
        if self.surrogate is None:
            value, high, solved = np.empty(len(load)), np.empty(len(load)), np.ones(len(load), dtype=bool)
        else:
            value, _, high, inside = self.surrogate.predict(np.array([aspect, load]).T, output)
            solved = ~inside
        for row in solved.nonzero()[0].tolist():
            value[row] = high[row] = _solve(self.support, float(aspect[row]), float(load[row])).get(output, np.nan)
        return Response(value * load, high * load, solved)


@lru_cache(maxsize=4096)
def _solve(support: Support, aspect: float, load: float) -> Mapping[str, float]:
    """Each check asks for its own output, and schedules repeat their panes."""
    try:
        return response_factors(support, aspect, load)
    except SolveError:
        return {}


def model_name(support: Support, kind: str) -> str:
    return f"{support.name.lower()}.{kind}.npz"


@cache
def shipped_regressor(support: Support) -> Regressor:
    return Regressor.load(MODELS / model_name(support, "regressor"))


def own_regressor(path: PathLike) -> tuple[Support, Regressor]:
    """Load a user's model of one of the glass problems, and return the support that it stands for."""
    regressor = Regressor.load(path)
    for support, problem in SIMILAR.items():
        numeric = {name for name, target in regressor.targets.items() if not target.classes}
        if regressor.problem == problem.name and set(problem.outputs) <= numeric:
            return support, regressor
    names = ", ".join(problem.name for problem in SIMILAR.values())
    raise InputError(f"{path} is a model of {regressor.problem}: sizing needs every output of one of {names}")
