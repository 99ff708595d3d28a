"""The figures of panes at given thicknesses: stresses, resistance, ratios and what governs."""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.group import MODEL_LIMIT, Limit, PaneGroup
from compas_spandrel.glass.response import Responder, Response

GOVERNING = ("strength", "edge", "deflection", MODEL_LIMIT)
UNSOLVED = len(GOVERNING)
"""In place of a check that governs, where the solver did not converge."""

# Bounds on d ln(stress) / d ln(load), for peak and risk stress, over the whole model.
_SLOPES = (0.4, 2.0)
_ROOT_STEP = 3e-4
_ROOT_ITERATIONS = 30


def assess(panes: PaneGroup, responder: Responder, rows: Array, thickness: Array) -> dict[str, Array]:
    """Return columns for these rows. A pane past the model's limit gets only that check's ratio."""
    model = panes.model_check(rows, thickness)
    within = model.passes
    if within.all():
        return _assess_within(panes, responder, rows, thickness)
    unsolved = {"utilisation": model.ratio, "governing": GOVERNING.index(MODEL_LIMIT), "solved": False}
    columns = _assess_within(panes, responder, rows[within], thickness[within])
    for name, values in columns.items():
        columns[name] = np.full(len(rows), unsolved.get(name, np.nan), dtype=values.dtype)
        columns[name][within] = values
    return columns


def _assess_within(panes: PaneGroup, responder: Responder, rows: Array, thickness: Array) -> dict[str, Array]:
    load = panes.load(rows, thickness)
    deflection = panes.respond(responder, "deflection", rows, thickness, load)
    stress = panes.respond(responder, "stress", rows, thickness, load)
    ratios = np.zeros((3, len(rows)))
    ratios[2] = deflection.high / panes.deflection.allowed[rows]

    limit = panes.strength
    if limit.load_factor is None:
        strength = stress
        reserve, _ = _reserve(panes, responder, limit, rows, thickness, strength)
        ratios[0] = strength.high / limit.allowed[rows]
    else:
        strength = panes.respond(responder, limit.output, rows, thickness, panes.load(rows, thickness, limit))
        reserve, band = _reserve(panes, responder, limit, rows, thickness, strength)
        # E1300's ratio is one of loads. The band on the risk decides which side of 1 it lies on.
        ratio = band ** (1 / _SLOPES[0]) / reserve
        passes = strength.high <= limit.allowed[rows]
        ratios[0] = np.where(passes, np.minimum(ratio, 1), np.maximum(ratio, np.nextafter(1, 2)))

    edge_stress = np.full(len(rows), np.nan)
    if panes.edge is not None:
        edge = panes.respond(responder, panes.edge.output, rows, thickness, load)
        edge_stress, ratios[1] = edge.value, edge.high / panes.edge.allowed[rows]
        reserve = np.minimum(reserve, _reserve(panes, responder, panes.edge, rows, thickness, edge)[0])

    utilisation = ratios.max(axis=0)
    return {
        "resistance_kpa": reserve * panes.pressure_kpa[rows],
        "stress_mpa": np.fmax(stress.value, edge_stress),
        "edge_stress_mpa": edge_stress,
        "deflection_mm": deflection.value,
        "strength_ratio": ratios[:2].max(axis=0),
        "deflection_ratio": ratios[2],
        "utilisation": utilisation,
        "governing": np.where(np.isnan(utilisation), UNSOLVED, ratios.argmax(axis=0)),
        "solved": deflection.solved | strength.solved,
    }


def _reserve(
    panes: PaneGroup, responder: Responder, limit: Limit, rows: Array, thickness: Array, at_design: Response
) -> tuple[Array, Array]:
    """Return the factor on the load at which a limit is reached, and the wider of the bands here and there.

    It is a secant search on logarithms, where the response is nearly a line. It stops at the model's limit.
    """
    load, aspect = panes.load(rows, thickness, limit), panes.aspect[rows]
    allowed = limit.allowed[rows] / panes.scale(limit.output, rows, thickness)
    ceiling = np.log(panes.load_limit(rows, thickness) / load)
    band = at_design.high / at_design.value
    found = np.full(len(rows), np.nan)
    todo, excess = np.arange(len(rows)), np.log(at_design.value / limit.allowed[rows])
    position, slope = np.zeros(len(rows)), np.ones(len(rows))
    for iteration in range(_ROOT_ITERATIONS):
        target = np.minimum(position - excess / slope, ceiling[todo])
        step = target - position
        going = np.abs(step) > (_ROOT_STEP if iteration else _ROOT_STEP**2)  # The first slope is only a guess.
        found[todo] = np.where(going, np.nan, target)
        if not going.any():
            break
        todo, position, step, before = todo[going], target[going], step[going], excess[going]
        response = responder(limit.output, aspect[todo], load[todo] * np.exp(position))
        band[todo] = np.maximum(at_design.high[todo] / at_design.value[todo], response.high / response.value)
        excess = np.log(response.value / allowed[todo])
        slope = np.clip((excess - before) / step, *_SLOPES)
    return np.exp(found), band
