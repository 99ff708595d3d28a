"""Make-ups as arrays. A slot is a lite's place from the outside."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass import e1300
from compas_spandrel.glass.laminates import Effective, Layers
from compas_spandrel.glass.makeup import NOT_GIVEN, Lite, Makeup

WHOLE, UPPER_LITE_BROKEN, PLY_BROKEN = "", "upper lite broken", "one ply broken"
_KPA_PER_KG_M2 = 0.00980665


class Stack:
    """Arrays are [slot, make-up], or by make-up. A slot that a make-up lacks repeats its last lite."""

    def __init__(self, makeups: Sequence[Makeup], thickness: Callable[[float], float]) -> None:
        self.makeups, self._thickness = makeups, thickness
        self.lite_counts = np.array([len(makeup.lites) for makeup in makeups])
        self.slots = range(int(self.lite_counts.max()))
        self._lites = [[m.lites[min(slot, len(m.lites) - 1)] for m in makeups] for slot in self.slots]
        self.present = self.lite_counts > np.array(self.slots)[:, None]
        self.layers = [Layers.of(lites, thickness) for lites in self._lites]
        self.laminated = self._each(lambda lite: len(lite.plies) > 1)
        self.has_laminates = [bool(slot.any()) for slot in self.laminated]
        self.is_ragged = [not slot.all() for slot in self.present]
        self.material = self._each(lambda lite: lite.material)
        self.weight_kpa = self._each(lambda lite: lite.kg_per_m2 * _KPA_PER_KG_M2) * self.present
        self.cavities = np.array([[*(gap.width for gap in m.cavities), np.inf, np.inf][:2] for m in makeups]).T
        self._types = np.array([self._each(lambda lite, given=given: _weakest(lite, given)) for given in range(3)])  # type: ignore[misc]
        self._names_types = any(ply.glass_type != NOT_GIVEN for makeup in makeups for ply in makeup.plies)

    def _each(self, value: Callable[[Lite], float]) -> Array:
        return np.array([[value(lite) for lite in lites] for lites in self._lites])

    def solid(self, slot: int, picks: Array) -> Effective:
        """Return the lites of a slot that has no laminates."""
        return Effective(self.layers[slot].layered.take(picks), self.layers[slot].total.take(picks))

    def glass_types(self, slot: int, picks: Array, given: Array) -> Array:
        """Return each lite's weakest type. A ply that names none is of the given type."""
        return self._types[given, slot, picks] if self._names_types else given

    def table_cubes(self, long: bool) -> Array:
        """Return the stiffnesses by which E1300 shares load. Beside monolithic glass, a long load uncouples plies."""
        apart = long & ~self.laminated.all(axis=0)
        return np.where(apart, [layers.layered for layers in self.layers], self._designated) * self.present

    @cached_property
    def _designated(self) -> Array:
        def cube(lite: Lite) -> float:
            nominals = [ply.nominal for ply in lite.plies]
            if not lite.interlayers:
                return self._thickness(nominals[0]) ** 3
            return self._thickness(e1300.designation(nominals, sum(lite.interlayers))) ** 3

        return self._each(cube)

    @cached_property
    def _damaged(self) -> dict[str, Stack]:
        lowest = [Makeup(makeup.lites[-1:]) for makeup in self.makeups]
        cracked = [m._replace(lites=(*m.lites[:-1], m.lites[-1].with_ply_broken())) for m in self.makeups]
        return {UPPER_LITE_BROKEN: Stack(lowest, self._thickness), PLY_BROKEN: Stack(cracked, self._thickness)}

    def after(self, damage: str) -> Stack:
        return self._damaged[damage] if damage else self

    @cached_property
    def inner_interlayer(self) -> Array:
        """The thickest interlayer of the inner lite, or zero."""
        return np.array([max(makeup.lites[-1].interlayers, default=0.0) for makeup in self.makeups])


def _weakest(lite: Lite, given: int) -> int:
    return min(given if ply.glass_type == NOT_GIVEN else ply.glass_type for ply in lite.plies)
