"""The glass problems that studies can sweep."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any

from compas_spandrel.fe.backends import find_backend
from compas_spandrel.fe.plate import Plate, Rectangle, Section
from compas_spandrel.fe.similarity import SPANNING_WIDTH, Support
from compas_spandrel.glass import e1300
from compas_spandrel.glass.families import FAMILIES
from compas_spandrel.problem import Problem, Variable, register
from compas_spandrel.units import KPA


def glass_section(thickness: float) -> Section:
    return Section(thickness, e1300.YOUNGS_MODULUS, e1300.POISSONS_RATIO)


def _solve_pane(backend: str, row: Mapping[str, float]) -> dict[str, Any]:
    outline, section = Rectangle(row["width_mm"], row["height_mm"]), glass_section(row["actual_thickness_mm"])
    plate = Plate(outline, SPANNING_WIDTH[Support.FOUR_EDGES], section, row["pressure_kpa"] * KPA)
    results = find_backend(backend).solve(plate)
    return {"stress_mpa": results.stress, "deflection_mm": results.deflection}


def _pane_problem(backend: str) -> Problem:
    """A pane on four edges, in its own units."""
    inputs = (
        Variable("width_mm", 100.0, 20_000.0, "mm", log_shift=0.0),
        Variable("height_mm", 100.0, 20_000.0, "mm", log_shift=0.0),
        Variable("actual_thickness_mm", 1.0, 100.0, "mm", log_shift=0.0),
        Variable("pressure_kpa", 0.01, 250.0, "kPa", log_shift=0.0),
    )
    outputs = {"deflection_mm": "mm"} if backend.lower() == "opensees" else {"stress_mpa": "MPa", "deflection_mm": "mm"}
    solver = find_backend(backend).describe()
    return Problem("glass.pane", inputs, outputs, partial(_solve_pane, backend), solver, _pane_problem)


SIMILAR = SimpleNamespace(**{name: register(family.problem) for name, family in FAMILIES.items()})
"""The dimensionless problems, for the entry points to name."""
PANE = register(_pane_problem("builtin"))
