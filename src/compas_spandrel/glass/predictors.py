"""The `predictor` and `verify` options: who proposes a thickness, and who checks it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.checks import NONE_PASSES, confirm, lightest
from compas_spandrel.errors import InputError
from compas_spandrel.fe.similarity import Support
from compas_spandrel.glass import e1300
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.problems import SURROGATE_ASPECT
from compas_spandrel.glass.proposals import CLASSIFIERS, propose
from compas_spandrel.glass.response import Responder, own_regressor, shipped_regressor
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import Regressor
from compas_spandrel.units import plain

NAMES = ("regressor", *CLASSIFIERS, "solver")

# A surrogate answers this many cases in little more time than one.
_BATCH = 256
# Rows at a time. The surrogate's arrays stay in cache, and the solver reports progress often.
_SURROGATE_CHUNK = 16_384
_SOLVER_CHUNK = 16


@dataclass(frozen=True)
class Predictor:
    name: str
    verify: bool = False
    own: tuple[Support, Regressor] | None = None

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

    def chunks(self, rows: Array, aspect: Array) -> list[Array]:
        """Split rows into the pieces to work on, keeping those bound for the solver apart."""
        slow = self.needs_solver(aspect)
        parts = ((rows[~slow], _SURROGATE_CHUNK), (rows[slow], _SOLVER_CHUNK))
        return [part[start : start + size] for part, size in parts for start in range(0, len(part), size)]

    def choose(self, panes: PaneGroup, nominals: Array) -> Array:
        """Return each pane's place in `nominals`, or NONE_PASSES."""
        thicknesses, count = e1300.minimum_thickness(nominals), len(nominals)
        checkers = panes.checkers(self._searcher(panes.support), thicknesses)
        batch = 1 if self.name == "solver" else _BATCH
        if self.name in CLASSIFIERS:
            proposed = np.minimum(np.searchsorted(nominals, propose(self.name, panes)), count - 1)
            chosen = confirm(checkers, proposed, count)
        else:
            chosen = lightest(checkers, np.zeros(len(panes.span), dtype=int), count, batch)
        if self.verify:
            start = np.where(chosen == NONE_PASSES, count - 1, chosen)
            chosen = lightest(panes.checkers(self.reporter(panes.support), thicknesses), start, count)
        return chosen

    def reporter(self, support: Support) -> Responder:
        """Return the source of the figures that are reported."""
        return Responder(support, None) if self.verify else self._searcher(support)

    def assumption(self) -> str:
        if self.name == "solver":
            return "Predictor: the finite-element solver."
        proposal = f"{self.name} proposes, and " if self.name in CLASSIFIERS else ""
        model = f"{self.name} (or the shipped regressor, for other supports)" if self.own else "the regressor"
        verified = " Each result is verified by the solver." if self.verify else ""
        return f"Predictor: {proposal}{model} decides at the unsafe end of its error band.{verified}"

    def _searcher(self, support: Support) -> Responder:
        if self.own and self.own[0] == support:
            return Responder(*self.own)
        return Responder(support, None if self.name == "solver" else shipped_regressor(support))
