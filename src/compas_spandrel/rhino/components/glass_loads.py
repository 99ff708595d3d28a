"""Components that give panes their loads, their use and the criteria for their glass."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compas_spandrel.glass import uses, wind
from compas_spandrel.glass.loads import DEFAULT_PATCH_MM, PRESSURE_KPA
from compas_spandrel.glass.pane import Placed
from compas_spandrel.rhino import icons
from compas_spandrel.rhino.components.wires import PANES, as_panes, changed_panes, listed, per_pane, warn_of_faults
from compas_spandrel.rhino.declaration import Socket, component
from compas_spandrel.rhino.trees import Shape, Tree

if TYPE_CHECKING:
    from compas_spandrel.rhino.host.canvas import Canvas


@component(
    "Wind",
    "Glass",
    2,
    icons.WIND,
    [
        PANES,
        Socket(
            "pressure_kpa",
            "The pressure at 10 m, such as 1.2 or 25 psf.",
            required=True,
            unit="kPa",
            limits=PRESSURE_KPA,
        ),
        Socket(
            "exponent", "Pressure grows with height above 10 m to this power.", default=0.28, unit="", limits=(0, 1)
        ),
        Socket("ground_m", "The z of the ground.", default=0.0, unit="m"),
        Socket(
            "corner_m",
            "The width of the zone at a corner, a facade's end or a roof's edge.",
            default=3.0,
            unit="m",
            limits=(0, 1000),
        ),
        Socket("suction_factor", "Suction over pressure.", default=1.1, unit="", limits=(0, 10)),
        Socket("corner_factor", "Suction over pressure in a corner zone.", default=1.8, unit="", limits=(0, 10)),
    ],
    [
        per_pane("loaded", "The panes, with their loads."),
        per_pane("pressures_kpa", "At the top of each pane."),
        per_pane("suctions_kpa", "Its magnitude."),
        per_pane("in_corner", "Whether the pane reaches into a corner zone."),
    ],
)
def wind_profile(
    canvas: Canvas,
    panes: Tree,
    pressure_kpa: float,
    exponent: float,
    ground_m: float,
    corner_m: float,
    suction_factor: float,
    corner_factor: float,
) -> dict[str, Any]:
    """Load panes by a power-law profile with corner zones. It is an aid for concepts, and not a wind code."""
    shape, items = Shape.of(panes), as_panes(panes.items())
    warn_of_faults(canvas, shape, items)
    rows = [row for row, item in enumerate(items) if not item.fault]
    pressure, corner = np.full(len(items), np.nan), np.full(len(items), None)
    if rows:
        good = [items[row] for row in rows]
        placed = Placed.of(good)
        pressure[rows] = pressure_kpa * wind.profile(placed, 1000 * ground_m, exponent)
        corner[rows] = wind.in_corner_zone(good, placed, 1000 * corner_m).tolist()
    # Rounded, so that the document's units leave no trace.
    suction = listed((pressure * np.where(corner.astype(bool), corner_factor, suction_factor)).round(6))
    pressures = listed(pressure.round(6))
    canvas.label("Concept only")
    return {
        "loaded": shape.grow(
            [item.replace(pressure_kpa=p, suction_kpa=s) for item, p, s in zip(items, pressures, suction)]
        ),
        "pressures_kpa": shape.grow(pressures),
        "suctions_kpa": shape.grow(suction),
        "in_corner": shape.grow(corner.tolist()),
    }


@component(
    "Loads",
    "Glass",
    2,
    icons.LOADS,
    [
        PANES,
        per_pane(
            "use",
            "vertical, overhead or guard, with that use's rules. "
            f"A pane that slopes at under {uses.OVERHEAD_BELOW_DEG:g} degrees is overhead anyway.",
        ),
        per_pane("snow_kpa", "On the glass. Overhead panes need it, even if it is 0."),
        per_pane("line_load_kn_per_m", "A level line load from inside, or from outside if it is negative."),
        per_pane("line_load_height_mm", "From the bottom of the glass. By default a free top edge, or else the worst."),
        per_pane("point_load_kn", "From inside, or from outside if it is negative."),
        per_pane("point_load_size_mm", f"The side of its square. By default, {DEFAULT_PATCH_MM:g}."),
        per_pane(
            "point_load_x_mm", "Its centre, from the pane's left, seen from outside. By default, the worst place."
        ),
        per_pane("point_load_y_mm", "Its centre, from the pane's bottom."),
    ],
    [per_pane("loaded", "The panes, with their use and loads.")],
)
def add_loads(canvas: Canvas, panes: Tree, **loads: Tree | None) -> dict[str, Any]:
    """Give panes a use, snow, and line and point loads. Their wind, and whatever is not wired, stays as it is."""
    return {"loaded": _changed(canvas, panes, loads)}


@component(
    "Criteria",
    "Glass",
    2,
    icons.CRITERIA,
    [
        PANES,
        per_pane("interlayer", "pvb, stiff-pvb, ionoplast, or a shear modulus in MPa. By default, pvb."),
        per_pane("interlayer_temperature_c", "In place of the temperature that each load assumes."),
        per_pane("interlayer_long_term_mpa", "The shear modulus under long loads, such as snow."),
        per_pane("safety_glass", "True or yes: both faces must be laminated or FT."),
        per_pane("broken_ply", "True or yes: also check with one ply broken."),
        per_pane("strength_factor", "From 0.1 to 1, on the glass's strength, as for a frit."),
    ],
    [per_pane("specified", "The panes, with their criteria.")],
)
def add_criteria(canvas: Canvas, panes: Tree, **criteria: Tree | None) -> dict[str, Any]:
    """Give panes an interlayer, and your own criteria for their glass. Whatever is not wired stays as it is."""
    return {"specified": _changed(canvas, panes, criteria)}


def _changed(canvas: Canvas, panes: Tree, trees: dict[str, Tree | None]) -> Tree:
    shape, items = changed_panes(canvas, panes, trees)
    warn_of_faults(canvas, shape, items)
    return shape.grow(items)
