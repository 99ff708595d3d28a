"""Size or check a whole schedule, and put the results in words."""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.checks import NONE_PASSES
from compas_spandrel.fe.similarity import Support, limit_name
from compas_spandrel.glass import e1300
from compas_spandrel.glass.assessment import GOVERNING, UNSOLVED, assess
from compas_spandrel.glass.group import MODEL_LIMIT, PaneGroup
from compas_spandrel.glass.notation import NOT_GIVEN
from compas_spandrel.glass.predictors import Predictor
from compas_spandrel.glass.results import Design, labels
from compas_spandrel.glass.rules import Rules, assumptions
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.progress import Progress, silent

LARGE_DEFLECTION_DIVISOR = 20
SMALL_AREA_MM2 = 300 * 300
OUTSIDE_SCOPE = f"the load is above {e1300.SCOPE_KPA:g} kPa, outside the scope of {e1300.EDITION}"

_FIGURES = (
    *("resistance_kpa", "stress_mpa", "edge_stress_mpa", "deflection_mm"),
    *("strength_ratio", "deflection_ratio", "utilisation"),
)
_LIMITS = ("design_load_kpa", "deflection_limit_mm", "stress_limit_mpa")
_FLAGS = ("solved", "sags")
_MAKEUPS = [
    f"{nominal:g}{kind}" for nominal in e1300.NOMINALS for kind in ("", *(f" {kind.name}" for kind in e1300.GlassType))
]


def design(
    schedule: Schedule, rules: Rules, predictor: Predictor, candidates: Array | None = None, progress: Progress = silent
) -> Design:
    """Choose among nominal thicknesses or, given none, check the schedule's own make-ups."""
    columns = schedule.columns
    valid = columns.valid()
    progress(len(columns.faults))
    found = {name: np.full(columns.count, np.nan) for name in (*_FIGURES, *_LIMITS, "nominal")}
    found.update({name: np.zeros(columns.count, dtype=bool) for name in _FLAGS})
    found["governing"] = governing = np.full(columns.count, UNSOLVED, dtype=np.int8)
    for support in Support:
        group = (valid & (schedule.support == support.value)).nonzero()[0]
        for rows in predictor.chunks(group, schedule.aspect[group]) if group.size else ():
            panes = PaneGroup.of(schedule, rows, support, rules)
            if candidates is None:
                nominal = schedule.nominal[rows]
            else:
                chosen = predictor.choose(panes, candidates)
                nominal = candidates[np.where(chosen == NONE_PASSES, len(candidates) - 1, chosen)]
            for name, values in _figures(panes, predictor, nominal).items():
                found[name][rows] = values
            progress(len(rows))

    passes = found["utilisation"] <= 1
    thickness = found["nominal"] if candidates is None else np.where(passes, found["nominal"], np.nan)
    solved = found["solved"] | predictor.solves
    results = {
        "makeup": _makeups(schedule, thickness),
        "thickness_mm": thickness,
        "overall_thickness_mm": thickness.copy(),
        **{name: found[name] for name in _FIGURES},
        "governing": labels([*GOVERNING, ""], governing),
        "mass_kg": schedule.width * schedule.height * thickness * e1300.KG_PER_MM3,
        **{name: found[name] for name in _LIMITS},
        "duration_s": _repeated(np.array([rules.duration_s]), columns.count),
        "breakage": _repeated(np.array([rules.breakage]), columns.count),
        "method": _repeated(labels([rules.method], [0]), columns.count),
        "edition": _repeated(labels([e1300.EDITION], [0]), columns.count),
        "source": labels(["", "surrogate", "solver"], valid * (1 + solved)),
        "status": labels(["invalid", "fail", "pass"], valid * (1 + passes)),
        "message": _messages(schedule, found, passes, governing, candidates),
    }
    shaped = {name: values.reshape(columns.shape) for name, values in results.items()}
    return Design(shaped, [*assumptions(rules), predictor.assumption()])


def _repeated(one: Array, count: int) -> Array:
    return one if count == 1 else np.broadcast_to(one, count)


def _figures(panes: PaneGroup, predictor: Predictor, nominal: Array) -> dict[str, Array]:
    figures = assess(
        panes, predictor.reporter(panes.support), np.arange(len(nominal)), e1300.minimum_thickness(nominal)
    )
    figures["nominal"] = nominal
    figures["design_load_kpa"] = panes.pressure_kpa
    figures["sags"] = figures["deflection_mm"] * LARGE_DEFLECTION_DIVISOR > panes.span
    figures["deflection_limit_mm"] = np.where(np.isfinite(panes.deflection.allowed), panes.deflection.allowed, np.nan)
    on_stress = [limit.allowed for limit in (panes.edge, panes.strength) if limit and limit.load_factor is None]
    if on_stress:
        figures["stress_limit_mpa"] = np.min(on_stress, axis=0)
    return figures


def _makeups(schedule: Schedule, thickness: Array) -> Array:
    written_type = schedule.makeup_type - NOT_GIVEN
    codes = np.searchsorted(e1300.NOMINALS, thickness) * (1 + len(e1300.GlassType)) + written_type
    makeups = labels([*_MAKEUPS, ""], np.minimum(codes, len(_MAKEUPS)))  # NaN sorts after every thickness.
    if schedule.has_makeups:
        for row in schedule.columns.faults:  # What was not understood comes back as it was written.
            makeups[row] = schedule.columns.text("makeup", row)
    return makeups


def _messages(
    schedule: Schedule, found: dict[str, Array], passes: Array, governing: Array, candidates: Array | None
) -> Array:
    """Few messages are possible, so each is worded once, for the first row that needs it."""
    notes = {
        OUTSIDE_SCOPE: found["design_load_kpa"] > e1300.SCOPE_KPA,
        f"it deflects more than span/{LARGE_DEFLECTION_DIVISOR}: check the edge cover": found["sags"] & passes,
        "it is a very small pane: check that its sizes are in mm": schedule.width * schedule.height < SMALL_AREA_MM2,
    }
    kinds = np.where(passes, 0, (1 + governing.astype(np.int16)) * len(Support) + schedule.support)
    for applies in notes.values():
        kinds = 2 * kinds + applies
    messages = labels([""], np.zeros(len(kinds), dtype=int))
    rows = np.flatnonzero(kinds)
    if rows.size:
        _, first, kind = np.unique(kinds[rows], return_index=True, return_inverse=True)
        worded = []
        for row in rows[first]:
            parts = [] if passes[row] else [_failure(governing[row], Support(schedule.support[row]), candidates)]
            parts += [note for note, applies in notes.items() if applies[row]]
            worded.append("; ".join(parts))
        messages[rows] = labels(worded, kind)
    for row in schedule.columns.faults:
        messages[row] = schedule.columns.message(row)
    return messages


def _failure(governing: int, support: Support, candidates: Array | None) -> str:
    if governing == UNSOLVED:
        reason = "the solver did not converge"
    elif GOVERNING[governing] == MODEL_LIMIT:
        reason = f"the model limit governs: the load is past {limit_name(support)}"
    else:
        reason = f"{GOVERNING[governing]} governs"
    if candidates is None:
        return f"the make-up fails: {reason}"
    return f"no thickness passes: at {candidates[-1]:g} mm, the thickest tried, {reason}"
