"""Between the edges that a user numbers on a `Pane`, and the sides that a schedule knows.

A curved edge can be many sides of an outline, and a rectangle's sides have names.
"""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Sequence

from compas_spandrel.errors import InputError
from compas_spandrel.glass import notation
from compas_spandrel.glass.pane import Pane
from compas_spandrel.units import plain

_RECTANGLE = ("bottom", "right", "top", "left")


def supports_by_side(pane: Pane) -> str:
    """Return a pane's supports as a schedule writes them."""
    if pane.outline_mm and not pane.edge_sides:
        return str(pane.supports)
    names: Sequence[str] = _RECTANGLE
    if pane.edge_sides:
        ends = list(itertools.accumulate(pane.edge_sides))
        names = [f"{start + 1}-{end}" for start, end in zip([0, *ends], ends)]
    parts = []
    for edge, hold in notation.holds(plain(str(pane.supports))).items():
        if isinstance(edge, int) and edge > len(names):
            raise InputError(f"the pane's last edge is {len(names)}, so there is no edge {edge}")
        parts.append(f"{names[edge - 1] if isinstance(edge, int) else edge}:{hold.name.lower()}")
    return "+".join(parts)


def edge_names(pane: Pane, sides: tuple[str, ...]) -> tuple[str, ...]:
    """Return the user's name for each of the sides that the solver names."""
    if not pane.edge_sides:
        return sides
    ends = list(itertools.accumulate(pane.edge_sides))
    return tuple(str(bisect.bisect_left(ends, int(side)) + 1) for side in sides)
