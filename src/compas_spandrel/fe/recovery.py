"""Stresses, peaks and fields of a solved rectangle."""

from __future__ import annotations

from functools import partial

import numpy as np

from compas_spandrel.arrays import Array, grid_faces
from compas_spandrel.fe.axis import Axis
from compas_spandrel.fe.plate import Edge
from compas_spandrel.fe.rectangle import RectangleBasis
from compas_spandrel.fe.results import Fields, PlateResults, face_stresses, mohr, risk_integral
from compas_spandrel.fe.von_karman import stretch_of

_RIVAL_PEAK = 0.97


def recover(basis: RectangleBasis, unknowns: Array) -> PlateResults:
    plate, section = basis.plate, basis.plate.section
    slopes = basis.slopes(unknowns)
    deflection, force, curvature = basis.sample(unknowns, stretch_of(slopes, slopes))
    mean, radius = mohr(face_stresses(section, force, curvature))
    largest = mean + radius

    sides = (largest[:, :1], largest[:, -1:], largest[:, :, :1], largest[:, :, -1:])
    sampled = (not basis.x.symmetric, True, not basis.y.symmetric, True)
    exposed = [peak(side) for side, edge, ok in zip(sides, plate.edges, sampled) if ok and edge != Edge.SUPPORTED]
    areas = basis.outline.area / 4 * basis.x.sample_weights[:, None] * basis.y.sample_weights
    return PlateResults(
        deflection=peak(np.abs(deflection)[None]),
        stress=max([peak(largest), *exposed]),
        edge_stress=max(exposed, default=None),
        risk_integral=partial(risk_integral, mean, radius, areas),
        make_fields=partial(_fields, basis, deflection, mean, radius),
        make_reactions=partial(_reactions, basis, unknowns),
    )


def _reactions(basis: RectangleBasis, unknowns: Array) -> tuple[float, ...]:
    """Integrate the shear along each held edge, add the twist at its free corners, and balance the load exactly."""
    plate, ends, forces = basis.plate, np.array([-1.0, 1.0]), []
    halves, coefficients = (basis.outline.width / 2, basis.outline.height / 2), unknowns.reshape(basis.terms)
    holds = np.reshape(plate.edges, (2, 2))
    for k, (across, along) in enumerate([(basis.x, basis.y), (basis.y, basis.x)]):
        at_edges = across.at_ends @ (coefficients.T if k else coefficients)
        twist = at_edges[1] @ along.at_ends[1].T / (halves[0] * halves[1]) * ends
        shear = at_edges[3] @ along.integrals * halves[1 - k] / halves[k] ** 3 + twist.sum(axis=1)
        corners = (1 - plate.section.poissons_ratio) * twist @ (holds[1 - k] == Edge.FREE)
        forces += list(ends * (shear - corners) * (holds[k] != Edge.FREE))
    total = plate.pressure * basis.outline.area + sum(patch.force for patch in plate.patches)
    return tuple(float(force * total / (sum(forces) or 1)) + 0.0 for force in forces)


def peak(grids: Array) -> float:
    """Return the maximum of [layer, x, y] samples, found between them by a quadratic round each summit.

    The samples are even in angle, x = cos(angle), so every field mirrors itself at the ends of the grid.
    """
    _, nx, ny = grids.shape
    best = float(grids.max())
    around = grids[:, _mirrored(nx)][:, :, _mirrored(ny)]
    along_x = np.maximum(np.maximum(around[:, :-2], around[:, 2:]), around[:, 1:-1])
    highest = np.maximum(np.maximum(along_x[:, :, :-2], along_x[:, :, 2:]), along_x[:, :, 1:-1])
    summits = np.argwhere(grids >= np.maximum(highest, _RIVAL_PEAK * best))
    return max([best, *(_summit(around[k, i : i + 3, j : j + 3].tolist()) for k, i, j in summits.tolist())])


def _mirrored(count: int) -> Array:
    indices = np.arange(-1, count + 1)
    indices[0], indices[-1] = min(1, count - 1), max(count - 2, 0)
    return indices


def _summit(patch: list[list[float]]) -> float:
    (a, west, b), (south, centre, north), (c, east, d) = patch
    gx, gy = (east - west) / 2, (north - south) / 2
    # The small term keeps a direction in which the field is flat from dividing by zero.
    flat = 1e-12 * centre + 1e-300
    hxx, hyy = 2 * centre - east - west + flat, 2 * centre - north - south + flat
    hxy = (b + c - a - d) / 4
    determinant = hxx * hyy - hxy * hxy
    if determinant > 0:
        x, y = (hyy * gx - hxy * gy) / determinant, (hxx * gy - hxy * gx) / determinant
        if max(abs(x), abs(y)) <= 1.5:
            return centre + (gx * x + gy * y) / 2
    return centre + (gx * gx / hxx + gy * gy / hyy) / 2


def _fields(basis: RectangleBasis, deflection: Array, mean: Array, radius: Array, most: int | None) -> Fields:
    (x, columns), (y, rows) = _unfold(basis.x, most), _unfold(basis.y, most)
    outline = basis.outline
    grid = np.meshgrid((x + 1) * outline.width / 2, (y + 1) * outline.height / 2, indexing="ij")
    principal = np.stack([mean + radius, mean - radius], axis=1)[..., columns[:, None], rows]
    return Fields(
        points=np.stack(grid, -1).reshape(-1, 2),
        faces=grid_faces(len(x), len(y)),
        deflection=deflection[columns[:, None], rows].ravel(),
        principal_stresses=principal.reshape(2, 2, -1),
    )


def _unfold(axis: Axis, most: int | None) -> tuple[Array, Array]:
    """Return sample points over the whole axis, and the computed sample that stands for each."""
    count = len(axis.samples)
    signed = np.arange(1 - count if axis.symmetric else 0, count)
    if most is not None and most < len(signed):
        signed = np.linspace(signed[0], signed[-1], most | 1).round().astype(int)  # An odd number keeps the centre.
    return np.where(signed < 0, -1, 1) * axis.samples[np.abs(signed)], np.abs(signed)
