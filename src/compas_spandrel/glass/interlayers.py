"""The shear modulus of interlayers, by temperature and load duration. The values are indicative."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

MATERIALS = ("pvb", "stiff-pvb", "ionoplast")
OWN_MODULUS = len(MATERIALS)
"""In place of a material, where the user gives a shear modulus."""

MINUTE, HOUR, DAY, MONTH, YEAR = 60.0, 3600.0, 86_400.0, 2_629_800.0, 31_557_600.0


class Exposure(NamedTuple):
    temperature_c: float
    duration_s: float
    is_long: bool = False
    """A short load takes the user's own temperature and modulus, and a long one the user's long-term modulus."""


# Durations, and the modulus in MPa at each temperature in Celsius. A short row ends where its data does.
# PVB and ionoplast are the NCSEA guide's, by way of structuralglass 0.0.3. Stiff PVB is a third of Trosifol's E.
_TABLES: tuple[tuple[tuple[float, ...], dict[int, tuple[float, ...]]], ...] = (
    (
        (3, MINUTE, HOUR, DAY, MONTH, YEAR),
        {
            20: (8.06, 1.64, 0.84, 0.508, 0.372, 0.266),
            30: (0.971, 0.753, 0.441, 0.281, 0.069, 0.052),
            40: (0.61, 0.455, 0.234, 0.234, 0.052, 0.052),
            50: (0.44, 0.29, 0.052, 0.052, 0.052, 0.052),
        },
    ),
    (
        (3, MINUTE, 10 * MINUTE, HOUR, DAY, MONTH, 10 * YEAR),
        {
            10: (333, 233, 143, 83.3, 15.3, 1.57, 0.7),
            20: (230, 117, 46.7, 16.7, 1.8, 0.8, 0.533),
            30: (43.3, 5.67, 1.4, 0.9, 0.667, 0.5, 0.207),
            40: (1.23, 0.767, 0.633, 0.567, 0.367, 0.163),
            50: (0.7, 0.567, 0.433, 0.333, 0.133),
            60: (0.6, 0.433, 0.273, 0.16),
        },
    ),
    (
        (3, MINUTE, HOUR, DAY, MONTH, 10 * YEAR),
        {
            10: (236, 225, 206, 190, 171, 153),
            20: (211, 195, 169, 146, 112, 86.6),
            24: (193, 173, 142, 111, 73.2, 26),
            30: (141, 110, 59.9, 49.7, 11.6, 5.31),
            40: (63, 30.7, 9.28, 4.54, 3.29, 2.95),
            50: (26.4, 11.3, 4.2, 2.82, 2.18, 2),
            60: (8.18, 3.64, 1.7, 1.29, 1.08, 0.97),
            70: (2.93, 1.88, 0.84, 0.59, 0.48, 0.45),
            80: (1.32, 0.83, 0.32, 0.25, 0.21, 0.18),
        },
    ),
)


@lru_cache(maxsize=1024)
def shear_modulus(material: int, temperature_c: float, duration_s: float) -> float:
    """Interpolate ln G in temperature and ln time. Past the hot or the long end of the data it is NaN.

    Past the cold end it keeps the coldest value, which is too soft and so on the safe side.
    """
    durations, rows = _TABLES[material]
    logs = [
        np.interp(math.log(duration_s), np.log(durations[: len(row)]), np.log(row), right=np.nan)
        for row in rows.values()
    ]
    return float(np.exp(np.interp(temperature_c, list(rows), logs, right=np.nan)))
