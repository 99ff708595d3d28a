"""A rectangular two-ply laminate as CalculiX solids, with its interlayer meshed. Units are N, mm and MPa."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.backends import calculix_job as job
from compas_spandrel.fe.plate import Edge, Edges, Patch
from compas_spandrel.fe.shell_grid import UX, UY, UZ

GLASS = (71_700.0, 0.22)
INTERLAYER_POISSON = 0.49
_LAYERS = ("GLASS", "INTERLAYER", "GLASS")
_BRICK = [(i, j, k) for part in (job.QUAD_NODES[:4], job.QUAD_NODES[4:]) for k in (0, 2) for i, j in part]
_BRICK += [(i, j, 1) for i, j in job.QUAD_NODES[:4]]


def layered_solid(
    width: float,
    height: float,
    plies: tuple[float, float],
    interlayer_thickness: float,
    shear_modulus: float,
    edges: Edges,
    pressure: float = 0,
    patch: Patch | None = None,
    refinement: float = 1.0,
) -> tuple[float, float]:
    """Return the largest deflection, and the peak principal stress in the glass.

    The loads push on the second ply, towards the first. A negative load is a suction.
    """
    spans = [(patch.left, patch.right), (patch.bottom, patch.top)] if patch else [(0, width), (0, height)]
    sides, short = (width, height), min(width, height)
    mirrored = [edges[2 * a] == edges[2 * a + 1] and math.isclose(sum(spans[a]), sides[a]) for a in (0, 1)]
    x, y = (_axis(sides[a], spans[a], mirrored[a], short, refinement) for a in (0, 1))
    z = _with_middles(np.cumsum([0, plies[1], interlayer_thickness, plies[0]]))
    present = (np.indices((len(x), len(y), len(z))) % 2).sum(axis=0) <= 1
    nodes = present.cumsum().reshape(present.shape) * present

    lines = ["*NODE", *(job.row(nodes[i, j, k], x[i], y[j], z[k]) for i, j, k in np.argwhere(present))]
    cells = list(np.ndindex(len(x) // 2, len(y) // 2))
    for k, name in enumerate(_LAYERS):
        lines.append(f"*ELEMENT,TYPE=C3D20R,ELSET={name}")
        for number, (i, j) in enumerate(cells, 1 + k * len(cells)):
            lines.append(job.row(number, *(nodes[2 * i + di, 2 * j + dj, 2 * k + dk] for di, dj, dk in _BRICK)))
    lines += [
        *_restraints(nodes, edges, mirrored),
        job.material("GLASS", *GLASS),
        job.material("INTERLAYER", 2 * shear_modulus * (1 + INTERLAYER_POISSON), INTERLAYER_POISSON),
        *(f"*SOLID SECTION,ELSET={name},MATERIAL={name}" for name in _LAYERS[:2]),
        job.step(list(_loads(x, y, nodes[..., 0], pressure, patch, mirrored[1]))),
    ]
    nodal = job.run("\n".join(lines))
    # A node on the interlayer has the mean of two materials' stresses, so extrapolate through each ply instead.
    stress = nodal.stress[nodes[::2, ::2] - 1]
    outer, middle = stress[:, :, [0, -1]], stress[:, :, [1, -2]]
    return nodal.deflection, float(job.largest_principal(np.array([outer, 2 * middle - outer])).max())


def _axis(length: float, span: tuple[float, float], mirrored: bool, short: float, refinement: float) -> Array:
    """Return the coordinates of nodes. Elements are small at the edges, and where the patch starts and ends."""
    end = length / 2 if mirrored else length
    stops = np.unique(np.clip([0, *span, length], 0, end))
    lines = [0.0]
    for start, stop in zip(stops, stops[1:]):
        at = np.linspace(start, stop, 201)
        distance = np.abs(at[:, None] - [0, *span, length]).min(axis=1)
        density = refinement / np.minimum(short / 70 + 0.33 * distance, max(short, length / 1.5) / 16)
        parts = np.append(0, ((density[1:] + density[:-1]) / 2 * np.diff(at)).cumsum())
        lines += np.interp(np.linspace(0, parts[-1], math.ceil(parts[-1]) + 1)[1:], parts, at).tolist()
    return _with_middles(np.array(lines))


def _with_middles(lines: Array) -> Array:
    return np.interp(np.arange(2 * len(lines) - 1) / 2, np.arange(len(lines)), lines)


def _restraints(nodes: Array, edges: Edges, mirrored: list[bool]) -> Iterator[str]:
    """Every edge slides. Only a fibre's mean level is held, as it would have to stretch to turn otherwise."""
    fixed: set[tuple[int, int]] = set()
    ties: dict[tuple[int, ...], set[int]] = {}
    for side, (face, edge) in enumerate(zip((nodes[0], nodes[-1], nodes[:, 0], nodes[:, -1]), edges)):
        across, along = (UX, UY) if side < 2 else (UY, UX)
        if side % 2 and mirrored[side // 2]:
            fixed |= {(node, across) for node in face[face > 0].tolist()}
        elif edge != Edge.FREE:
            for fibre in face.tolist():
                ties.setdefault(tuple(fibre), set()).update({along, across} if edge == Edge.CLAMPED else {along})
    for fibre, freedoms in ties.items():
        first, *others = filter(None, fibre)
        yield job.equation([(node, UZ, 1) for node in fibre[::2]])
        for freedom in sorted(freedom for freedom in freedoms if (first, freedom) not in fixed):
            yield from (job.equation([(node, freedom, 1), (first, freedom, -1)]) for node in others)
    # What symmetry leaves of rigid motion in plane.
    if not mirrored[0]:
        fixed.add((nodes[0, -1, 0], UX))
    if not mirrored[1]:
        fixed.add((nodes[-1, 0, 0], UY))
    if not any(mirrored):
        fixed.add((nodes[0, 0, 0], UX))
    yield job.boundary(sorted(fixed))


def _loads(x: Array, y: Array, face: Array, pressure: float, patch: Patch | None, mirrored: bool) -> Iterator[str]:
    pressures = np.full((len(x) // 2, len(y) // 2), float(pressure))
    if patch:
        under = (patch.left < x[1::2]) & (x[1::2] < patch.right)
        pressures += patch.intensity * np.outer(under, (patch.bottom < y[1::2]) & (y[1::2] < patch.top))
        if patch.bottom == patch.top:
            forces, line = np.zeros(len(x)), face[:, np.abs(y - patch.bottom).argmin()]
            for i in 2 * np.flatnonzero(under):
                forces[i : i + 3] += patch.intensity * (x[i + 2] - x[i]) * np.array([1, 4, 1]) / 6
            yield "*CLOAD"
            yield from (job.row(node, UZ, force / 2 if mirrored else force) for node, force in zip(line, forces))
    if pressures.any():
        yield "*DLOAD"
        yield from (f"{number},P1,{job.row(q)}" for number, q in enumerate(pressures.ravel(), 1) if q)
