"""Hierarchical polynomials along one side of a uniformly loaded rectangle.

The functions are the Hermite cubics that the ends allow, then twice-integrated Legendre polynomials, whose
curvatures are orthonormal.
"""

from functools import lru_cache, partial

import numpy as np
from numpy.polynomial import legendre

from compas_spandrel.arrays import Array
from compas_spandrel.fe.axis import Axis, Rule, clenshaw_curtis
from compas_spandrel.fe.plate import Edge

# Power series of the cubics with a unit slope, then a unit value, at x = 1 and neither at x = -1.
_END_CUBICS = ((-0.25, -0.25, 0.25, 0.25), (0.5, 0.75, 0.0, -0.25))


@lru_cache(maxsize=128)
def polynomial_axis(direction: int, low: Edge, high: Edge, terms: int) -> Axis:
    symmetric = low == high
    deflection, airy = _series(low, high, terms, symmetric), _series(Edge.CLAMPED, Edge.CLAMPED, terms, symmetric)
    half = 3 * max(len(deflection), len(airy)) // 4
    points, weights = legendre.leggauss(2 * half)
    gauss = (points[half:], 2 * weights[half:]) if symmetric else (points, weights)
    # Stress changes fastest towards a free edge, and a peak found from too few samples jumps about.
    samples = _sampling_rule((8 if low == high == Edge.FREE else 3) * terms + 8, symmetric)
    return Axis(direction, symmetric, partial(_derivatives, deflection), partial(_derivatives, airy), gauss, samples)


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


def _derivatives(series: Array, points: Array, count: int) -> Array:
    powers = legendre.legvander(points, len(series) - 1)
    return np.array([powers[:, : len(series) - order] @ legendre.legder(series, order) for order in range(count)])


def _sampling_rule(half: int, symmetric: bool) -> Rule:
    if not symmetric:
        return clenshaw_curtis(2 * (half // 2 + 4))
    points, weights = clenshaw_curtis(2 * half)
    weights[half + 1 :] *= 2
    return points[half:], weights[half:]
