"""Outlines as well-known text: POLYGON, and CURVEPOLYGON with CIRCULARSTRING and COMPOUNDCURVE."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Iterator, Sequence

from compas_spandrel.errors import InputError
from compas_spandrel.fe.outline import Loop, along_arc

MAX_POINTS = 2000
_CLOSED_MM = 1e-3
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
_POINT = re.compile(rf" ?({_NUMBER}) ({_NUMBER}) ?")
_RUN = re.compile(r"(circularstring|linestring|)\(([^()]*)\)")
_SKELETON = re.compile(r"(?:curve)?polygon\((?:#|compoundcurve\(#(?:,#)*\))(?:,(?:#|compoundcurve\(#(?:,#)*\)))*\)")
_EXAMPLE = "such as POLYGON((0 0,2200 0,800 1700,0 0))"


def read_wkt(text: str) -> list[Loop]:
    """Return the loops of plain text, as they were written."""
    if text.count(",") > MAX_POINTS or len(text) > 50 * MAX_POINTS:
        raise InputError(f"it has more than the limit of {MAX_POINTS:,} points")
    tidy = re.sub(" ?([(),]) ?", r"\1", text)
    skeleton = _RUN.sub("#", tidy)
    if not _SKELETON.fullmatch(skeleton):
        raise InputError(f"{text[:60]!r} is not one flat polygon in WKT, {_EXAMPLE}")
    runs = iter(_RUN.findall(tidy))
    return [
        _loop([next(runs) for _ in range(ring.count("#"))])
        for ring in re.findall(r"compoundcurve\([^)]*\)|#", skeleton)
    ]


def _loop(runs: list[tuple[str, str]]) -> Loop:
    sides: list[tuple[complex, float]] = []
    end = None
    for kind, listed in runs:
        points = [_point(pair) for pair in listed.split(",")]
        if end is not None and abs(points[0] - end) > _CLOSED_MM:
            raise InputError(f"it has a gap after ({end.real:g} {end.imag:g})")
        end = points[-1]
        sides += _arcs(points) if kind == "circularstring" else [(point, 0.0) for point in points[:-1]]
    if end is None or len(sides) < 2 or abs(sides[0][0] - end) > _CLOSED_MM:
        raise InputError(f"it is not closed: a loop must end at its first point, {_EXAMPLE}")
    return tuple((point.real, point.imag, sweep) for point, sweep in sides)


def _point(pair: str) -> complex:
    found = _POINT.fullmatch(pair)
    if not found or not abs(float(found[1])) + abs(float(found[2])) < 1e12:
        raise InputError(f"{pair[:40]!r} is not an x and a y, {_EXAMPLE}")
    return complex(float(found[1]), float(found[2]))


def _arcs(points: list[complex]) -> Iterator[tuple[complex, float]]:
    if len(points) % 2 == 0 or len(points) < 3:
        raise InputError("a CIRCULARSTRING needs an odd number of points, from three")
    for start, middle, end in zip(points[::2], points[1::2], points[2::2]):
        if middle in (start, end):
            raise InputError(f"an arc repeats the point ({middle.real:g} {middle.imag:g})")
        if abs(end - start) <= _CLOSED_MM:  # A whole circle, through the ends of a diameter.
            yield from [(start, math.pi), (middle, math.pi)]
        else:
            yield start, sweep_through(start, middle, end)


def sweep_through(start: complex, middle: complex, end: complex) -> float:
    """Return the angle that the arc through three points turns through."""
    return 2 * cmath.phase((end - middle) / (middle - start))


def write_wkt(loops: Sequence[Loop]) -> str:
    def pair(point: complex) -> str:
        return f"{round(point.real, 2) + 0:.10g} {round(point.imag, 2) + 0:.10g}"

    rings, curved = [], any(sweep for loop in loops for _, _, sweep in loop)
    for loop in loops:
        points = [complex(x, y) for x, y, _ in (*loop, loop[0])]
        if not curved:
            rings.append(f"({','.join(map(pair, points))})")
            continue
        runs = (
            f"CIRCULARSTRING({pair(a)},{pair(along_arc(a, b, sweep, 0.5))},{pair(b)})"
            if sweep
            else f"({pair(a)},{pair(b)})"
            for a, b, (_, _, sweep) in zip(points, points[1:], loop)
        )
        rings.append(f"COMPOUNDCURVE({','.join(runs)})")
    return f"{'CURVE' * curved}POLYGON({','.join(rings)})"
