"""From Rhino geometry to panes and from panes to solids, for the components and the scripts alike."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass import Pane, notation
from compas_spandrel.glass.e1300 import GlassType
from compas_spandrel.glass.outlines import Rectangles, fit_rectangles
from compas_spandrel.glass.pane import Placed
from compas_spandrel.rhino.palette import swatch_of
from compas_spandrel.units import plain

if TYPE_CHECKING:
    from compas_spandrel.rhino.host.baking import Solid

SHEET_MM = 1.0
"""What a pane with no thickness is drawn as."""
_NOTICEABLE_MM = 0.1


def rectangles_of(corners: Array, faults: Mapping[int, str], warp_mm: float, out_of_square_mm: float) -> Rectangles:
    rectangles = fit_rectangles(corners, warp_mm, out_of_square_mm)
    rectangles.faults.update(faults)
    return rectangles


def squaring_note(rectangles: Rectangles) -> str:
    """Say so if any pane differs from its outline, or else return nothing."""
    squared = np.isfinite(rectangles.width) & (np.maximum(rectangles.out_of_square, rectangles.warp) > _NOTICEABLE_MM)
    if not squared.any():
        return ""
    skew, warp = rectangles.out_of_square[squared].max(), rectangles.warp[squared].max()
    return (
        f"{squared.sum():,} of the outlines are up to {skew:.1f} mm out of square and {warp:.1f} mm warped. "
        "Within the tolerances, each is sized as the flat rectangle round it."
    )


def make_panes(
    width: Array,
    height: Array,
    placements: Sequence[Any],
    faults: Mapping[int, str],
    glass: Mapping[str, Sequence[Any]],
) -> list[Pane]:
    """`glass` may hold a column of each of glass_type, supports, edge_finish and mark."""
    blank = itertools.repeat(None)
    columns = (glass.get(name, blank) for name in ("glass_type", "supports", "edge_finish"))
    marks = ("" if mark is None else str(mark) for mark in glass.get("mark", blank))
    reasons = map(faults.get, range(len(width)), itertools.repeat(""))
    return list(map(Pane, width.tolist(), height.tolist(), placements, *columns, marks, reasons))


def boxes(panes: Sequence[Pane], gap_mm: float) -> tuple[Array, Array]:
    """Return [pane, 8, xyz] and one box's faces, for panes with no fault."""
    thickness = np.array([pane.result["overall_thickness_mm"] if pane.result else np.nan for pane in panes])
    return Placed.of(panes).solids(np.nan_to_num(thickness, nan=SHEET_MM), gap_mm)


def _checked_type(pane: Pane) -> str:
    written = notation.weakest_type(plain(str(pane.makeup or "")))
    return str(pane.glass_type or "AN") if written == notation.NOT_GIVEN else GlassType(written).name


def solids(panes: Sequence[Pane], by: str) -> Iterator[Solid]:
    """Yield what to bake: each pane at its true size, with its inputs and results as user text."""
    from compas_spandrel.rhino.host.baking import Solid

    drawn = [pane for pane in panes if not pane.fault]
    vertices, quads = boxes(drawn, 0.0)
    for pane, corners in zip(drawn, vertices):
        inputs = ("mark", "width_mm", "height_mm", "pressure_kpa", "suction_kpa", "supports", "edge_finish")
        values = {
            "glass_type": _checked_type(pane),
            **{name: getattr(pane, name) for name in inputs},
            **(pane.result or {}),
        }
        text = {
            name: f"{value:.6g}" if isinstance(value, float) else str(value)
            for name, value in values.items()
            if value == value and value not in (None, "")
        }
        yield Solid(corners, quads, swatch_of(pane.result, by), pane.mark, text)
