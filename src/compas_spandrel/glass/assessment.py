"""The figures of panes in given make-ups: stresses, resistance, ratios and what governs."""

from __future__ import annotations

from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.limits import (
    DEFLECTION,
    EDGE,
    GOVERNING,
    MODEL_LIMIT,
    RULE,
    STRENGTH,
    Limit,
    demand,
    limits_of,
    model_ratio,
)
from compas_spandrel.glass.loaded_lite import ALL, LoadedLite
from compas_spandrel.glass.response import Responder, Response

UNSOLVED = len(GOVERNING)
"""In place of a check that governs, where the solver did not converge."""
BREACH_RATIO = 2.0
"""A rule has no degrees, so this is the least utilisation of a make-up that breaks one."""

# Bounds on d ln(stress) / d ln(load), for peak and risk stress, over the whole model.
_SLOPES = (0.4, 2.0)
_ROOT_STEP = 3e-3
_ROOT_ITERATIONS = 30
_PEAKS = ("stress_mpa", "edge_stress_mpa", "deflection_mm", "strength_ratio", "deflection_ratio")


def assess(panes: PaneGroup, responder: Responder, picks: Array) -> dict[str, Array]:
    """Return columns for each pane in its make-up. A pane past the model's limit gets only that check's ratio.

    `lite` is the place in `panes.lites()` of what governs, and `uniform` of the least resistance to uniform load.
    """
    everyone, found = np.arange(len(picks)), None
    for place, (case, slot) in enumerate(panes.lites()):
        applies = LoadedLite.applies(panes, case, slot, everyone, picks)
        rows = everyone if applies is None else everyone[applies]
        if rows.size:
            figures = _lite_figures(LoadedLite(panes, case, slot, rows, picks[rows]), responder)
            figures["lite"] = figures["uniform"] = np.full(len(rows), place)
            found = figures if found is None else _merge(found, rows, figures)
    assert found is not None  # The first case loads every make-up's outer lite.
    past = found["model"] > 1
    if past.any():
        for name in (*_PEAKS, "resistance_kpa"):
            found[name][past] = np.nan
    found["breach"] = breach = panes.breaches(everyone, picks) if panes.has_rules else np.zeros(len(picks), dtype=int)
    if breach.any():
        found["governing"][breach > 0] = RULE
        found["utilisation"][breach > 0] = np.fmax(found["utilisation"][breach > 0], BREACH_RATIO)
    return found


def _merge(found: dict[str, Array], rows: Array, new: dict[str, Array]) -> dict[str, Array]:
    def severity(figures: dict[str, Array], at: Any) -> Array:
        """What is unsolved is worse than any ratio, and what is past the model's limit is worse again."""
        ratio = np.nan_to_num(figures["utilisation"][at], nan=1e100)
        return np.where(figures["model"][at] > 1, 1e200 * figures["model"][at], ratio)

    replaced = {
        ("utilisation", "governing", "lite", "interlayer_mpa"): severity(new, ALL) > severity(found, rows),
        ("reserve", "resistance_kpa", "design_load_kpa", "uniform"): new["reserve"] < found["reserve"][rows],
        ("limit_ratio", "stress_limit_mpa"): new["limit_ratio"] > found["limit_ratio"][rows],
    }
    for names, where in replaced.items():
        for name in names:
            found[name] = found[name].copy()
            found[name][rows[where]] = new[name][where]
    for name in (*_PEAKS, "model", "solved", "service_kpa"):
        found[name][rows] = np.fmax(found[name][rows], new[name])
    return found


def _lite_figures(lite: LoadedLite, responder: Responder) -> dict[str, Array]:
    limits = list(limits_of(lite))
    model = model_ratio(lite, limits)
    within = model <= 1
    if within.all():
        return {**_solved_figures(lite, responder, limits), "model": model}
    part = LoadedLite(lite.panes, lite.case, lite.slot, lite.rows[within], lite.picks[within])
    figures = _solved_figures(part, responder, list(limits_of(part)))
    unsolved = {"utilisation": model, "governing": MODEL_LIMIT, "solved": False, "limit_ratio": 0, **_loads(lite)}
    for name, values in figures.items():
        figures[name] = np.full(len(model), unsolved.get(name, np.nan), dtype=values.dtype)
        figures[name][within] = values
    return {**figures, "model": model}


def _loads(lite: LoadedLite) -> dict[str, Array]:
    case, count = lite.case, len(lite.rows)
    pressure = lite.unit_pressure if case.terms else np.zeros(count)
    modulus = np.full(count, np.nan)
    if lite.stack.has_laminates[lite.slot] and not case.cold:
        modulus = np.where(lite.stack.laminated[lite.slot, lite.picks], lite.shear_modulus(lite.slot), np.nan)
    return {
        "design_load_kpa": pressure,
        "service_kpa": pressure * case.deflection,
        "interlayer_mpa": modulus,
        "reserve": np.full(count, np.inf),
    }


