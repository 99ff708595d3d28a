"""Wind on a facade for a concept design: a power-law profile, and corner zones. It is not a wind code."""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.pane import Placed

REFERENCE_HEIGHT_MM = 10_000.0
CORNER_ANGLE_DEG = 30.0
JOINT_MM = 300.0
TIGHT_BEND_MM = 2000.0


def profile(panes: Placed, ground_mm: float, exponent: float) -> Array:
    """Return the pressure at the top of each pane over that at 10 m. Below 10 m it does not fall."""
    tops = np.max([panes.points(across, up)[:, 2] for across in (0, 1) for up in (0, 1)], axis=0)
    return np.maximum((tops - ground_mm) / REFERENCE_HEIGHT_MM, 1) ** exponent


def in_corner_zone(panes: Placed, zone_mm: float) -> Array:
    """Return which panes have a side within this distance of a corner.

    A corner is a pane's left or right side that no other pane continues, across a joint and at less than
    CORNER_ANGLE_DEG; or a rounded one, that turns by that angle within TIGHT_BEND_MM.
    So a facade's ends and openings count too, which errs on the safe side.
    """
    from scipy.spatial import KDTree

    count = len(panes.width)
    sides, normals = np.vstack([panes.points(0, 0.5), panes.points(1, 0.5)]), np.tile(panes.outward, (2, 1))
    inward = np.vstack([panes.across, -panes.across])
    first, second = KDTree(sides).query_pairs(JOINT_MM, output_type="ndarray").T
    straight = np.cos(np.radians(CORNER_ANGLE_DEG))
    continued = (np.abs(_dot(normals[first], normals[second])) > straight) & (
        _dot(inward[first], inward[second]) < -straight
    )
    # A narrow pane's far side can lie within a joint of its near one, and so can a neighbour's behind it.
    continued &= (first % count != second % count) & (_dot(sides[second] - sides[first], inward[first]) < 50)
    corners = np.ones(2 * count, dtype=bool)
    corners[first[continued]] = corners[second[continued]] = False
    first, second = KDTree(sides).query_pairs(TIGHT_BEND_MM, output_type="ndarray").T
    bent = np.abs(_dot(normals[first], normals[second])) < straight
    away = KDTree(sides[corners]).query(sides)[0] > TIGHT_BEND_MM  # A sharp corner must not spread its own zone.
    bent &= away[first] & away[second]
    corners[first[bent]] = corners[second[bent]] = True
    if not corners.any():
        return np.zeros(count, dtype=bool)
    distance = KDTree(sides[corners]).query(sides, distance_upper_bound=zone_mm)[0]
    return (distance.reshape(2, count) < zone_mm - 0.5).any(axis=0)


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->i", a, b)
