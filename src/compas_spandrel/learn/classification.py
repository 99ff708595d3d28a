"""A bare classifier of ordered classes, scored by cross-validation."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.learn.learners import export, make_estimator
from compas_spandrel.learn.splits import folds
from compas_spandrel.surrogate.classifier import Classifier

FOLDS = 5


def cross_validate(learner: str, x: Array, labels: Array, settings: Mapping[str, Any] | None = None) -> Array:
    """Return each row's class as predicted by a model that was trained on the other folds."""
    predicted = np.empty_like(labels)
    for training, test in folds(np.arange(len(x)), FOLDS, seed=0):
        estimator = make_estimator(learner, True, settings=settings)
        predicted[test] = estimator.fit(x[training], labels[training]).predict(x[test])
    return predicted


def train_classifier(learner: str, x: Array, labels: Array) -> Classifier:
    predicted = cross_validate(learner, x, labels)
    shares = {"right": float(np.mean(predicted == labels)), "too_low": float(np.mean(predicted < labels))}
    estimator = make_estimator(learner, True).fit(x, labels)
    return Classifier(export(estimator), estimator.classes_, {"rows": len(x), "folds": FOLDS, **shares})
