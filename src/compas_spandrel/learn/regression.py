"""From a dataset to a guarded regressor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

import numpy as np
from joblib import Parallel, delayed

from compas_spandrel.arrays import Array
from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import InputError
from compas_spandrel.learn.band import band_grid, half_widths, search_worst
from compas_spandrel.learn.network import fit_network
from compas_spandrel.progress import Progress, silent
from compas_spandrel.surrogate.regressor import Regressor, Target, locate

MIN_RUNS = 40


def split_runs(x: Array, seed: int) -> tuple[Array, Array, Array]:
    """Return training, validation and test rows, 50/25/25. Repeats of one run stay together."""
    distinct, run = np.unique(x, axis=0, return_inverse=True)
    if len(distinct) < MIN_RUNS:
        raise InputError(f"training needs at least {MIN_RUNS} different solved runs, and there are {len(distinct)}")
    quarter = (np.random.default_rng(seed).permutation(len(distinct)) % 4)[run.ravel()]
    return np.flatnonzero(quarter < 2), np.flatnonzero(quarter == 2), np.flatnonzero(quarter == 3)


def train_regressor(
    dataset: Dataset,
    solve: Callable[[Array], Array] | None = None,
    targets: Sequence[str] = (),
    hidden: Sequence[int] = (16, 16),
    epochs: int = 500,
    seed: int = 0,
    jobs: int = -1,
    progress: Progress = silent,
) -> Regressor:
    """Train a network for each target (by default every output), and set its band on runs that it never saw.

    `solve` answers [run, input] with [run, output]. With it, the band also covers a search for the worst errors.
    """
    outputs, inputs = list(dataset.outputs), dataset.inputs
    names = list(dict.fromkeys(targets)) or outputs
    for name in names:
        if name not in outputs:
            raise InputError(f"unknown target {name!r}: the dataset has {', '.join(outputs)}")
    columns = [outputs.index(name) for name in names]
    solved = np.isfinite(dataset.y[:, columns]).all(axis=1)
    x, y = dataset.x[solved], dataset.y[solved][:, columns]
    training, validation, test = split_runs(x, seed)
    logarithmic = y.min(axis=0) > 0

    def learned_scale(values: Array) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(logarithmic, np.log(values), values)

    features = 2 * locate(inputs, x)[0] - 1
    fits = (
        delayed(fit_network)(
            (features[:, training], target[training]),
            (features[:, validation], target[validation]),
            hidden,
            epochs,
            seed,
        )
        for target in learned_scale(y).T
    )
    networks = []
    for network in Parallel(n_jobs=jobs, return_as="generator")(fits):
        networks.append(network)
        progress(1)

    def errors_at(x: Array, y: Array) -> tuple[Array, Array]:
        shares = locate(inputs, x)[0]
        return shares, np.abs(np.column_stack([network(2 * shares - 1) for network in networks]) - learned_scale(y))

    # Failed runs go in too: they take their cells out of the domain.
    shares, errors = errors_at(
        np.vstack([x[test], x[validation], dataset.x[~solved]]),
        np.vstack([y[test], y[validation], np.full((np.count_nonzero(~solved), len(names)), np.nan)]),
    )
    test_errors = errors[: len(test)]
    grid = band_grid(len(test) + len(validation), [variable.high > variable.low for variable in inputs])
    if solve is not None:

        def measure(shares: Array) -> tuple[Array, Array]:
            x = np.column_stack([variable.from_unit(share) for variable, share in zip(inputs, shares)])
            return errors_at(x, solve(x)[:, columns])

        shares, errors = search_worst(measure, shares, errors, grid, seed)

    models, scores = {}, {}
    for i, name in enumerate(names):
        widths = half_widths(shares, errors[:, i], grid)
        band = np.exp(widths) if logarithmic[i] else widths
        models[name] = Target(dataset.outputs[name], bool(logarithmic[i]), networks[i], band)
        if not models[name].coverage:
            raise InputError("runs failed in every part of the study's ranges: narrow them, or add runs")
        scores[name] = {
            "test_runs": len(test),
            "test_mean_error": float(test_errors[:, i].mean()),
            "test_worst_error": float(test_errors[:, i].max()),
            "searched_runs": len(errors) - len(test) - len(validation) - int(np.count_nonzero(~solved)),
            "worst_error": float(np.nanmax(errors[:, i])),
        }
    return Regressor(dataset.problem, inputs, models, scores)
