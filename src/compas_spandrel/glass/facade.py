"""Facades for a concept: a stepped tower's faces, and a surface cut into panes. Lengths are in mm."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Callable, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from compas_spandrel.arrays import Array
from compas_spandrel.glass.outlines import Outline, is_height

Surface = Callable[[Array, Array], Array]
"""Gives [u, v, xyz] for parameters from 0 to 1. Outside is the side from which u turns anticlockwise into v."""

_ALONG = np.linspace(0, 1, 65)
_MIDDLE = np.array([0.5])
_POINT_MM = 1.0


class Cells(NamedTuple):
    corners: Array
    """[pane, corner, xyz]"""
    bow: Array
    """How far the surface's sides stray from the pane's, in its plane."""
    bulge: Array
    """How far the surface stands from the pane's plane."""

    def outlines(self, out_of_square_mm: float, facet_mm: float) -> list[Outline]:
        """Return each one's corners, or else why they would misrepresent the surface."""
        found: list[Outline] = [*self.corners.reshape(len(self.corners), -1).tolist()]
        bow, bulge = self.bow.round(2), self.bulge.round(2)
        # On a cone, faceting alone makes a side bow. Triangles are a mesh, which only approximates anyway.
        allowed = np.maximum(out_of_square_mm, facet_mm if self.corners.shape[1] == 3 else bulge)
        for row in np.flatnonzero(bow > allowed).tolist():
            found[row] = f"a side bows by {bow[row]:.1f} mm, over the tolerance: make the panes smaller, or triangles"
        for row in np.flatnonzero(bulge > facet_mm).tolist():
            found[row] = f"the surface stands {bulge[row]:.1f} mm from it, over facet_mm: make the panes smaller"
        return found


def bilinear(corners: Array) -> Surface | str:
    """Return the surface between four corners, or why there is none."""
    sides = np.roll(corners, -1, axis=0) - corners
    turns = np.cross(sides, np.roll(sides, -1, axis=0))
    if not np.all(turns @ turns.sum(axis=0) >= 0) or not turns.sum(axis=0).any():
        return "it is not a convex outline with four straight sides, so it cannot be divided: use Pane for it"

    def points(u: Array, v: Array) -> Array:
        bottom, top = (start + u[:, None] * (end - start) for start, end in (corners[:2], corners[:1:-1]))
        return bottom[:, None] + v[:, None] * (top - bottom)[:, None]

    return points


@dataclass(frozen=True)
class Division:
    """A surface in equal parts along its two middle lines, none larger there than was asked for."""

    surface: Surface
    lengths: tuple[Array, Array]
    counts: tuple[int, int]
    u_climbs: bool

    @classmethod
    def of(cls, surface: Surface, width: float, height: float) -> Division:
        steps = np.diff(surface(_ALONG, _MIDDLE)[:, 0], axis=0), np.diff(surface(_MIDDLE, _ALONG)[0], axis=0)
        along_u, along_v = (np.append(0, np.linalg.norm(step, axis=1).cumsum()) for step in steps)
        travel = np.abs(steps).sum(axis=1) / np.maximum([[along_u[-1]], [along_v[-1]]], 1e-9)
        rising = 2 if travel[:, 2].max() > 0.045 else 1  # As for a pane, y stands for up on a level surface.
        u_climbs = bool(is_height(travel[0, rising], travel[1, rising], along_u[-1], along_v[-1]))
        sizes = (height, width) if u_climbs else (width, height)
        # The slack keeps a rounding error from adding a row of panes.
        u, v = (max(math.ceil(length[-1] / size - 1e-4), 1) for length, size in zip((along_u, along_v), sizes))
        return cls(surface, (along_u, along_v), (u, v), u_climbs)

    def cells(self, triangles: bool = False) -> Cells:
        """Return the panes, a row at a time."""
        # Between the corners too, or an arch would pass for the rectangle under it. Large cells can hide more.
        fine = 4 if math.prod(self.counts) <= 50 else 2
        u, v = (
            np.interp(np.linspace(0, ends[-1], fine * count + 1), ends, _ALONG)
            for ends, count in zip(self.lengths, self.counts)
        )
        patches = sliding_window_view(self.surface(u, v), (fine + 1, fine + 1), (0, 1))[::fine, ::fine]
        patches = patches if self.u_climbs else patches.swapaxes(0, 1)
        patches = patches.reshape(-1, 3, fine + 1, fine + 1).transpose(0, 2, 3, 1)
        return _halved(patches) if triangles else _measure(patches)


def _halved(patches: Array) -> Cells:
    """Return two triangles for each cell, but one where a side has shrunk to a point, as at a dome's crown."""
    halves = np.stack([patches, patches[:, ::-1, ::-1]], axis=1).reshape(-1, *patches.shape[1:])
    corners = halves[:, [0, -1, -1], [0, 0, -1]]
    sides = np.roll(corners, -1, axis=1) - corners
    normal = _direction(np.cross(sides[:, 0], sides[:, 1]))
    u, v = np.tril_indices(halves.shape[1])
    bulge = np.abs(np.einsum("pix,px->pi", halves[:, u, v] - corners[:, :1], normal)).max(axis=1)
    bow = _bow(np.stack([halves[:, :, 0], halves[:, -1]], axis=1), normal)
    kept = np.linalg.norm(sides, axis=2).min(axis=1) > _POINT_MM
    kept[0] |= not kept.any()  # A surface with no area must still get its message.
    return Cells(corners[kept], bow[kept], bulge[kept])


def _measure(patches: Array) -> Cells:
    corners = patches[:, [0, -1, -1, 0], [0, 0, -1, -1]]
    normal = _direction(np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]))
    bulge = np.abs(np.einsum("puvx,px->puv", patches - corners.mean(axis=1)[:, None, None], normal)).max(axis=(1, 2))
    sides = np.stack([patches[:, 0], patches[:, -1], patches[:, :, 0], patches[:, :, -1]], axis=1)
    return Cells(corners, _bow(sides, normal), bulge)


def _bow(sides: Array, normal: Array) -> Array:
    sideways = np.cross(_direction(sides[:, :, -1] - sides[:, :, 0]), normal[:, None])
    return np.abs(np.einsum("psix,psx->psi", sides - sides[:, :, :1], sideways)).max(axis=(1, 2))


def _direction(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def tower_faces(width: float, depth: float, storeys: int, storey_height: float, tiers: int, taper: float) -> Array:
    """Return [face, corner, xyz] of a tower that steps in to `1 - taper` of its plan, centred on the origin."""
    tiers = min(tiers, storeys)
    levels = np.linspace(0, storeys, tiers + 1).round() * storey_height
    plan = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, depth / 2)
    faces = []
    for share, low, high in zip(np.linspace(1, 1 - taper, tiers), levels, levels[1:]):
        for start, end in zip(share * plan, share * np.roll(plan, -1, axis=0)):
            faces.append([(*start, low), (*end, low), (*end, high), (*start, high)])
    return np.array(faces)
