"""Weighted kNN and boosted trees: trained by their libraries, scored by cross-validation, exported to NumPy."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import MissingExtraError
from compas_spandrel.surrogate.classifiers import Classifier, Neighbours, Trees, inverse_square

try:
    from lightgbm import LGBMClassifier
    from sklearn.model_selection import KFold
    from sklearn.neighbors import KNeighborsClassifier
except ImportError as error:
    raise MissingExtraError("training a classifier needs the learn extra: pip install '.[learn]'") from error

FOLDS = 5


def knn_estimator(neighbours: int = 10) -> KNeighborsClassifier:
    return KNeighborsClassifier(neighbours, weights=inverse_square)


def trees_estimator(rounds: int = 80, smallest_leaf: int = 20) -> LGBMClassifier:
    # Without the L2 term and the cap on a step, near-separable classes make multiclass boosting diverge.
    return LGBMClassifier(
        n_estimators=rounds,
        learning_rate=0.25,
        max_depth=7,
        num_leaves=48,
        max_bin=2047,
        min_child_samples=smallest_leaf,
        reg_lambda=1.0,
        max_delta_step=2.0,
        deterministic=True,
        force_row_wise=True,
        random_state=0,
        verbose=-1,
    )


def fit_knn(x: Array, labels: Array) -> Neighbours:
    # Fitting kNN only stores the points, so there is nothing to take from the estimator but its settings.
    classes, places = np.unique(labels, return_inverse=True)
    neighbours = np.array(knn_estimator().n_neighbors)
    return Neighbours({}, classes, x.astype(np.float32), places.astype(np.int16), neighbours)


def fit_trees(x: Array, labels: Array) -> Trees:
    return export_trees(trees_estimator().fit(x, labels))


def export_trees(estimator: LGBMClassifier) -> Trees:
    nodes = [tree["tree_structure"] for tree in estimator.booster_.dump_model()["tree_info"]]
    if len(estimator.classes_) == 2:  # A binary model scores only the second class.
        nodes = [node for tree in nodes for node in ({"leaf_value": 0.0}, tree)]
    roots = np.arange(len(nodes)).reshape(-1, len(estimator.classes_))
    depths, table = [0] * len(nodes), []
    for index, node in enumerate(nodes):  # The list grows as children are met.
        if "leaf_value" in node:
            table.append((0, np.inf, index, node["leaf_value"]))
        else:
            table.append((node["split_feature"], node["threshold"], len(nodes), 0.0))
            nodes += [node["left_child"], node["right_child"]]
            depths += [depths[index] + 1] * 2
    feature, threshold, left, value = map(np.array, zip(*table))
    return Trees({}, estimator.classes_, roots, feature, threshold, left, value, np.array(max(depths)))


_LEARNERS: dict[str, tuple[Callable[[], Any], Callable[[Array, Array], Classifier]]] = {
    Neighbours.KIND: (knn_estimator, fit_knn),
    Trees.KIND: (trees_estimator, fit_trees),
}


def cross_validate(estimator: Callable[[], Any], x: Array, labels: Array, seed: int = 0) -> Array:
    """Return each row's class as predicted by a model that was trained on the other folds."""
    predicted = np.empty_like(labels)
    for training, test in KFold(FOLDS, shuffle=True, random_state=seed).split(x):
        predicted[test] = estimator().fit(x[training], labels[training]).predict(x[test])
    return predicted


def train_classifier(kind: str, x: Array, labels: Array) -> Classifier:
    """Train `knn` or `trees` on ordered classes, with its 5-fold scores."""
    estimator, fit = _LEARNERS[kind]
    predicted = cross_validate(estimator, x, labels)
    scores = {
        "rows": len(x),
        "folds": FOLDS,
        "right": float(np.mean(predicted == labels)),
        "too_low": float(np.mean(predicted < labels)),
    }
    return replace(fit(x, labels), scores=scores)
