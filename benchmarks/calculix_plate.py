"""A quarter of a four-edge pane in CalculiX: S8R shells, hard supports and large displacements."""

import subprocess
import time
from pathlib import Path
from typing import NamedTuple, Optional

import numpy as np

from compas_spandrel.glass import e1300


class Mesh(NamedTuple):
    along_x: int
    along_y: int
    grading: float
    """The size of the elements at the centre over that at the edges."""


class Run(NamedTuple):
    deflection: float
    stress: float
    seconds: float


def solve(pane: dict, mesh: Mesh, first_increment: float, folder: Path) -> Optional[Run]:
    """Return None if CalculiX does not reach the full load. Only the program itself is timed."""
    (folder / "pane.inp").write_text(_deck(pane, mesh, first_increment))
    start = time.perf_counter()
    done = subprocess.run(["ccx", "pane"], cwd=folder, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode or "*ERROR" in done.stdout:
        return None
    lines = (folder / "pane.frd").read_text().splitlines()
    xx, yy, zz, xy, yz, zx = _last_block(lines, "STRESS", 6).T
    tensors = np.array([[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]]).transpose(2, 0, 1)
    return Run(np.abs(_last_block(lines, "DISP", 3)[:, 2]).max(), np.linalg.eigvalsh(tensors).max(), seconds)


def _last_block(lines: list[str], name: str, components: int) -> np.ndarray:
    start = max(i for i, line in enumerate(lines) if line.startswith(f" -4  {name}"))
    rows = [line for line in lines[start : lines.index(" -3", start)] if line.startswith(" -1")]
    return np.array([[float(row[13 + 12 * k : 25 + 12 * k]) for k in range(components)] for row in rows])


def _coordinates(length: float, count: int, grading: float) -> np.ndarray:
    corners = np.append(0, np.cumsum(np.geomspace(1, grading, count)))
    return np.interp(np.arange(2 * count + 1) / 2, np.arange(count + 1), corners) * length / corners[-1]


def _deck(pane: dict, mesh: Mesh, first_increment: float) -> str:
    x = _coordinates(pane["width_mm"] / 2, mesh.along_x, mesh.grading)
    y = _coordinates(pane["height_mm"] / 2, mesh.along_y, mesh.grading)
    node = 1 + np.arange(len(x) * len(y)).reshape(len(x), len(y))
    lines = ["*NODE"]
    lines += [f"{node[i, j]},{x[i]:.6f},{y[j]:.6f},0" for i, j in np.ndindex(node.shape) if not (i % 2 and j % 2)]
    lines.append("*ELEMENT,TYPE=S8R,ELSET=PANE")
    around = ((0, 0), (2, 0), (2, 2), (0, 2), (1, 0), (2, 1), (1, 2), (0, 1))
    for number, (i, j) in enumerate(np.ndindex(mesh.along_x, mesh.along_y), 1):
        lines.append(",".join(map(str, [number, *(node[2 * i + di, 2 * j + dj] for di, dj in around)])))
    lines.append("*BOUNDARY")
    held = ((node[0], (3, 4)), (node[:, 0], (3, 5)), (node[-1], (1, 5)), (node[:, -1], (2, 4)))
    lines += sorted({f"{n},{freedom},{freedom}" for nodes, freedoms in held for n in nodes for freedom in freedoms})
    lines += [
        f"*MATERIAL,NAME=GLASS\n*ELASTIC\n{e1300.YOUNGS_MODULUS},{e1300.POISSONS_RATIO}",
        f"*SHELL SECTION,ELSET=PANE,MATERIAL=GLASS\n{pane['actual_thickness_mm']}",
        "*STEP,NLGEOM,INC=1000",
        "*CONTROLS,PARAMETERS=TIME INCREMENTATION\n20,30,9,50,30,4,,10,,",  # Iterate on, rather than cut back.
        f"*STATIC\n{first_increment},1",
        f"*DLOAD\nPANE,P,{pane['pressure_kpa'] / 1000:.8f}",
        "*NODE FILE,OUTPUT=3D,FREQUENCY=1000\nU\n*EL FILE\nS\n*END STEP\n",
    ]
    return "\n".join(lines)
