"""The load number of any outline, and the limit of the plate model there.

It is q A L^2 / (E t^4), with L the hydraulic diameter. On a square that is the rectangle's load number.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from compas_spandrel.errors import InputError
from compas_spandrel.fe.outline import Outline, cross
from compas_spandrel.fe.plate import AROUND, Edge, Patch, Plate, Rectangle, Section
from compas_spandrel.fe.similarity import MAX_ROTATION, require_below

HELD_LOAD = 3000.0
"""With the whole outer loop held. Circles, polygons and rings are still far from wrinkling there."""
FREE_EDGE_DEFLECTION = 20.0
"""Otherwise: in thicknesses, by linear theory."""
# A concentrated force deflects a plate about as far as this many times the force, spread all over it.
CONCENTRATION = 4.0


class Linear(NamedTuple):
    """What linear theory gives for each unit of load number."""

    deflection: float
    """In thicknesses."""
    rotation: float
    """In thicknesses for each mm."""
    mean_deflection: float
    wave_number_squared: float
    """Of the deflected shape, in 1/mm2: the integral of curvature squared over that of slope squared."""
    softest: complex
    most_stressed: complex


def as_outlined(plate: Plate) -> Plate:
    if not isinstance(plate.outline, Rectangle):
        return plate
    return replace(plate, outline=plate.outline.as_outline(), edges=tuple(plate.edges[side] for side in AROUND))


def is_held_all_round(outline: Outline, edges: Sequence[Edge]) -> bool:
    return Edge.FREE not in edges[: len(outline.loops[0])]


def require_stable(outline: Outline, edges: Sequence[Edge]) -> None:
    if len(edges) != len(outline.sweep):
        raise InputError(f"the outline has {len(outline.sweep)} sides, and the plate {len(edges)} edges")
    if Edge.CLAMPED in edges or is_held_all_round(outline, edges):
        return
    points = outline.points(np.flatnonzero(edges)[:, None], np.linspace(0, 1, 5)).ravel()
    spread = (
        np.linalg.svd([points.real, points.imag] - np.array([[points.real.mean()], [points.imag.mean()]]))[1]
        if points.size
        else [0, 0]
    )
    if spread[1] <= 0.002 * spread[0]:
        raise InputError("the held edges lie on one line, and would be a hinge: clamp them, or hold more")


def outline_load_limit(outline: Outline, edges: tuple[Edge, ...], thickness: Any) -> Any:
    if is_held_all_round(outline, edges):
        return np.full_like(thickness, HELD_LOAD)
    linear = linear_response(outline, edges)
    return np.minimum(MAX_ROTATION / (linear.rotation * thickness), FREE_EDGE_DEFLECTION / linear.deflection)


def outline_limit_name(outline: Outline, edges: tuple[Edge, ...]) -> str:
    return "the onset of wrinkling" if is_held_all_round(outline, edges) else "the end of small rotations"


def force_on(outline: Outline, patch: Patch) -> float:
    """Return the force of the part of a line load that is on the plate, or of the whole of a patch."""
    if patch.top > patch.bottom:
        return patch.force
    if patch.sides:
        return patch.intensity * float(outline.lengths[list(patch.sides)].sum())
    return patch.intensity * float(np.diff(np.clip(outline.chords(patch.bottom), patch.left, patch.right)).sum())


def outline_load(plate: Plate, outline: Outline) -> float:
    force = abs(plate.pressure) * outline.area + CONCENTRATION * sum(abs(force_on(outline, p)) for p in plate.patches)
    return plate.section.load_number(force * outline.hydraulic_diameter**2)


def outline_within_limits(plate: Plate, outline: Outline) -> float:
    """Refuse a plate that cannot stand or is past the model's limit, and return a measure of its nonlinearity."""
    require_stable(outline, plate.edges)
    for patch in plate.patches:
        centre = np.array([complex(patch.left + patch.right, patch.bottom + patch.top) / 2])
        if not (
            outline.contains(centre)[0] if patch.top > patch.bottom else force_on(outline, patch._replace(intensity=1))
        ):
            raise InputError(f"{patch} lies off the plate")
    load = outline_load(plate, outline)
    if load < _LINEAR_LOAD * 2:
        return 0.0
    limit = outline_load_limit(outline, plate.edges, plate.section.similar_thickness)
    require_below(load, float(limit), outline_limit_name(outline, plate.edges))
    if is_held_all_round(outline, plate.edges):
        return load
    return 20 * load * linear_response(outline, plate.edges).deflection  # As on a square that deflects as far.


_LINEAR_LOAD = 1e-12


@lru_cache(maxsize=1024)
def linear_response(outline: Outline, edges: tuple[Edge, ...]) -> Linear:
    from compas_spandrel.fe.adaptive import solve_meshed

    section, pressure = Section(1.0, 1.0, 0.22), _LINEAR_LOAD / (outline.area * outline.hydraulic_diameter**2)
    fields = solve_meshed(Plate(outline, edges, section, pressure), refinement=0).fields
    points, deflection = fields.points @ (1, 1j), fields.deflection / _LINEAR_LOAD
    corners, heights = points[fields.faces[:, :3]], deflection[fields.faces[:, :3]]
    opposite = np.roll(corners, 1, axis=1) - np.roll(corners, -1, axis=1)
    areas = cross(opposite[:, 0], opposite[:, 1]) / 2
    slopes = np.abs((opposite * heights).sum(axis=1)) / (2 * areas)
    volume = float(areas @ heights.mean(axis=1))
    return Linear(
        deflection=float(np.abs(deflection).max()),
        rotation=float(slopes.max()),
        mean_deflection=volume / outline.area,
        wave_number_squared=pressure / _LINEAR_LOAD * volume / section.rigidity / float(areas @ slopes**2),
        softest=points[np.abs(deflection).argmax()],
        most_stressed=points[fields.principal_stresses[:, 0].max(axis=0).argmax()],
    )
