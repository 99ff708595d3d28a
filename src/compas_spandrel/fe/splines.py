"""A rectangle under line and patch loads, on splines whose knots follow the loads."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.polynomial.legendre import leggauss
from scipy.interpolate import BSpline

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.fe.axis import Axis, Rule, clenshaw_curtis
from compas_spandrel.fe.newton import minimise
from compas_spandrel.fe.plate import Edge, Plate, Rectangle
from compas_spandrel.fe.recovery import recover
from compas_spandrel.fe.rectangle import RectangleBasis
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.similarity import Similarity, Support
from compas_spandrel.fe.von_karman import VonKarman

DEGREE = 5
_GROWTH = 0.8
_TOLERANCE = 1e-6
_GAUSS, _SAMPLES = leggauss(DEGREE + 2), clenshaw_curtis(8)
_GRID = clenshaw_curtis(400)[0]
# A patch's or a line's knot is left out when it is nearer than this to another, in short sides.
_NEAREST = (1e-3, 1e-2)


def solve_patched(plate: Plate, outline: Rectangle, case: Similarity, refinement: float) -> PlateResults:
    plate = _clipped(plate, outline)
    axes = [_spline_axis(plate, outline, direction, case, refinement) for direction in range(2)]
    basis = RectangleBasis(plate, outline, *axes)
    return recover(basis, minimise(VonKarman(basis), np.zeros(len(basis.load)), _TOLERANCE))


def _clipped(plate: Plate, outline: Rectangle) -> Plate:
    patches = []
    for patch in plate.patches:
        left, right = max(patch.left, 0), min(patch.right, outline.width)
        bottom, top = max(patch.bottom, 0), min(patch.top, outline.height)
        if left >= right or bottom > top or (bottom == top and patch.bottom < patch.top):
            raise InputError(f"{patch} lies off the plate")
        patches.append(patch._replace(left=left, right=right, bottom=bottom, top=top))
    return replace(plate, patches=tuple(patches))


def _spline_axis(plate: Plate, outline: Rectangle, direction: int, case: Similarity, refinement: float) -> Axis:
    half = (outline.width, outline.height)[direction] / 2
    short, (low, high) = min(outline.width, outline.height) / half, plate.edges[2 * direction : 2 * direction + 2]
    stretches = [(p.bottom, p.top) if direction else (p.left, p.right) for p in plate.patches]
    stretches = [(start / half - 1, end / half - 1) for start, end in stretches]
    symmetric = low == high and all(abs(start + end) < 1e-9 for start, end in stretches)
    nonlinearity = (1 + case.load / (40 if case.support == Support.FOUR_EDGES else 2)) ** 0.3
    # The corners of a clamped root are singular, so both axes are fine there.
    rooted = case.support == Support.CANTILEVER
    # So are the ends of a line load.
    coarsest = (0.08 if any(patch.top == patch.bottom for patch in plate.patches) else 0.3) / nonlinearity
    sizes = {
        end: short * (0.02 if rooted and (hold == Edge.CLAMPED or low == high) else coarsest)
        for end, hold in ((-1.0, low), (1.0, high))
    }
    repeats: dict[float, int] = {}
    for start, end in stretches:
        # The third derivative jumps under a line, and the fourth at a patch's side.
        size = min(0.6 * (end - start) or short, coarsest * short)
        for knot in (start, end):
            sizes[knot] = min(size, sizes.get(knot, size))
            if all(abs(knot - other) > _NEAREST[start == end] * short for other in (-1, 1, *repeats)):
                repeats[knot] = 3 if start == end else 2
    breaks = _graded(sizes, sorted({-1.0, 1.0, *repeats}), refinement)
    knots = np.repeat(breaks, [DEGREE + 1, *(repeats.get(knot, 1) for knot in breaks[1:-1].tolist()), DEGREE + 1])
    pieces = np.append(0, breaks[breaks > 1e-9]) if symmetric else breaks
    deflection, airy = (
        partial(_derivatives, BSpline(knots, _kept(len(knots) - DEGREE - 1, *holds, symmetric), DEGREE))
        for holds in ((low, high), (Edge.CLAMPED, Edge.CLAMPED))
    )
    gauss, (samples, weights) = (_composite(rule, pieces, symmetric) for rule in (_GAUSS, _SAMPLES))
    shared = np.arange(len(samples)) - np.arange(len(samples)) // len(_SAMPLES[0])
    merged = np.bincount(shared, samples) / np.bincount(shared), np.bincount(shared, weights)
    return Axis(direction, symmetric, deflection, airy, gauss, merged)


def _graded(sizes: dict[float, float], fixed: list[float], refinement: float) -> Array:
    """Return breaks that include the fixed ones, at these sizes and growing away from them."""
    density = refinement / (list(sizes.values()) + _GROWTH * np.abs(_GRID[:, None] - list(sizes))).min(axis=1)
    parts = np.append(0, (np.diff(_GRID) * (density[1:] + density[:-1]) / 2).cumsum())
    ends, breaks = np.interp(fixed, _GRID, parts), []
    for knot, start, end in zip(fixed, ends, ends[1:]):
        between = np.linspace(start, end, int(np.ceil(end - start - 1e-6)) + 1)[1:-1]
        breaks += [knot, *np.interp(between, parts, _GRID)]
    return np.array([*breaks, 1.0])


def _kept(count: int, low: Edge, high: Edge, symmetric: bool) -> Array:
    """Return each function as a column of B-spline coefficients."""
    single = np.eye(count)
    return (single + single[::-1])[:, low : (count + 1) // 2] if symmetric else single[:, low : count - high]


def _derivatives(spline: BSpline, points: Array, count: int) -> Array:
    return np.array([spline(points, order) for order in range(count)])


def _composite(rule: Rule, breaks: Array, symmetric: bool) -> Rule:
    halves = np.diff(breaks)[:, None] / 2
    return (breaks[:-1, None] + halves * (rule[0] + 1)).ravel(), ((1 + symmetric) * halves * rule[1]).ravel()
