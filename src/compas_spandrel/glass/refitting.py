"""Turn polylines that stand for curves back into arcs.

A supported polygon is stiffer than the curve that it follows, however many sides it has, and has false peaks of
stress at its corners.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.plate import Edge
from compas_spandrel.glass.wkt import sweep_through

GENTLE_DEG = 23.5
"""A polyline is a curve where it bends by no more than this at each vertex: a circle from 16 sides."""
LEAST_CHORDS = 4
TOLERANCE_MM = 1.0
STRAIGHT_MM = 0.05
# A side this many times as long as the next is a true line, and not a chord.
_STRETCH = 3.0


class Side(NamedTuple):
    start: complex
    sweep: float
    hold: Edge
    number: int
    """As the user counts it. Sides that are merged keep the first one's."""


def refit(sides: list[Side]) -> list[Side]:
    """Return a loop with lines in a row merged, and gently bending runs of them as arcs."""
    count = len(sides)
    points = np.array([side.start for side in sides])
    chords = np.roll(points, -1) - points
    lengths, turns = np.abs(chords), np.angle(chords / np.roll(chords, 1))
    joined = np.array([not (a.sweep or b.sweep) and a.hold == b.hold for a, b in zip(sides[-1:] + sides, sides)])
    joined &= np.abs(turns) <= math.radians(GENTLE_DEG)
    # Points along a true line would hide its length from the test for chords.
    needless = joined & (np.abs(turns) < 1e-6)
    if needless.any():
        return refit([side for side, drop in zip(sides, needless) if not drop])
    before, after = np.roll(lengths, 1), np.roll(lengths, -1)
    stretch = (joined & (lengths > _STRETCH * before)) | (np.roll(joined, -1) & (lengths > _STRETCH * after))
    stretch &= _hidden_bulge(lengths, turns * joined) > 2 * TOLERANCE_MM
    starts = np.flatnonzero(~joined | stretch | np.roll(stretch, 1)).tolist()
    if not starts:
        return [sides[0]._replace(start=start, sweep=sweep) for start, sweep in _closed(points)]
    fitted = []
    for first, end in zip(starts, [*starts[1:], starts[0] + count]):
        run, last = points[np.arange(first, end + 1) % count], end % count
        if end - first > 1 and _fits(run, [(run[0], 0.0)], STRAIGHT_MM):
            fitted.append(sides[first])
        elif end - first < LEAST_CHORDS:
            fitted += [sides[place % count] for place in range(first, end)]
        else:
            headings = _headings(run)
            for place, is_tangent, chord in ((0, joined[first], chords[first - 1]), (-1, joined[last], chords[last])):
                if is_tangent:
                    headings[place] = cmath.phase(chord)
            fitted += [sides[first]._replace(start=start, sweep=sweep) for start, sweep in _open(run, headings)]
    return fitted


def _hidden_bulge(lengths: Array, turns: Array) -> Array:
    """Return how far each side would bulge if it curved as its surroundings do. Rounding can straighten a short one."""
    along, turned = np.tile(lengths, 3).cumsum(), np.tile(turns, 3).cumsum()
    end = along[len(lengths) : 2 * len(lengths)]
    return lengths * np.abs(np.interp(end + lengths, along, turned) - np.interp(end - 2 * lengths, along, turned)) / 24


def _closed(points: Array) -> list[tuple[complex, float]]:
    local = points - points.mean()
    x, y, _ = np.linalg.lstsq(
        np.column_stack([2 * local.real, 2 * local.imag, np.ones(len(local))]), np.abs(local) ** 2, rcond=None
    )[0]
    centre = points.mean() + complex(x, y)
    radii = np.abs(points - centre)
    if np.abs(radii - radii.mean()).max() <= TOLERANCE_MM:
        offset = (points[0] - centre) * radii.mean() / radii[0]
        sweep = math.copysign(math.pi, cmath.phase((points[1] - centre) / offset))
        return [(centre + offset, sweep), (centre - offset, sweep)]
    count = len(points)
    headings = _headings(np.tile(points, 3), count)[count : 2 * count + 1]
    return list(_biarcs(np.append(points, points[0]), headings, _tolerance(points)))


def _open(run: Array, headings: Array) -> list[tuple[complex, float]]:
    if run[0] != run[-1]:
        arc = [(run[0], sweep_through(run[0], run[len(run) // 2], run[-1]))]
        if _fits(run, arc, TOLERANCE_MM):
            return arc
    return list(_biarcs(run, headings, _tolerance(run)))


def _tolerance(run: Array) -> float:
    return max(TOLERANCE_MM, 4e-4 * float(np.abs(np.diff(run)).sum()))


def _headings(run: Array, count: int = 0) -> Array:
    """Return the direction at each point, from the circle through it and two others, far enough to ignore rounding."""
    step, places = max((count or len(run)) // 32, 1), np.arange(len(run))
    middle = np.clip(places, step, len(run) - 1 - step)
    first, second = np.where(places < middle, middle, middle - step), np.where(places > middle, middle, middle + step)
    a, b = run[first] - run, run[second] - run
    return np.angle(a * b / (b - a) * np.where(places == middle, -1, 1))


def _biarcs(run: Array, headings: Array, tolerance: float) -> Iterator[tuple[complex, float]]:
    """Yield arcs that meet at tangents: two for the whole run if they fit, and else those of each half."""
    chord = run[-1] - run[0]
    if chord:
        leaving, arriving = np.angle(np.exp(1j * headings[[0, -1]]) / chord)
        lean = (leaving - arriving) / 4
        arcs = [(run[0], 2 * (lean - leaving)), (run[0] + chord / 2 * (1 + 1j * math.tan(lean)), 2 * (arriving + lean))]
        if len(run) == 2 or (max(abs(leaving), abs(arriving)) < 1.5 and _fits(run, arcs, tolerance)):
            yield from arcs
            return
    half = len(run) // 2
    yield from _biarcs(run[: half + 1], headings[: half + 1], tolerance)
    yield from _biarcs(run[half:], headings[half:], tolerance)


def _fits(run: Array, arcs: list[tuple[complex, float]], tolerance: float) -> bool:
    curve = Outline((tuple((z.real, z.imag, sweep) for z, sweep in (*arcs, (run[-1], 0.0))),))
    return bool(run[0] != run[-1] and curve.distances(run)[:, :-1].min(axis=1).max() <= tolerance)
