"""Where a point load may do most harm.

In linear theory that is the softest point. A pane that deflects several thicknesses carries a central load as a
membrane, and its stress is then up to 40 % higher with the load nearer a support.
"""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.outline_limits import as_outlined, linear_response
from compas_spandrel.fe.plate import Edge, Patch, Plate, Rectangle
from compas_spandrel.fe.similarity import classify

# Of the way from a support to the softest point.
_SHARES = 0.62 ** np.arange(6)
_SQUARE = np.array([-1 - 1j, -1j, 1 - 1j, 1, 1 + 1j, 1j, -1 + 1j, -1]) / 2
_SLACK = 1e-6


def trial_places(plate: Plate) -> list[list[Patch]]:
    """Return paths of places for the plate's last patch, which is square."""
    patch, outline = plate.patches[-1], plate.outline
    size = patch.right - patch.left
    if isinstance(outline, Rectangle) and classify(plate.edges):
        paths = [_on_rectangle(outline, plate.edges, size)]
    else:
        plate = as_outlined(plate)
        paths = _on_outline(plate.outline.as_outline(), plate.edges, size)
    return [[square_patch(centre, size, patch.intensity) for centre in dict.fromkeys(path.tolist())] for path in paths]


def square_patch(centre: complex, size: float, pressure: float) -> Patch:
    return Patch(
        centre.real - size / 2, centre.imag - size / 2, centre.real + size / 2, centre.imag + size / 2, pressure
    )


def fits(outline: Outline, centres: Array, size: float) -> Array:
    """Whether a square round each centre lies wholly on the glass."""
    inside = outline.contains((centres[:, None] + _SQUARE * size * (1 - _SLACK)).ravel()).reshape(len(centres), -1)
    offsets = outline.nearest(centres) - centres[:, None]
    clear = np.maximum(np.abs(offsets.real), np.abs(offsets.imag)).min(axis=1) > size / 2 * (1 - _SLACK)
    return inside.all(axis=1) & clear


def _on_rectangle(outline: Rectangle, edges: tuple[Edge, ...], size: float) -> Array:
    sides = (outline.width, outline.height)
    spanning = [direction for direction in range(2) if Edge.FREE not in edges[2 * direction : 2 * direction + 2]]
    moving = min(spanning, key=sides.__getitem__, default=None)
    coordinates = []
    for direction, side in enumerate(sides):
        low, high = edges[2 * direction : 2 * direction + 2]
        share = 1.0 if high == Edge.FREE else 0.0 if low == Edge.FREE else 0.5
        coordinates.append(np.clip(side * share * (_SHARES if direction == moving else 1), size / 2, side - size / 2))
    return np.atleast_1d(coordinates[0] + 1j * coordinates[1])


def _on_outline(outline: Outline, edges: tuple[Edge, ...], size: float) -> list[Array]:
    linear, held = linear_response(outline, edges), np.flatnonzero(edges)
    nearest = outline.nearest(np.array([linear.softest]))[0, held]
    support = nearest[np.abs(nearest - linear.softest).argmin()]
    paths = [support + _SHARES * (linear.softest - support)]
    if Edge.FREE in edges:  # The edge of a hole or a notch may be weak without being soft.
        paths.append(np.array([linear.most_stressed]))
    steps = np.linspace(-4, 4, 49)
    nudges = (steps[:, None] + 1j * steps).ravel() * size
    nudges = nudges[np.argsort(np.abs(nudges), kind="stable")]
    placed = [[centre + nudges[fits(outline, centre + nudges, size)][:1] for centre in path] for path in paths]
    found = [centres for centres in map(np.concatenate, placed) if centres.size]
    if not found:
        raise InputError(f"a point load of {size:g} mm square does not fit on the pane")
    return found


def worst_line_height(outline: Outline, edges: tuple[Edge, ...]) -> float:
    """Return the level of the softest point or, if the pane ends in a tip there, a level where it has some width."""
    softest, (low, high) = linear_response(outline, edges).softest, outline.bounds
    levels = np.append(softest.imag, np.linspace(low.imag, high.imag, 21))
    widths = np.array([np.diff(outline.chords(level)).sum() for level in levels])
    reach = 1 - np.abs(levels - softest.imag) / max(high.imag - softest.imag, softest.imag - low.imag)
    return float(levels[(widths * reach).argmax()])
