"""Where a study's runs lie."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Variable
from compas_spandrel.study.definition import MAX_RUNS, Study


def sample(study: Study, variables: Sequence[Variable], count: int) -> Array:
    """Return [run, input]. A grid has as many runs as it has points."""
    if study.sampling == "grid":
        return _grid(variables)
    from scipy.stats import qmc

    if study.sampling == "sobol":
        shares = qmc.Sobol(len(variables), seed=study.seed).random_base2(math.ceil(math.log2(count)))[:count]
    else:
        shares = qmc.LatinHypercube(len(variables), seed=study.seed).random(count)
    return spread(variables, shares, study.rim)


def spread(variables: Sequence[Variable], shares: Array, rim: float = 0.0) -> Array:
    """Map [run, input] from the unit box, in place. Listed values are equally likely."""
    for variable, column in zip(variables, shares.T):
        if listed := _listed(variable):
            column[:] = np.take(listed, np.minimum(column * len(listed), len(listed) - 1).astype(int))
        else:
            column[:] = variable.from_unit((column - rim) / (1 - 2 * rim))
    return shares


def _listed(variable: Variable) -> list[float]:
    return list(variable.levels) or list(map(float, range(len(variable.choices))))


def _grid(variables: Sequence[Variable]) -> Array:
    axes = []
    for variable in variables:
        if not _listed(variable):
            raise InputError(f"inputs.{variable.name}: a grid needs a list of values, or a range with levels")
        axes.append(_listed(variable))
    if math.prod(map(len, axes)) > MAX_RUNS:
        raise InputError(f"the grid has more than {MAX_RUNS:,} runs")
    return np.stack(np.meshgrid(*axes, indexing="ij", copy=False), axis=-1).reshape(-1, len(axes))
