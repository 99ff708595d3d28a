"""Newton's method with a line search, for any energy."""

from __future__ import annotations

from typing import Callable, Protocol

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError

MAX_ITERATIONS = 200
# Each Newton step is solved until it leaves this share of the energy that it could gain.
_FORCING = 3e-3


class Energy(Protocol):
    def step(self, unknowns: Array) -> tuple[Array, float]:
        """Return the step to take from here, and the energy still to gain as a share of that stored."""


def minimise(energy: Energy, start: Array, tolerance: float) -> Array:
    """Return the unknowns at equilibrium. An unconverged state is never returned."""
    unknowns = start
    for _ in range(MAX_ITERATIONS):
        step, remaining = energy.step(unknowns)
        unknowns = unknowns + step
        if remaining < tolerance:
            return unknowns
    raise SolveError(f"the solver did not converge in {MAX_ITERATIONS} iterations")


def conjugate_gradients(
    apply: Callable[[Array], Array], precondition: Callable[[Array], Array], load: Array
) -> tuple[Array | None, int]:
    """Solve well enough for a Newton step, and count the iterations. A matrix found indefinite gives None."""
    solution, residual, direction = np.zeros(len(load)), load, precondition(load)
    size = first = float(residual @ direction)
    for iteration in range(MAX_ITERATIONS):
        if size <= _FORCING * min(first, float(load @ solution)):
            return solution, iteration
        pushed = apply(direction)
        curvature = float(direction @ pushed)
        if curvature <= 0:
            break
        solution, residual = solution + size / curvature * direction, residual - size / curvature * pushed
        eased = precondition(residual)
        size, before = float(residual @ eased), size
        direction = eased + size / before * direction
    return None, MAX_ITERATIONS


def first_minimum(c0: float, c1: float, c2: float, c3: float) -> float:
    """Return the first x > 0 at which a quartic with slope c0 + c1 x + c2 x^2 + c3 x^3 stops falling."""

    def slope(x: float) -> float:
        return c0 + x * (c1 + x * (c2 + x * c3))

    low, reach = 0.0, 1e6
    discriminant = c2 * c2 - 3 * c1 * c3
    if c2 < 0 < c1 and discriminant > 0:
        crest = c1 / (discriminant**0.5 - c2)  # A second valley may lie behind it.
        if slope(crest) > 0:
            reach = crest
    high = min(1.0, reach)
    while slope(high) < 0 and high < reach:
        low, high = high, min(2 * high, reach)
    for _ in range(30):
        middle = (low + high) / 2
        if slope(middle) < 0:
            low = middle
        else:
            high = middle
    return high
