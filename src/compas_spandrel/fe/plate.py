"""A plate as any back end takes it: outline, edges, section and loads, with no mesh."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from compas_spandrel.fe.outline import Outline


class Edge(IntEnum):
    """How an edge is held out of plane. In plane, every edge slides."""

    FREE = 0
    SUPPORTED = 1
    CLAMPED = 2


class Edges(NamedTuple):
    left: Edge
    right: Edge
    bottom: Edge
    top: Edge


@dataclass(frozen=True)
class Rectangle:
    """Its bottom left corner is the origin."""

    width: float
    height: float

    @property
    def area(self) -> float:
        return self.width * self.height

    def as_outline(self) -> Outline:
        """The sides run bottom, right, top, left."""
        corners = ((0.0, 0.0), (self.width, 0.0), (self.width, self.height), (0.0, self.height))
        return Outline((tuple((x, y, 0.0) for x, y in corners),))


AROUND = (2, 1, 3, 0)
"""The place in `Edges` of each side of `Rectangle.as_outline`."""


@dataclass(frozen=True)
class Section:
    """A laminate bends as one thickness, stretches as another, and has the bending stress of a third."""

    thickness: float
    youngs_modulus: float
    poissons_ratio: float
    membrane_thickness: float | None = None
    stress_thickness: float | None = None

    @property
    def rigidity(self) -> float:
        return self.youngs_modulus * self.thickness**3 / (12 * (1 - self.poissons_ratio**2))

    @property
    def stretched(self) -> float:
        """The thickness that carries membrane force."""
        return self.membrane_thickness or self.thickness

    @property
    def similar_thickness(self) -> float:
        """That of the solid plate with the same ratio of bending to membrane stiffness."""
        return (self.thickness**3 / self.stretched) ** 0.5

    def load_number(self, load: float) -> float:
        """Make dimensionless a pressure times a length to the fourth."""
        return load / (self.youngs_modulus * self.thickness**3 * self.similar_thickness)

    @property
    def stress_per_curvature(self) -> float:
        return 6 * self.rigidity / (self.stress_thickness or self.thickness) ** 2

    @property
    def is_solid(self) -> bool:
        return self.stretched == (self.stress_thickness or self.thickness) == self.thickness


class Patch(NamedTuple):
    """A pressure on part of a plate or, with no height, a force for each length of a level line.

    It acts in the direction of the plate's pressure. What lies off the plate carries nothing.
    """

    left: float
    bottom: float
    right: float
    top: float
    intensity: float
    sides: tuple[int, ...] = ()
    """Puts a line along these sides of an outline, and not on its level."""

    @property
    def force(self) -> float:
        return self.intensity * (self.right - self.left) * (self.top - self.bottom or 1.0)


@dataclass(frozen=True)
class Plate:
    outline: Rectangle | Outline
    edges: tuple[Edge, ...]
    """A rectangle's `Edges`, or one for each side of an outline."""
    section: Section
    pressure: float
    patches: tuple[Patch, ...] = ()
