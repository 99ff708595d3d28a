"""The families of specimens that surrogates stand for, each given by a few numbers."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Callable

import numpy as np

from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.plate import Edge, Edges, Patch, Rectangle
from compas_spandrel.fe.similarity import SPANNING_WIDTH, Support, largest_load
from compas_spandrel.glass.specimen import Specimen
from compas_spandrel.problem import Problem, Variable

SURROGATE_ASPECT = 20.0
_CONCENTRATED_ASPECT = 10.0
LEVER = Variable("lever", 0.7, 1.25, log_shift=0.0)


@dataclass(frozen=True, eq=False)
class Family:
    name: str
    shape: tuple[Variable, ...]
    specimen: Callable[..., Specimen]
    """Takes a value for each of `shape`."""
    load: Variable
    has_edge: bool
    layered: bool = True
    """Whether the lever is an input."""

    @cached_property
    def problem(self) -> Problem:
        inputs = (*self.shape, self.load, *[LEVER] * self.layered)
        outputs = ["deflection", "stress", "risk_stress", *["edge_stress"] * self.has_edge]
        return Problem(f"glass.{self.name}", inputs, dict.fromkeys(outputs, ""), self._solve, builtin.describe())

    def _solve(self, row: Mapping[str, float]) -> dict[str, float]:
        specimen = self.specimen(*(row[variable.name] for variable in self.shape))
        return specimen.factors(row["load"], row.get("lever", 1.0))


def _aspect(support: Support, largest: float) -> Variable:
    return Variable("aspect", 1.0 if support == Support.FOUR_EDGES else 1 / largest, largest, log_shift=0.0)


def _load(support: Support, largest: float) -> Variable:
    # The shift is about where the response stops being linear, so the scale reaches down to no load at all.
    return Variable("load", 0.0, largest, log_shift=5.0 if support == Support.FOUR_EDGES else 0.5)


def _uniform(support: Support, layered: bool) -> Family:
    name, shape = support.name.lower() + "_laminated" * layered, (_aspect(support, SURROGATE_ASPECT),)
    load = _load(support, largest_load(support))
    return Family(name, shape, partial(_under_pressure, support), load, support != Support.FOUR_EDGES, layered)


def _under_pressure(support: Support, aspect: float) -> Specimen:
    return Specimen(Rectangle(1.0, aspect), SPANNING_WIDTH[support])


def _concentrated(name: str, support: Support, variable: Variable, specimen: Callable[..., Specimen]) -> Family:
    four_edges = support == Support.FOUR_EDGES
    shape, load = (_aspect(support, _CONCENTRATED_ASPECT), variable), _load(support, 1000.0 if four_edges else 15.0)
    return Family(f"{support.name.lower()}_{name}", shape, specimen, load, not four_edges)


def _line(support: Support, spans_width: bool) -> Family:
    """The position is from the one free end, or else from the nearer end, as a share of the height."""
    left, right, bottom, top = SPANNING_WIDTH[support]
    edges = Edges(left, right, bottom, top) if spans_width else Edges(bottom, top, left, right)
    if edges.top == Edge.FREE:
        position = Variable("position", 0.0, 0.5 if edges.bottom == Edge.FREE else 0.8, log_shift=0.1)
    else:
        position = Variable("position", 0.05, 0.5, log_shift=0.0)
    name = "line_along" if spans_width else "line_across"
    family = _concentrated(name, support, position, partial(_under_line, edges, spans_width))
    if spans_width and support in (Support.THREE_EDGES, Support.TWO_EDGES):
        # The peaks jump between the line and the free edge beside it, which takes a smaller domain to learn.
        return replace(family, shape=(_aspect(support, 5.0), position), load=_load(support, 6.0))
    return family


def _under_line(edges: Edges, spans_width: bool, aspect: float, position: float) -> Specimen:
    outline = Rectangle(1.0, aspect) if spans_width else Rectangle(aspect, 1.0)
    height = outline.height * (1 - position)
    return Specimen(outline, edges, Patch(0.0, height, outline.width, height, 1.0))


def _point(support: Support) -> Family:
    return _concentrated("point", support, Variable("size", 0.012, 0.5, log_shift=0.0), partial(_under_point, support))


def relative_size(size: Any, span: Any, aspect: Any) -> Any:
    """Return a patch's side over a length that is near the short side's, and has no kink at the square."""
    return size * np.hypot(1, 1 / aspect) / span


def _under_point(support: Support, aspect: float, size: float) -> Specimen:
    side = size / float(relative_size(1.0, 1.0, aspect))
    return Specimen(Rectangle(1.0, aspect), SPANNING_WIDTH[support], Patch(0.0, 0.0, side, side, 1.0), roving=True)


def _polygon(*corners: complex) -> Specimen:
    return Specimen(Outline((tuple((z.real, z.imag, 0.0) for z in corners),)), (Edge.SUPPORTED,) * len(corners))


def _triangle(apex_deg: float, ratio: float) -> Specimen:
    """The largest angle, and the longer of its sides over the shorter."""
    return _polygon(0j, complex(ratio), cmath.rect(1, math.radians(apex_deg)))


def greatest_taper(aspect: float) -> float:
    """Return half the difference of a trapezoid's parallel sides over its height, at a taper of 1."""
    return 1 / math.hypot(1 / 1.6, 1 / (0.75 * aspect))


def _trapezoid(aspect: float, taper: float, skew: float) -> Specimen:
    """The mean of the parallel sides, and the offset of their middles, are over the height."""
    long, short = ((aspect + sign * taper * greatest_taper(aspect)) / 2 for sign in (1, -1))
    return _polygon(complex(-long), complex(long), complex(skew + short, 1), complex(skew - short, 1))


SOLID = {support: _uniform(support, layered=False) for support in Support}
LAMINATED = {support: _uniform(support, layered=True) for support in Support}
LINE = {(support, spans_width): _line(support, spans_width) for support in Support for spans_width in (True, False)}
POINT = {support: _point(support) for support in Support}
_POLYGON_LOAD = _load(Support.FOUR_EDGES, 1500.0)
TRIANGLE = Family(
    "triangle",
    (Variable("apex_deg", 60.0, 125.0), Variable("ratio", 1.0, 4.0, log_shift=0.0)),
    _triangle,
    _POLYGON_LOAD,
    False,
)
TRAPEZOID = Family(
    "trapezoid",
    (Variable("aspect", 0.25, 4.0, log_shift=0.0), Variable("taper", 0.0, 1.0), Variable("skew", 0.0, 0.6)),
    _trapezoid,
    _POLYGON_LOAD,
    False,
)
FAMILIES = {
    family.name: family
    for family in (*SOLID.values(), *LAMINATED.values(), *LINE.values(), *POINT.values(), TRIANGLE, TRAPEZOID)
}
