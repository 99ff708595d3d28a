"""Triangles that follow an outline's arcs, and the two ways in which they are made finer."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.outline import along_arc

Rim = dict[tuple[int, int], tuple[int, float]]
"""For each (start, end) on the boundary, with the material on its left: the outline's side, and the angle swept."""


@dataclass(frozen=True)
class Mesh:
    vertices: Array
    """Complex."""
    triangles: Array
    """[triangle, corner], anticlockwise. A triangle's edge k runs from its corner k to the next."""
    rim: Rim
    stiffness: Array
    """A factor for each triangle."""

    def edge_data(self) -> tuple[Array, Array]:
        """Return the outline's side (or -1) and the sweep of each [triangle, edge]."""
        data = np.array(
            [self.rim.get(edge, (-1, 0.0)) for corners in self.triangles.tolist() for edge in _edges(corners)]
        )
        return data[:, 0].astype(int).reshape(-1, 3), data[:, 1].reshape(-1, 3)

    def twins(self) -> Array:
        """Return for each flattened [triangle, edge] the same edge in its other triangle, or -1."""
        places = {
            edge: place for place, edge in enumerate(e for corners in self.triangles.tolist() for e in _edges(corners))
        }
        return np.array([places.get((end, start), -1) for start, end in places])

    def with_ring(self, vertex: int, radius: float, tip_stiffness: float) -> Mesh:
        """Cut each triangle at a vertex into a tip of this radius, and two more."""
        vertices, rim, cuts = self.vertices.tolist(), dict(self.rim), {}
        touching = (self.triangles == vertex).any(axis=1)
        triangles, stiffness = self.triangles[~touching].tolist(), self.stiffness[~touching].tolist()
        for corners in self.triangles[touching].tolist():
            _, b, c = np.roll(corners, -corners.index(vertex)).tolist()
            for far in (b, c):
                if far not in cuts:
                    cuts[far] = split(vertices, rim, vertex, far, radius / abs(vertices[far] - vertices[vertex]))
            p, q = cuts[b], cuts[c]
            from_p = abs(vertices[p] - vertices[c]) < abs(vertices[q] - vertices[b]) * (1 + 1e-6)
            triangles += [[vertex, p, q], *([[p, b, c], [p, c, q]] if from_p else [[p, b, q], [b, c, q]])]
            stiffness += [tip_stiffness, 1.0, 1.0]
        return Mesh(np.array(vertices), np.array(triangles), rim, np.array(stiffness))

    def bisected(self, marked: Array) -> tuple[Mesh, Array, Array]:
        """Halve every edge of the marked triangles, and then longest edges until no vertex hangs.

        Also return each new triangle's parent, and its corners as barycentric coordinates in that.
        """
        vertices, rim = self.vertices.tolist(), dict(self.rim)
        middles: dict[frozenset[int], int] = {}

        def middle(a: int, b: int) -> int:
            if frozenset((a, b)) not in middles:
                middles[frozenset((a, b))] = split(vertices, rim, a, b, 0.5)
            return middles[frozenset((a, b))]

        for corners in self.triangles[marked].tolist():
            for edge in _edges(corners):
                middle(*edge)
        pieces = [(corners, parent, np.eye(3)) for parent, corners in enumerate(self.triangles.tolist())]
        count = 0
        while count < len(pieces):
            count, whole, pieces = len(pieces), pieces, []
            for corners, parent, local in whole:
                if not any(frozenset(edge) in middles for edge in _edges(corners)):
                    pieces.append((corners, parent, local))
                    continue
                i = int(np.argmax([abs(vertices[a] - vertices[b]) for a, b in _edges(corners)]))
                j, k = (i + 1) % 3, (i + 2) % 3
                new, halfway = middle(corners[i], corners[j]), (local[i] + local[j]) / 2
                pieces.append(([corners[i], new, corners[k]], parent, np.array([local[i], halfway, local[k]])))
                pieces.append(([new, corners[j], corners[k]], parent, np.array([halfway, local[j], local[k]])))
        triangles, parents, within = map(np.array, zip(*pieces))
        return Mesh(np.array(vertices), triangles, rim, self.stiffness[parents]), parents, within


def split(vertices: list[complex], rim: Rim, a: int, b: int, share: float) -> int:
    """Add the vertex at a share of the way from a to b, on the arc if they are joined by one, and return it."""
    if (b, a) in rim:
        a, b, share = b, a, 1 - share
    new, sweep = len(vertices), 0.0
    if (a, b) in rim:
        side, sweep = rim.pop((a, b))
        rim[a, new], rim[new, b] = (side, sweep * share), (side, sweep * (1 - share))
    start, end = vertices[a], vertices[b]
    vertices.append(complex(along_arc(start, end, sweep, share)) if sweep else start + share * (end - start))
    return new


def _edges(corners: list[int]) -> tuple[tuple[int, int], ...]:
    a, b, c = corners
    return (a, b), (b, c), (c, a)
