"""Panes with one kind of shape and one duty, ready to be checked in any make-up of a catalogue."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass import e1300, en16612, uses
from compas_spandrel.glass.catalogue import Catalogue
from compas_spandrel.glass.interlayers import Exposure
from compas_spandrel.glass.load_cases import Case, Term, load_cases
from compas_spandrel.glass.outline_models import OutlineModel, SealedOutline
from compas_spandrel.glass.rectangle_models import RectangleModel, SealedRectangle
from compas_spandrel.glass.reduction import Model
from compas_spandrel.glass.rules import WIND_FACTORS
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.glass.shapes import Kind
from compas_spandrel.glass.shear_moduli import moduli
from compas_spandrel.glass.uses import Duty


class PaneGroup:
    """Its arrays, and the rows that its methods take, count from its own first pane."""

    def __init__(
        self, schedule: Schedule, rows: Array, kind: Kind, duty: Duty, catalogue: Catalogue, as_given: bool = False
    ) -> None:
        """`as_given` leaves out a code's least load."""
        self.as_given = as_given
        self.schedule, self.rows, self.kind, self.duty = schedule, rows, kind, duty
        self.catalogue, self.stack, self.rules = catalogue, catalogue.stack, catalogue.rules
        self.glass_type, self.span, self.area = (
            schedule.glass_type[rows],
            schedule.geometry.span[rows],
            schedule.geometry.area[rows],
        )
        self.deflection_limit = self.rules.deflection_limit(self.span, duty.guard)
        self.has_exposed_edge = kind in (Kind.THREE_EDGES, Kind.TWO_EDGES, Kind.CANTILEVER) or (
            kind == Kind.OTHER and bool(schedule.geometry.has_exposed_edge[rows].any())
        )
        self.cases = load_cases(self.rules, duty, len(self.stack.slots) > 1, any(self.stack.has_laminates))
        self.has_rules = catalogue.largest is not None or duty.needs_laminate or duty.safety_glass
        self._models: dict[tuple[str, float], Model] = {}
        self._moduli: dict[Exposure, Array] = {}

    def model(self, pattern: str = "", height_share: float = 1.0) -> Model:
        if (pattern, height_share) not in self._models:
            self._models[pattern, height_share] = _model_of(self.schedule, self.rows, self.kind, pattern, height_share)
        return self._models[pattern, height_share]

    @property
    def sealed_model(self) -> Model | None:
        return self._models.get(("sealed", 1.0))

    @cached_property
    def risk_scale(self) -> Array:
        """The factor on the allowable risk stress of a unit area."""
        return self.area ** (-1 / e1300.WEIBULL_MODULUS)

    @cached_property
    def pressures(self) -> dict[Term, Array]:
        """The loads on the outer face, in kPa inward."""
        loads, factor = self.schedule.loads, WIND_FACTORS[self.rules.wind]
        inward, outward = factor * loads.inward[self.rows], factor * loads.outward[self.rows]
        if self.rules.is_european and not self.as_given:
            inward, outward = (np.maximum(wind, en16612.LEAST_WIND_KPA) for wind in (inward, outward))
        return {
            Term.INWARD: inward,
            Term.OUTWARD: -outward,
            **({Term.SNOW: loads.snow[self.rows]} if self.duty.weighted else {}),
        }

    @cached_property
    def larger_wind(self) -> Array:
        return np.maximum(self.pressures[Term.INWARD], -self.pressures[Term.OUTWARD])

    def intensity(self, pattern: str) -> Array:
        """Return a concentrated load in its model's unit, positive from inside."""
        loads = self.schedule.loads
        return (
            loads.line[self.rows]
            if pattern == "line"
            else 1000 * loads.point[self.rows] / loads.point_size[self.rows] ** 2
        )

    def moduli(self, exposure: Exposure) -> Array:
        """Return the interlayer's shear modulus as [material, pane], with zero beyond the data."""
        if exposure not in self._moduli:
            self._moduli[exposure] = np.nan_to_num(moduli(self.schedule, self.rows, exposure))
        return self._moduli[exposure]

    def breaches(self, rows: Array, picks: Array) -> Array:
        """Return a place in `uses.BREACHES` for each pair."""
        largest, too_large = self.catalogue.largest, None
        if largest is not None:
            sides = self.schedule.geometry.width[self.rows[rows]], self.schedule.geometry.height[self.rows[rows]]
            too_large = np.logical_or(*(np.sort(sides, axis=0) > largest[:, picks]))
        return uses.breaches(self.duty, self.stack, picks, self.glass_type[rows], too_large)

    def lites(self) -> list[tuple[Case, int]]:
        """Return each case with each slot that it may load."""
        return [(case, slot) for case in self.cases for slot in self.stack.after(case.damage).slots]


def _model_of(schedule: Schedule, rows: Array, kind: Kind, pattern: str, height_share: float) -> Model:
    """The pattern may also be `sealed`: uniform, with every edge supported."""
    if pattern == "sealed":
        if kind < Kind.TRIANGLE:
            return SealedRectangle(schedule, rows, Kind.FOUR_EDGES, "")
        return SealedOutline(schedule, rows, kind, "")
    return (RectangleModel if kind < Kind.TRIANGLE else OutlineModel)(schedule, rows, kind, pattern, height_share)
