"""The `predictor` and `verify` options: who proposes a make-up, and who checks it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.checks import NONE_PASSES, confirm, lightest
from compas_spandrel.errors import InputError
from compas_spandrel.glass.families import SURROGATE_ASPECT
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.limits import checkers
from compas_spandrel.glass.proposals import CLASSIFIERS, can_propose, propose
from compas_spandrel.glass.response import Responder, own_regressor
from compas_spandrel.glass.shapes import Kind
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import Regressor
from compas_spandrel.units import plain

NAMES = ("regressor", *CLASSIFIERS, "solver")

# A surrogate answers this many cases in little more time than one.
_BATCH = 256
# Rows at a time. The surrogate's arrays stay in cache, and the solver reports progress often.
_SURROGATE_CHUNK = 16_384
_POLYGON_CHUNK = 256
_SOLVER_CHUNK = 16


@dataclass(frozen=True)
class Predictor:
    name: str
    verify: bool = False
    own: Mapping[str, Regressor] = field(default_factory=dict)

    @classmethod
    def parse(cls, predictor: PathLike, verify: bool) -> Predictor:
        if plain(str(predictor)) in NAMES:
            return cls(plain(str(predictor)), verify)
        if not Path(str(predictor)).is_file():
            raise InputError(f"predictor: {str(predictor)!r} is not one of {', '.join(NAMES)}, or a model file")
        return cls(Path(predictor).name, verify, own_regressor(predictor))

    @property
    def solves(self) -> bool:
        """Whether every reported figure is the solver's."""
        return self.verify or self.name == "solver"

    def needs_solver(self, aspect: Array) -> Array:
        return (aspect > SURROGATE_ASPECT) | (aspect < 1 / SURROGATE_ASPECT) | self.solves

    def chunks(self, rows: Array, kind: Kind, aspect: Array) -> list[Array]:
        """Split rows into the pieces to work on, keeping those bound for the solver apart."""
        if kind >= Kind.TRIANGLE:
            parts = [(rows, 1 if kind == Kind.OTHER or self.solves else _POLYGON_CHUNK)]
        else:
            slow = self.needs_solver(aspect)
            parts = [(rows[~slow], _SURROGATE_CHUNK), (rows[slow], _SOLVER_CHUNK)]
        return [part[start : start + size] for part, size in parts for start in range(0, len(part), size)]

    def choose(self, panes: PaneGroup) -> Array:
        """Return each pane's place in its catalogue, or NONE_PASSES."""
        count, checks = len(panes.catalogue.entries), checkers(panes, self._searcher)
        if self.name in CLASSIFIERS and can_propose(panes):
            proposed = np.searchsorted(panes.catalogue.thicknesses[0], propose(self.name, panes))
            chosen = confirm(checks, np.minimum(proposed, count - 1), count)
        else:
            # Looking ahead pays only where no candidate is likely to need the solver.
            quick = self.name != "solver" and panes.kind < Kind.TRIANGLE and not (panes.duty.line or panes.duty.point)
            chosen = lightest(checks, np.zeros(len(panes.rows), dtype=int), count, _BATCH if quick else 1)
        if self.verify:
            chosen = lightest(checkers(panes, self.reporter), np.where(chosen == NONE_PASSES, count - 1, chosen), count)
        return chosen

    @property
    def reporter(self) -> Responder:
        """The source of the figures that are reported."""
        return Responder(self.solves, self.own)

    @property
    def _searcher(self) -> Responder:
        return Responder(self.name == "solver", self.own)

    def assumption(self) -> str:
        if self.name == "solver":
            return "Predictor: the finite-element solver."
        proposal = f"{self.name} proposes for monolithic rectangles, and " if self.name in CLASSIFIERS else ""
        model = f"{self.name} (or the shipped regressor, for other panes)" if self.own else "the regressor"
        verified = " Each result is verified by the solver." if self.verify else ""
        return f"Predictor: {proposal}{model} decides at the unsafe end of its error band.{verified}"
