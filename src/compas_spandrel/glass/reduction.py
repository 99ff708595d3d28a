"""A group of panes under one pattern of load, reduced to the numbers that surrogates and the solver take."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.plate import Patch
from compas_spandrel.glass import laminates
from compas_spandrel.glass.families import Family
from compas_spandrel.glass.placing import square_patch, top_sides
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.glass.shapes import Kind
from compas_spandrel.glass.specimen import Specimen

# A concentrated load bends a plate in shorter waves than a uniform one.
CONCENTRATED_WAVE = 1.15


@dataclass(eq=False)
class Model(ABC):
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

    @abstractmethod
    def load_limit(self, rows: Array, thickness: Array) -> Array:
        """Return the largest load number that the plate model answers for."""

    @abstractmethod
    def limit_name(self, row: int) -> str:
        """Return what sets that limit."""

    @property
    @abstractmethod
    def wave_number_squared(self) -> Array:
        """The enhanced effective thickness's Psi, in 1/mm2."""

    @abstractmethod
    def membrane_action(self, rows: Array, load: Any) -> Any:
        """Return q span^4 / (E t^4) from the load number, or zero for a rectangle that has a free side."""

    @abstractmethod
    def stress_coupling(self, rows: Array, decay: Array, membrane_action: Any) -> Any:
        """Return how well a laminate's plies can be coupled where the stress peaks."""

    @property
    @abstractmethod
    def sealed_deflection(self) -> Array:
        """The mean deflection at unit pressure, modulus and thickness, when it is supported all round."""

    @property
    @abstractmethod
    def reach(self) -> Array:
        """The greatest distance from a support."""

    def _under_point(self, rows: Array, decay: Array, membrane_action: Any) -> Array:
        size = self.schedule.loads.point_size[self.rows[rows]]
        return laminates.coupling_under_patch(decay, self.wave_number_squared[rows], size, membrane_action)
