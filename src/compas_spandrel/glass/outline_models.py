"""Panes of any other outline or supports, made dimensionless."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.outline_limits import (
    HELD_LOAD,
    is_held_all_round,
    linear_response,
    outline_limit_name,
    outline_load_limit,
)
from compas_spandrel.fe.plate import Edge
from compas_spandrel.glass import families, laminates
from compas_spandrel.glass.reduction import CONCENTRATED_WAVE, Model
from compas_spandrel.glass.shapes import Kind, Shape
from compas_spandrel.glass.specimen import Specimen


class OutlineModel(Model):
    @cached_property
    def _shapes(self) -> list[Shape]:
        return [self.schedule.geometry.shapes[row] for row in self.rows.tolist()]

    @cached_property
    def _held(self) -> list[tuple[Outline, tuple[Edge, ...]]]:
        return [(shape.outline.as_outline(), shape.edges) for shape in self._shapes]

    @cached_property
    def _area(self) -> Array:
        return self.schedule.geometry.area[self.rows]

    def _reduce(self) -> None:
        if self.pattern or self.kind == Kind.OTHER:
            return super()._reduce()
        self.length, *self.inputs = np.array([shape.numbers for shape in self._shapes]).T
        self.family = families.TRIANGLE if self.kind == Kind.TRIANGLE else families.TRAPEZOID
        self.unit_load = self._area * self.length**2

    def load_limit(self, rows: Array, thickness: Array) -> Array:
        if self.kind != Kind.OTHER:
            return np.full(len(rows), HELD_LOAD)
        held = map(self._held.__getitem__, rows.tolist())
        return np.array(
            [outline_load_limit(outline, edges, t) for (outline, edges), t in zip(held, thickness.tolist())]
        )

    def limit_name(self, row: int) -> str:
        return outline_limit_name(*self._held[row])

    @cached_property
    def wave_number_squared(self) -> Array:
        # Both formulas are upper bounds, and so on the soft side. They are exact when equilateral, or rectangular.
        if self.kind == Kind.TRIANGLE:
            waves = (4 * np.pi / 3 / self.length) ** 2
        elif self.kind == Kind.TRAPEZOID:
            waves = np.pi**2 * (4 / self.length**2 - 2 / self._area)
        else:
            waves = np.array([linear_response(*held).wave_number_squared for held in self._held])
        return waves * (CONCENTRATED_WAVE if self.pattern else 1.0)

    def membrane_action(self, rows: Array, load: Any) -> Any:
        span = self.schedule.geometry.span[self.rows[rows]]
        return load * span**4 / (self._area[rows] * self.length[rows] ** 2)

    def stress_coupling(self, rows: Array, decay: Array, membrane_action: Any) -> Any:
        wavelength, coupling = self.wave_number_squared[rows] ** -0.5, np.ones(len(rows))
        if self.pattern:
            coupling = (
                self._under_point(rows, decay, membrane_action)
                if self.pattern == "point"
                else laminates.coupling_under_line(decay, wavelength)
            )
        # The cantilever with the same wave number stands for any clamped edge.
        at_root = laminates.coupling_at_root(decay, 2.8**0.5 * wavelength)
        return np.where(self._clamped[rows], np.minimum(coupling, at_root), coupling)

    @cached_property
    def _clamped(self) -> Array:
        return np.array([Edge.CLAMPED in shape.edges for shape in self._shapes])

    @cached_property
    def sealed_deflection(self) -> Array:
        linear = [linear_response(outline, (Edge.SUPPORTED,) * len(edges)) for outline, edges in self._held]
        return np.array([response.mean_deflection for response in linear]) * self._area * self.length**2

    @cached_property
    def reach(self) -> Array:
        reach = self.schedule.geometry.span[self.rows] / 2
        for row, (outline, edges) in enumerate(self._held) if self.kind == Kind.OTHER else ():
            if not is_held_all_round(outline, edges) or len(outline.loops) > 1:
                softest = np.array([linear_response(outline, edges).softest])
                reach[row] = max(reach[row], outline.distances(softest)[0, np.flatnonzero(edges)].min())
        return reach


class SealedOutline(OutlineModel):
    @cached_property
    def _shapes(self) -> list[Shape]:
        shapes = (self.schedule.geometry.shapes[row] for row in self.rows.tolist())
        return [shape._replace(edges=(Edge.SUPPORTED,) * len(shape.edges)) for shape in shapes]

    def specimen(self, row: int) -> Specimen:
        return Specimen(*self._held[row])
