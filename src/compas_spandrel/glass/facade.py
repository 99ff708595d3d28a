"""Facades for a concept: a stepped tower's faces, and a surface cut into panes. Lengths are in mm."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Callable

import numpy as np

from compas_spandrel.arrays import Array, grid_faces

Surface = Callable[[Array, Array], Array]
"""Gives [u, v, xyz] for parameters from 0 to 1. Outside is the side from which u turns anticlockwise into v."""

_ALONG = np.linspace(0, 1, 65)
_MIDDLE = np.array([0.5])


def bilinear(corners: Array) -> Surface:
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
        u_climbs = bool(travel[0, rising] > travel[1, rising])
        sizes = (height, width) if u_climbs else (width, height)
        # The slack keeps a rounding error from adding a row of panes.
        u, v = (max(math.ceil(length[-1] / size - 1e-4), 1) for length, size in zip((along_u, along_v), sizes))
        return cls(surface, (along_u, along_v), (u, v), u_climbs)

    def corners(self) -> Array:
        """Return [pane, corner, xyz], a row of panes at a time."""
        u, v = (np.interp(np.linspace(0, ends[-1], n + 1), ends, _ALONG) for ends, n in zip(self.lengths, self.counts))
        faces = grid_faces(len(u), len(v)).reshape(*self.counts, 4)
        return self.surface(u, v).reshape(-1, 3)[(faces if self.u_climbs else faces.transpose(1, 0, 2)).reshape(-1, 4)]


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
