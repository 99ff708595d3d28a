"""A sized or checked schedule in a few lines."""

from collections import Counter

from compas_spandrel.arrays import Array
from compas_spandrel.glass.messages import OUTSIDE_SCOPE
from compas_spandrel.glass.results import Design


def rows_that_say(result: Design, note: str) -> int:
    return sum(count for message, count in Counter(result.message.tolist()).items() if note in message)


def summary(result: Design, quantity: Array) -> list[str]:
    passes = result.status == "pass"
    lines = []
    if passes.any():
        panes: Counter[tuple[float, str]] = Counter()
        for (*makeup, count), rows in Counter(
            zip(*(c[passes].tolist() for c in (result.thickness_mm, result.makeup, quantity)))
        ).items():
            panes[makeup[0], makeup[1]] += count * rows
        mass, carbon = (amount[passes] @ quantity[passes] for amount in (result.mass_kg, result.carbon_kgco2e))
        lines.append(
            "Passing panes: "
            + ", ".join(f"{panes[t, name]:,.0f} of {name}{' mm' * (name == f'{t:g}')}" for t, name in sorted(panes))
        )
        lines.append(
            f"Their mass is {mass:,.0f} kg, their carbon {carbon:,.0f} kgCO2e, "
            f"and their highest utilisation {result.utilisation[passes].max():.3f}."
        )
    sources = Counter(result.source.tolist())
    lines.append(f"The surrogate answered {sources['surrogate']:,} and the solver {sources['solver']:,}.")
    outside = rows_that_say(result, OUTSIDE_SCOPE)
    return lines + [f"In {outside:,} of the rows, {OUTSIDE_SCOPE}."] * bool(outside)
