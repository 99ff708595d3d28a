"""Find runs that their neighbours contradict: suspected faults of the solver.

A flexible learner fits a faulty run that it is trained on. So every run is judged by a smooth network that never saw
it, whatever the model's learner, and then again by one that also never saw the first suspects.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.learn.fitting import Recipe, Rows
from compas_spandrel.learn.splits import folds
from compas_spandrel.learn.training import Training
from compas_spandrel.surrogate.features import encode, locate

LEAST_SHARE = 0.05
DEVIATIONS = 6.0
_FOLDS = 4
_MOST_ROWS = 3000
_JUDGE = Recipe(settings={"width": 10, "depth": 2, "epochs": 80})


class Outliers(NamedTuple):
    """The worst first."""

    rows: Array
    """Places in the `Training`."""
    expected: Array


def find_outliers(training: Training, name: str) -> Outliers:
    inputs, logarithmic = training.model.inputs, training.model.targets[name].logarithmic
    values = np.log(training.y[name]) if logarithmic else training.y[name]
    rows = Rows(encode(inputs, locate(inputs, training.x)[0]).T, values)
    if not np.ptp(values):
        return Outliers(np.empty(0, dtype=int), np.empty(0))
    least = LEAST_SHARE * (1 if logarithmic else values.std())
    expected, suspect = np.empty(len(values)), np.zeros(len(values), dtype=bool)
    for seed in range(2):
        for others, judged in folds(np.arange(len(values)), _FOLDS, seed):
            trusted = np.random.default_rng(seed).permutation(others[~suspect[others]])[:_MOST_ROWS]
            expected[judged] = _JUDGE.fit(rows.at(trusted), rows.at(trusted)).predict(rows.features[judged])
        miss = np.abs(expected - values)
        suspect = miss > max(least, DEVIATIONS * 1.4826 * float(np.median(miss)))
    found = np.flatnonzero(suspect)
    found = found[np.argsort(-miss[found])]
    return Outliers(found, np.exp(expected[found]) if logarithmic else expected[found])
