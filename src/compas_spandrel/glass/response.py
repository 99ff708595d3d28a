"""Where a pane's response comes from: a surrogate within its domain, and the solver elsewhere."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError, SolveError
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.outline_limits import outline_load_limit
from compas_spandrel.glass.families import FAMILIES, LEVER, Family
from compas_spandrel.glass.reduction import Model
from compas_spandrel.glass.specimen import Specimen
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import Regressor

MODELS = Path(__file__).parent / "models"

CLOSE_CALL = 1.004
"""A pane that passes by this factor at the best estimate, and fails within the band, is solved."""
# Every response grows at least as this power of the load.
_LEAST_GROWTH = 0.3
# Rough solves of a meshed shape are this factor apart in load, and what is read between them is trusted this far.
_RUNG, _ROUGH_MARGIN = 3.0, 0.9


class Response(NamedTuple):
    """NaN where the solver did not converge."""

    value: Array
    high: Array
    solved: Array


class Query(NamedTuple):
    """Some rows of a model, at load numbers and, for laminates, levers."""

    model: Model
    rows: Array
    load: Array
    lever: Array | None

    def take(self, chosen: Array) -> Query:
        return Query(
            self.model, self.rows[chosen], self.load[chosen], None if self.lever is None else self.lever[chosen]
        )

    @property
    def family(self) -> Family | None:
        return self.model.solid_family if self.lever is None and self.model.solid_family else self.model.family

    @property
    def is_solid(self) -> Array:
        """Which rows the monolithic models answer, so that no pane's answer depends on the others'."""
        solid = np.full(len(self.rows), self.model.solid_family is not None)
        return solid if self.lever is None else solid & (np.abs(self.lever - 1) < 1e-9)

    def specimen(self, place: int) -> Specimen:
        """Return the very plate that a surrogate would stand for, if there is one."""
        row, family = int(self.rows[place]), self.model.family
        return family.specimen(*(float(x[row]) for x in self.model.inputs)) if family else self.model.specimen(row)

    def lever_at(self, place: int) -> float:
        return 1.0 if self.lever is None else float(self.lever[place])


@dataclass(frozen=True)
class Responder:
    """Gives one of `Specimen.factors` times the load number."""

    solves: bool = False
    own: Mapping[str, Regressor] = field(default_factory=dict)
    """A user's models, by the name of their family."""

    def __call__(self, query: Query, output: str, allowed: Array, screen: bool) -> Response:
        """With `screen`, what plainly exceeds `allowed` is left unsolved, and gets a value that is too low."""
        value, high, unknown = self._predict(query, output)
        if query.lever is not None or not query.model.solid_family:
            # The monolithic models' bands are too narrow to matter.
            unknown |= (value * CLOSE_CALL <= allowed) & (allowed < high) & ~query.is_solid
        if not np.count_nonzero(unknown):
            return Response(value, high, unknown)
        if screen:
            places = (unknown & np.isnan(value)).nonzero()[0]
            least = self._least(query.take(places), output)
            hopeless = least > allowed[places]
            value[places[hopeless]] = high[places[hopeless]] = least[hopeless]
            unknown[places[hopeless]] = False
        for place in unknown.nonzero()[0].tolist():
            load = float(query.load[place])
            value[place] = high[place] = load * _solve(query.specimen(place), load, query.lever_at(place), output)
        return Response(value, high, unknown)

    def estimate(self, query: Query, output: str) -> Response:
        """Return a value that decides no pass, and so is not worth the full solve of a meshed shape."""
        value, high, unknown = self._predict(query, output)
        for place in unknown.nonzero()[0].tolist():
            specimen, load, lever = query.specimen(place), float(query.load[place]), query.lever_at(place)
            if isinstance(specimen.outline, Outline):
                value[place] = high[place] = _rough(specimen, load, output, lever)
            else:
                value[place] = high[place] = load * _solve(specimen, load, lever, output)
        return Response(value, high, unknown)

    def _predict(self, query: Query, output: str) -> Response:
        family, (model, rows, load, lever) = query.family, query
        if self.solves or family is None:
            return Response(np.full(len(load), np.nan), np.full(len(load), np.nan), np.ones(len(load), dtype=bool))
        if lever is not None and (solid := query.is_solid).any():
            parts = (
                self._predict(query.take(solid)._replace(lever=None), output),
                self._predict(query.take(~solid), output),
            )
            order = np.argsort(np.argsort(~solid, kind="stable"))
            return Response(*(np.concatenate(pair)[order] for pair in zip(*parts)))
        x = [*(values[rows] for values in model.inputs), load]
        if family.layered:
            lever = np.ones(len(load)) if lever is None else lever
            x.append(lever.clip(LEVER.low, LEVER.high) if output == "deflection" else lever)  # It changes only stress.
        regressor = self.own.get(family.name) or shipped_regressor(family.name)
        value, _, high, inside = regressor.predict(np.array(x).T, output)
        return Response(value * load, high * load, ~inside)

    def _least(self, query: Query, output: str) -> Array:
        """Return a value that the response is surely above. To fail a pane by it can only err thick."""
        least, family = np.zeros(len(query.load)), query.family
        if family and not self.solves:
            edge = np.minimum(query.load, family.load.high)
            lever = None if query.lever is None else np.minimum(query.lever, LEVER.high)
            value, high, outside = self._predict(query._replace(load=edge, lever=lever), output)
            least = np.where(outside, 0, value * value / high * (query.load / edge) ** _LEAST_GROWTH)
        for place in (least == 0).nonzero()[0].tolist():
            if isinstance((specimen := query.specimen(place)).outline, Outline):
                rough = _rough(specimen, float(query.load[place]), output, min(query.lever_at(place), 1.0))
                least[place] = _ROUGH_MARGIN * rough
        return least