def _solved_figures(lite: LoadedLite, responder: Responder, limits: list[Limit]) -> dict[str, Array]:
    count, case = len(lite.rows), lite.case
    blank = dict(zip((*_PEAKS, "resistance_kpa", "stress_limit_mpa"), np.full((len(_PEAKS) + 2, count), np.nan)))
    figures = {**blank, **_loads(lite), "solved": np.zeros(count, dtype=bool), "limit_ratio": np.zeros(count)}
    ratios, at_design = np.zeros((3, count)), {}
    has_resistance = not case.concentrated and not case.damage
    for limit in limits:
        response = demand(lite, responder, limit, ALL)
        ratio = response.high / limit.allowed
        figures["solved"] |= response.solved
        if limit.load_factor is None:
            at_design[limit.output] = response.value
        if limit.check != DEFLECTION and len(lite.actions) == 1 and not case.concentrated:
            reserve, band = _reserve(lite, responder, limit, response)
            if has_resistance:
                figures["reserve"] = np.fmin(
                    figures["reserve"], np.where(figures["design_load_kpa"] > 0, reserve, np.inf)
                )
            if limit.output == "risk_stress":
                # E1300's ratio is one of loads. The band on the risk decides which side of 1 it lies on.
                of_loads = np.where(response.value > 0, band ** (1 / _SLOPES[0]) / reserve, ratio)
                of_loads = np.where(np.isnan(of_loads), ratio, of_loads)
                ratio = np.where(ratio <= 1, np.minimum(of_loads, 1), np.maximum(of_loads, np.nextafter(1, 2)))
        elif limit.check != DEFLECTION and has_resistance:  # A unit with a free edge, which is all but linear.
            reserve = limit.allowed / np.maximum(response.value, 1e-9)
            figures["reserve"] = np.fmin(figures["reserve"], np.where(figures["design_load_kpa"] > 0, reserve, np.inf))
        if limit.check != DEFLECTION and limit.output != "risk_stress" and not case.damage:
            closer = ratio >= figures["limit_ratio"]
            figures["stress_limit_mpa"][closer], figures["limit_ratio"][closer] = limit.allowed[closer], ratio[closer]
        np.maximum(ratios[limit.check], ratio, out=ratios[limit.check])

    if case.deflection:
        figures["deflection_mm"], figures["deflection_ratio"] = at_design["deflection"], ratios[DEFLECTION]
    if case.strength:
        figures["strength_ratio"] = np.maximum(ratios[STRENGTH], ratios[EDGE])
    if case.strength and not case.damage:
        for output in ["stress"] + ["edge_stress"] * lite.panes.has_exposed_edge:
            if output not in at_design:
                at_design[output] = demand(lite, responder, Limit(STRENGTH, output, np.full(count, np.inf)), ALL).value
        edge = at_design.get("edge_stress", np.nan)
        figures["edge_stress_mpa"][:], figures["stress_mpa"] = (
            np.where(edge > 0, edge, np.nan),
            np.fmax(at_design["stress"], edge),
        )
    figures["resistance_kpa"] = (
        np.where(figures["reserve"] < np.inf, figures["reserve"], np.nan) * figures["design_load_kpa"]
    )
    figures["utilisation"] = utilisation = ratios.max(axis=0)
    figures["governing"] = np.where(np.isnan(utilisation), UNSOLVED, ratios.argmax(axis=0))
    return figures


def _reserve(lite: LoadedLite, responder: Responder, limit: Limit, at_design: Response) -> tuple[Array, Array]:
    """Return the factor on the load at which a limit is reached, and the wider of the bands here and there.

    It is a secant search on logarithms, where the response is nearly a line. It stops at the model's limit.
    """
    [action], count = lite.actions, len(lite.rows)
    share = limit.share(ALL) * np.ones(count)
    query, section = lite.state(action, ALL, share)
    ceiling = np.log(action.model.load_limit(lite.rows, section.similar) / np.maximum(query.load, 1e-300))
    found, first_band = np.full(count, np.nan), np.ones(count)
    todo = (at_design.value > 0).nonzero()[0]
    first_band[todo] = at_design.high[todo] / at_design.value[todo]
    band, excess = first_band.copy(), np.log(at_design.value[todo] / limit.allowed[todo])
    position, slope, first = np.zeros(len(todo)), np.ones(len(todo)), query
    for iteration in range(_ROOT_ITERATIONS):
        target = np.minimum(position - excess / slope, ceiling[todo])
        step = target - position
        going = np.abs(step) > (_ROOT_STEP if iteration else 1e-7)  # The first slope is only a guess.
        found[todo] = np.where(going, np.nan, target)
        if not going.any():
            break
        todo, position, step, before = todo[going], target[going], step[going], excess[going]
        query, scale = lite.ask(action, limit.output, todo, share[todo] * np.exp(position))
        # A laminate softens under load, and so meets the model's limit a little sooner.
        reachable = np.minimum(query.load, first.load[todo] * np.exp(ceiling[todo]))
        value, high, _ = responder.estimate(query._replace(load=reachable), limit.output)
        band[todo] = np.maximum(first_band[todo], high / value)
        excess = np.log(value * (query.load / reachable) * scale / limit.allowed[todo])
        slope = np.minimum(np.maximum((excess - before) / step, _SLOPES[0]), _SLOPES[1])
    return np.exp(found), band
