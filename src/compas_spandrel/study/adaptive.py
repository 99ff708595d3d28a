"""Choose a study's next runs where a Gaussian process of those so far is least sure, or may cross a limit."""

from __future__ import annotations

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from compas_spandrel.arrays import Array
from compas_spandrel.dataset import Dataset
from compas_spandrel.study.plan import Plan
from compas_spandrel.study.sampling import spread
from compas_spandrel.surrogate.features import encode, locate
from compas_spandrel.surrogate.learned import matern

CANDIDATES = 1000
_NUGGET = 1e-8
_TUNING_RUNS = 200


def next_runs(plan: Plan, done: Dataset) -> Array:
    """The choice depends only on the seed and the runs so far, so a resumed sweep makes the same one."""
    settings, variables = plan.study.adaptive, plan.problem.inputs
    if settings is None:
        raise ValueError("the study is not adaptive")
    count = min(settings.batch, plan.total - len(done.x))
    rng = np.random.default_rng([plan.study.seed, len(done.x)])
    x = spread(variables, rng.random((CANDIDATES + count, len(variables))), rim=0.03)
    values = done.y[:, list(done.outputs).index(settings.target)]
    solved = np.isfinite(values)
    if solved.sum() < 4 or np.ptp(values[solved]) == 0:
        return x[:count]

    candidates, tried = (encode(variables, locate(variables, rows)[0]).T for rows in (x, done.x))
    logarithmic = values[solved].min() > 0 and (settings.limit is None or settings.limit > 0)
    warp = np.log if logarithmic else np.asarray
    mean, covariance, surprise = _posterior(tried[solved], warp(values[solved]), candidates)
    # A process is equally rough everywhere, and a response is not: trust it less where it missed runs left out.
    nearness = 1 / (cdist(candidates, tried, "sqeuclidean") + 1e-4) ** 2
    roughness = nearness[:, solved] @ surprise / nearness.sum(axis=1)  # Failed runs count as nothing to learn.
    weight = roughness
    if settings.limit is not None:
        doubt = np.sqrt(np.maximum(np.diag(covariance) * roughness, 1e-18))
        weight = roughness * np.exp(-0.5 * np.minimum(((mean - warp(settings.limit)) / (2 * doubt)) ** 2, 500))

    chosen: list[int] = []
    for _ in range(count):  # Each is the run that most lowers the weighted variance over the whole domain.
        variance = np.maximum(np.diag(covariance), 0) + _NUGGET * np.diag(covariance).max()
        gain = weight @ covariance**2 / variance
        gain[chosen] = -np.inf
        chosen.append(int(gain.argmax()))
        covariance = covariance - np.outer(covariance[chosen[-1]], covariance[chosen[-1]] / variance[chosen[-1]])
    return x[chosen]


def _matern(a: Array, b: Array, lengths: Array) -> Array:
    return matern(cdist(a / lengths, b / lengths))


def _posterior(x: Array, y: Array, at: Array) -> tuple[Array, Array, Array]:
    """Return mean and covariance at new points, and each old one's squared leave-one-out error over its variance."""
    centre = y.mean()

    def cost(log_lengths: Array) -> float:
        rows = slice(_TUNING_RUNS)
        factor = np.linalg.cholesky(_matern(x[rows], x[rows], np.exp(log_lengths)) + _NUGGET * np.eye(len(x[rows])))
        whitened = np.linalg.solve(factor, y[rows] - centre)
        return float(len(factor) / 2 * np.log(whitened @ whitened + 1e-300) + np.log(np.diag(factor)).sum())

    lengths = np.exp(minimize(cost, np.zeros(x.shape[1]), bounds=[(-2, 3)] * x.shape[1], options={"eps": 1e-4}).x)
    inverse = np.linalg.inv(_matern(x, x, lengths) + _NUGGET * np.eye(len(x)))
    weights, cross = inverse @ (y - centre), _matern(at, x, lengths)
    scale = (y - centre) @ weights / len(x)
    covariance = scale * (_matern(at, at, lengths) - cross @ inverse @ cross.T)
    return centre + cross @ weights, covariance, weights**2 / np.diag(inverse) / scale
