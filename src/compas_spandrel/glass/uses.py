"""What a pane's use demands of its make-up, and the user's own criteria. None of these depends on the load."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.e1300 import GlassType
from compas_spandrel.glass.stack import Stack

OVERHEAD_BELOW_DEG = 75.0
OVERHEAD_BREAKAGE = 0.001
OVERHEAD_INTERLAYER_MM = 0.76
GUARD_GLASS_MM = 6.0
GUARD_STRESS = np.array([6000.0, 12_000.0, 24_000.0]) * 0.006894757 / 4
"""By glass type: the mean modulus of rupture, over the factor of safety of IBC 2015, 2407.1.1."""
GUARD_LINE_KN_PER_M, GUARD_POINT_KN = 0.73, 0.89
"""50 plf and 200 lbf, of IBC 2015, 1607.8.1."""

BREACHES = (
    "",
    f"overhead glass needs a laminated lowest lite, with {OVERHEAD_INTERLAYER_MM} mm of interlayer",
    f"a guard needs an inner lite of laminated HS or FT glass, of {GUARD_GLASS_MM:g} mm or more",
    "safety glass is laminated or FT, on both faces",
    "a check with one ply broken needs a laminated inner lite",
    "the pane is larger than the largest size",
)


class Duty(NamedTuple):
    """What a group of panes has in common, besides the kind of their shape."""

    overhead: bool = False
    guard: bool = False
    safety_glass: bool = False
    broken_ply: bool = False
    weighted: bool = False
    """Whether self-weight and snow act."""
    line: bool = False
    point: bool = False
    line_roves: bool = False

    @property
    def concentrated(self) -> list[str]:
        return ["line"] * self.line + ["point"] * self.point

    @property
    def needs_laminate(self) -> bool:
        return self.overhead or self.guard or self.broken_ply


def breaches(duty: Duty, stack: Stack, picks: Array, given: Array, too_large: Array | None) -> Array:
    """Return the place in BREACHES of the first rule that each make-up breaks, on a pane of the given glass type."""
    laminated, types = stack.laminated[-1, picks], stack.glass_types(-1, picks, given)
    broken: list[Array | bool] = [False] * len(BREACHES)
    if duty.overhead:
        broken[1] = stack.inner_interlayer[picks] < OVERHEAD_INTERLAYER_MM
    if duty.guard:
        thin = np.array([makeup.lites[-1].glass_mm < GUARD_GLASS_MM for makeup in stack.makeups])
        broken[2] = ~laminated | (types == GlassType.AN) | thin[picks]
    if duty.safety_glass:
        outer = stack.laminated[0, picks] | (stack.glass_types(0, picks, given) == GlassType.FT)
        broken[3] = ~(outer & (laminated | (types == GlassType.FT)))
    broken[4:] = duty.broken_ply & ~laminated, False if too_large is None else too_large
    return np.argmax(np.broadcast_arrays(*broken), axis=0)
