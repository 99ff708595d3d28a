"""Panes with one kind of support, ready to be checked at any thickness."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.checks import Check, Checker
from compas_spandrel.fe.similarity import Support, limit_name, load_limit, load_shape
from compas_spandrel.glass import e1300
from compas_spandrel.glass.response import Responder, Response
from compas_spandrel.glass.rules import WIND_FACTORS, Rules
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.units import KPA

MODEL_LIMIT = "model limit"


class Limit(NamedTuple):
    """A cap on one output of the plate, for each pane."""

    name: str
    clause: str
    output: str
    allowed: Array
    """In mm or MPa."""
    load_factor: Array | None = None
    """The output is taken at the design load divided by this."""


@dataclass(frozen=True)
class PaneGroup:
    support: Support
    span: Array
    aspect: Array
    pressure_kpa: Array
    """The design load."""
    unit_load: Array
    """The load number at a thickness of 1 mm."""
    deflection: Limit
    strength: Limit
    edge: Limit | None

    @classmethod
    def of(cls, schedule: Schedule, rows: Array, support: Support, rules: Rules) -> PaneGroup:
        span, aspect, glass_type = schedule.span[rows], schedule.aspect[rows], schedule.glass_type[rows]
        pressure = schedule.pressure_kpa[rows] * WIND_FACTORS[rules.wind]
        unit_load = pressure * (KPA / e1300.YOUNGS_MODULUS) * np.square(span * span) * load_shape(support, aspect)
        deflection = Limit("deflection", "the project's limit", "deflection", rules.deflection_limit(span))
        if rules.method == "resistance":
            allowed = e1300.allowable_risk_stress(span * span * aspect, rules.breakage)
            strength = Limit("strength", "E1300 load resistance", "risk_stress", allowed, rules.load_factor(glass_type))
        else:
            allowed = rules.allowable_stress(glass_type, np.full_like(glass_type, e1300.Finish.SEAMED))
            strength = Limit("strength", "E1300 allowable stress of a seamed edge", "stress", allowed)
        edge = None
        if support != Support.FOUR_EDGES:
            allowed = rules.allowable_stress(glass_type, schedule.finish[rows])
            edge = Limit("edge", "E1300 allowable edge stress", "edge_stress", allowed)
        return cls(support, span, aspect, pressure, unit_load, deflection, strength, edge)

    def load(self, rows: Array, thickness: Array, limit: Limit | None = None) -> Array:
        """Return the load number: of the design load, or of the load at which a limit is checked."""
        load = self.unit_load[rows] / np.square(thickness * thickness)
        return load if limit is None or limit.load_factor is None else load / limit.load_factor[rows]

    def load_limit(self, rows: Array, thickness: Array) -> Array:
        return load_limit(self.support, self.aspect[rows], self.span[rows] / thickness)

    def scale(self, output: str, rows: Array, thickness: Array) -> Array:
        """Return the factor from a response to mm or MPa."""
        return thickness if output == "deflection" else e1300.YOUNGS_MODULUS * np.square(thickness / self.span[rows])

    def respond(self, responder: Responder, output: str, rows: Array, thickness: Array, load: Array) -> Response:
        """Return an output in mm or MPa."""
        value, high, solved = responder(output, self.aspect[rows], load)
        scale = self.scale(output, rows, thickness)
        return Response(value * scale, high * scale, solved)

    def model_check(self, rows: Array, thickness: Array) -> Check:
        # A long duration checks strength above the design load, and that load must be within the model too.
        load = np.maximum(self.load(rows, thickness), self.load(rows, thickness, self.strength))
        return Check(MODEL_LIMIT, limit_name(self.support), load, self.load_limit(rows, thickness))

    def checkers(self, responder: Responder, thicknesses: Array) -> list[Checker]:
        """Return the checks of candidates with these minimum thicknesses. The model's is first, to spare the rest."""

        def check(limit: Limit, rows: Array, candidates: Array) -> Check:
            thickness = thicknesses[candidates]
            response = self.respond(responder, limit.output, rows, thickness, self.load(rows, thickness, limit))
            return Check(limit.name, limit.clause, response.high, limit.allowed[rows])

        def check_model(rows: Array, candidates: Array) -> Check:
            return self.model_check(rows, thicknesses[candidates])

        return [check_model, *(partial(check, limit) for limit in self._limits())]

    def _limits(self) -> Iterator[Limit]:
        if np.isfinite(self.deflection.allowed).any():
            yield self.deflection
        if self.edge is not None:
            yield self.edge
        yield self.strength
