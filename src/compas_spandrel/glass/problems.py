"""The glass problems that studies can sweep."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends import builtin, find_backend
from compas_spandrel.fe.plate import Plate, Rectangle, Section
from compas_spandrel.fe.similarity import SPANNING_WIDTH, Support, largest_load, load_shape
from compas_spandrel.glass import e1300
from compas_spandrel.problem import Problem, Variable, register
from compas_spandrel.units import KPA

SURROGATE_ASPECT = 20.0
# A similar plate so thin that its rotations are small at every load number.
_SLENDERNESS = 1e5
_LINEAR_LOAD = 1e-9


def glass_section(thickness: float) -> Section:
    return Section(thickness, e1300.YOUNGS_MODULUS, e1300.POISSONS_RATIO)


def response_factors(support: Support, aspect: float, load: float) -> dict[str, float]:
    """Return a pane's response for each unit of load number, in the scales below.

    deflection = factor x load x t, and each stress = factor x load x E (t / span)^2.
    `risk_stress` is the uniform stress over the pane's area that has the same risk integral.
    """
    load = max(load, _LINEAR_LOAD)
    outline = Rectangle(_SLENDERNESS, _SLENDERNESS * aspect)
    stress_scale = load * e1300.YOUNGS_MODULUS / _SLENDERNESS**2
    pressure = stress_scale / (_SLENDERNESS**2 * load_shape(support, aspect))
    results = builtin.solve(Plate(outline, SPANNING_WIDTH[support], glass_section(1.0), pressure))
    if results.stress is None or results.risk_integral is None:
        raise SolveError("the solver gave no stresses")
    mean_risk = results.risk_integral(e1300.WEIBULL_MODULUS) / (outline.width * outline.height)
    factors = {
        "deflection": results.deflection / load,
        "stress": results.stress / stress_scale,
        "risk_stress": mean_risk ** (1 / e1300.WEIBULL_MODULUS) / stress_scale,
    }
    if results.edge_stress is not None:
        factors["edge_stress"] = results.edge_stress / stress_scale
    return factors


def _solve_similar(support: Support, row: Mapping[str, float]) -> dict[str, float]:
    return response_factors(support, row["aspect"], row["load"])


def _similar_problem(support: Support) -> Problem:
    four_edges = support == Support.FOUR_EDGES
    inputs = (
        Variable("aspect", 1.0 if four_edges else 1 / SURROGATE_ASPECT, SURROGATE_ASPECT, log_shift=0.0),
        # The shift is about where the response stops being linear, so the scale reaches down to no load at all.
        Variable("load", 0.0, largest_load(support), log_shift=5.0 if four_edges else 0.5),
    )
    outputs = ["deflection", "stress", "risk_stress"] + ([] if four_edges else ["edge_stress"])
    return Problem(
        f"glass.{support.name.lower()}",
        inputs,
        dict.fromkeys(outputs, ""),
        partial(_solve_similar, support),
        builtin.describe(),
    )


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


SIMILAR = {support: register(_similar_problem(support)) for support in Support}
FOUR_EDGES, THREE_EDGES, TWO_EDGES, CANTILEVER = SIMILAR.values()

PANE = register(_pane_problem("builtin"))
