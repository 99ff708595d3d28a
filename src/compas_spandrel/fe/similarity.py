"""The two numbers that fix a uniformly loaded rectangle's response, and the limit of the plate model.

The span is the short side on four edges, the free edge on three or two, and a cantilever's projection.
The aspect is the other side over the span. The load number is q span^4 / (E t^4) times `load_shape`.
On fewer than four edges it is close to linear theory's deflection in thicknesses.
"""

from __future__ import annotations

import math
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from compas_spandrel.errors import InputError, ModelLimitError
from compas_spandrel.fe.plate import Edge, Edges, Plate

WRINKLING_LOAD = 10_000.0
"""Four edges: the edges start to wrinkle at load numbers from about 12,000."""
MAX_ROTATION = 0.25
"""Fewer edges: radians by linear theory. Von Karman's theory neglects the square of it beside 1."""
MAX_FREE_EDGE_LOAD = 60.0
"""Fewer edges: under wind the rotation limit comes first. This one holds for very light loads."""
MAX_ASPECT = 200.0


class Support(IntEnum):
    FOUR_EDGES = 0
    THREE_EDGES = 1
    TWO_EDGES = 2
    CANTILEVER = 3


_F, _S, _C = Edge.FREE, Edge.SUPPORTED, Edge.CLAMPED

SPANNING_WIDTH = {
    Support.FOUR_EDGES: Edges(_S, _S, _S, _S),
    Support.THREE_EDGES: Edges(_S, _S, _S, _F),
    Support.TWO_EDGES: Edges(_S, _S, _F, _F),
    Support.CANTILEVER: Edges(_C, _F, _F, _F),
}
"""One way to lay out each support so that the span is the width."""


class Similarity(NamedTuple):
    support: Support
    spans_width: bool
    aspect: float
    load: float
    load_limit: float


def classify(edges: Edges) -> tuple[Support, bool]:
    """Return the kind of support, and whether the span is the width (on four edges, the size decides that)."""
    sides, ends = sorted(edges[:2]), sorted(edges[2:])
    for support, layout in SPANNING_WIDTH.items():
        pattern = (sorted(layout[:2]), sorted(layout[2:]))
        if pattern in ((sides, ends), (ends, sides)):
            return support, pattern == (sides, ends)
    raise InputError("a pane needs four, three or two opposite supported edges, or one clamped edge")


def load_shape(support: Support, aspect: Any) -> Any:
    if support == Support.FOUR_EDGES:
        return aspect
    if support == Support.THREE_EDGES:
        return 1 / (6.4 + 2.19 / aspect**2)  # Bending as a beam and twisting about the back edge share the load.
    return 5 / 32 if support == Support.TWO_EDGES else 1.5


def largest_load(support: Support) -> float:
    return WRINKLING_LOAD if support == Support.FOUR_EDGES else MAX_FREE_EDGE_LOAD


def load_limit(support: Support, aspect: Any, slenderness: Any) -> Any:
    """Return the largest load number that the model answers for, at a slenderness of span / thickness."""
    if support == Support.FOUR_EDGES:
        return np.full_like(slenderness, WRINKLING_LOAD)
    if support == Support.THREE_EDGES:
        steepness = np.sqrt(3.2**2 + 1 / aspect**2)
    else:
        steepness = 3.2 if support == Support.TWO_EDGES else 4 / 3
    return np.minimum(MAX_ROTATION * slenderness / steepness, MAX_FREE_EDGE_LOAD)


def limit_name(support: Support) -> str:
    return "the onset of wrinkling" if support == Support.FOUR_EDGES else "the end of small rotations"


def similarity(plate: Plate) -> Similarity:
    width, height = plate.outline.width, plate.outline.height
    support, spans_width = classify(plate.edges)
    if support == Support.FOUR_EDGES:
        spans_width = width <= height
    span, other = (width, height) if spans_width else (height, width)
    aspect, slenderness = other / span, span / plate.section.thickness
    load = abs(plate.pressure) / plate.section.youngs_modulus * slenderness**4 * load_shape(support, aspect)
    return Similarity(support, spans_width, aspect, load, float(load_limit(support, aspect, slenderness)))


def within_limits(plate: Plate) -> Similarity:
    """Refuse a plate that is not one, or is past the limit that all back ends share."""
    sizes = {**vars(plate.outline), **vars(plate.section)}
    for name in ("width", "height", "thickness", "youngs_modulus"):
        if not 0 < sizes[name] < math.inf:
            raise InputError(f"the plate's {name} must be finite and above zero, not {sizes[name]}")
    if not math.isfinite(plate.pressure):
        raise InputError(f"the plate's pressure must be finite, not {plate.pressure}")
    case = similarity(plate)
    rounding = 1 + 1e-9
    if max(case.aspect, 1 / case.aspect) > MAX_ASPECT * rounding:
        raise ModelLimitError(f"the sides differ more than {MAX_ASPECT:g}-fold")
    if case.load > case.load_limit * rounding:
        excess = case.load / case.load_limit
        raise ModelLimitError(f"the load is {excess:.3g} times the model's limit, {limit_name(case.support)}")
    return case
