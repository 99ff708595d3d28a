"""A plate as any back end takes it: outline, edges, section and load, with no mesh."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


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
    width: float
    height: float


@dataclass(frozen=True)
class Section:
    thickness: float
    youngs_modulus: float
    poissons_ratio: float

    @property
    def rigidity(self) -> float:
        return self.youngs_modulus * self.thickness**3 / (12 * (1 - self.poissons_ratio**2))


@dataclass(frozen=True)
class Plate:
    outline: Rectangle
    edges: Edges
    section: Section
    pressure: float
