"""Where unseen rows say nothing about the error, a model that was not searched must not answer."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from compas_spandrel.arrays import Array
from compas_spandrel.learn.splits import Split
from compas_spandrel.problem import Variable

FEW_LEVELS = 7
_MOST_ANCHORS = 20_000


def domain_of(variable: Variable, values: Array) -> Variable:
    """An input that took only a few values is answered at those alone: no row lies between them."""
    levels = np.unique(values).tolist()
    return variable if variable.choices or len(levels) > FEW_LEVELS else replace(variable, levels=tuple(levels))


def near_rows(features: Array, split: Split) -> tuple[Array, float]:
    """Return the training rows, and the farthest that an unseen row lies from them."""
    anchors = features[np.random.default_rng(0).permutation(split.training)[:_MOST_ANCHORS]]
    return anchors, float(KDTree(anchors).query(features)[0].max()) + 1e-9
