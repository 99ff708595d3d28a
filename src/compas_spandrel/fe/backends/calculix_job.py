"""What every CalculiX model shares: the cards of its deck, the run, and the result file."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends.program import find_program, run_program

JOB = "plate"
QUAD_NODES = ((0, 0), (2, 0), (2, 2), (0, 2), (1, 0), (2, 1), (1, 2), (0, 1))
"""Of an S8R shell, or a C3D20R brick's face, in halves of its sides."""
_ENTRIES = 16


class Nodal(NamedTuple):
    """Results at the full load, in the order of the nodes' numbers."""

    points: Array
    moved: Array
    stress: Array
    """[node, (xx, yy, zz, xy, yz, zx)], averaged where elements meet."""

    @property
    def deflection(self) -> float:
        return float(np.abs(self.moved[:, 2]).max())


def program() -> str:
    return find_program("ccx", "SPANDREL_CCX", "Install CalculiX (on Debian, calculix-ccx)")


def row(*entries: Any) -> str:
    """CalculiX reads only 16 entries of a line, and the first 20 characters of a number."""
    texts = [f"{entry:.12g}" for entry in entries]
    return ",\n".join(",".join(texts[at : at + _ENTRIES]) for at in range(0, len(texts), _ENTRIES))


def material(name: str, youngs_modulus: float, poissons_ratio: float) -> str:
    return f"*MATERIAL,NAME={name}\n*ELASTIC\n{row(youngs_modulus, poissons_ratio)}"


def boundary(held: Iterable[tuple[int, int]]) -> str:
    """Hold each (node, freedom)."""
    return "\n".join(["*BOUNDARY", *(row(node, freedom, freedom) for node, freedom in held)])


def equation(terms: Sequence[tuple[int, int, float]]) -> str:
    """Make a sum of (node, freedom, factor) zero. The first is eliminated, so nothing else may hold it."""
    return "\n".join([f"*EQUATION\n{len(terms)}", *(row(*term) for term in terms)])


def step(loads: Sequence[str], first_increment: float = 1.0) -> str:
    return "\n".join(
        [
            "*STEP,NLGEOM,INC=1000",
            "*CONTROLS,PARAMETERS=TIME INCREMENTATION\n20,30,9,50,30,4,,10,,",  # Iterate on, rather than cut back.
            f"*STATIC\n{first_increment},1",
            *loads,
            "*NODE FILE,OUTPUT=3D,FREQUENCY=1000\nU\n*EL FILE\nS\n*END STEP\n",
        ]
    )


def run(deck: str) -> Nodal:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"{JOB}.inp").write_text(deck)
        done = run_program([program(), JOB], folder)
        if done.returncode or "*ERROR" in done.stdout:
            reason = " ".join(done.stdout.partition("*ERROR")[2].split())[:200] or f"exit status {done.returncode}"
            raise SolveError(f"CalculiX failed: {reason}")
        return read_nodal(Path(folder, f"{JOB}.frd"))


def read_nodal(path: Path) -> Nodal:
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
    return Nodal(points, moved, stress)


def largest_principal(stress: Array) -> Array:
    xx, yy, zz, xy, yz, zx = stress.reshape(-1, 6).T
    return np.linalg.eigvalsh(np.array([[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]]).transpose(2, 0, 1))[:, -1]


def _block(lines: list[str], opening: str, components: int) -> Array:
    """Return the last block of its kind. The numbers have fixed columns, and may touch."""
    start = max(i for i, line in enumerate(lines) if line.startswith(opening))
    rows = [line for line in lines[start : lines.index(" -3", start)] if line.startswith(" -1")]
    return np.array([[float(line[13 + 12 * k : 25 + 12 * k]) for k in range(components)] for line in rows])
