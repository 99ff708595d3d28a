"""Why a pane fails, and any caution, in words."""

from __future__ import annotations

from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass import e1300, uses
from compas_spandrel.glass.assessment import UNSOLVED
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.limits import GOVERNING, MODEL_LIMIT, RULE
from compas_spandrel.glass.results import labels
from compas_spandrel.glass.shapes import Kind

LARGE_DEFLECTION_DIVISOR = 20
SMALL_AREA_MM2 = 300 * 300
OUTSIDE_SCOPE = f"the load is above {e1300.SCOPE_KPA:g} kPa, outside the scope of {e1300.EDITION}"
REFITTED = "a polyline in its outline stands for a curve, and was refitted with arcs"
_SAGS = f"it deflects more than span/{LARGE_DEFLECTION_DIVISOR}: check the edge cover"
_HALF_GUARDED = "a guard needs both a line and a point load, and one is not given: write 0 if it does not apply"
_SMALL = "it is a very small pane: check that its sizes are in mm"


def messages(panes: PaneGroup, picks: Array, figures: dict[str, Array], sizing: bool) -> Array:
    """Few messages are possible, so each is worded once, for the first row that needs it."""
    passes, governing = figures["utilisation"] <= 1, figures["governing"]
    notes: dict[str, Any] = {
        _SAGS: (figures["deflection_mm"] * LARGE_DEFLECTION_DIVISOR > panes.span) & passes,
        _SMALL: panes.area < SMALL_AREA_MM2,
    }
    if not panes.rules.is_european:
        notes = {OUTSIDE_SCOPE: figures["service_kpa"] > e1300.SCOPE_KPA, **notes, **_extensions(panes, picks)}
    if panes.duty.guard:
        notes[_HALF_GUARDED] = panes.schedule.loads.half_guarded[panes.rows]
    if panes.kind == Kind.OTHER:
        notes[REFITTED] = np.array([panes.schedule.geometry.shapes[row].refitted for row in panes.rows.tolist()])
    kinds = np.where(passes, 0, (1 + governing) * len(uses.BREACHES) + figures["breach"])
    for applies in notes.values():
        kinds = 2 * kinds + applies
    if not kinds.any():
        return labels([""], [0])
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    worded = []
    for row in first.tolist():
        parts = [] if passes[row] else [_failure(panes, row, int(governing[row]), figures["breach"][row], sizing)]
        worded.append("; ".join(parts + [note for note, applies in notes.items() if applies[row]]))
    return labels(worded, kind)


def _extensions(panes: PaneGroup, picks: Array) -> dict[str, Array]:
    notes, everywhere = {}, np.ones(len(picks), dtype=bool)
    if panes.kind >= Kind.TRIANGLE:
        notes["its outline or supports are an extension of E1300"] = everywhere
    elif panes.kind != Kind.FOUR_EDGES and len(panes.stack.slots) > 1:
        notes["a unit on fewer than four edges is an extension of E1300"] = panes.stack.lite_counts[picks] > 1
    if panes.duty.line or panes.duty.point:
        notes["line and point loads are an extension of E1300"] = everywhere
    return notes


def _failure(panes: PaneGroup, row: int, governing: int, breach: int, sizing: bool) -> str:
    last = panes.catalogue.entries[-1].makeup
    if governing == UNSOLVED:
        reason = "the solver did not converge"
    elif governing == MODEL_LIMIT:
        reason = f"the model limit governs: the load is past {panes.model().limit_name(row)}"
    elif governing == RULE:
        reason = f"a rule governs: {uses.BREACHES[breach]}"
    else:
        reason = f"{GOVERNING[governing]} governs"
    if not sizing:
        return f"the make-up fails: {reason}"
    if len(panes.stack.slots) == 1 and not panes.stack.has_laminates[0]:
        advice = "; choose laminated glazing" * (governing == RULE and panes.duty.needs_laminate)
        return f"no thickness passes: at {last.glass_mm:g} mm, the thickest tried, {reason}{advice}"
    return f"no make-up passes: in {last}, the last tried, {reason}"
