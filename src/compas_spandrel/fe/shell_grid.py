"""A rectangle as a graded grid of shell elements with its restraints, for solvers that need a mesh."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.plate import Edge, Plate, Rectangle
from compas_spandrel.fe.similarity import Support, classify, similarity

UX, UY, UZ, RX, RY, RZ = range(1, 7)


def fits_grid(plate: Plate) -> bool:
    return isinstance(plate.outline, Rectangle) and classify(plate.edges) is not None


def unmodelled(plate: Plate, any_outline: bool = False) -> str | None:
    """Name what an outside solver's model would leave out of this plate, if anything."""
    if plate.patches:
        return "line or patch loads"
    if not plate.section.is_solid:
        return "a laminate's section"
    if any_outline or fits_grid(plate):
        return None
    if isinstance(plate.outline, Rectangle):
        return "edges other than four, three or two opposite supported ones, or one clamped one"
    return "an outline other than a rectangle"


@dataclass(frozen=True)
class ShellGrid:
    """Elements lie between the given coordinates. Along a mirrored axis they stop at the plate's middle."""

    plate: Plate
    x: Array
    y: Array
    mirrored: tuple[bool, bool]

    @classmethod
    def of(cls, plate: Plate, counts: tuple[int, int], grading: float, use_symmetry: bool = True) -> ShellGrid:
        """`counts` are the elements in half of each side. Those at the middle are `grading` times those at the edge."""
        (left, right, bottom, top), lines = plate.edges, []
        mirrored = (use_symmetry and left == right, use_symmetry and bottom == top)
        for length, count, is_mirrored in zip(_sides(plate), counts, mirrored):
            half = np.append(0, np.geomspace(1, grading, count).cumsum())
            half *= length / 2 / half[-1]
            lines.append(half if is_mirrored else np.append(half, length - half[-2::-1]))
        return cls(plate, lines[0], lines[1], mirrored)

    @classmethod
    def fitted(cls, plate: Plate, across: int, grading: float, use_symmetry: bool = True) -> ShellGrid:
        """Put `across` elements in half the short side, and more along the long one or under a high load."""
        case, sides = similarity(plate), _sides(plate)
        harder = max(1.0, case.load / (300 if case.support == Support.FOUR_EDGES else 10)) ** 0.15
        along_x, along_y = (math.ceil(across * harder * (side / min(sides)) ** 0.4) for side in sides)
        return cls.of(plate, (along_x, along_y), grading * harder, use_symmetry)

    def restraints(self, nodes: Array) -> dict[int, set[int]]:
        """Return the held freedoms of each node, given the [x, y] grid of node numbers.

        A supported edge is hard, as in thin-plate theory: its fibres cannot tilt along it.
        """
        held: dict[int, set[int]] = defaultdict(set)
        lines = (nodes[0], nodes[-1], nodes[:, 0], nodes[:, -1])
        for side, (line, edge) in enumerate(zip(lines, self.plate.edges)):
            along_y = side < 2
            if side % 2 and self.mirrored[side // 2]:
                freedoms = {UX, RY} if along_y else {UY, RX}
            else:
                freedoms = [set(), {UZ, RX if along_y else RY}, {UZ, RX, RY}][edge]
            for node in line.tolist() if freedoms else ():
                held[node] |= freedoms
        # Only rigid motion is removed in plane, so that the edges slide.
        if not self.mirrored[0]:
            held[int(nodes[0, -1])].add(UX)
        if not self.mirrored[1]:
            held[int(nodes[-1, 0])].add(UY)
        if not any(self.mirrored):
            held[int(nodes[0, 0])].add(UX)
        return dict(held)

    def on_exposed_edge(self, points: Array) -> Array:
        """Return which of [point, xy...] lie on a free or clamped edge."""
        (width, height), found = _sides(self.plate), np.zeros(len(points), dtype=bool)
        for side, (at, edge) in enumerate(zip((0, width, 0, height), self.plate.edges)):
            if edge != Edge.SUPPORTED:
                found |= np.abs(points[:, side // 2] - at) < 1e-4 * min(width, height)
        return found


def _sides(plate: Plate) -> tuple[float, float]:
    assert isinstance(plate.outline, Rectangle)
    return plate.outline.width, plate.outline.height
