"""The energy of a von Karman plate whose edges slide in plane.

    1/2 w.K.w + 1/2 integral(N . e) - f.w        e = (w,x^2 / 2, w,y^2 / 2, w,x w,y)

The membrane force N is always in equilibrium with the stretch e, so the deflection w is the only unknown,
and along any line the energy is exactly a quartic.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError
from compas_spandrel.fe.newton import first_minimum

# Shares of the compressive membrane force to leave out of a tangent that is not positive definite.
RELIEFS = (0.1, 0.3, 1.0)


class Basis(Protocol):
    """A discretisation of one plate. Fields have their components first, then the integration points."""

    bending: Any
    """A matrix, or what acts as one."""
    load: Array
    weights: Array

    def slopes(self, deflection: Array) -> Array:
        """Return (w,x, w,y)."""

    def slope_work(self, shear: Array) -> Array:
        """Return the integral of shear . slopes, for each function of the basis."""

    def membrane_force(self, stretch: Array) -> Array:
        """Return the (Nx, Ny, Nxy) that a stretch leaves once the plate has moved freely in plane."""

    def solve_tangent(self, slopes: Array, force: Array, load: Array) -> Array | None:
        """Solve the tangent system at this state, or return None if it is not positive definite."""


@dataclass(frozen=True)
class VonKarman:
    basis: Basis
    share: float = 1.0
    """Of the load."""

    def step(self, unknowns: Array) -> tuple[Array, float]:
        basis = self.basis
        slopes = basis.slopes(unknowns)
        force = basis.membrane_force(stretch_of(slopes, slopes))
        bending = basis.bending @ unknowns
        unbalanced = self.share * basis.load - bending - basis.slope_work(shear_of(force, slopes))
        direction, stable = self._direction(slopes, force, unbalanced)
        gain = float(unbalanced @ direction)

        turn = basis.slopes(direction)
        linear, quadratic = 2 * stretch_of(slopes, turn), stretch_of(turn, turn)
        linear_force = basis.weights * basis.membrane_force(linear)
        quadratic_force = basis.weights * basis.membrane_force(quadratic)
        curvature = direction @ (basis.bending @ direction) + _work(linear_force, linear)
        length = first_minimum(
            -gain,
            float(curvature + 2 * _work(basis.weights * force, quadratic)),
            3 * _work(linear_force, quadratic),
            2 * _work(quadratic_force, quadratic),
        )
        stored = float(unknowns @ bending) + gain + np.finfo(float).tiny
        return length * direction, gain / stored if stable else np.inf

    def _direction(self, slopes: Array, force: Array, unbalanced: Array) -> tuple[Array, bool]:
        """Return a downhill direction, and whether the state is stable."""
        direction = self.basis.solve_tangent(slopes, force, unbalanced)
        if direction is not None:
            return direction, True
        compression = compressive_part(force)
        for relief in RELIEFS:
            direction = self.basis.solve_tangent(slopes, force - relief * compression, unbalanced)
            if direction is not None:
                return direction, False
        raise SolveError("the plate's stiffness is singular")


def stretch_of(first: Array, second: Array) -> Array:
    """The symmetric bilinear form that gives e when both arguments are the slopes."""
    stretch = np.empty((3, *first.shape[1:]))
    np.multiply(first, second, out=stretch[:2])
    stretch[2] = first[0] * second[1] + first[1] * second[0]
    stretch *= 0.5
    return stretch


def _work(force: Array, stretch: Array) -> float:
    return float((force * stretch).sum())  # On a large mesh, a dot product would wake NumPy's BLAS threads.


def shear_of(force: Array, slopes: Array) -> Array:
    """The part of a membrane force that acts out of plane."""
    return force[:2] * slopes + force[2] * slopes[::-1]


def compressive_part(force: Array) -> Array:
    mean, half_difference = (force[0] + force[1]) / 2, (force[0] - force[1]) / 2
    radius = np.hypot(half_difference, force[2])
    larger, smaller = np.minimum(mean + radius, 0), np.minimum(mean - radius, 0)
    centre = (larger + smaller) / 2
    shrink = (larger - smaller) / (2 * np.maximum(radius, np.finfo(float).tiny))
    return np.array([centre + shrink * half_difference, centre - shrink * half_difference, shrink * force[2]])
