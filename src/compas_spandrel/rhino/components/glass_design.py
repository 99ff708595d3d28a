"""Components that size, check and analyse panes."""

from __future__ import annotations

from collections import Counter
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.plate import Plate
from compas_spandrel.fe.results import Fields, PlateResults
from compas_spandrel.glass import Pane, e1300, rules
from compas_spandrel.glass.analysis import analyse_plates, read_plates
from compas_spandrel.glass.design import OUTSIDE_SCOPE
from compas_spandrel.glass.pane import Placed
from compas_spandrel.glass.pane_lists import SLOPED, blame_outlines, columns_of, design_panes, schedule_of
from compas_spandrel.glass.predictors import NAMES, Predictor
from compas_spandrel.glass.summary import rows_that_say, summary
from compas_spandrel.rhino import icons, palette
from compas_spandrel.rhino.components import wires
from compas_spandrel.rhino.components.wires import LEGEND, LOADS, MAKEUP, PANES, RUN, listed, per_pane
from compas_spandrel.rhino.declaration import Access, Socket, component
from compas_spandrel.rhino.trees import Shape, Tree
from compas_spandrel.units import plain

if TYPE_CHECKING:
    from compas_spandrel.rhino.host.canvas import Canvas

# Rough costs of one pane, which decide whether to wait for `run`.
_SECONDS = {"surrogate": 3e-5, "solver": 0.02, "slender": 0.2, "analysis": 0.02}
MESH_POINTS = 25

_RULES = (
    Socket("method", "E1300's load resistance, or peak stress.", hint=str, default="resistance", choices=rules.METHODS),
    Socket(
        "deflection_limit",
        "The least of these, such as span/60 or 3/4 in; or none.",
        Access.LIST,
        default=rules.DEFAULT_DEFLECTION_LIMIT,
    ),
    Socket("predictor", f"{', '.join(NAMES)} or a model file.", hint=str, default=NAMES[0]),
    Socket(
        "wind", "Ultimate loads are multiplied by 0.6.", hint=str, default="service", choices=list(rules.WIND_FACTORS)
    ),
    Socket("breakage", "The probability of breakage, below 0.05.", default=e1300.STANDARD_BREAKAGE),
    Socket("duration", "Of the load, such as 60 s or 30 d.", default="3 s"),
    Socket("verify", "Solve each result by finite elements.", hint=bool, default=False),
    RUN,
)
_COLUMNS = (
    per_pane("thickness_mm", "Nominal. Null where none passes, or the pane is invalid."),
    per_pane("utilisation", "Demand over capacity, error band included. A pane passes up to 1."),
    per_pane("governing", "strength, edge, deflection or model limit."),
    per_pane("stress_mpa", "The peak, at the design load."),
    per_pane("deflection_mm", "The largest, at the design load."),
    per_pane("mass_kg", "Of one pane."),
    per_pane("status", "pass, fail or invalid."),
    per_pane("message", "Why a pane fails or is invalid, and any caution."),
)
_RESULTS = (
    per_pane("results", "The panes with their results, for Show, Bake and Analyse."),
    *_COLUMNS,
    Socket("report", "A summary, and the assumptions.", Access.LIST),
)


@component(
    "Size Glass",
    "Glass",
    3,
    icons.SIZE,
    [
        PANES,
        *LOADS,
        Socket("thicknesses", "To choose from, such as 6 or 1/4 in.", Access.LIST, default=rules.DEFAULT_THICKNESSES),
        *_RULES,
    ],
    _RESULTS,
)
def size_glass(canvas: Canvas, thicknesses: Any, **inputs: Any) -> dict[str, Any]:
    """Find the lightest thickness of each pane that passes ASTM E1300-09a and the deflection limit."""
    return _design(canvas, rules.candidate_thicknesses(_joined(thicknesses)), makeup=None, **inputs)


@component("Check Glass", "Glass", 3, icons.CHECK, [PANES, MAKEUP, *LOADS, *_RULES], _RESULTS)
def check_glass(canvas: Canvas, **inputs: Any) -> dict[str, Any]:
    """Find the utilisation of each pane at a given thickness, to ASTM E1300-09a and the deflection limit."""
    return _design(canvas, None, **inputs)


def _design(
    canvas: Canvas,
    candidates: Array | None,
    panes: Tree,
    makeup: Tree | None,
    pressure_kpa: Tree | None,
    suction_kpa: Tree | None,
    deflection_limit: Any,
    predictor: str,
    verify: bool,
    run: bool,
    **options: Any,
) -> dict[str, Any]:
    chosen_rules = rules.Rules.parse(deflection_limit=_joined(deflection_limit), **options)
    chosen = Predictor.parse(predictor if plain(predictor) in NAMES else canvas.resolve(predictor), verify)
    _warn_of_other_rules(canvas, panes, chosen_rules)
    shape, items = wires.loaded_panes(canvas, panes, pressure_kpa, suction_kpa, makeup)
    if candidates is None:
        wires.require_makeups(items)
    schedule = schedule_of(items, candidates is None, shape.name)
    slender = Predictor(NAMES[0]).needs_solver(schedule.aspect).sum()
    seconds = len(items) * _SECONDS["solver" if chosen.solves else "surrogate"] + slender * _SECONDS["slender"]
    canvas.wait_for_run(float(seconds), run)
    result, designed = design_panes(items, schedule, chosen_rules, chosen, candidates, canvas.progress)

    canvas.warn_of_each(result.message[result.status == "invalid"])
    for caution in (OUTSIDE_SCOPE, SLOPED):
        if count := rows_that_say(result, caution):
            canvas.warn(f"For {count:,} of the panes, {caution}.")
    counts = Counter(result.status.tolist())
    tally = ", ".join(f"{counts[status]:,} {status}" for status in ("pass", "fail", "invalid") if counts[status])
    canvas.label(tally)
    return {
        "results": shape.grow(designed),
        **{socket.name: shape.grow(listed(result.columns[socket.name])) for socket in _COLUMNS},
        "report": [tally, *summary(result, schedule.quantity), *result.assumptions],
    }


