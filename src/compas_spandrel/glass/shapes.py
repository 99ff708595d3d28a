"""A pane's outline with its supports: checked, tidied, and sorted into the kinds that surrogates know."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from compas_spandrel.errors import InputError
from compas_spandrel.fe.outline import Loop, Outline, cross
from compas_spandrel.fe.outline_limits import require_stable
from compas_spandrel.fe.plate import AROUND, Edge, Edges, Rectangle
from compas_spandrel.fe.similarity import classify
from compas_spandrel.glass import notation
from compas_spandrel.glass.families import greatest_taper
from compas_spandrel.glass.loops import LEAST_ANGLE_DEG, is_plainly_convex
from compas_spandrel.glass.refitting import STRAIGHT_MM, TOLERANCE_MM, Side, refit

MAX_SIDES = 100
POINT_FIXING_MM = 200.0
"""A held hole of this diameter or less, or a held stretch this short between free ones, is a point fixing."""


class Kind(IntEnum):
    """The first four are rectangles, and equal `Support`. Triangles and trapezoids are supported all round."""

    FOUR_EDGES = 0
    THREE_EDGES = 1
    TWO_EDGES = 2
    CANTILEVER = 3
    TRIANGLE = 4
    TRAPEZOID = 5
    OTHER = 6


class Shape(NamedTuple):
    outline: Rectangle | Outline
    """The bottom left corner of the box round it is the origin."""
    edges: tuple[Edge, ...]
    names: tuple[str, ...]
    """Of the edges, as the user knows them."""
    kind: Kind
    width: float
    height: float
    span: float
    """The largest inscribed circle's diameter. A rectangle's depends on its supports, and is not this."""
    area: float
    numbers: tuple[float, ...] = ()
    """A triangle's or a trapezoid's hydraulic diameter, and then its family's inputs."""
    refitted: bool = False


@lru_cache(maxsize=4096)
def rectangle_shape(width: float, height: float, edges: Edges) -> Shape:
    """Return a rectangle whose supports are none of the usual four kinds."""
    outline = Rectangle(width, height).as_outline()
    names = tuple(Edges._fields[side] for side in AROUND)
    return Shape(
        outline,
        tuple(edges[side] for side in AROUND),
        names,
        Kind.OTHER,
        width,
        height,
        min(width, height),
        width * height,
    )


def require_stable_rectangle(edges: Edges) -> None:
    square = rectangle_shape(1.0, 1.0, edges)
    require_stable(square.outline.as_outline(), square.edges)


@lru_cache(maxsize=4096)
def outline_shape(loops: tuple[Loop, ...], supports: str, may_turn: bool) -> Shape:
    """`may_turn` lets a rectangle that is drawn askew count as an upright one, as it may if no load has a place."""
    holds, numbers, tidy, refitted = iter(_holds(loops, supports)), count(1), [], False
    for place, loop in enumerate(loops):
        sides = [Side(complex(x, y), sweep, next(holds), next(numbers)) for x, y, sweep in loop]
        if not is_plainly_convex(loop, [side.start for side in sides]):
            given = [a for a, b in zip(sides, sides[1:] + sides[:1]) if abs(a.start - b.start) > STRAIGHT_MM]
            sides = refit(given)
            refitted |= sum(bool(side.sweep) for side in sides) > sum(bool(side.sweep) for side in given)
        if _is_anticlockwise(sides) == bool(place):
            sides = [a._replace(start=b.start, sweep=-a.sweep) for a, b in zip(sides, sides[1:] + sides[:1])][::-1]
        tidy.append(sides)
    sides = [side for loop in tidy for side in loop]
    outline = Outline(tuple(tuple((s.start.real, s.start.imag, s.sweep) for s in loop) for loop in tidy))
    edges, names = tuple(side.hold for side in sides), tuple(str(side.number) for side in sides)
    if len(tidy) == 1 and (known := _known_shape(outline, sides, names, may_turn)):
        return known
    if len(sides) > MAX_SIDES:
        raise InputError(f"the outline has {len(sides)} sides, over the limit of {MAX_SIDES}")
    if np.abs(np.degrees(outline.angles) - 180).max() > 180 - LEAST_ANGLE_DEG:
        raise InputError(f"the outline has a spike or a slit of under {LEAST_ANGLE_DEG:g} degrees")
    require_stable(outline, edges)
    _refuse_point_fixings(outline, edges)
    size = outline.bounds[1] - outline.bounds[0]
    return Shape(
        outline, edges, names, Kind.OTHER, size.real, size.imag, outline.inscribed_diameter, outline.area, (), refitted
    )


def _is_anticlockwise(sides: list[Side]) -> bool:
    if any(side.sweep for side in sides):
        return Outline((tuple((side.start.real, side.start.imag, side.sweep) for side in sides),)).area > 0
    return sum(cross(a.start, b.start) for a, b in zip(sides, sides[1:] + sides[:1])) > 0


