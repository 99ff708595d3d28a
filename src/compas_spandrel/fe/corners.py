"""The corners at which plate theory's stress is unbounded, and the rule that gives them one.

Within a small radius of such a corner, the stress on the arc of that radius stands for the stress along each ray.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.plate import Edge

RADIUS = 0.02
"""Of the rule's arc, over the root of the area. It is a convention: halving it raises a 135 degree peak 1.6-fold."""
SMOOTH = math.radians(1)
"""Sides that meet within this angle of a straight line make no corner."""

# The angle in degrees above which stress is unbounded, by how the two sides are held.
_SINGULAR_ABOVE = np.array([[181, 91, 95], [91, 91, 128], [95, 128, 181]])
_SHALLOW_NOTCH = math.radians(45)


class Corner(NamedTuple):
    side: int
    """The side that starts here."""
    point: complex
    heading: float
    angle: float
    room: float
    """The distance to the nearest other side or corner."""
    radius: float
    """Of the rule's arc."""
    stiffness: float
    """A factor on the innermost elements.

    At a shallow notch between supported sides, rings would have to shrink without end for the stress to converge.
    This factor is the one at which adding them changes nothing. Elsewhere that is 1.
    """

    def rays(self, count: int, radius: float) -> Array:
        """Return points on an arc, from one side to the other."""
        return self.point + radius * np.exp(1j * (self.heading + np.linspace(0, self.angle, count)))


def singular_corners(outline: Outline, edges: Sequence[Edge]) -> list[Corner]:
    after = np.array(edges)
    before, angles = after[outline.preceding], outline.angles
    smooth = (np.abs(angles - np.pi) < SMOOTH) & (before == after)
    corners = []
    for side in np.flatnonzero((np.degrees(angles) > _SINGULAR_ABOVE[before, after]) & ~smooth).tolist():
        point, angle, own = outline.start[side], float(angles[side]), [side, outline.preceding[side]]
        distances = outline.distances(outline.start[side, None])[0]
        distances[own] = np.abs(outline.end - outline.start)[own] / np.maximum(2 * np.abs(outline.sweep[own]), 1)
        room, stiffness = float(distances.min()), 1.0
        if before[side] == after[side] == Edge.SUPPORTED and angle > np.pi:
            stiffness = max(_SHALLOW_NOTCH / (angle - np.pi), 1.0)
        radius = min(RADIUS * math.sqrt(outline.area), room / 4)
        corners.append(Corner(side, point, float(outline.headings[side]), angle, room, radius, stiffness))
    return corners


def by_the_rule(points: Array, corners: Sequence[Corner]) -> tuple[Array, Array]:
    """Return which points lie within a corner's arc, and for each of those the point whose stress stands for it."""
    within, moved = np.zeros(points.shape, dtype=bool), points.copy()
    for corner in corners:
        offset = points - corner.point
        near = np.abs(offset) < corner.radius * (1 - 1e-6)
        direction = np.where(offset[near] == 0, corner.heading + corner.angle / 2, np.angle(offset[near]))
        moved[near] = corner.point + corner.radius * np.exp(1j * direction)
        within |= near
    return within, moved[within]


class Joints(NamedTuple):
    """Where supported sides meet at a tangent with a jump in curvature. Stress grows there only as a logarithm.

    So the risk needs no rule, and the peak is merely not looked for within the rule's radius.
    """

    points: Array
    jumps: Array
    """Of curvature, times the root of the area."""
    radius: float

    @classmethod
    def of(cls, outline: Outline, edges: Sequence[Edge]) -> Joints:
        supported, size = np.array(edges) == Edge.SUPPORTED, math.sqrt(outline.area)
        curvature = outline.sweep / outline.lengths
        jumps = np.abs(curvature - curvature[outline.preceding]) * size
        found = supported & supported[outline.preceding] & (np.abs(outline.angles - np.pi) < SMOOTH) & (jumps > 0.01)
        return cls(outline.start[found], jumps[found], RADIUS * size)

    def hide(self, points: Array) -> Array:
        return np.abs(points[..., None] - self.points).min(axis=-1, initial=np.inf) < self.radius
