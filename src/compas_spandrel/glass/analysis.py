"""Solve each pane of a schedule by finite elements."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError, SolveError
from compas_spandrel.fe.backends import Backend, find_backend
from compas_spandrel.fe.plate import Plate, Rectangle
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.glass import e1300, notation
from compas_spandrel.glass.design import OUTSIDE_SCOPE
from compas_spandrel.glass.problems import glass_section
from compas_spandrel.glass.results import Analysis, labels
from compas_spandrel.glass.rules import MATERIAL
from compas_spandrel.glass.schedule import ACTUAL, THICKNESS_MM, Schedule, within
from compas_spandrel.progress import Progress, silent
from compas_spandrel.units import KPA, plain

_FIGURES = ("stress_mpa", "edge_stress_mpa", "deflection_mm", "risk_integral", "breakage_probability")
_ASSUMPTIONS = (
    f"Analysed at {ACTUAL}, or else at the make-up's minimum thickness in {e1300.EDITION}. No limit is checked.",
    "Load: the larger of pressure and suction, as given. The probability of breakage is annealed glass's, in 3 s.",
    MATERIAL,
)


def read_plates(columns: Columns) -> list[Plate | None]:
    """Return each row's model, or None for an invalid row."""
    if "makeup" not in columns and ACTUAL not in columns:
        raise InputError(f"makeup or {ACTUAL} is missing")
    actual = ACTUAL in columns and columns.is_empty("makeup")
    schedule = Schedule.read(columns, with_makeups=not actual, least_kpa=0.0)
    if actual:
        thickness = within(columns, ACTUAL, "mm", THICKNESS_MM)
    else:
        thickness = e1300.minimum_thickness(np.nan_to_num(schedule.nominal))
    plates: list[Plate | None] = [None] * columns.count
    for row in np.flatnonzero(columns.valid()).tolist():
        outline = Rectangle(float(schedule.width[row]), float(schedule.height[row]))
        edges = notation.edges(plain(columns.text("supports", row)) if "supports" in columns else "all")
        plates[row] = Plate(
            outline, edges, glass_section(float(thickness[row])), float(schedule.pressure_kpa[row]) * KPA
        )
    return plates


def _risk(plate: Plate, results: PlateResults) -> tuple[float | None, float | None]:
    """Return E1300's J, which is the logarithm of the integral in dimensionless terms, and the probability."""
    if results.risk_integral is None:
        return None, None
    risk, area = results.risk_integral(e1300.WEIBULL_MODULUS), plate.outline.width * plate.outline.height
    stress_scale = plate.section.youngs_modulus * plate.section.thickness**2 / area
    with np.errstate(divide="ignore"):
        j = np.log(risk / area / stress_scale**e1300.WEIBULL_MODULUS)
    # The integral knows only surface flaws, so it would flatter a pane that breaks from its edge.
    return j, e1300.breakage_probability(risk) if results.edge_stress is None else None


def analyse_columns(columns: Columns, backend: str = "builtin", progress: Progress = silent) -> Analysis:
    return analyse_plates(columns, read_plates(columns), find_backend(backend), progress)


def analyse_plates(columns: Columns, plates: list[Plate | None], backend: Backend, progress: Progress) -> Analysis:
    solver = f"Solver: {backend.describe()}. What it cannot give is left empty."

    @lru_cache(maxsize=4096)
    def figures_of(plate: Plate) -> tuple[float | None, ...]:
        results = backend.solve(plate)
        return results.stress, results.edge_stress, results.deflection, *_risk(plate, results)

    thickness, figures = np.full(columns.count, np.nan), np.full((len(_FIGURES), columns.count), np.nan)
    messages: Array = np.full(columns.count, "", dtype=object)
    for row, plate in enumerate(plates):
        if plate is None:
            messages[row] = columns.message(row)
        else:
            thickness[row] = plate.section.thickness
            notes = [OUTSIDE_SCOPE] * (plate.pressure > e1300.SCOPE_KPA * KPA)
            try:
                figures[:, row] = figures_of(plate)
            except SolveError as error:
                notes.insert(0, f"not solved: {error}")
            messages[row] = "; ".join(notes)
        progress(1)
    valid = columns.valid()
    results = {
        "analysed_thickness_mm": thickness,
        **dict(zip(_FIGURES, figures)),
        "source": labels(["", "solver"], valid),
        "status": labels(
            ["invalid", "fail", "pass"], valid * (1 + np.isfinite(figures[_FIGURES.index("deflection_mm")]))
        ),
        "message": messages,
    }
    return Analysis({name: values.reshape(columns.shape) for name, values in results.items()}, [*_ASSUMPTIONS, solver])
