"""CalculiX: S8R shells with large displacements. It gives deflection and stresses, and no risk or fields."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends.program import find_program, run_program
from compas_spandrel.fe.plate import Plate
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.shell_grid import ShellGrid
from compas_spandrel.fe.similarity import within_limits

JOB = "plate"
_S8_NODES = ((0, 0), (2, 0), (2, 2), (0, 2), (1, 0), (2, 1), (1, 2), (0, 1))


def program() -> str:
    return find_program("ccx", "SPANDREL_CCX", "Install CalculiX (on Debian, calculix-ccx)")


def describe() -> str:
    version = re.search(r"Version (\S+)", run_program([program(), "-v"]).stdout)
    return f"CalculiX {version[1]}" if version else "CalculiX"


def solve(plate: Plate) -> PlateResults:
    within_limits(plate)
    grid = ShellGrid.fitted(plate, across=7, grading=4)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"{JOB}.inp").write_text(deck(grid))
        done = run_program([program(), JOB], folder)
        if done.returncode or "*ERROR" in done.stdout:
            reason = " ".join(done.stdout.partition("*ERROR")[2].split())[:200] or f"exit status {done.returncode}"
            raise SolveError(f"CalculiX failed: {reason}")
        return read_results(grid, Path(folder, f"{JOB}.frd"))


def deck(grid: ShellGrid, first_increment: float = 1.0) -> str:
    x, y = (np.interp(np.arange(2 * len(c) - 1) / 2, np.arange(len(c)), c) for c in (grid.x, grid.y))
    node, section = 1 + np.arange(len(x) * len(y)).reshape(len(x), len(y)), grid.plate.section
    lines = ["*NODE"]
    # CalculiX reads only the first 20 characters of a number.
    lines += [f"{node[i, j]},{x[i]:.10g},{y[j]:.10g},0" for i, j in np.ndindex(node.shape) if not (i % 2 and j % 2)]
    lines.append("*ELEMENT,TYPE=S8R,ELSET=PLATE")
    for number, (i, j) in enumerate(np.ndindex(len(grid.x) - 1, len(grid.y) - 1), 1):
        lines.append(",".join(map(str, [number, *(node[2 * i + di, 2 * j + dj] for di, dj in _S8_NODES)])))
    lines.append("*BOUNDARY")
    lines += [f"{n},{freedom},{freedom}" for n, held in grid.restraints(node).items() for freedom in sorted(held)]
    lines += [
        f"*MATERIAL,NAME=ELASTIC\n*ELASTIC\n{section.youngs_modulus:.10g},{section.poissons_ratio:.10g}",
        f"*SHELL SECTION,ELSET=PLATE,MATERIAL=ELASTIC\n{section.thickness:.10g}",
        "*STEP,NLGEOM,INC=1000",
        "*CONTROLS,PARAMETERS=TIME INCREMENTATION\n20,30,9,50,30,4,,10,,",  # Iterate on, rather than cut back.
        f"*STATIC\n{first_increment},1",
        f"*DLOAD\nPLATE,P,{grid.plate.pressure:.10g}",
        "*NODE FILE,OUTPUT=3D,FREQUENCY=1000\nU\n*EL FILE\nS\n*END STEP\n",
    ]
    return "\n".join(lines)


def read_results(grid: ShellGrid, path: Path) -> PlateResults:
    try:
        lines = path.read_text().splitlines()
        reached = float([line for line in lines if line.startswith("  100C")][-1][12:24])
        points, moved, stress = (
            _block(lines, "    2C", 3),
            _block(lines, " -4  DISP", 3),
            _block(lines, " -4  STRESS", 6),
        )
    except (OSError, IndexError, ValueError) as error:
        raise SolveError("CalculiX wrote no whole result") from error
    if abs(reached - 1) > 1e-6 or not len(points) == len(moved) == len(stress) > 0 or not np.isfinite(stress).all():
        raise SolveError(f"CalculiX has no result at the full load: it reached {reached:.0%}")
    xx, yy, zz, xy, yz, zx = stress.T
    largest = np.linalg.eigvalsh(np.array([[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]]).transpose(2, 0, 1))[:, -1]
    exposed = largest[grid.on_exposed_edge(points)]
    return PlateResults(float(np.abs(moved[:, 2]).max()), float(largest.max()), max(exposed.tolist(), default=None))


def _block(lines: list[str], opening: str, components: int) -> Array:
    """Return the last block of its kind. The numbers have fixed columns, and may touch."""
    start = max(i for i, line in enumerate(lines) if line.startswith(opening))
    rows = [line for line in lines[start : lines.index(" -3", start)] if line.startswith(" -1")]
    return np.array([[float(row[13 + 12 * k : 25 + 12 * k]) for k in range(components)] for row in rows])
