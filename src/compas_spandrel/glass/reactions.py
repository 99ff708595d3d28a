"""What a pane asks of its frame."""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.shapes import Kind
from compas_spandrel.units import KPA


def reactions(panes: PaneGroup, pressure_kpa: Array) -> tuple[Array, Array]:
    """Return the force and moment for each length of support, at service loads, by tributary widths."""
    reach, loads, geometry, rows = panes.model().reach, panes.schedule.loads, panes.schedule.geometry, panes.rows
    force, rooted = pressure_kpa * KPA * reach, panes.kind == Kind.CANTILEVER
    moment, short = force * reach / 2, np.minimum(geometry.width[rows], geometry.height[rows])
    if panes.duty.line:
        line, arm = np.abs(loads.line[rows]), reach / 2
        if rooted and geometry.spans_width[rows[0]]:
            line = line * reach / short
        elif rooted:
            arm = reach * (1 - panes.model("line").inputs[1])
        force, moment = np.maximum(force, line), np.maximum(moment, line * arm)
    if panes.duty.point:
        spread = 1000 * np.abs(loads.point[rows]) / short
        force, moment = np.maximum(force, spread), np.maximum(moment, spread * reach)
    return force, moment / 1000 if rooted else np.array(np.nan)
