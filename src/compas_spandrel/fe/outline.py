"""A flat region bounded by lines and arcs. Points are complex numbers, x + iy."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array

Loop = tuple[tuple[float, float, float], ...]
"""For each side in turn: the x and y of its start, and the angle that it turns through, in radians to the left."""

_FACET = math.radians(5)


def along_arc(start: Any, end: Any, sweep: Any, share: Any) -> Any:
    """Return the point at a share of an arc's length. With no sweep, the arc is a line."""
    turns = sweep / (2 * np.pi)
    return start + (end - start) * np.exp(0.5j * sweep * (share - 1)) * share * np.sinc(turns * share) / np.sinc(turns)


def cross(first: Any, second: Any) -> Any:
    return first.real * second.imag - first.imag * second.real


def circumcentres(corners: Array) -> Array:
    """Return the centre of the circle through each of [triangle, corner]."""
    b, c = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    with np.errstate(divide="ignore", invalid="ignore"):
        return corners[:, 0] + 0.5j * (b * np.abs(c) ** 2 - c * np.abs(b) ** 2) / cross(b, c)


@dataclass(frozen=True)
class Outline:
    """The outer loop, anticlockwise, and then each hole, clockwise. Sides are numbered on through all the loops."""

    loops: tuple[Loop, ...]

    @cached_property
    def start(self) -> Array:
        return np.array([complex(x, y) for loop in self.loops for x, y, _ in loop])

    @cached_property
    def sweep(self) -> Array:
        return np.array([sweep for loop in self.loops for _, _, sweep in loop], dtype=float)

    @cached_property
    def loop_of(self) -> Array:
        return np.repeat(np.arange(len(self.loops)), [len(loop) for loop in self.loops])

    @cached_property
    def following(self) -> Array:
        counts = np.bincount(self.loop_of)
        following = np.arange(1, counts.sum() + 1)
        following[counts.cumsum() - 1] -= counts
        return following

    @cached_property
    def preceding(self) -> Array:
        return np.argsort(self.following)

    @cached_property
    def end(self) -> Array:
        return self.start[self.following]

    @cached_property
    def lengths(self) -> Array:
        return np.abs(self.end - self.start) / np.sinc(self.sweep / (2 * np.pi))

    @cached_property
    def headings(self) -> Array:
        """The direction in which each side starts."""
        return np.angle(self.end - self.start) - self.sweep / 2

    @cached_property
    def angles(self) -> Array:
        """The angle of the material at the start of each side."""
        return ((self.headings + self.sweep)[self.preceding] - self.headings + np.pi) % (2 * np.pi)

    @cached_property
    def area(self) -> float:
        """Negative if the outer loop is clockwise."""
        sweep = np.where(self.sweep == 0, 1.0, self.sweep)
        bulges = (self.lengths / sweep) ** 2 * (self.sweep - np.sin(self.sweep))
        return float((cross(self.start - self.start[0], self.end - self.start[0]) + bulges).sum()) / 2

    @cached_property
    def hydraulic_diameter(self) -> float:
        """Four times the area over the outer perimeter. Unlike a span, it changes smoothly with the shape."""
        return 4 * self.area / float(self.lengths[: len(self.loops[0])].sum())

    def as_outline(self) -> Outline:
        return self

    def points(self, sides: Any, shares: Any) -> Array:
        return along_arc(self.start[sides], self.end[sides], self.sweep[sides], shares)

    def divided(self, counts: Array) -> tuple[Array, Array]:
        """Return the start of each of so many equal parts of each side, and the side that it is on."""
        sides = np.repeat(np.arange(len(counts)), counts)
        return self.points(sides, (np.arange(len(sides)) - (counts.cumsum() - counts)[sides]) / counts[sides]), sides

    def facets(self, angle: float = _FACET) -> tuple[Array, Array]:
        """Like `divided`, with lines whole, and arcs in parts that turn through at most this angle."""
        return self.divided(np.maximum(np.ceil(np.abs(self.sweep) / angle - 1e-9), 1).astype(int))

    @cached_property
    def bounds(self) -> tuple[complex, complex]:
        """The bottom left and top right of the box round it."""
        turn = np.where(self.sweep == 0, np.inf, self.sweep)
        extremes = ((np.pi / 2 * np.arange(-5, 6))[:, None] - self.headings) / turn
        points = self.points(np.arange(len(turn)), np.clip(extremes, 0, 1))
        return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())

    def contains(self, points: Array) -> Array:
        """Whether each point is in the material. One on the boundary may go either way."""
        seen = (self.end - points[:, None]) * (self.start - points[:, None]).conj()
        return (np.angle(seen * np.exp(-0.5j * self.sweep)) + self.sweep / 2).sum(axis=1) > np.pi

    def nearest(self, points: Array) -> Array:
        """Return the point of each side that is nearest to each of these, as [point, side]."""
        sides, chord = np.arange(len(self.sweep)), self.end - self.start
        local = (points[:, None] - self.points(sides, 0.5)) * chord.conj() / np.abs(chord) / self.lengths
        sweep = np.where(self.sweep == 0, 1e-12, self.sweep)
        return self.points(sides, np.clip(0.5 + np.angle(1 + 1j * sweep * local) / sweep, 0, 1))

    def distances(self, points: Array) -> Array:
        return np.abs(self.nearest(points) - points[:, None])

    @cached_property
    def inscribed_diameter(self) -> float:
        """Of the largest circle in the material. Its centre is found among the boundary's Voronoi vertices."""
        from scipy.spatial import Delaunay

        step = self.area / self.lengths.sum() / 4
        points = self.divided(np.clip(np.ceil(self.lengths / step), 2, 200).astype(int))[0] - self.start[0]
        centres = circumcentres(points[Delaunay(points.view(float).reshape(-1, 2)).simplices]) + self.start[0]
        centres = centres[np.isfinite(centres)]
        return 2 * float(self.distances(centres[self.contains(centres)]).min(axis=1).max(initial=0))

    def crossings(self, height: float) -> tuple[Array, Array]:
        """Return the sides that cross a level line, and the share of each at which it does."""
        sides, start, sweep = np.arange(len(self.sweep)), self.start, self.sweep
        with np.errstate(divide="ignore", invalid="ignore"):
            turn = np.arccos(np.cos(self.headings) - sweep * (height - start.imag) / self.lengths)
            on_arc = ((np.array([turn, -turn]) - self.headings) * np.sign(sweep)) % (2 * np.pi) / np.abs(sweep)
            on_line = (height - start.imag) / (self.end - start).imag
            shares = np.where(sweep == 0, [on_line, on_line * np.nan], on_arc)
        found = (shares >= 0) & (shares <= 1)
        return np.broadcast_to(sides, shares.shape)[found], shares[found]

    def chords(self, height: float) -> Array:
        """Return the [left, right] of each stretch of a level line that lies in the material or on its boundary."""
        slack = 1e-9 * self.lengths.max()
        on_line = self.start[np.abs(self.start.imag - height) <= slack]
        cuts = np.unique(np.append(self.points(*self.crossings(height)), on_line).real)
        middles = (cuts[1:] + cuts[:-1]) / 2 + 1j * height
        inside = self.contains(middles) | (self.distances(middles).min(axis=1) <= slack)
        return np.column_stack([cuts[:-1], cuts[1:]])[inside & (np.diff(cuts) > 1000 * slack)]
