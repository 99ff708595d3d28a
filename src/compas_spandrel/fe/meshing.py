"""The first mesh of an outline, by Delaunay refinement. It is graded to corners and loads."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import Delaunay

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError
from compas_spandrel.fe.corners import SMOOTH, Corner, Joints
from compas_spandrel.fe.mesh import Mesh, Rim, split
from compas_spandrel.fe.outline import Outline, circumcentres, cross
from compas_spandrel.fe.plate import Patch

MAX_TRIANGLES = 1000
_GROWTH = 1.1
_CONVEX_ARC, _CONCAVE_ARC = math.radians(45), math.radians(45)
_SECTOR = math.radians(80)
_RING_RATIO = 4.0
_ROUNDS = 60
_SHARES = np.linspace(0, 1, 129)


@dataclass(frozen=True)
class _Sizes:
    """Elements are small at some points, and grow away from them."""

    largest: float
    at_rim: float
    points: Array
    smallest: Array

    def __call__(self, at: Array) -> Array:
        return (self.smallest + _GROWTH * np.abs(at[..., None] - self.points)).min(axis=-1, initial=self.largest)


def nonlinearity_at(load: float) -> float:
    """Turn the measure that `outline_within_limits` returns into the one that grades a first mesh."""
    return (1 + load / 30) ** 0.3


def first_mesh(
    outline: Outline, corners: Sequence[Corner], joints: Joints, patches: Sequence[Patch], nonlinearity: float
) -> Mesh:
    """`nonlinearity` is 1 for a linear plate. As it grows, bending gathers along the rim and in its corners."""
    width = min(math.sqrt(outline.area), 6 * outline.area / outline.lengths.sum())
    fans = {corner.side: min(0.2 * width, 0.4 * corner.room) for corner in corners}
    sharp = [side for side in np.flatnonzero(outline.angles < np.pi - SMOOTH).tolist() if side not in fans]
    spots = [patch for patch in patches if 0 < patch.top - patch.bottom < width / 2 > patch.right - patch.left]
    centres = [complex(spot.left + spot.right, spot.bottom + spot.top) / 2 for spot in spots]
    sizes = _Sizes(
        0.6 * width,
        0.75 * width / nonlinearity**0.6,
        np.array([*outline.start[sharp + list(fans)], *centres, *joints.points]),
        np.array(
            [
                *(0.5 * width / nonlinearity * np.maximum(np.pi / 2 / outline.angles[sharp], 1)),
                *fans.values(),
                *(0.6 * (spot.right - spot.left) for spot in spots),
                *(joints.radius * np.maximum(4 / joints.jumps, 1.5)),
            ]
        ),
    )
    lines = [(patch.bottom + patch.top) / 2 for patch in patches if patch not in spots and not patch.sides]
    vertices, rim = _boundary(outline, sizes, fans, lines)
    for corner in corners:
        vertices += corner.rays(math.ceil(corner.angle / _SECTOR) + 1, fans[corner.side])[1:-1].tolist()
    creases = _creases(outline, sizes, lines, vertices)
    for centre, spot in zip(centres, spots):
        if _clear(outline, vertices, centre, 0.3 * (spot.right - spot.left)):
            vertices.append(centre)
    mesh = _triangulate(outline, vertices, rim, creases, sizes)
    for corner in corners:
        mesh = _with_rings(mesh, corner)
    return mesh


def _clear(outline: Outline, vertices: list[complex], point: complex, gap: float) -> bool:
    at = np.array([point])
    return bool(outline.contains(at)[0] and min(outline.distances(at).min(), np.abs(vertices - at).min()) > gap)


def _boundary(outline: Outline, sizes: _Sizes, fans: dict[int, float], lines: list[float]) -> tuple[list[complex], Rim]:
    """Vertex k is the start of side k."""
    vertices, rim = outline.start.tolist(), {}
    crossings = [crossing for height in lines for crossing in zip(*outline.crossings(height))]
    for side, (following, length, sweep) in enumerate(zip(outline.following.tolist(), outline.lengths, outline.sweep)):
        turning = sweep / _CONVEX_ARC if sweep > 0 else -sweep / _CONCAVE_ARC
        density = np.maximum(length / np.minimum(sizes(outline.points(side, _SHARES)), sizes.at_rim), turning)
        parts = np.append(0, (density[1:] + density[:-1]).cumsum()) * _SHARES[1] / 2
        fixed = {0.0, fans.get(side, 0.0) / length, 1 - fans.get(following, 0.0) / length, 1.0}
        for share in (share for on, share in crossings if on == side):
            steep = abs(math.sin(outline.headings[side] + share * sweep)) > 0.4  # Or the line would cut off a sliver.
            if steep and min(abs(share - other) for other in fixed) * density.max() > 0.02:
                fixed.add(share)
        ends = np.interp(sorted(fixed), _SHARES, parts)
        counts = np.maximum(np.ceil(np.diff(ends) - (0.3 if turning < density.min() else 0.01)), 1).astype(int)
        steps = np.concatenate([np.linspace(a, b, n, endpoint=False) for a, b, n in zip(ends, ends[1:], counts)])
        shares = np.interp(steps, parts, _SHARES)
        chain = [side, *range(len(vertices), len(vertices) + len(shares) - 1), following]
        vertices += outline.points(side, shares[1:]).tolist()
        for a, b, part in zip(chain, chain[1:], np.diff(shares, append=1).tolist()):
            rim[a, b] = side, sweep * part
    return vertices, rim


def _creases(outline: Outline, sizes: _Sizes, lines: list[float], vertices: list[complex]) -> Rim:
    """Put edges under each line load, where the moment has a kink."""
    creases: Rim = {}
    for height in lines:
        for left, right in outline.chords(height).tolist():
            count = max(math.ceil((right - left) / (0.6 * sizes.largest)), 2)
            gap, chain = 0.02 * (right - left) / count, []
            for point in (np.linspace(left, right, count + 1) + 1j * height).tolist():
                nearest = int(np.abs(np.array(vertices) - point).argmin())
                if _clear(outline, vertices, point, 5 * gap):
                    nearest = len(vertices)
                    vertices.append(point)
                chain.append(nearest if abs(vertices[nearest] - point) < gap else -1)
            inner = [(a, b) for a, b in zip(chain, chain[1:]) if min(a, b) >= 0]
            middles = np.array([(vertices[a] + vertices[b]) / 2 for a, b in inner], dtype=complex)
            creases.update({edge: (-1, 0.0) for edge, d in zip(inner, outline.distances(middles)) if d.min() > gap})
    return creases


def _triangulate(outline: Outline, vertices: list[complex], rim: Rim, creases: Rim, sizes: _Sizes) -> Mesh:
    low, high = outline.bounds
    # Far points keep the rim off the convex hull, where points in a row are troublesome.
    far = (low + high) / 2 + 5 * abs(high - low) * np.exp(1j * np.array([0.3, 2.4, 4.5]))
    for _ in range(_ROUNDS):
        points = np.array(vertices)
        triangles = Delaunay((np.append(points, far) - low).view(float).reshape(-1, 2)).simplices
        triangles = triangles[triangles.max(axis=1) < len(points)]
        triangles = triangles[_within(points, rim, points[triangles].mean(axis=1))]
        mesh = Mesh(points, triangles, rim, np.ones(len(triangles)))
        present = set(zip(triangles.ravel().tolist(), triangles[:, [1, 2, 0]].ravel().tolist()))
        to_split = {edge for edge in (*rim, *creases) if edge not in present}
        to_add: list[complex] = []
        if not to_split:
            to_split, to_add = _improvements(mesh, creases, sizes, len(outline.start))
        if not to_split and not to_add:
            return mesh
        if 2 * len(vertices) > MAX_TRIANGLES:
            break
        for edge in sorted(to_split):
            split(vertices, rim if edge in rim else creases, *edge, 0.5)
        vertices += to_add
    raise SolveError("the outline could not be meshed: it has a very narrow neck, or too much detail")


def _within(points: Array, rim: Rim, at: Array) -> Array:
    start, end = points[np.array(list(rim)).T]
    return np.angle((end - at[:, None]) * (start - at[:, None]).conj()).sum(axis=1) > np.pi


def _improvements(mesh: Mesh, creases: Rim, sizes: _Sizes, given: int) -> tuple[set[tuple[int, int]], list[complex]]:
    """Return segments to split and points to add, for triangles that are too large, too thin, or spoilt by an arc."""
    corners, (sides, sweeps) = mesh.vertices[mesh.triangles], mesh.edge_data()
    edges = np.roll(corners, -1, axis=1) - corners
    centres = circumcentres(corners)
    radii = np.abs(centres - corners[:, 0])
    straight = np.angle(-np.roll(edges, 1, axis=1) / edges)
    angles = straight + (sweeps + np.roll(sweeps, 1, axis=1)) / 2
    # An acute corner of the outline, and the wedge that it opens into, cannot be made any fatter.
    segments = [*mesh.rim, *creases]
    wedge = np.isin(mesh.triangles, segments).all(axis=1) & (sweeps >= 0).all(axis=1)
    whole_corner = (sides >= 0) & (np.roll(sides, 1, axis=1) >= 0) & (mesh.triangles < given)
    thin = ((angles < np.radians(np.where(wedge, 6, 17))[:, None]) & ~whole_corner).any(axis=1)
    pinched = (angles < 0.5 * straight) & (angles < np.radians(17)) & ~whole_corner
    bad = thin | pinched.any(axis=1) | (angles.max(axis=1) > np.radians(150))
    bad |= np.sqrt(cross(edges[:, 0], edges[:, 1])) > sizes(corners.mean(axis=1))

    start, end = mesh.vertices[np.array(segments).T]
    to_split = set()
    to_add: list[complex] = []
    inside = _within(mesh.vertices, mesh.rim, centres)
    for row in np.flatnonzero(bad)[np.argsort(-radii[bad], kind="stable")].tolist():
        centre = centres[row] if inside[row] else corners[row].mean()
        nearness = np.abs(2 * centre - start - end) / np.abs(end - start)
        if nearness.min() < 0.75 or not inside[row]:
            to_split.add(segments[int(nearness.argmin())])
        elif all(abs(centre - other) > 0.8 * radii[row] for other in to_add):
            to_add.append(centre)
    return to_split, to_add


def _with_rings(mesh: Mesh, corner: Corner) -> Mesh:
    """Rings shrink to the rule's arc, and then to a third of it."""
    around = mesh.triangles[(mesh.triangles == corner.side).any(axis=1)]
    outer = float(np.abs(mesh.vertices[around[around != corner.side]] - corner.point).min())
    arc = min(corner.radius, outer / 1.5)
    radii = np.geomspace(outer, arc, math.ceil(math.log(outer / arc, _RING_RATIO)) + 1)[1:].tolist()
    for radius in radii:
        mesh = mesh.with_ring(corner.side, radius, 1.0)
    return mesh.with_ring(corner.side, arc / 3, corner.stiffness)
