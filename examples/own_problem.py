"""A problem of your own is a plain function. own_study.toml sweeps this one."""

MODULUS_MPA = {"aluminium": 70_000, "steel": 210_000}


def mullion(span_m: float, depth_mm: float, wall_mm: float, metal: str, load_kn_per_m: float) -> dict[str, float]:
    """A simply supported box section, 50 mm wide."""
    inertia = (50 * depth_mm**3 - (50 - 2 * wall_mm) * (depth_mm - 2 * wall_mm) ** 3) / 12
    span = 1000 * span_m
    return {
        "stress_mpa": load_kn_per_m * span**2 / 8 * depth_mm / 2 / inertia,
        "deflection_mm": 5 * load_kn_per_m * span**4 / (384 * MODULUS_MPA[metal] * inertia),
    }
