"""The two numbers that fix a uniformly loaded rectangle's response, and the limit of the plate model.

The span is the short side on four edges, the free edge on three or two, and a cantilever's projection.
The aspect is the other side over the span. The load number is q span^4 / (E t^4) times `load_shape`.
On fewer than four edges it is close to linear theory's deflection in thicknesses.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from compas_spandrel.errors import InputError, ModelLimitError
from compas_spandrel.fe.plate import Edge, Edges, Plate, Rectangle

WRINKLING_LOAD = 10_000.0
"""Four edges: the edges start to wrinkle at load numbers from about 12,000."""
MAX_ROTATION = 0.25
"""Fewer edges: radians by linear theory. Von Karman's theory neglects the square of it beside 1."""
MAX_FREE_EDGE_LOAD = 60.0
"""Fewer edges: under wind the rotation limit comes first. This one holds for very light loads."""
CONCENTRATED_LOAD = 2000.0
"""Four edges, under a line or patch load: about 12 thicknesses of deflection."""
MAX_ASPECT = 200.0
_ROUNDING = 1 + 1e-9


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


@cache
def classify(edges: Sequence[Edge]) -> tuple[Support, bool] | None:
    """Return the kind of support if it is one of these, and whether the span is the width.

    On four edges, the size decides that.
    """
    sides, ends = sorted(edges[:2]), sorted(edges[2:])
    for support, layout in SPANNING_WIDTH.items():
        pattern = (sorted(layout[:2]), sorted(layout[2:]))
        if pattern in ((sides, ends), (ends, sides)):
            return support, pattern == (sides, ends)
    return None


def equivalent_pressure(force: Any, extents: tuple[Any, Any], sides: tuple[Any, Any], span: Any) -> Any:
    """Return the pressure that deflects a rectangle about as far as a force does, at its worst place."""
    for extent, side in zip(extents, sides):
        force = force / np.maximum(extent, 0.5 / np.hypot(1 / side, 1 / (1.5 * span)))
    return force


def load_shape(support: Support, aspect: Any) -> Any:
    if support == Support.FOUR_EDGES:
        return aspect
    if support == Support.THREE_EDGES:
        return 1 / (6.4 + 2.19 / aspect**2)  # Bending as a beam and twisting about the back edge share the load.
    return 5 / 32 if support == Support.TWO_EDGES else 1.5


def largest_load(support: Support) -> float:
    return WRINKLING_LOAD if support == Support.FOUR_EDGES else MAX_FREE_EDGE_LOAD


def load_limit(support: Support, aspect: Any, slenderness: Any, concentrated: bool = False) -> Any:
    """Return the largest load number that the model answers for, at a slenderness of span / thickness."""
    if support == Support.FOUR_EDGES:
        return np.full_like(slenderness, CONCENTRATED_LOAD if concentrated else WRINKLING_LOAD)
    if support == Support.THREE_EDGES:
        steepness = np.sqrt(3.2**2 + 1 / aspect**2)
    else:
        steepness = 3.2 if support == Support.TWO_EDGES else 4 / 3
    return np.minimum(MAX_ROTATION * slenderness / steepness, MAX_FREE_EDGE_LOAD)


def limit_name(support: Support) -> str:
    return "the onset of wrinkling" if support == Support.FOUR_EDGES else "the end of small rotations"


def similarity(plate: Plate) -> Similarity:
    outline, section = plate.outline, plate.section
    if not isinstance(outline, Rectangle) or not (kind := classify(plate.edges)):
        raise InputError("this needs a rectangle on four, three or two opposite supported edges, or one clamped edge")
    (support, spans_width), sides = kind, (outline.width, outline.height)
    if support == Support.FOUR_EDGES:
        spans_width = outline.width <= outline.height
    span, other = sides if spans_width else sides[::-1]
    pressure = abs(plate.pressure)
    for patch in plate.patches:
        extents = (patch.right - patch.left, patch.top - patch.bottom)
        pressure += float(equivalent_pressure(abs(patch.force), extents, sides, span))
    aspect, slenderness = other / span, span / section.similar_thickness
    load = section.load_number(pressure * span**4 * load_shape(support, aspect))
    limit = float(load_limit(support, aspect, slenderness, bool(plate.patches)))
    return Similarity(support, spans_width, aspect, load, limit)


def require_sound(plate: Plate) -> None:
    sizes = {**vars(plate.section), **(vars(plate.outline) if isinstance(plate.outline, Rectangle) else {})}
    for name, size in sizes.items():
        if name != "poissons_ratio" and size is not None and not 0 < size < math.inf:
            raise InputError(f"the plate's {name} must be finite and above zero, not {size}")
    if not math.isfinite(plate.pressure):
        raise InputError(f"the plate's pressure must be finite, not {plate.pressure}")
    for patch in plate.patches:
        if not (all(map(math.isfinite, patch[:5])) and patch.left < patch.right and patch.bottom <= patch.top):
            raise InputError(f"{patch} must be finite, and run from left to right and from bottom to top")


def require_below(load: float, limit: float, name: str) -> None:
    if load > limit * _ROUNDING:
        raise ModelLimitError(f"the load is {load / limit:.3g} times the model's limit, {name}")


def within_limits(plate: Plate) -> Similarity:
    """Refuse a rectangle that is not one, or is past the limit that all back ends share."""
    require_sound(plate)
    case = similarity(plate)
    if max(case.aspect, 1 / case.aspect) > MAX_ASPECT * _ROUNDING:
        raise ModelLimitError(f"the sides differ more than {MAX_ASPECT:g}-fold")
    require_below(case.load, case.load_limit, limit_name(case.support))
    return case
