"""The solver on whole outlines, against reference values and the time that CalculiX takes for the same accuracy."""

from __future__ import annotations

import itertools
import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from harness import best_time, print_table, reference_rows

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.backends import calculix_job as job
from compas_spandrel.fe.backends.calculix_solids import SolidLayer, quad_places, quadrilaterals
from compas_spandrel.fe.backends.program import run_program
from compas_spandrel.fe.corners import Joints, singular_corners
from compas_spandrel.fe.elements import Elements
from compas_spandrel.fe.meshing import first_mesh
from compas_spandrel.fe.outline import Loop, Outline
from compas_spandrel.fe.plate import Edge, Patch, Plate, Rectangle, Section
from compas_spandrel.fe.results import PlateResults

REFERENCE = {row["id"]: row for row in reference_rows("plates/calculix_plates.csv")}
QUARTER = math.pi / 2
GRADINGS = (1, 2, 4, 8, 20)
_WEDGE = np.vstack([np.eye(3), (np.eye(3) + np.roll(np.eye(3), 1, axis=1)) / 2])


def polygon(*corners: complex, sweep: float = 0.0) -> Loop:
    return tuple((corner.real, corner.imag, sweep) for corner in corners)


def pane(thickness: float, kpa: float, *loops: Loop) -> Plate:
    """The outer loop is supported, and holes are free."""
    outline = Outline(loops)
    edges = tuple(Edge.FREE if loop else Edge.SUPPORTED for loop in outline.loop_of)
    return Plate(outline, edges, Section(thickness, 71_700, 0.22), kpa / 1000)


_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
_ROUND = _SQUARE / math.sqrt(2)
PLATES = {
    "P19 circle": pane(5.56, 3, polygon(750, -750, sweep=math.pi)),
    "P20 triangle": pane(5.56, 4, polygon(0, 2000, 1000 + 1732.05j)),
    "P21 triangle": pane(4.57, 3, polygon(0, 2400, 1800j)),
    "P22 trapezoid": pane(7.42, 2.5, polygon(0, 2000, 1800 + 1500j, 200 + 1500j)),
    "Square with a hole": pane(7.42, 2.5, polygon(*750 * _SQUARE), polygon(150, -150, sweep=-math.pi)),
    "Round-headed window": pane(5.56, 2, ((0, 0, 0), (1200, 0, 0), (1200, 1400, math.pi), (0, 1400, 0))),
    "Parallelogram": pane(5.56, 2, polygon(0, 1800, 2200 + 1200j, 400 + 1200j)),
    "House": pane(5.56, 2, polygon(0, 1400, 1400 + 1200j, 700 + 1700j, 1200j)),
}
_WINDOW = ((0, 0, 0), (1200, 0, 0), (1200, 1400, QUARTER), (600, 2000, QUARTER), (0, 1400, 0))
RINGS = {
    "P19 circle": (polygon(*750 * _ROUND, sweep=QUARTER), polygon(*450 * _ROUND)),
    "Square with a hole": (polygon(*750 * _SQUARE), polygon(*150 * _ROUND, sweep=QUARTER)),
    "Round-headed window": (
        _WINDOW,
        polygon(250 + 250j, 950 + 250j, 950 + 1400j, 600 + 1700j, 250 + 1400j),
    ),
}
"""Where there are arcs, the loops that one would draw to mesh by hand: a ring lies between them."""


def graded(count: int, grading: float) -> Array:
    lines = np.append(0, np.geomspace(1, grading, count).cumsum())
    return lines / lines[-1]


def corner_blocks(loop: Loop, count: int, grading: float) -> Array:
    """Mesh a convex polygon with a grid at each corner, which meets the others at the middle."""
    s, t = quad_places(*[graded(count, grading)] * 2)
    corner = Outline((loop,)).start[:, None, None]
    ahead, behind = ((np.roll(corner, turn, axis=0) - corner) / 2 for turn in (-1, 1))
    return (corner + s * ahead + t * behind + s * t * (corner.mean() - corner - ahead - behind)).reshape(-1, 8)


def ring_blocks(outer: Loop, inner: Loop, along: Array, inward: Array) -> Array:
    s, t = quad_places(along, inward)
    outside, inside = (Outline((loop,)).points(np.arange(len(loop))[:, None, None], s) for loop in (outer, inner))
    return (outside + t * (inside - outside)).reshape(-1, 8)


def block_meshes(name: str, outline: Outline) -> Iterator[Array]:
    for count, grading in itertools.product(range(1, 11), GRADINGS):
        half = graded(count, grading) / 2
        along = np.append(half, 1 - half[-2::-1])
        if name not in RINGS:
            yield corner_blocks(outline.loops[0], count, grading)
        elif len(outline.loops) > 1:
            for rows, spread in itertools.product(range(count, 2 * count + 3), (1, grading)):
                yield ring_blocks(*RINGS[name], np.linspace(0, 1, count + 1), 1 - graded(rows, spread)[::-1])
        else:
            for rows, (lines, spread) in itertools.product(
                range(1, count + 3), [(along, grading), (np.linspace(0, 1, len(along)), 1)]
            ):
                ring = ring_blocks(*RINGS[name], lines, graded(rows, grading))
                yield np.vstack([ring, corner_blocks(RINGS[name][1], count, spread)])


