"""What a solved plate gives back."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.fe.plate import Section

# Six flaw directions integrate the biaxial factor to 0.01 % in stress.
_FLAW_COSINES = np.cos((np.arange(6) + 0.5) * np.pi / 6)


@dataclass(frozen=True)
class Fields:
    """Values at points that cover the whole plate, in its outline's coordinates."""

    points: Array
    """[point, (x, y)]"""
    faces: Array
    """[quadrilateral, corner], anticlockwise. A triangle repeats its last corner."""
    deflection: Array
    """[point], along the pressure"""
    principal_stresses: Array
    """[(loaded face, far face), (larger, smaller), point]"""


@dataclass(frozen=True)
class PlateResults:
    """What a back end cannot give is None."""

    deflection: float
    """The largest anywhere."""
    stress: float | None = None
    """The largest principal stress on either face."""
    edge_stress: float | None = None
    """The same on the edges that are free or clamped, if there are any."""
    risk_integral: Callable[[int], float] | None = None
    """For a Weibull modulus m, the integral of (c s1)^m over both faces, with c the biaxial factor."""
    make_fields: Callable[[int | None], Fields] | None = None
    """Fields with about this many points each way at most, or with all of them."""
    make_reactions: Callable[[], tuple[float, ...]] | None = None

    @cached_property
    def reactions(self) -> tuple[float, ...] | None:
        """The force on each of the plate's edges, along the pressure. Corner forces are part of it."""
        return None if self.make_reactions is None else self.make_reactions()

    @cached_property
    def fields(self) -> Fields:
        return self.sampled_fields(None)

    def sampled_fields(self, most: int | None) -> Fields:
        if self.make_fields is None:
            raise InputError("this back end gives no fields: use the built-in one")
        return self.make_fields(most)


def face_stresses(section: Section, force: Array, curvature: Array) -> Array:
    """Return [(loaded face, far face), (xx, yy, xy), ...] from membrane forces and (w,xx, w,yy, w,xy)."""
    nu = section.poissons_ratio
    bending = section.stress_per_curvature * curvature
    bending[:2] += nu * bending[1::-1]
    bending[2] *= 1 - nu
    membrane = force / section.stretched
    return np.array([membrane + bending, membrane - bending])


def mohr(stress: Array) -> tuple[Any, Any]:
    """Return the centre and radius of Mohr's circle, from [face, component, ...]."""
    mean = (stress[:, 0] + stress[:, 1]) / 2
    return mean, np.sqrt((stress[:, 0] - mean) ** 2 + stress[:, 2] ** 2)


def risk_integral(mean: Array, radius: Array, areas: Array, modulus: int) -> float:
    """Integrate the tension across a flaw, to the power m, over faces, points and flaw directions.

    `mean` and `radius` describe Mohr's circle at each point.
    """
    tension = np.multiply.outer(_FLAW_COSINES, radius)
    tension += mean
    np.maximum(tension, 0, out=tension)
    power = tension.copy()
    for _ in range(modulus - 1):  # Several times quicker than a general power.
        power *= tension
    return float((power.reshape(-1, areas.size) @ areas.ravel()).sum()) / len(_FLAW_COSINES)
