"""A plate of any outline as one layer of quadratic solids, since a shell's hard support must follow the axes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from compas_spandrel.arrays import Array
from compas_spandrel.fe.backends import calculix_job as job
from compas_spandrel.fe.corners import SMOOTH, Joints, by_the_rule, singular_corners
from compas_spandrel.fe.elements import Elements
from compas_spandrel.fe.mesh import Mesh
from compas_spandrel.fe.meshing import first_mesh, nonlinearity_at
from compas_spandrel.fe.outline import cross
from compas_spandrel.fe.outline_limits import as_outlined, outline_within_limits
from compas_spandrel.fe.plate import Edge, Plate
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.shell_grid import UX, UY, UZ
from compas_spandrel.fe.similarity import require_sound

_SOLIDS = {6: "C3D15", 8: "C3D20R"}
_FEW_TRIANGLES = 30
"""A mesh with more is already fine where stress gathers."""


def quad_places(along: Array, across: Array) -> tuple[Array, Array]:
    """Return both coordinates of each [quadrilateral, node] of the grid between these lines."""
    steps = np.array(job.QUAD_NODES) / 2
    i, j = np.indices((len(along) - 1, len(across) - 1)).reshape(2, -1, 1)
    return along[i] + np.diff(along)[i] * steps[:, 0], across[j] + np.diff(across)[j] * steps[:, 1]


def quadrilaterals(mesh: Mesh, divisions: int) -> Array:
    """Cut each triangle into three quadrilaterals, and each of those so many times each way."""
    lines = np.linspace(0, 1, divisions + 1)
    s, t = (shares.ravel() for shares in quad_places(lines, lines))
    second, third = s / 2 - s * t / 6, t / 2 - s * t / 6
    places = np.column_stack([1 - second - third, second, third])
    return Elements(mesh).positions(np.vstack([np.roll(places, k, axis=1) for k in range(3)])).reshape(-1, 8)


class SolidLayer:
    def __init__(self, plate: Plate, cells: Array) -> None:
        """`cells` is the complex position of each [cell, node]: corners anticlockwise, and then middles of edges."""
        self.plate, self.outline = plate, plate.outline.as_outline()
        slack, xy = 1e-7 * self.outline.lengths.max(), np.column_stack([cells.real.ravel(), cells.imag.ravel()])
        first, numbers = np.unique([min(same) for same in KDTree(xy).query_ball_point(xy, slack)], return_inverse=True)
        self.points, self.cells = cells.ravel()[first], numbers.reshape(cells.shape)
        self._on_side = self.outline.distances(self.points) < slack
        self._corners = self.cells[:, : cells.shape[1] // 2]

    @classmethod
    def fitted(cls, plate: Plate) -> SolidLayer:
        require_sound(plate)
        plate = as_outlined(plate)
        outline = plate.outline.as_outline()
        nonlinearity = nonlinearity_at(outline_within_limits(plate, outline))
        mesh = first_mesh(
            outline, singular_corners(outline, plate.edges), Joints.of(outline, plate.edges), (), nonlinearity
        )
        return cls(plate, quadrilaterals(mesh, 4 if len(mesh.triangles) <= _FEW_TRIANGLES else 3))

    @cached_property
    def _nodes(self) -> Array:
        """The number of each [point, (loaded face, middle, far face)]. Only corners have a middle: others have 0."""
        present = np.ones((len(self.points), 3), dtype=bool)
        present[:, 1] = np.isin(np.arange(len(self.points)), self._corners)
        return present.cumsum().reshape(-1, 3) * present

    def deck(self, first_increment: float = 1.0) -> str:
        section, nodes, corners = self.plate.section, self._nodes, self._corners
        middles, points = self.cells[:, corners.shape[1] :], self.points - self.points[0]
        solids = np.hstack([*(nodes[part, face] for part in (corners, middles) for face in (0, 2)), nodes[corners, 1]])
        lines = ["*NODE"]
        for at, level in np.argwhere(nodes).tolist():
            lines.append(
                job.row(nodes[at, level], points[at].real, points[at].imag, (level - 1) * section.thickness / 2)
            )
        lines += [
            f"*ELEMENT,TYPE={_SOLIDS[len(self.cells[0])]},ELSET=PLATE",
            *(job.row(number, *solid) for number, solid in enumerate(solids.tolist(), 1)),
            *self._supports(),
            self._anchors(),
            job.material("ELASTIC", section.youngs_modulus, section.poissons_ratio),
            "*SOLID SECTION,ELSET=PLATE,MATERIAL=ELASTIC",
            job.step([f"*DLOAD\nPLATE,P1,{job.row(self.plate.pressure)}"], first_increment),
        ]
        return "\n".join(lines)

    def results(self, nodal: job.Nodal) -> PlateResults:
        """As in the built-in solver, stress within a singular corner's arc does not count."""
        largest, at = job.largest_principal(nodal.stress), np.nonzero(self._nodes)[0]
        counted = ~by_the_rule(self.points, singular_corners(self.outline, self.plate.edges))[0]
        exposed = self._on_side[:, np.array(self.plate.edges) != Edge.SUPPORTED].any(axis=1)
        edge_stress = max(largest[(counted & exposed)[at]].tolist(), default=None)
        return PlateResults(nodal.deflection, float(largest[counted[at]].max()), edge_stress)

    @cached_property
    def _held(self) -> Array:
        """[point, side]"""
        return self._on_side & (np.array(self.plate.edges) != Edge.FREE)

    def _supports(self) -> Iterator[str]:
        """A held fibre keeps its level and slides. It can tilt only across a supported side."""
        outline = self.outline
        for at in np.flatnonzero(self._held.any(axis=1)).tolist():
            sides, (near, _, far) = np.flatnonzero(self._held[at]), self._nodes[at].tolist()
            turned = 1j * (outline.sweep / outline.lengths * (self.points[at] - outline.start))[sides]
            tangents = np.exp(1j * outline.headings[sides]) + turned
            clamped = any(self.plate.edges[side] == Edge.CLAMPED for side in sides)
            kinked = abs(cross(tangents[0], tangents[-1])) > SMOOTH
            yield job.equation([(far, UZ, 1), (near, UZ, 1)])
            for way in (1 + 0j, 1j) if clamped or kinked else tangents[:1]:
                parts = sorted([(UX, way.real), (UY, way.imag)], key=lambda part: -abs(part[1]))
                terms = [(n, axis, sign * share) for axis, share in parts for n, sign in ((far, 1), (near, -1))]
                yield job.equation([term for term in terms if abs(term[2]) > 1e-9])

    def _anchors(self) -> str:
        """Remove rigid motion in plane. Pressure on a tilted plate pushes sideways, so choose large elements."""
        sizes = np.full(len(self.points), np.inf)
        corners = self.points[self._corners]
        np.minimum.at(sizes, self._corners, np.abs(corners - np.roll(corners, 1, axis=1)))
        sizes[np.isinf(sizes) | ~self._held.any(axis=1)] = 0
        first = int(sizes.argmax())
        offsets = self.points - self.points[first]
        second = int((sizes * np.abs(offsets)).argmax())
        across = UY if abs(offsets[second].real) > abs(offsets[second].imag) else UX
        middle = self._nodes[:, 1]
        return job.boundary([(middle[first], UX), (middle[first], UY), (middle[second], across)])