def _warn_of_other_rules(canvas: Canvas, panes: Tree, chosen: rules.Rules) -> None:
    """A pane carries its load from one component to the next, but not the options."""
    earlier = [pane.result for pane in panes.items() if isinstance(pane, Pane) and pane.result]
    for socket, name in (("method", "method"), ("duration", "duration_s"), ("breakage", "breakage")):
        if any(result[name] != getattr(chosen, name) for result in earlier):
            canvas.warn(f"The panes come from a component with another {socket}. This one uses its own.")


def _joined(items: Any) -> str:
    """A null in the list becomes an empty entry, which is refused. As text, it would read as `none`."""
    return items if isinstance(items, str) else ",".join("" if item is None else str(item) for item in items)


_FIGURES = (
    per_pane("stress_mpa", "The largest principal stress on either face."),
    per_pane("deflection_mm", "The largest."),
    per_pane("message", "Why a pane was not solved."),
)


@component(
    "Analyse",
    "Glass",
    3,
    icons.ANALYSE,
    [
        PANES,
        MAKEUP,
        *LOADS,
        Socket("colour_by", "What the colours show.", hint=str, default="stress", choices=("stress", "deflection")),
        Socket("magnify", "The factor on the drawn deflection.", default=5.0, unit="", limits=(0, 1000)),
        RUN,
    ],
    [per_pane("meshes", "Each pane, deformed and coloured."), *_FIGURES, *LEGEND],
)
def analyse(
    canvas: Canvas, panes: Tree, makeup: Tree | None, colour_by: str, magnify: float, run: bool, **loads: Tree | None
) -> dict[str, Any]:
    """Solve panes by finite elements, and draw their stress or deflection. A sized pane takes its design load."""
    at_design_load = Shape.of(panes).grow([_at_design_load(pane) for pane in wires.as_panes(panes.items())])
    shape, items = wires.loaded_panes(canvas, at_design_load, makeup=makeup, **loads)
    wires.require_makeups(items)
    placed = Placed.of(items)
    elongation = np.maximum(placed.width / placed.height, placed.height / placed.width)
    canvas.wait_for_run(float(np.nansum(np.sqrt(elongation))) * _SECONDS["analysis"], run)
    columns = columns_of(items, shape.name)
    plates = read_plates(columns)
    blame_outlines(columns, items)
    fields = {}

    def solve(plate: Plate) -> PlateResults:
        results = builtin.solve(plate)
        fields[plate] = results.sampled_fields(MESH_POINTS)
        return results

    analysis = analyse_plates(columns, plates, SimpleNamespace(solve=solve, describe=builtin.describe), canvas.progress)
    canvas.warn_of_each(
        message if status == "invalid" else f"{shape.name(row)}, {message}"
        for row, (status, message) in enumerate(zip(analysis.status, analysis.message))
        if message
    )
    peaks, unit = (analysis.stress_mpa, "MPa") if colour_by == "stress" else (analysis.deflection_mm, "mm")
    top = float(np.nan_to_num(peaks).max())
    meshes: list[Any] = []
    drawn = [np.empty((0, 3))]
    for pane, plate in zip(items, plates):
        canvas.progress(1)
        if plate not in fields:
            meshes.append(None)
            continue
        field = fields[plate]
        values = field.principal_stresses[:, 0].max(axis=0) if colour_by == "stress" else field.deflection
        drawn.append(_deformed(pane, field, magnify))
        meshes.append(canvas.document.mesh(drawn[-1], field.faces, palette.ramp(values / top)))
    return {
        "meshes": shape.grow(meshes),
        **{socket.name: shape.grow(listed(analysis.columns[socket.name])) for socket in _FIGURES},
        **wires.legend_outputs(canvas, palette.ramp_swatches(top, unit), np.vstack(drawn)),
    }


def _at_design_load(pane: Pane) -> Pane:
    if not pane.result or pane.result["status"] == "invalid":
        return pane
    return pane.replace(pressure_kpa=pane.result["design_load_kpa"], suction_kpa=None)


def _deformed(pane: Pane, field: Fields, magnify: float) -> Array:
    """Suction gives the same figures as pressure, so every pane is drawn pushed in."""
    placed = Placed.of([pane])
    local = np.column_stack([field.points, -magnify * field.deflection])
    return placed.origin + local @ np.vstack([placed.across, placed.up, placed.outward])
