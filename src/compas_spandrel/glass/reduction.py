"""A group of panes under one pattern of load, reduced to the numbers that surrogates and the solver take."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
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
from compas_spandrel.fe.plate import Edge, Patch
from compas_spandrel.fe.similarity import Support, equivalent_pressure, limit_name, load_limit, load_shape
from compas_spandrel.glass import families, laminates
from compas_spandrel.glass.cavities import mean_deflection
from compas_spandrel.glass.families import Family
from compas_spandrel.glass.placing import square_patch, top_sides
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.glass.shapes import Kind, Shape
from compas_spandrel.glass.specimen import Specimen

# A concentrated load bends a plate in shorter waves than a uniform one.
_CONCENTRATED_WAVE = 1.15


@dataclass(eq=False)
class Model:
    """`pattern` is `line`, `point`, or nothing for a uniform load. Its unit is N/mm, or MPa on the patch or pane."""

    schedule: Schedule
    rows: Array
    kind: Kind
    pattern: str
    height_share: float = 1.0

    def __post_init__(self) -> None:
        self.family: Family | None = None
        self.solid_family: Family | None = None
        """Takes the place of `family` for monolithic glass."""
        self.inputs: Sequence[Array] = ()
        self.length: Array = np.empty(0)
        self.unit_load: Array = np.empty(0)
        """The load number of a unit load, at unit modulus and thickness."""
        self._reduce()

    def _reduce(self) -> None:
        self.length, self.unit_load = np.array([self.specimen(row).scales for row in range(len(self.rows))]).T

    def specimen(self, row: int) -> Specimen:
        """Return the pane as it is, under a unit load."""
        row, loads = int(self.rows[row]), self.schedule.loads
        shape, patch = self.schedule.geometry.shape(row), None
        if self.pattern == "line":
            height = self.height_share * float(loads.line_height[row])
            patch = Patch(0.0, height, shape.width, height, 1.0)
            if math.isnan(height):
                patch = Patch(0.0, 0.0, shape.width, 0.0, 1.0, top_sides(shape.outline.as_outline(), shape.edges))
        elif self.pattern == "point":
            patch = square_patch(complex(np.nan_to_num(loads.point_place[row])), float(loads.point_size[row]), 1.0)
        return Specimen(shape.outline, shape.edges, patch, self.pattern == "point" and not loads.is_placed[row])

    def load_limit(self, rows: Array, thickness: Array) -> Array:
        raise NotImplementedError

    def limit_name(self, row: int) -> str:
        raise NotImplementedError

    @property
    def wave_number_squared(self) -> Array:
        """The enhanced effective thickness's Psi, in 1/mm2."""
        raise NotImplementedError

    def membrane_action(self, rows: Array, load: Any) -> Any:
        """Return q span^4 / (E t^4) from the load number, or zero for a rectangle that has a free side."""
        raise NotImplementedError

    def stress_coupling(self, rows: Array, decay: Array, membrane_action: Any) -> Any:
        """Return how well a laminate's plies can be coupled where the stress peaks."""
        raise NotImplementedError

    @property
    def sealed_deflection(self) -> Array:
        """The mean deflection at unit pressure, modulus and thickness, when it is supported all round."""
        raise NotImplementedError

    @property
    def reach(self) -> Array:
        """The greatest distance from a support."""
        raise NotImplementedError

    def _under_point(self, rows: Array, decay: Array, membrane_action: Any) -> Array:
        size = self.schedule.loads.point_size[self.rows[rows]]
        return laminates.coupling_under_patch(decay, self.wave_number_squared[rows], size, membrane_action)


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
        span, sharper = self.length, _CONCENTRATED_WAVE if self.pattern else 1.0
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
        return waves * (_CONCENTRATED_WAVE if self.pattern else 1.0)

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


def model_of(schedule: Schedule, rows: Array, kind: Kind, pattern: str, height_share: float) -> Model:
    """The pattern may also be `sealed`: uniform, with every edge supported."""
    if pattern == "sealed":
        if kind < Kind.TRIANGLE:
            return SealedRectangle(schedule, rows, Kind.FOUR_EDGES, "")
        return SealedOutline(schedule, rows, kind, "")
    return (RectangleModel if kind < Kind.TRIANGLE else OutlineModel)(schedule, rows, kind, pattern, height_share)
