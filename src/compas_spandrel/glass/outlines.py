"""From outlines in space, in mm, to upright rectangles. One that is not a flat rectangle is refused, never boxed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Union

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.shapes import SIDE_MM

Outline = Union[Sequence[float], str]
"""The x, y and z of each vertex in turn, anticlockwise from outside and not closed; or why there are none."""

WARP_MM = 2.0
OUT_OF_SQUARE_MM = 2.0
VERTICAL_DEG = 75.0
# Sizes are rounded to this many decimals of a mm, so that the document's units leave no trace in them.
_DECIMALS = 2
_STRAIGHT_MM = 0.05
_BOUNDS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class Rectangles(NamedTuple):
    """Sizes are NaN where there is a fault."""

    width: Array
    height: Array
    placement: Array
    warp: Array
    """How far one corner lies from the plane of the other three."""
    out_of_square: Array
    """How far a corner of the enclosing rectangle lies from the outline's."""
    faults: dict[int, str]


def four_corners(outlines: Sequence[Outline], scale: float = 1.0) -> tuple[Array, dict[int, str]]:
    """Return [outline, corner, xyz] times `scale`, and the faults of those that do not have four corners."""
    quads, faults = [], {}
    for row, outline in enumerate(outlines):
        if not isinstance(outline, str) and len(outline) != 12:
            outline = _without_straight_vertices(outline, _STRAIGHT_MM / scale)
        if isinstance(outline, str):
            faults[row], outline = outline, [np.nan] * 12
        quads.append(outline)
    return scale * np.array(quads, dtype=float).reshape(-1, 4, 3), faults


def fit_rectangles(corners: Array, warp_mm: float = WARP_MM, out_of_square_mm: float = OUT_OF_SQUARE_MM) -> Rectangles:
    """The height is the side that climbs more steeply or, on a level pane, the one nearer to the y axis."""
    with np.errstate(divide="ignore", invalid="ignore"):
        a, b, c, d = corners.transpose(1, 0, 2)
        normal, first, second = _unit(np.cross(c - a, d - b)), _unit(b - a + c - d), _unit(d - a + c - b)
        rising = np.where(np.abs(normal[:, 2]) > 0.999, 1, 2)[:, None]
        first_rise, second_rise = (np.take_along_axis(side, rising, 1) for side in (first, second))
        lengths = (np.linalg.norm(side, axis=1, keepdims=True) for side in (b - a, d - a))
        first_is_up = is_height(np.abs(first_rise), np.abs(second_rise), *lengths)
        up = np.where(first_is_up, first * np.sign(first_rise), second * np.sign(second_rise))
        across = np.cross(up, normal)

        centre = (a + b + c + d) / 4
        local = (corners - centre[:, None]) @ np.stack([across, up, normal], axis=2)
        low, high = local[:, :, :2].min(axis=1), local[:, :, :2].max(axis=1)
        bounds = (low + high)[:, None] / 2 + _BOUNDS * (high - low)[:, None]
        offsets = bounds[:, :, None] - local[:, None, :, :2]
        out_of_square = np.sqrt((offsets[..., 0] ** 2 + offsets[..., 1] ** 2).min(axis=2).max(axis=1))
    warp = 4 * np.abs(local[:, 0, 2])
    width, height = (high - low).round(_DECIMALS).T
    placement = np.hstack([centre + low[:, :1] * across + low[:, 1:] * up, across, up])

    sized = (np.minimum(width, height) >= SIDE_MM[0]) & (np.maximum(width, height) <= SIDE_MM[1])
    good = sized & (warp.round(_DECIMALS) <= warp_mm) & (out_of_square.round(_DECIMALS) <= out_of_square_mm)
    faults = {}
    for row in np.flatnonzero(~good).tolist():
        if np.isnan(width[row]):
            faults[row] = "it has no area, or crosses itself"
        elif not sized[row]:
            faults[row] = (
                f"it measures {width[row]:g} x {height[row]:g} mm, outside {SIDE_MM[0]:g} to {SIDE_MM[1]:g} mm: "
                "it is a sliver, or the document's units are wrong"
            )
        elif warp[row].round(_DECIMALS) > warp_mm:
            faults[row] = f"it is warped by {warp[row]:.1f} mm, over the tolerance of {warp_mm:g} mm"
        else:
            faults[row] = (
                f"it is not a rectangle: it is {out_of_square[row]:.1f} mm out of square, "
                f"over the tolerance of {out_of_square_mm:g} mm"
            )
    width, height = np.where(good, (width, height), np.nan)
    return Rectangles(width, height, np.nan_to_num(placement), warp, out_of_square, faults)


def is_height(rise: Array, other_rise: Array, length: Array, other_length: Array) -> Array:
    """Whether a side is the height. At 45 degrees rounding must not decide, so the longer one is."""
    return np.where(np.abs(rise - other_rise) < 1e-3, length > other_length, rise > other_rise)


def is_sloped(across: Array, up: Array) -> Array:
    """Whether each pane leans so far that it is overhead glazing."""
    return np.abs(np.cross(across, up)[:, 2]) > np.cos(np.radians(VERTICAL_DEG)) + 1e-9


def _unit(vectors: Array) -> Array:
    length = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors / np.where(length > 1e-6, length, np.nan)


def _without_straight_vertices(outline: Sequence[float], tolerance: float) -> Outline:
    points = np.reshape(outline, (-1, 3))
    points = points[np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1) > tolerance]
    before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
    bends = np.linalg.norm(np.cross(before, after), axis=1) > tolerance * np.linalg.norm(before + after, axis=1)
    corners = points[bends | (np.einsum("ij,ij->i", before, after) < 0)]
    if len(corners) != 4:
        return f"it is not a rectangle: it has {len(corners)} corners"
    # Vertices that each bend too little to count can still add up to a curve.
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).sum()
    if np.linalg.norm(before, axis=1).sum() - sides > tolerance:
        return "it is not a rectangle: a side is curved"
    return corners.ravel().tolist()
