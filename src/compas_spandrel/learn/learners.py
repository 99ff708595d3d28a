"""Each learner by name: its estimator, the settings worth tuning, and its export to NumPy.

A library is imported only when its learner is made.
"""

from __future__ import annotations

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any, Callable, NamedTuple

import numpy as np

from compas_spandrel.errors import InputError, needs_extra
from compas_spandrel.surrogate.function import Function, Mean, Softmax
from compas_spandrel.surrogate.learned import Neighbours, Trees, inverse_square

DEFAULT = "network"


class Learner(NamedTuple):
    make: Callable[..., Any]
    """Takes whether to classify, a seed, then settings."""
    space: Mapping[str, tuple[float, float]]
    """The range of each setting. Floats are searched on a logarithmic scale."""
    libraries: tuple[str, ...] = ("sklearn",)


def _network(classify: bool, seed: int, **settings: Any) -> Any:
    from compas_spandrel.learn.estimators import NetworkRegressor

    if classify:
        raise InputError("the network learner does not classify: use another, such as trees")
    return NetworkRegressor(random_state=seed, **settings)


def _knn(classify: bool, seed: int, **settings: Any) -> Any:
    with needs_extra("learn"):
        from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
    kind = KNeighborsClassifier if classify else KNeighborsRegressor
    return kind(**{"n_neighbors": 10, "weights": inverse_square, "algorithm": "kd_tree", **settings})


def _trees(classify: bool, seed: int, **settings: Any) -> Any:
    with needs_extra("learn"):
        from lightgbm import LGBMClassifier, LGBMRegressor
    shared = {"max_depth": 7, "deterministic": True, "force_row_wise": True, "random_state": seed, "verbose": -1}
    shared["n_jobs"] = 1  # On a busy machine, its threads wait for each other and it runs many times slower.
    if not classify:
        return LGBMRegressor(**{"n_estimators": 300, "min_child_samples": 5, **shared, **settings})
    # Without the L2 term and the cap on a step, near-separable classes make multiclass boosting diverge.
    steady = {"learning_rate": 0.25, "reg_lambda": 1.0, "max_delta_step": 2.0}
    return LGBMClassifier(**{"n_estimators": 80, "num_leaves": 48, "max_bin": 2047, **steady, **shared, **settings})


def _deep(residual: bool) -> Callable[..., Any]:
    def make(classify: bool, seed: int, **settings: Any) -> Any:
        from compas_spandrel.learn.deep import DeepClassifier, DeepRegressor

        return (DeepClassifier if classify else DeepRegressor)(residual, random_state=seed, **settings)

    return make


def _gp(classify: bool, seed: int, **settings: Any) -> Any:
    from compas_spandrel.learn.estimators import GaussianProcess, LeastSquaresClassifier

    regressor = GaussianProcess(random_state=seed, **settings)
    return LeastSquaresClassifier(regressor) if classify else regressor


def _lssvm(classify: bool, seed: int, **settings: Any) -> Any:
    from compas_spandrel.learn.estimators import LSSVM, LeastSquaresClassifier

    return LeastSquaresClassifier(LSSVM(**settings)) if classify else LSSVM(**settings)


_DEEP_SPACE = {"width": (8, 128), "depth": (1, 5), "learning_rate": (1e-4, 1e-1)}
_TREE_SPACE = {
    "learning_rate": (1e-2, 0.5),
    "max_depth": (3, 10),
    "n_estimators": (30, 400),
    "num_leaves": (4, 100),
    "min_child_samples": (2, 30),
}
LEARNERS = {
    DEFAULT: Learner(_network, {"width": (4, 24), "depth": (1, 3)}, ()),
    "knn": Learner(_knn, {"n_neighbors": (1, 15), "p": (1, 3)}),
    "trees": Learner(_trees, _TREE_SPACE, ("sklearn", "lightgbm")),
    "mlp": Learner(_deep(False), _DEEP_SPACE, ("sklearn", "torch")),
    "resnet": Learner(_deep(True), _DEEP_SPACE, ("sklearn", "torch")),
    "gp": Learner(_gp, {"least_noise": (1e-7, 1e-1)}),
    "lssvm": Learner(_lssvm, {"length": (0.05, 10.0), "gamma": (0.1, 1e7)}),
}


def installed() -> list[str]:
    return [name for name, learner in LEARNERS.items() if all(map(find_spec, learner.libraries))]


def members(name: str) -> list[str]:
    """Return the learners in a name such as `gp`, or `gp+trees` for their ensemble."""
    names = list(dict.fromkeys(part.strip() for part in name.lower().split("+")))
    if not set(names) <= set(LEARNERS):
        raise InputError(f"learner: {name!r} is not one of {', '.join(LEARNERS)}, or several joined by +")
    return names


def make_estimator(name: str, classify: bool = False, seed: int = 0, settings: Mapping[str, Any] | None = None) -> Any:
    """Return an unfitted estimator. An ensemble's settings are named `member__setting`, as in scikit-learn."""
    names, given = members(name), settings or {}
    if len(names) == 1:
        return LEARNERS[names[0]].make(classify, seed, **given)
    with needs_extra("learn"):
        from sklearn.ensemble import VotingClassifier, VotingRegressor
    own = {
        n: {key.partition("__")[2]: value for key, value in given.items() if key.startswith(f"{n}__")} for n in names
    }
    estimators = [(member, make_estimator(member, classify, seed, own[member])) for member in names]
    return VotingClassifier(estimators, voting="soft") if classify else VotingRegressor(estimators)


def search_space(name: str) -> dict[str, tuple[float, float]]:
    names = members(name)
    return {f"{n}__" * (len(names) > 1) + key: limits for n in names for key, limits in LEARNERS[n].space.items()}


def export(estimator: Any) -> Function:
    """Return a fitted estimator as plain arrays. A classifier's outputs are its probabilities."""
    if hasattr(estimator, "export"):
        return estimator.export()
    if hasattr(estimator, "estimators_"):
        return Mean(tuple(map(export, estimator.estimators_)))
    classes = len(getattr(estimator, "classes_", ()))
    if hasattr(estimator, "booster_"):
        trees = _export_trees(estimator.booster_, classes)
        return Softmax(trees, np.array(1.0)) if classes else trees
    # scikit-learn has no public name for the rows that kNN keeps.
    points, values = estimator._fit_X, estimator._y
    values = np.eye(classes, dtype=np.uint8)[values] if classes else values[:, None]
    return Neighbours(points, values, np.array(estimator.n_neighbors), np.array(estimator.p))


def _export_trees(booster: Any, classes: int) -> Trees:
    nodes = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    if classes == 2:  # A binary model scores only the second class.
        nodes = [node for tree in nodes for node in ({"leaf_value": 0.0}, tree)]
    roots = np.arange(len(nodes)).reshape(-1, classes or 1)
    depths, table = [0] * len(nodes), []
    for index, node in enumerate(nodes):  # The list grows as children are met.
        if "leaf_value" in node:
            table.append((0, np.inf, index, float(node["leaf_value"])))
        else:
            table.append((node["split_feature"], node["threshold"], len(nodes), 0.0))
            nodes += [node["left_child"], node["right_child"]]
            depths += [depths[index] + 1] * 2
    feature, threshold, left, value = map(np.array, zip(*table))
    return Trees(roots, feature, threshold, left, value, np.array(max(depths)))
