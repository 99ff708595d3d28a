"""Hierarchical polynomials along one side of a rectangle, on [-1, 1], and their cached tables.

The functions are the Hermite cubics that the ends allow, then twice-integrated Legendre polynomials, whose
curvatures are orthonormal. When both ends are alike, only the even functions and the half x >= 0 are kept.
"""

from functools import lru_cache

import numpy as np
from numpy.polynomial import legendre

from compas_spandrel.arrays import Array
from compas_spandrel.fe.plate import Edge

# Power series of the cubics with a unit slope, then a unit value, at x = 1 and neither at x = -1.
_END_CUBICS = ((-0.25, -0.25, 0.25, 0.25), (0.5, 0.75, 0.0, -0.25))

# Orders of the derivatives along x. Reversed pairwise, they give those along y.
_SLOPE_ORDERS = ((1, 0), (0, 1))  # w,x  w,y
_FORCE_ORDERS = ((0, 2, 1), (2, 0, 1))  # F,yy  F,xx  F,xy
# The four products in N : grad(w) grad(w), as (force component, slope, slope).
PRODUCTS = ((0, 0, 0), (1, 1, 1), (2, 0, 1), (2, 1, 0))


class Axis:
    """Tables of the deflection's and the stress function's factors along direction 0 (x) or 1 (y)."""

    def __init__(self, direction: int, low: Edge, high: Edge, terms: int) -> None:
        self.symmetric = low == high
        self.terms = terms
        self._deflection = _series(low, high, terms, self.symmetric)
        self._airy = _series(Edge.CLAMPED, Edge.CLAMPED, terms, self.symmetric)
        points, self.weights = self._gauss_rule()
        shape, airy = _derivatives(self._deflection, points), _derivatives(self._airy, points)

        self.integrals = self.weights @ shape[0]
        self.slopes = shape[list(_SLOPE_ORDERS[direction])]
        self.forces = airy[list(_FORCE_ORDERS[direction])]
        bending_orders = ((2, 2), (0, 0), (1, 1), (2, 0), (0, 2)), ((0, 0), (2, 2), (1, 1), (0, 2), (2, 0))
        self.bending = self._gram(shape, bending_orders[direction])
        self.compliance = self._gram(airy, bending_orders[direction][:3])
        self.slope_pairs = np.array([_pairs(self.slopes[i], self.slopes[j]) for _, i, j in PRODUCTS])
        self.force_pairs = np.array([_pairs(self.forces[c], self.slopes[j]) for c, _, j in PRODUCTS])

        # Stress changes fastest towards a free edge, and a peak found from too few samples jumps about.
        density = 8 if low == high == Edge.FREE else 3
        self.samples, self.sample_weights = _sampling_rule(density * terms + 8, self.symmetric)
        self.shape_samples = _derivatives(self._deflection, self.samples)
        self.force_samples = _derivatives(self._airy, self.samples)[list(_FORCE_ORDERS[direction])]

    def _gauss_rule(self) -> tuple[Array, Array]:
        half = 3 * max(len(self._deflection), len(self._airy)) // 4
        points, weights = legendre.leggauss(2 * half)
        return (points[half:], 2 * weights[half:]) if self.symmetric else (points, weights)

    def _gram(self, table: Array, orders: tuple[tuple[int, int], ...]) -> Array:
        return np.array([self.weights @ _pairs(table[i], table[j]) for i, j in orders])


@lru_cache(maxsize=128)
def axis(direction: int, low: Edge, high: Edge, terms: int) -> Axis:
    return Axis(direction, low, high, terms)


def _series(low: Edge, high: Edge, terms: int, symmetric: bool) -> Array:
    """Return one column of Legendre coefficients for each function."""
    cubics = [legendre.poly2leg(cubic) for cubic in _END_CUBICS]
    mirror = np.array([1, -1, 1, -1])
    at_high, at_low = cubics[: 2 - high], [cubic * mirror for cubic in cubics[: 2 - low]]
    ends = [a + b for a, b in zip(at_low, at_high)] if symmetric else at_low + at_high
    degrees = 2 + (2 if symmetric else 1) * np.arange(terms - len(ends))
    curvatures = np.eye(degrees[-1] + 1)[:, degrees] * np.sqrt(degrees + 0.5)
    bubbles = legendre.legint(curvatures, 2, lbnd=-1)
    padded = np.zeros((len(bubbles), len(ends)))
    padded[:4] = np.reshape(ends, (-1, 4)).T
    return np.hstack([padded, bubbles])


def _derivatives(series: Array, points: Array) -> Array:
    """Return values, slopes and curvatures as [order, point, function]."""
    powers = legendre.legvander(points, len(series) - 1)
    return np.array([powers[:, : len(series) - order] @ legendre.legder(series, order) for order in range(3)])


def _pairs(left: Array, right: Array) -> Array:
    return (left[:, :, None] * right[:, None, :]).reshape(len(left), -1)


def _sampling_rule(half: int, symmetric: bool) -> tuple[Array, Array]:
    """Clenshaw-Curtis points and weights. They include the edges and crowd there, as the peaks do."""
    intervals = 2 * half if symmetric else 2 * (half // 2 + 4)
    angles = np.linspace(np.pi, 0, intervals + 1)
    even = np.arange(0, intervals + 1, 2)
    moments = 2 / (1 - even**2.0)
    moments[[0, -1]] /= 2
    weights = np.cos(np.outer(angles, even)) @ moments * 2 / intervals
    weights[[0, -1]] /= 2
    if not symmetric:
        return np.cos(angles), weights
    weights[half + 1 :] *= 2
    return np.cos(angles[half:]), weights[half:]