def _holds(loops: tuple[Loop, ...], supports: str) -> list[Edge]:
    """`all` is the outer loop. A side's name stands for the lines that lie along that side of the box round it."""
    held, total = notation.holds(supports), sum(map(len, loops))
    holds = [held.get("all", Edge.FREE)] * len(loops[0]) + [Edge.FREE] * (total - len(loops[0]))
    for name, hold in held.items():
        if isinstance(name, int):
            if name > total:
                raise InputError(f"the outline has {total} edges, so there is no edge {name}")
            holds[name - 1] = hold
        elif name != "all":
            outline, side = Outline(loops), Edges._fields.index(name)
            offsets = np.array([outline.start, outline.end]) - outline.bounds[side % 2]
            along = (np.abs(offsets.imag if side // 2 else offsets.real) <= TOLERANCE_MM).all(axis=0) & (
                outline.sweep == 0
            )
            along &= np.abs(outline.end - outline.start) > 4 * TOLERANCE_MM
            if not along.any():
                raise InputError(f"the outline has no straight {name} edge: number its edges, such as 1+2+4")
            holds = [hold if found else other for found, other in zip(along, holds)]
    return holds


def _refuse_point_fixings(outline: Outline, edges: Sequence[Edge]) -> None:
    for loop in range(len(outline.loops)):
        sides = outline.loop_of == loop
        held, lengths = np.array(edges)[sides] != Edge.FREE, outline.lengths[sides]
        if held.all():
            is_point = loop and lengths.sum() <= math.pi * POINT_FIXING_MM
        else:
            held, lengths = (np.roll(values, -held.argmin()) for values in (held, lengths))
            stretches = np.bincount((~held).cumsum(), lengths * held)
            is_point = ((stretches > 0) & (stretches <= min(POINT_FIXING_MM, lengths.sum() / 10))).any()
        if is_point:
            raise InputError(f"it is held over {POINT_FIXING_MM:g} mm or less, and point fixings are not modelled")


def _known_shape(outline: Outline, sides: list[Side], names: tuple[str, ...], may_turn: bool) -> Shape | None:
    corners, holds = [side.start for side in sides], tuple(side.hold for side in sides)
    if not is_plainly_convex(outline.loops[0], corners):
        return None
    chords = [end - start for start, end in zip(corners, corners[1:] + corners[:1])]
    size = max(z.real for z in corners), max(z.imag for z in corners)
    if len(sides) == 4 and (rectangle := _rectangle(corners, chords, holds, names, may_turn)):
        return rectangle
    if set(holds) != {Edge.SUPPORTED}:
        return None
    area, perimeter = sum(map(cross, corners, chords)) / 2, sum(map(abs, chords))
    hydraulic = 4 * area / perimeter
    if len(sides) == 3:
        short, middle, long = sorted(map(abs, chords))
        apex = math.degrees(math.acos((short**2 + middle**2 - long**2) / (2 * short * middle)))
        return Shape(
            outline, holds, names, Kind.TRIANGLE, *size, hydraulic, area, (hydraulic, max(apex, 60), middle / short)
        )
    for first in sorted(range(4), key=lambda side: -abs(chords[side])):
        _, base, right, left = (
            (z - corners[first]) * abs(chords[first]) / chords[first] for z in corners[first:] + corners[:first]
        )
        if abs(right.imag - left.imag) <= TOLERANCE_MM:
            height, long, short = max(right.imag, left.imag), base.real, (right - left).real
            aspect, skew = (long + short) / 2 / height, abs((right + left - base).real) / 2 / height
            taper = max(long - short, 0) / 2 / height / greatest_taper(aspect)
            halves = cmath.phase(left) / 2, cmath.phase(-base / (right - base)) / 2
            span = min(height, 2 * long / sum(1 / math.tan(half) for half in halves))
            return Shape(outline, holds, names, Kind.TRAPEZOID, *size, span, area, (hydraulic, aspect, taper, skew))
    return None


def _rectangle(
    corners: list[complex], chords: list[complex], holds: tuple[Edge, ...], names: tuple[str, ...], may_turn: bool
) -> Shape | None:
    bottom = min(range(4), key=lambda side: abs(cmath.phase(chords[side])))
    turn = abs(chords[bottom]) / chords[bottom] if may_turn else 1
    local = [z * turn for z in corners[bottom:] + corners[:bottom]]
    xs, ys = [z.real for z in local], [z.imag for z in local]
    if max(map(abs, (ys[1] - ys[0], xs[2] - xs[1], ys[3] - ys[2], xs[0] - xs[3]))) > TOLERANCE_MM:
        return None
    order = [(bottom + AROUND.index(side)) % 4 for side in range(4)]
    edges, width, height = Edges(*(holds[side] for side in order)), max(xs) - min(xs), max(ys) - min(ys)
    if not (support := classify(edges)):
        return None
    outline = Rectangle(round(width, 6), round(height, 6))
    named = tuple(names[side] for side in order)
    return Shape(
        outline, edges, named, Kind(support[0]), outline.width, outline.height, min(width, height), outline.area
    )
