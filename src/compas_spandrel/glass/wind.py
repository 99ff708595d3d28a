"""Wind on a facade for a concept design: a power-law profile, and corner zones. It is not a wind code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.pane import Pane, Placed
from compas_spandrel.glass.triangulation import rings_of
from compas_spandrel.glass.uses import OVERHEAD_BELOW_DEG

REFERENCE_HEIGHT_MM = 10_000.0
CORNER_ANGLE_DEG = 30.0
JOINT_MM = 300.0
TIGHT_BEND_MM = 2000.0
_CLIMBS = 0.4


def profile(panes: Placed, ground_mm: float, exponent: float) -> Array:
    """Return the pressure at the top of each pane over that at 10 m. Below 10 m it does not fall."""
    tops = np.max([panes.points(across, up)[:, 2] for across in (0, 1) for up in (0, 1)], axis=0)
    return np.maximum((tops - ground_mm) / REFERENCE_HEIGHT_MM, 1) ** exponent


class _Sides(NamedTuple):
    owner: Array
    middle: Array
    inward: Array
    exposed: Array
    """Whether it can be a corner: any side of a roof's pane, and one of a wall's that climbs."""


def _sides(panes: Sequence[Pane], placed: Placed) -> _Sides:
    sloped, outlined = placed.slope_deg < OVERHEAD_BELOW_DEG, np.array([bool(pane.outline_mm) for pane in panes])
    rows, always = np.flatnonzero(~outlined), np.ones(len(panes), dtype=bool)
    boxed: list[tuple[tuple[float, float], Array, Array]] = [
        ((0.0, 0.5), placed.across, always),
        ((1.0, 0.5), -placed.across, always),
    ]
    if (sloped | outlined).any():
        boxed += [((0.5, 0.0), placed.up, sloped), ((0.5, 1.0), -placed.up, sloped)]
    parts = [(rows, placed.points(*at)[rows], inward[rows], exposed[rows]) for at, inward, exposed in boxed]
    if outlined.any():
        rings = [rings_of(pane.outline_mm)[0] for pane in panes if pane.outline_mm]
        owner = np.flatnonzero(outlined).repeat(list(map(len, rings)))
        start, end = np.concatenate(rings), np.concatenate([part for ring in rings for part in (ring[1:], ring[:1])])
        along = (end - start) / np.abs(end - start)
        middle, inward = (
            z.real[:, None] * placed.across[owner] + z.imag[:, None] * placed.up[owner]
            for z in ((start + end) / 2, 1j * along)
        )
        parts.append((owner, placed.origin[owner] + middle, inward, sloped[owner] | (np.abs(along.imag) > _CLIMBS)))
    return _Sides(*map(np.concatenate, zip(*parts)))


def in_corner_zone(panes: Sequence[Pane], placed: Placed, zone_mm: float) -> Array:
    """Return which panes have a side within this distance of a corner.

    A corner is an exposed side that no other pane continues, across a joint and at less than CORNER_ANGLE_DEG;
    or a rounded one, that turns by that angle within TIGHT_BEND_MM.
    So a facade's ends and openings count too, which errs on the safe side, and so do a roof's eaves and ridges.
    """
    from scipy.spatial import KDTree

    owner, sides, inward, exposed = _sides(panes, placed)
    normals = placed.outward[owner]
    first, second = KDTree(sides).query_pairs(JOINT_MM, output_type="ndarray").T
    straight = np.cos(np.radians(CORNER_ANGLE_DEG))
    continued = (np.abs(_dot(normals[first], normals[second])) > straight) & (
        _dot(inward[first], inward[second]) < -straight
    )
    # A narrow pane's far side can lie within a joint of its near one, and so can a neighbour's behind it.
    continued &= (owner[first] != owner[second]) & (_dot(sides[second] - sides[first], inward[first]) < 50)
    corners = exposed.copy()
    corners[first[continued]] = corners[second[continued]] = False
    first, second = KDTree(sides).query_pairs(TIGHT_BEND_MM, output_type="ndarray").T
    bent = np.abs(_dot(normals[first], normals[second])) < straight
    away = KDTree(sides[corners]).query(sides)[0] > TIGHT_BEND_MM  # A sharp corner must not spread its own zone.
    bent &= away[first] & away[second] & exposed[first] & exposed[second]
    corners[first[bent]] = corners[second[bent]] = True
    near = KDTree(sides[corners]).query(sides, distance_upper_bound=zone_mm)[0] < zone_mm - 0.5
    # A wall's rectangle is measured from its left and right alone, whatever other panes there are.
    near &= exposed | np.array([bool(pane.outline_mm) for pane in panes])[owner]
    return np.bincount(owner[near], minlength=len(panes)) > 0


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->i", a, b)
