"""Solvers behind one seam: a plate model goes in, and its results come out."""

from typing import Protocol

from compas_spandrel.fe.plate import Plate
from compas_spandrel.fe.results import PlateResults


class Backend(Protocol):
    """Anything with this `solve`; a module will do."""

    def solve(self, plate: Plate) -> PlateResults:
        """Return converged results, or raise `SolveError`."""