def triangle_meshes(plate: Plate, outline: Outline) -> Iterator[Array]:
    for corners, nonlinearity in itertools.product(([], singular_corners(outline, plate.edges)), (1, 2, 4)):
        mesh = first_mesh(outline, corners, Joints.of(outline, plate.edges), (), nonlinearity)
        yield from (quadrilaterals(mesh, divisions) for divisions in (1, 2, 3))
        for _ in range(3):
            yield Elements(mesh).positions(_WEDGE)
            mesh = mesh.bisected(np.ones(len(mesh.triangles), dtype=bool))[0]


def ladder(name: str, plate: Plate) -> list[SolidLayer]:
    """Return graded blocks of bricks, and our own triangles as bricks or wedges, with the fewest nodes first."""
    outline = plate.outline.as_outline()
    meshes = {
        cells.round(6).tobytes(): cells for cells in (*block_meshes(name, outline), *triangle_meshes(plate, outline))
    }
    layers = [SolidLayer(plate, cells) for cells in meshes.values() if len(cells) <= 600]
    return sorted(layers, key=lambda layer: len(layer.points))


def expected_results(name: str, plate: Plate) -> PlateResults:
    """Return the reference values, and those of a finer solve where there are none."""
    finer, row = builtin.solve(plate, refinement=1.4), REFERENCE.get(name.split()[0], {})
    return PlateResults(float(row.get("w_max_mm") or finer.deflection), float(row.get("s1_max_MPa") or finer.stress))


def errors(found: PlateResults, expected: PlateResults) -> tuple[float, float]:
    return found.deflection / expected.deflection - 1, found.stress / expected.stress - 1


def calculix_seconds(layer: SolidLayer, expected: PlateResults, folder: Path, increment: float) -> float:
    """Time the program alone. It is infinite if the result is not within 1 % and, with no singular corner, 3 %."""
    (folder / f"{job.JOB}.inp").write_text(layer.deck(increment))
    (folder / f"{job.JOB}.frd").unlink(missing_ok=True)
    command, start = [job.program(), job.JOB], time.perf_counter()
    run_program(command, str(folder))
    seconds = time.perf_counter() - start
    try:
        deflection, stress = errors(layer.results(job.read_nodal(folder / f"{job.JOB}.frd")), expected)
    except SolveError:
        return math.inf
    close = abs(deflection) <= 0.01 and (abs(stress) <= 0.03 or singular_corners(layer.outline, layer.plate.edges))
    return seconds if close else math.inf


def coarsest_calculix(name: str, plate: Plate, expected: PlateResults, folder: Path) -> tuple[str, float]:
    """Return the mesh with the fewest nodes that is accurate, and its best time over load steps."""
    for layer in ladder(name, plate):
        seconds = partial(calculix_seconds, layer, expected, folder)
        if seconds(1.0) < math.inf:
            kind = "bricks" if layer.cells.shape[1] == 8 else "wedges"
            return f"{len(layer.cells)} {kind}", min(map(seconds, (1.0, 0.5, 0.25) * 3))
    raise SystemExit(f"No mesh is accurate for {name}")


def solve_afresh(plate: Plate) -> PlateResults:
    """An outline caches its geometry, which would flatter a repeat."""
    return builtin.solve(replace(plate, outline=replace(plate.outline)))


def speeds() -> Iterator[list[str]]:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for name, plate in PLATES.items():
            expected = expected_results(name, plate)
            mesh, theirs = coarsest_calculix(name, plate, expected, Path(folder))
            ours = best_time(partial(solve_afresh, plate), repeat=9)
            ratios.append(theirs / ours)
            label = f"{name} (singular)" if singular_corners(plate.outline.as_outline(), plate.edges) else name
            off = [f"{error:+.2%}" for error in errors(builtin.solve(plate), expected)]
            yield [label, *off, f"{1e3 * ours:.1f}", mesh, f"{1e3 * theirs:.0f}", f"{ratios[-1]:.1f}"]
    yield ["Median", "", "", "", "", "", f"{statistics.median(ratios):.1f}"]


def patch_errors() -> Iterator[list[str]]:
    for name in ("P23", "P24"):
        columns = ("a_mm", "b_mm", "t_mm", "q_kPa", "patch_x_mm", "patch_y_mm", "w_max_mm", "s1_max_MPa")
        a, b, thickness, kpa, x, y, *expected = (float(REFERENCE[name][column]) for column in columns)
        patch = Patch((a - x) / 2, (b - y) / 2, (a + x) / 2, (b + y) / 2, kpa / 1000)
        plate = replace(pane(thickness, 0, polygon(0, a, complex(a, b), b * 1j)), patches=(patch,))
        for basis, outline in (("rectangle", Rectangle(a, b)), ("outline", plate.outline)):
            found = builtin.solve(replace(plate, outline=outline))
            yield [f"{name} as {basis}", *(f"{error:+.2%}" for error in errors(found, PlateResults(*expected)))]


if __name__ == "__main__":
    headings = ["Plate", "Deflection", "Peak stress"]
    print_table([*headings, "Built-in, ms", "CalculiX mesh", "CalculiX, ms", "Ratio"], speeds())
    print("Errors are against the reference values, or else a finer solve. At a singular corner, our stress is by the")
    print("corner rule, and CalculiX need meet only the deflection.\n")
    print_table(headings, patch_errors())