def _solve(specimen: Specimen, load: float, lever: float, output: str, refinement: float = 1.0) -> float:
    factors = _factors(specimen, load, lever, refinement)
    return factors.get(output, 0.0) if factors else math.nan


@lru_cache(maxsize=16_384)
def _factors(specimen: Specimen, load: float, lever: float, refinement: float) -> Mapping[str, float]:
    """Each check asks for its own output, and schedules repeat their panes."""
    try:
        return specimen.factors(load, lever, refinement)
    except (SolveError, InputError):
        return {}


def _rough(specimen: Specimen, load: float, output: str, lever: float) -> float:
    """Read a meshed shape's response off a parabola through three rough solves, which all its make-ups share."""
    top = float(outline_load_limit(specimen.outline.as_outline(), specimen.edges, 1e-9))
    below = min(math.log(top / max(load, 1e-300), _RUNG), 9.0)  # So far below the limit, the response is linear.
    rungs = max(round(below), 1) + np.arange(-1, 2)
    factors = np.array([_solve(specimen, top / _RUNG**rung, 1.0, output, 0.0) for rung in rungs.tolist()])
    if not (factors > 0).all():
        return float(factors.min()) * load
    return (
        load
        * (1.0 if output == "deflection" else lever)
        * math.exp(np.polyval(np.polyfit(rungs, np.log(factors), 2), below))
    )


def model_name(family: str, kind: str) -> str:
    return f"{family}.{kind}.npz"


@cache
def shipped_regressor(family: str) -> Regressor:
    return Regressor.load(MODELS / model_name(family, "regressor"))


def own_regressor(path: PathLike) -> dict[str, Regressor]:
    """Load a user's model of one of the glass problems, under the name of the family that it stands for."""
    regressor = Regressor.load(path)
    numeric = {name for name, target in regressor.targets.items() if not target.classes}
    for name, family in FAMILIES.items():
        if regressor.problem == family.problem.name and set(family.problem.outputs) <= numeric:
            return {name: regressor}
    raise InputError(
        f"{path} is a model of {regressor.problem}: sizing needs every output of a dimensionless glass problem, "
        "such as glass.four_edges"
    )
