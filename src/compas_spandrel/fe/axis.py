"""The tables of a rectangle's functions along one of its sides, which runs from -1 to 1."""

from functools import cached_property
from typing import Callable

import numpy as np

from compas_spandrel.arrays import Array

Functions = Callable[[Array, int], Array]
"""Given points and a count, returns that many derivatives from the value on, as [order, point, function]."""
Rule = tuple[Array, Array]
"""Points and weights."""

# Orders of the derivatives along x. Reversed pairwise, they give those along y.
_SLOPE_ORDERS = ((1, 0), (0, 1))  # w,x  w,y
_FORCE_ORDERS = ((0, 2, 1), (2, 0, 1))  # F,yy  F,xx  F,xy
# The four products in N : grad(w) grad(w), as (force component, slope, slope).
PRODUCTS = ((0, 0, 0), (1, 1, 1), (2, 0, 1), (2, 1, 0))


class Axis:
    """Tables of the deflection's and the stress function's factors along direction 0 (x) or 1 (y).

    A symmetric axis has only even functions, and its rules cover only the half x >= 0.
    """

    def __init__(
        self, direction: int, symmetric: bool, deflection: Functions, airy: Functions, gauss: Rule, samples: Rule
    ) -> None:
        self.symmetric, self.deflection = symmetric, deflection
        self.points, self.weights = gauss
        shape, stress = deflection(self.points, 3), airy(self.points, 3)
        self.terms, self.airy_terms = shape.shape[2], stress.shape[2]

        self.values = shape[0]
        self.integrals = self.weights @ self.values
        self.slopes = shape[list(_SLOPE_ORDERS[direction])]
        self.forces = stress[list(_FORCE_ORDERS[direction])]
        bending_orders = ((2, 2), (0, 0), (1, 1), (2, 0), (0, 2)), ((0, 0), (2, 2), (1, 1), (0, 2), (2, 0))
        self.bending = self._gram(shape, bending_orders[direction])
        self.compliance = self._gram(stress, bending_orders[direction][:3])
        self.slope_pairs = np.array([_pairs(self.slopes[i], self.slopes[j]) for _, i, j in PRODUCTS])
        self.force_pairs = np.array([_pairs(self.forces[c], self.slopes[j]) for c, _, j in PRODUCTS])

        self.samples, self.sample_weights = samples
        self.shape_samples = deflection(self.samples, 3)
        self.force_samples = airy(self.samples, 3)[list(_FORCE_ORDERS[direction])]

    @cached_property
    def at_ends(self) -> Array:
        """Derivatives up to the third, as [order, end, function]."""
        return self.deflection(np.array([-1.0, 1.0]), 4)

    def means(self, low: float, high: float) -> Array:
        """Return the mean of each function from low to high, which are the ends of its pieces or one point."""
        weights = self.weights * ((low < self.points) & (self.points < high))
        if not weights.any():
            return self.deflection(np.array([(low + high) / 2]), 1)[0, 0]
        return weights @ self.values / weights.sum()

    def _gram(self, table: Array, orders: tuple[tuple[int, int], ...]) -> Array:
        return np.array([self.weights @ _pairs(table[i], table[j]) for i, j in orders])


def _pairs(left: Array, right: Array) -> Array:
    return (left[:, :, None] * right[:, None, :]).reshape(len(left), -1)


def clenshaw_curtis(intervals: int) -> Rule:
    """Its points include the ends and crowd there, as the peaks do."""
    angles = np.linspace(np.pi, 0, intervals + 1)
    even = np.arange(0, intervals + 1, 2)
    moments = 2 / (1 - even**2.0)
    moments[[0, -1]] /= 2
    weights = np.cos(np.outer(angles, even)) @ moments * 2 / intervals
    weights[[0, -1]] /= 2
    return np.cos(angles), weights
