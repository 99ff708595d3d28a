"""CalculiX with large displacements. It gives deflection and stresses, and no risk or fields.

A rectangle on the usual supports is a grid of S8R shells, and anything else is a layer of solids.
"""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends import calculix_job as job
from compas_spandrel.fe.backends.calculix_job import program
from compas_spandrel.fe.backends.program import run_program
from compas_spandrel.fe.plate import Plate
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.shell_grid import ShellGrid, fits_grid, unmodelled
from compas_spandrel.fe.similarity import within_limits


def describe() -> str:
    version = re.search(r"Version (\S+)", run_program([program(), "-v"]).stdout)
    return f"CalculiX {version[1]}" if version else "CalculiX"


def solve(plate: Plate) -> PlateResults:
    if feature := unmodelled(plate, any_outline=True):
        raise SolveError(f"the CalculiX back end cannot model {feature}: use the built-in one")
    if not fits_grid(plate):
        from compas_spandrel.fe.backends.calculix_solids import SolidLayer

        layer = SolidLayer.fitted(plate)
        return layer.results(job.run(layer.deck()))
    within_limits(plate)
    grid = ShellGrid.fitted(plate, across=7, grading=4)
    return _results(grid, job.run(deck(grid)))


def deck(grid: ShellGrid, first_increment: float = 1.0) -> str:
    x, y = (np.interp(np.arange(2 * len(c) - 1) / 2, np.arange(len(c)), c) for c in (grid.x, grid.y))
    node, section = 1 + np.arange(len(x) * len(y)).reshape(len(x), len(y)), grid.plate.section
    lines = ["*NODE"]
    lines += [job.row(node[i, j], x[i], y[j], 0) for i, j in np.ndindex(node.shape) if not (i % 2 and j % 2)]
    lines.append("*ELEMENT,TYPE=S8R,ELSET=PLATE")
    for number, (i, j) in enumerate(np.ndindex(len(grid.x) - 1, len(grid.y) - 1), 1):
        lines.append(job.row(number, *(node[2 * i + di, 2 * j + dj] for di, dj in job.QUAD_NODES)))
    lines += [
        job.boundary((n, freedom) for n, held in grid.restraints(node).items() for freedom in sorted(held)),
        job.material("ELASTIC", section.youngs_modulus, section.poissons_ratio),
        f"*SHELL SECTION,ELSET=PLATE,MATERIAL=ELASTIC\n{job.row(section.thickness)}",
        job.step([f"*DLOAD\nPLATE,P,{job.row(grid.plate.pressure)}"], first_increment),
    ]
    return "\n".join(lines)


def read_results(grid: ShellGrid, path: Path) -> PlateResults:
    return _results(grid, job.read_nodal(path))


def _results(grid: ShellGrid, nodal: job.Nodal) -> PlateResults:
    largest = job.largest_principal(nodal.stress)
    exposed = largest[grid.on_exposed_edge(nodal.points)]
    return PlateResults(nodal.deflection, float(largest.max()), max(exposed.tolist(), default=None))
