"""Fit one target with any learner, tuned or not."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import needs_extra
from compas_spandrel.learn.learners import DEFAULT, export, make_estimator, search_space
from compas_spandrel.learn.network import fit_network
from compas_spandrel.progress import Progress, silent
from compas_spandrel.surrogate.function import Function

TRIALS = 100
RANDOM_SHARE = 0.25


class Rows(NamedTuple):
    features: Array
    """[row, feature]"""
    target: Array

    def at(self, rows: Array) -> Rows:
        return Rows(self.features[rows], self.target[rows])


class Fitted(NamedTuple):
    function: Function
    classes: Array | None

    def predict(self, features: Array) -> Array:
        outputs = self.function.outputs(features)
        return outputs[:, 0] if self.classes is None else self.classes[outputs.argmax(axis=1)]


@dataclass(frozen=True)
class Recipe:
    learner: str = DEFAULT
    classify: bool = False
    seed: int = 0
    settings: Mapping[str, Any] = field(default_factory=dict)

    def fit(self, training: Rows, validation: Rows) -> Fitted:
        if self.learner == DEFAULT and not self.classify:  # Without its estimator, which needs scikit-learn.
            own = {"width": 16, "depth": 2, "epochs": 500, **self.settings}
            pairs = [(rows.features.T, rows.target) for rows in (training, validation)]
            return Fitted(
                fit_network(pairs[0], pairs[1], [own["width"]] * own["depth"], own["epochs"], self.seed), None
            )
        estimator = make_estimator(self.learner, self.classify, self.seed, self.settings)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The optimal value found|lbfgs failed")  # The test rows judge the fit.
            estimator.fit(*training)
        return Fitted(export(estimator), estimator.classes_ if self.classify else None)

    def tuned(self, training: Rows, validation: Rows, trials: int = TRIALS, progress: Progress = silent) -> Recipe:
        """Return the recipe that does best on the validation rows. A quarter of the trials are random."""
        with needs_extra("learn"):
            import optuna

        def changed(settings: Mapping[str, Any]) -> Recipe:
            return Recipe(self.learner, self.classify, self.seed, {**self.settings, **settings})

        def loss(recipe: Recipe) -> float:
            predicted = recipe.fit(training, validation).predict(validation.features)
            return float(
                np.mean(predicted != validation.target if self.classify else (predicted - validation.target) ** 2)
            )

        def objective(trial: Any) -> float:
            for name, (low, high) in search_space(self.learner).items():
                if isinstance(low, int):
                    trial.suggest_int(name, low, high)
                else:
                    trial.suggest_float(name, low, high, log=True)
            progress(1)
            return loss(changed(trial.params))

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(n_startup_trials=max(round(RANDOM_SHARE * trials), 1), seed=self.seed)
        search = optuna.create_study(sampler=sampler)
        search.optimize(objective, n_trials=trials)
        return changed(search.best_params) if search.best_value < loss(self) else self
