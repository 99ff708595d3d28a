"""The loops of an outline's text, checked to be one region of a plausible size."""

from __future__ import annotations

import cmath
import math
from functools import lru_cache

import numpy as np

from compas_spandrel.errors import InputError
from compas_spandrel.fe.outline import Loop, Outline
from compas_spandrel.glass.refitting import STRAIGHT_MM, TOLERANCE_MM
from compas_spandrel.glass.wkt import read_wkt

# Beyond these, a number is far more likely to be in another unit than to be meant.
SIDE_MM = (100.0, 20_000.0)
LEAST_ANGLE_DEG = 3.0


@lru_cache(maxsize=4096)
def checked_loops(text: str) -> tuple[Loop, ...]:
    """Return the loops of WKT, moved to the origin, or say what is wrong with them."""
    loops = read_wkt(text)
    corners = [complex(x, y) for x, y, _ in loops[0]]
    if len(loops) == 1 and is_plainly_convex(loops[0], corners):  # Roofs have thousands of these.
        low = complex(min(z.real for z in corners), min(z.imag for z in corners))
        high = complex(max(z.real for z in corners), max(z.imag for z in corners))
        _require_size(high - low)
    else:
        outline = Outline(tuple(_without_repeats(loop) for loop in loops))
        if min(map(len, outline.loops)) < 2:
            raise InputError("a loop of it has no area")
        low, high = outline.bounds
        _require_size(high - low)
        _require_simple(outline)
    return tuple(
        tuple((round(x - low.real, 6), round(y - low.imag, 6), sweep) for x, y, sweep in loop) for loop in loops
    )


def _without_repeats(loop: Loop) -> Loop:
    return tuple(side for side, after in zip(loop, loop[1:] + loop[:1]) if math.dist(side[:2], after[:2]) > STRAIGHT_MM)


def is_plainly_convex(loop: Loop, corners: list[complex]) -> bool:
    if not 3 <= len(loop) <= 4 or any(sweep for _, _, sweep in loop):
        return False
    sides = [end - start for start, end in zip(corners, corners[1:] + corners[:1])]
    if min(map(abs, sides)) <= TOLERANCE_MM:
        return False
    turns = [math.degrees(cmath.phase(after / before)) for before, after in zip(sides[-1:] + sides, sides)]
    return all(1 < math.copysign(1, turns[0]) * turn < 180 - LEAST_ANGLE_DEG for turn in turns)


def _require_size(size: complex) -> None:
    if not SIDE_MM[0] <= min(size.real, size.imag) <= max(size.real, size.imag) <= SIDE_MM[1]:
        raise InputError(
            f"it measures {size.real:g} x {size.imag:g}, outside {SIDE_MM[0]:g} to {SIDE_MM[1]:g} mm: "
            "is it in another unit?"
        )


def _require_simple(outline: Outline) -> None:
    start, sides = outline.facets()
    loop_of, places = outline.loop_of[sides], np.arange(len(start))
    following = np.where(np.roll(loop_of, -1) == loop_of, places + 1, np.searchsorted(loop_of, loop_of)) % len(start)
    step = start[following] - start
    for rows in np.array_split(places, len(places) // 256 + 1):
        local = (start - start[rows, None]) / step[rows, None]
        touches = np.abs(local - local.real.clip(0, 1)) * np.abs(step[rows, None]) <= STRAIGHT_MM
        touches &= (places != rows[:, None]) & (places != following[rows, None])
        before, after = local.imag, local[:, following].imag
        with np.errstate(divide="ignore", invalid="ignore"):
            at = local.real + (local[:, following] - local).real * before / (before - after)
        meets = touches | ((before * after < -1e-18) & (at > 1e-9) & (at < 1 - 1e-9))
        if meets.any():
            row, column = np.argwhere(meets)[0]
            point = start[column] if touches[row, column] else start[rows[row]] + at[row, column] * step[rows[row]]
            raise InputError(f"it crosses or touches itself near ({point.real:.0f} {point.imag:.0f})")
    regions = [Outline((_turned(loop) if Outline((loop,)).area < 0 else loop,)) for loop in outline.loops]
    for number, hole in enumerate(regions[1:], 1):
        if [region.contains(hole.start[:1])[0] for region in regions if region is not hole] != [True] + [False] * (
            len(regions) - 2
        ):
            raise InputError(f"its hole {number} is not in the glass")


def _turned(loop: Loop) -> Loop:
    return tuple((x, y, -before[2]) for (x, y, _), before in zip(loop, loop[-1:] + loop))[::-1]
