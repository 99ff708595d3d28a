"""A sized or checked schedule in a few lines."""

from collections import Counter

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.design import OUTSIDE_SCOPE
from compas_spandrel.glass.results import Design


def rows_that_say(result: Design, note: str) -> int:
    return sum(count for message, count in Counter(result.message.tolist()).items() if note in message)


def summary(result: Design, quantity: Array) -> list[str]:
    passes = result.status == "pass"
    lines = []
    if passes.any():
        thicknesses, which = np.unique(result.thickness_mm[passes], return_inverse=True)
        panes = np.bincount(which, quantity[passes])
        mass = result.mass_kg[passes] @ quantity[passes]
        lines.append("Passing panes: " + ", ".join(f"{n:,.0f} of {t:g} mm" for t, n in zip(thicknesses, panes)))
        lines.append(
            f"Their mass is {mass:,.0f} kg, and their highest utilisation {result.utilisation[passes].max():.3f}."
        )
    sources = Counter(result.source.tolist())
    lines.append(f"The surrogate answered {sources['surrogate']:,} and the solver {sources['solver']:,}.")
    outside = rows_that_say(result, OUTSIDE_SCOPE)
    return lines + [f"In {outside:,} of the rows, {OUTSIDE_SCOPE}."] * bool(outside)
