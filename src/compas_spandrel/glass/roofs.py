"""Triangulated roofs for a concept, centred on the z axis with their eaves at zero. Lengths are in mm.

Each is [vertex, xyz] and [triangle, corner], anticlockwise from above.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError

MAX_TRIANGLES = 20_000
_ROW_SHARE = math.sqrt(3) / 2


def dome(span: float, rise: float, side: float) -> tuple[Array, Array]:
    """Return a cap of a sphere, as rings of 6, 12, 18 and more vertices round its crown."""
    radius, opening = _arch(span, rise)
    count = math.ceil(radius * opening / side)
    _require_few(6 * count**2)
    shares = [np.linspace(0, 1, 6 * ring + 1) for ring in range(count + 1)]
    tilt = np.repeat(np.linspace(0, opening, count + 1), [1, *(6 * np.arange(1, count + 1))])
    turn = 2 * np.pi * np.concatenate([[0], *(ring[:-1] for ring in shares[1:])])
    plan = radius * np.sin(tilt)
    vertices = np.column_stack([plan * np.cos(turn), plan * np.sin(turn), radius * (np.cos(tilt) - 1) + rise])
    rings = [[0], *([1 + 3 * k * (k - 1) + place % (6 * k) for place in range(6 * k + 1)] for k in range(1, count + 1))]
    return vertices, np.array(list(_strips(rings, shares)))


def vault(span: float, length: float, rise: float, side: float) -> tuple[Array, Array]:
    """Return part of a cylinder along y, with every second row of vertices staggered."""
    radius, opening = _arch(span, rise)
    count, bays = math.ceil(2 * radius * opening / side / _ROW_SHARE), math.ceil(length / side)
    _require_few(count * (2 * bays + 1))
    whole, staggered = np.linspace(0, 1, bays + 1), np.clip((np.arange(bays + 2) - 0.5) / bays, 0, 1)
    shares = [staggered if row % 2 else whole for row in range(count + 1)]
    tilt = np.repeat(np.linspace(-opening, opening, count + 1), list(map(len, shares)))
    along = (np.concatenate(shares) - 0.5) * length
    vertices = np.column_stack([radius * np.sin(tilt), along, radius * (np.cos(tilt) - 1) + rise])
    ends = np.cumsum([0, *map(len, shares)]).tolist()
    return vertices, np.array(list(_strips([list(range(*pair)) for pair in zip(ends, ends[1:])], shares)))


def _arch(span: float, rise: float) -> tuple[float, float]:
    """Return the radius, and the angle from the crown to the eaves."""
    if rise > span / 2:
        raise InputError("rise_m: it is more than half of the span, so the roof would overhang its eaves")
    return (span**2 / 4 + rise**2) / (2 * rise), 2 * math.atan(2 * rise / span)


def _require_few(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise InputError(f"That is {count:,} triangles, over the limit of {MAX_TRIANGLES:,}. Make side_mm larger.")


def _strips(rows: list[list[int]], shares: list[Array]) -> Iterator[tuple[int, int, int]]:
    """Yield the triangles between each row of vertices and the next: one on each step of either, in their order."""
    for near, far, *along in zip(rows, rows[1:], shares, shares[1:]):
        steps = sorted((middle, which) for which, row in enumerate(along) for middle in (row[1:] + row[:-1]).tolist())
        i = j = 0
        for _, on_far in steps:
            yield near[i], far[j], far[j + 1] if on_far else near[i + 1]
            i, j = i + 1 - on_far, j + on_far
