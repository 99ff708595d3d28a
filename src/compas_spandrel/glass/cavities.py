"""How sealed gas shares load between the lites of a unit, in linear theory. Pressures are inward."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.e1300 import POISSONS_RATIO

ATMOSPHERE_MPA = 0.1


def mean_deflection(short: Array, long: Array) -> Array:
    """Return a supported rectangle's, at unit pressure, modulus and thickness. It is Levy's series."""
    odd = np.array([[1], [3], [5]])
    x = odd * np.pi / 2 * long / short
    tanh = np.tanh(x)
    return (
        12
        * (1 - POISSONS_RATIO**2)
        * short**4
        * (1 / 120 - (4 * (3 * tanh - x * (1 - tanh**2)) / (x * (np.pi * odd) ** 6)).sum(axis=0))
    )


def net_pressures(
    compliances: Sequence[Any], widths: Sequence[Any], loads: Sequence[Any], isochore: float
) -> list[Any]:
    """Return the load that each of three lites is left with, once the gas in two cavities has answered.

    A compliance is mean deflection over pressure, in mm/MPa. A cavity that is absent has an infinite width.
    `isochore` is the pressure that a cavity would have between rigid lites.
    """
    (c0, c1, c2), (f0, f1, f2) = compliances, loads
    k0, k1 = (ATMOSPHERE_MPA / width for width in widths)
    first, second = isochore * (k0 > 0) + k0 * (c0 * f0 - c1 * f1), isochore * (k1 > 0) + k1 * (c1 * f1 - c2 * f2)
    a, b, c, d = 1 + k0 * (c0 + c1), -k0 * c1, -k1 * c1, 1 + k1 * (c1 + c2)
    p0, p1 = (first * d - second * b) / (a * d - b * c), (second * a - first * c) / (a * d - b * c)
    return [f0 - p0, f1 + p0 - p1, f2 + p1]
