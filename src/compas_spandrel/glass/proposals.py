"""A classifier's guess at the thickness. The guarded check has the last word."""

from __future__ import annotations

from functools import cache

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.similarity import Support
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.limits import Limit, strength_limits
from compas_spandrel.glass.loaded_lite import LoadedLite
from compas_spandrel.glass.response import MODELS, model_name
from compas_spandrel.glass.shapes import Kind
from compas_spandrel.glass.uses import Duty
from compas_spandrel.surrogate.classifier import Classifier
from compas_spandrel.units import KPA

CLASSIFIERS = ("knn", "trees")
NO_THICKNESS = 99.0
"""The class of panes for which no thickness passes. The other classes are nominal thicknesses."""

# How much each feature counts in kNN's distance, on four edges and on fewer. Tuned on held-out panes.
_WEIGHTS = {True: (1.0, 0.1, 0.3, 0.13, 0.045), False: (1.0, 0.04, 0.09, 0.1, 0.02)}
_RISK_OVER_PEAK = 0.62


def can_propose(panes: PaneGroup) -> bool:
    """The classifiers know monolithic rectangles under wind, by E1300, in order of thickness."""
    solid = len(panes.stack.slots) == 1 and not panes.stack.has_laminates[0]
    ordered = solid and bool((np.diff(panes.catalogue.thicknesses[0]) > 0).all())
    return (
        ordered
        and panes.kind < Kind.TRIANGLE
        and panes.duty == Duty()
        and not (panes.rules.is_european or panes.has_rules)
    )


def propose(kind: str, panes: PaneGroup) -> Array:
    """Return the class of each pane, unguarded."""
    return shipped_classifier(Support(panes.kind), kind).predict(features(panes))


@cache
def shipped_classifier(support: Support, kind: str) -> Classifier:
    return Classifier.load(MODELS / model_name(support.name.lower(), kind))


def features(panes: PaneGroup) -> Array:
    """Describe panes by the thickness that linear hand formulas ask for, and by what makes those formulas wrong."""
    model, support, rows = panes.model(), Support(panes.kind), np.arange(len(panes.rows))
    *edge, strength = strength_limits(LoadedLite(panes, panes.cases[0], 0, rows, 0 * rows))
    aspect, unit_load = model.inputs[0], model.unit_load * panes.larger_wind * KPA / panes.rules.youngs_modulus
    stiffness, stress = _linear_coefficients(support, aspect)

    def for_stress(limit: Limit) -> Array:
        pressure = KPA * panes.larger_wind
        if limit.load_factor is not None:
            pressure = pressure * _RISK_OVER_PEAK / limit.load_factor
        return panes.span * np.sqrt(stress * pressure / limit.allowed)

    strong = np.maximum(for_stress(strength), for_stress(edge[0] if edge else strength))
    stiff = np.cbrt(stiffness * unit_load / panes.deflection_limit)
    thickness = np.maximum(strong, stiff)
    squareness = 2 / (1 + aspect)
    nonlinearity = np.log1p((stiffness * unit_load / thickness**4) ** 2) / 2
    # Only four edges carry much load as a membrane. Without this, kNN's classes lie askew to its axes.
    relief = 0.18 * squareness + 0.09 * nonlinearity if support == Support.FOUR_EDGES else 0
    load_factor = strength.load_factor
    columns = [
        np.log(thickness) - relief,
        np.log(np.maximum(stiff / strong, 0.25)),
        squareness,
        nonlinearity,
        np.full(len(thickness), -10.0) if load_factor is None else np.log(load_factor),
    ]
    return np.column_stack(columns) * _WEIGHTS[support == Support.FOUR_EDGES]


def _linear_coefficients(support: Support, aspect: Array) -> tuple[Array | float, Array | float]:
    """Return deflection over (load number x t), and stress over q (span / t)^2."""
    if support == Support.FOUR_EDGES:
        return 0.148 / (aspect * (1 + 2.2 * aspect**-2.7)), 0.75 / (1 + 1.75 * aspect**-2.5)
    if support == Support.THREE_EDGES:
        return 1.0, 0.85 * np.tanh(aspect)
    return 1.0, 0.8 if support == Support.TWO_EDGES else 3.1
