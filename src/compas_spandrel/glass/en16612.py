"""EN 16612:2019, known only at second hand. Stresses are in MPa, and pressures in kPa."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

EDITION = "EN 16612:2019 (second hand)"
YOUNGS_MODULUS = 70_000.0
POISSON_CORRECTION = 1.23 / 1.22
"""The plate has Poisson's ratio 0.22. At the standard's 0.23, no bending stress is more than this much higher."""
LEAST_WIND_KPA = 0.4

ANNEALED_STRENGTH = 45.0
PRESTRESSED_STRENGTH = np.array([ANNEALED_STRENGTH, 70.0, 120.0])
"""By glass type."""
EDGE_FACTOR = np.array([0.8, 0.9, 1.0])
"""k_e by finish, for a free edge of annealed glass."""


class Factors(NamedTuple):
    """What nations and projects choose. The defaults are those for infill panels, and DIN 18008's climates."""

    gamma_ma: float = 1.8
    gamma_mv: float = 1.2
    gamma_g: float = 1.1
    gamma_q: float = 1.1
    gamma_guard: float = 1.5
    """The least gamma_q of a guard, which is no mere infill. It is EN 1990's."""
    psi0_wind: float = 0.6
    psi0_snow: float = 0.5
    psi0_cavity: float = 0.3
    kmod_barrier: float = 0.77
    kmod_cavity: float = 0.58
    kmod_snow: float = 0.45
    kmod_permanent: float = 0.29
    summer_k: float = 20.0
    summer_kpa: float = -2.0
    summer_m: float = 600.0
    winter_k: float = -25.0
    winter_kpa: float = 4.0
    winter_m: float = -300.0

    def isochore_pressures(self) -> list[tuple[float, float]]:
        """Return each season's permanent part, from altitude, and its part from temperature and weather."""
        return [
            (0.012 * metres, 0.34 * kelvin - kpa)
            for kelvin, kpa, metres in (
                (self.summer_k, self.summer_kpa, self.summer_m),
                (self.winter_k, self.winter_kpa, self.winter_m),
            )
        ]


def duration_factor(duration_s: float) -> float:
    """k_mod. A gust of 5 s or less has 1."""
    return 1.0 if duration_s <= 5 else 0.663 * (duration_s / 3600) ** (-1 / 16)


def design_strength(glass_type: Any, kmod: float, factors: Factors, edge_factor: Any = 1.0) -> Any:
    """f_gd of float glass that is toughened horizontally."""
    prestress = (PRESTRESSED_STRENGTH[glass_type] - ANNEALED_STRENGTH) / factors.gamma_mv
    return np.where(prestress > 0, 1.0, edge_factor) * kmod * ANNEALED_STRENGTH / factors.gamma_ma + prestress
