"""Rectangles on the usual supports, made dimensionless by closed forms."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.plate import Edge
from compas_spandrel.fe.similarity import Support, equivalent_pressure, limit_name, load_limit, load_shape
from compas_spandrel.glass import families, laminates
from compas_spandrel.glass.cavities import mean_deflection
from compas_spandrel.glass.reduction import CONCENTRATED_WAVE, Model


class RectangleModel(Model):
    def _reduce(self) -> None:
        geometry, loads, rows = self.schedule.geometry, self.schedule.loads, self.rows
        self.support = support = Support(self.kind)
        self.length, self.aspect = span, aspect = self._span_and_aspect()
        self.unit_load = np.square(span * span) * load_shape(support, aspect)
        if not self.pattern:
            self.family, self.solid_family, self.inputs = (
                families.LAMINATED[support],
                families.SOLID[support],
                (aspect,),
            )
            return
        sides = geometry.width[rows], geometry.height[rows]
        if self.pattern == "line":
            self.unit_load *= equivalent_pressure(sides[0], (sides[0], 0), sides, span)
            share, free = self.height_share * loads.line_height[rows] / sides[1], geometry.edges[rows, 2:] == Edge.FREE
            position = np.where(
                free[:, 0] == free[:, 1], np.minimum(share, 1 - share), np.where(free[:, 0], share, 1 - share)
            )
            self.family, self.inputs = families.LINE[support, bool(geometry.spans_width[rows[0]])], (aspect, position)
            return
        size = loads.point_size[rows]
        self.unit_load *= equivalent_pressure(size * size, (size, size), sides, span)
        if not loads.is_placed[rows[0]]:
            self.family, self.inputs = families.POINT[support], (aspect, families.relative_size(size, span, aspect))

    def _span_and_aspect(self) -> tuple[Array, Array]:
        return self.schedule.geometry.span[self.rows], self.schedule.geometry.aspect[self.rows]

    def load_limit(self, rows: Array, thickness: Array) -> Array:
        return load_limit(self.support, self.aspect[rows], self.length[rows] / thickness, bool(self.pattern))

    def limit_name(self, row: int) -> str:
        return limit_name(self.support)

    @cached_property
    def _arm(self) -> Array:
        """Moment over shear, where the moment of a concentrated load peaks."""
        span, across = self.length, not self.schedule.geometry.spans_width[self.rows[0]]
        if self.support == Support.CANTILEVER:
            if self.pattern == "point":
                return 0.75 * span
            return span * np.maximum(1 - self.inputs[1], 0.01) if across else span / 2
        centred = 4 * self.inputs[1] * (1 - self.inputs[1]) if across else 1.0
        return centred * span / (4 if self.support == Support.FOUR_EDGES else 2)

    @cached_property
    def wave_number_squared(self) -> Array:
        span, sharper = self.length, CONCENTRATED_WAVE if self.pattern else 1.0
        if self.support == Support.FOUR_EDGES:
            return sharper * (np.pi / span) ** 2 * (1 + self.aspect**-2.0)
        if (
            self.support == Support.THREE_EDGES
        ):  # Rayleigh's quotient of a sine along the free edge, hinged at the back.
            return sharper * (np.pi / span) ** 2 * (1 + 0.56 / (1 + (np.pi * self.aspect) ** 2 / 3))
        if self.support == Support.TWO_EDGES:
            return (10 if self.pattern else 168 / 17) / span**2
        if self.pattern == "line" and not self.schedule.geometry.spans_width[self.rows[0]]:
            return 2.5 / self._arm**2
        return (2.5 if self.pattern == "point" else 2.8) / span**2

    def membrane_action(self, rows: Array, load: Any) -> Any:
        return load / self.aspect[rows] if self.support == Support.FOUR_EDGES else 0.0

    def stress_coupling(self, rows: Array, decay: Array, membrane_action: Any) -> Any:
        rooted = self.support == Support.CANTILEVER
        if not self.pattern:
            return laminates.coupling_at_root(decay, self.length[rows]) if rooted else 1.0
        if self.pattern == "point" and not rooted:
            return self._under_point(rows, decay, membrane_action)
        return laminates.coupling_under_line(decay, self._arm[rows])

    @cached_property
    def sealed_deflection(self) -> Array:
        return mean_deflection(self.length * np.minimum(self.aspect, 1), self.length * np.maximum(self.aspect, 1))

    @property
    def reach(self) -> Array:
        return self.length if self.support == Support.CANTILEVER else self.length / 2


class SealedRectangle(RectangleModel):
    """Whatever holds a unit, its spacer supports each lite all round against the pressure of the gas."""

    def _span_and_aspect(self) -> tuple[Array, Array]:
        width, height = self.schedule.geometry.width[self.rows], self.schedule.geometry.height[self.rows]
        return np.minimum(width, height), np.maximum(width / height, height / width)
