"""An outline as flat faces, to draw it. Points are complex numbers, x + iy."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.outline import Outline, cross
from compas_spandrel.glass.loops import checked_loops
from compas_spandrel.units import plain

_SPLITS = 16


@lru_cache(maxsize=4096)
def rings_of(outline_mm: str) -> list[Array]:
    """Return the vertices of the outer loop, anticlockwise, and of each hole, clockwise, with arcs as chords."""
    rings = []
    for place, loop in enumerate(checked_loops(plain(outline_mm))):
        points = [complex(x, y) for x, y, _ in loop]
        if any(sweep for _, _, sweep in loop):
            points = Outline((loop,)).facets()[0].tolist()
        anticlockwise = sum(map(cross, points, points[1:] + points[:1])) > 0
        rings.append(np.array(points[::-1] if anticlockwise == bool(place) else points))
    return rings


def triangulate(rings: list[Array]) -> tuple[Array, Array, Array]:
    """Return points, the next point round the boundary from each, and anticlockwise [triangle, corner].

    It is Delaunay's triangulation, with each side of the boundary halved until it is part of it.
    """
    if len(rings) == 1 and len(rings[0]) == 3:
        return rings[0], np.array([1, 2, 0]), np.array([[0, 1, 2]])
    from scipy.spatial import Delaunay

    polygon = Outline(tuple(tuple((z.real, z.imag, 0.0) for z in ring.tolist()) for ring in rings))
    # Points far outside keep the boundary off the hull, where points in a line would make triangles of no area.
    far = polygon.start.mean() + 4 * polygon.lengths.sum() * 1j ** np.arange(4)
    for _ in range(_SPLITS):
        points, following = polygon.start, polygon.following
        every = np.append(points, far)
        triangles = Delaunay(np.column_stack([every.real, every.imag])).simplices
        found = triangles * len(every) + np.roll(triangles, -1, axis=1)
        missing = ~np.isin(np.arange(len(points)) * len(every) + following, found)
        triangles = triangles[(triangles < len(points)).all(axis=1)]
        triangles = triangles[polygon.contains(points[triangles].mean(axis=1))]
        if not missing.any():
            break
        halved, sides = polygon.divided(1 + missing)
        parted = (halved[polygon.loop_of[sides] == loop].tolist() for loop in range(len(rings)))
        polygon = Outline(tuple(tuple((z.real, z.imag, 0.0) for z in ring) for ring in parted))
    return points, following, triangles
