"""Solvers behind one seam: a plate model goes in, and its results come out."""

from __future__ import annotations

import importlib
from typing import Protocol, cast

from compas_spandrel.errors import InputError
from compas_spandrel.fe.plate import Plate
from compas_spandrel.fe.results import PlateResults

NAMES = ("builtin", "calculix", "opensees")


class Backend(Protocol):
    """Anything with these two; a module will do."""

    def solve(self, plate: Plate) -> PlateResults:
        """Return converged results, or raise `SolveError`."""

    def describe(self) -> str:
        """Return the solver's name and version, or raise `InputError` if it cannot be run."""


def find_backend(name: str) -> Backend:
    if str(name).lower() not in NAMES:
        raise InputError(f"backend: {name!r} is not one of {', '.join(NAMES)}")
    return cast(Backend, importlib.import_module(f"{__name__}.{name.lower()}"))
