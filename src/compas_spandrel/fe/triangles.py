"""Any outline, on continuous triangles whose slopes are joined by interior penalty.

As on a rectangle, membrane forces come from an Airy function that is clamped on the boundary. On a hole it is
a plane. Where its slope jumps between elements there is a force along the edge, so the integration points of
an element include those of its edges.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.polynomial.legendre import leggauss

from compas_spandrel.arrays import Array
from compas_spandrel.fe import lagrange
from compas_spandrel.fe.elements import Elements, reference_table
from compas_spandrel.fe.matrices import Pattern, Solver, factorised, product
from compas_spandrel.fe.newton import conjugate_gradients
from compas_spandrel.fe.outline import Outline, cross
from compas_spandrel.fe.plate import Edge, Patch, Plate
from compas_spandrel.fe.von_karman import compressive_part, shear_of, stretch_of

PENALTY = 3 * lagrange.DEGREE * (lagrange.DEGREE - 1)
_INSIDE, _ALONG = len(lagrange.AREA_WEIGHTS), len(lagrange.EDGE_WEIGHTS)
_TABLE = reference_table(np.vstack([lagrange.AREA_PLACES, lagrange.EDGE_PLACES]))
_SLOPES = _TABLE[:, :2].transpose(1, 0, 2).copy()
_SHAPES, _EDGE_SHAPES = lagrange.shapes(lagrange.AREA_PLACES), lagrange.shapes(lagrange.EDGE_PLACES)
# A preconditioner is kept until a solve takes more iterations than this.
_STALE = 4


class TriangleBasis:
    """The unknowns are the deflections of the nodes that are not held. Fields are [component, element, point]."""

    def __init__(self, plate: Plate, outline: Outline, elements: Elements) -> None:
        self.plate, self.outline, self.elements = plate, outline, elements
        holds = np.array(plate.edges)
        self._free, self._inner = ~elements.on_sides(holds != Edge.FREE), ~elements.on_sides(holds >= Edge.FREE)
        self._tabulate()

        nodes, twins, rim = elements.nodes, elements.twins, elements.sides >= 0
        first = np.flatnonzero(twins > np.arange(len(twins)))
        self._rows, self._columns = np.vstack([nodes, nodes[first // 3]]), np.vstack([nodes, nodes[twins[first] // 3]])
        blocks = self._joined_blocks(first)
        self._blocks = blocks + self._clamps(rim & (holds[elements.sides] == Edge.CLAMPED), len(blocks))
        self._pattern = Pattern(self._rows, self._columns, self._free)
        self.bending = self._pattern.assemble(plate.section.rigidity * self._blocks)
        self._preconditioner: Solver | None = None

        same = (self._free == self._inner).all()
        pattern = self._pattern if same else Pattern(self._rows, self._columns, self._inner)
        blocks += self._clamps(rim, len(blocks))
        self._compliance = factorised(pattern.assemble(blocks))
        self._holes = self._hole_fields(blocks) if len(outline.loops) > 1 else None

        self._nodal_load = plate.pressure * elements.gather(self.weights[:, :_INSIDE] @ _SHAPES)
        for patch in plate.patches:
            self._nodal_load += self._patch_load(patch)
        self.load = self._nodal_load[self._free]

    def _tabulate(self) -> None:
        change, u, v = self.elements.derivatives(_TABLE)
        tangent = u[:, _INSIDE:] * lagrange.EDGE_DIRECTIONS.real + v[:, _INSIDE:] * lagrange.EDGE_DIRECTIONS.imag
        lengths = np.abs(tangent)
        areas = cross(u, v)[:, :_INSIDE] * lagrange.AREA_WEIGHTS
        self.weights = np.hstack([areas, lengths * np.tile(lagrange.EDGE_WEIGHTS, 3)])
        self._outward = -1j * tangent / lengths
        nx, ny = self._outward.real, self._outward.imag
        self._along_rim = np.array([ny * ny, nx * nx, -nx * ny])
        self._gradient = np.ascontiguousarray(change[:, :, :2, :2].transpose(2, 3, 0, 1))

        nu, inside, edge = self.plate.section.poissons_ratio, change[:, :_INSIDE], change[:, _INSIDE:]
        normal = np.stack([nx, ny, 0 * nx, 0 * nx, 0 * nx], axis=-1)
        moment = np.stack([0 * nx, 0 * nx, nx * nx + nu * ny * ny, ny * ny + nu * nx * nx, 2 * (1 - nu) * nx * ny], -1)
        on_edges = np.stack([normal, moment], axis=2) @ edge @ _TABLE[_INSIDE:]
        self._normal, self._moment = (on_edges[:, :, k].reshape(-1, _ALONG, _TABLE.shape[2]) for k in range(2))
        self._curvatures = inside[:, :, 2:] @ _TABLE[:_INSIDE]

        edge_weights = self.weights[:, _INSIDE:].reshape(-1, _ALONG)
        heights = 2 * np.repeat(areas.sum(axis=1), 3) / edge_weights.sum(axis=1)
        stiffness, twins = np.repeat(self.elements.mesh.stiffness, 3), self.elements.twins
        other = np.where(twins < 0, np.arange(len(twins)), twins)
        self._penalty = (PENALTY / np.minimum(heights, heights[other]))[:, None, None]
        self._edge_weights = (edge_weights * (2 / (1 / stiffness + 1 / stiffness[other]))[:, None])[:, :, None]

    def _joined_blocks(self, first: Array) -> Array:
        """Return half of each element's stiffness at unit rigidity, and then that across each inner edge."""
        nu, twins, count = self.plate.section.poissons_ratio, self.elements.twins, len(self.weights)
        weights = self.weights[:, :_INSIDE] * self.elements.mesh.stiffness[:, None] / 2
        moments = (
            weights[:, :, None, None] * np.array([[1, nu, 0], [nu, 1, 0], [0, 0, 2 * (1 - nu)]]) @ self._curvatures
        )
        own = _products(self._curvatures, moments, count)
        weighted = self._edge_weights * (twins >= 0)[:, None, None] * self._normal
        own += _products(weighted, (self._penalty * self._normal - self._moment) / 2, count)
        normal, moment = self._normal[twins[first], ::-1], self._moment[twins[first], ::-1]
        across = _products(weighted[first], self._penalty[first] * normal - moment / 2, len(first))
        across -= _products(self._edge_weights[first] * self._moment[first], normal / 2, len(first))
        return np.concatenate([own, across])

    def _clamps(self, clamped: Array, count: int) -> Array:
        """Return what clamping these [element, edge] adds to the blocks."""
        edges = np.flatnonzero(clamped)
        normal, blocks = self._normal[edges], np.zeros((count, _TABLE.shape[2], _TABLE.shape[2]))
        reaction = self._edge_weights[edges] * (self._penalty[edges] * normal - self._moment[edges])
        np.add.at(blocks, edges // 3, normal.transpose(0, 2, 1) @ reaction)
        return blocks

    def _apply(self, blocks: Array, nodal: Array) -> Array:
        forward, back = blocks @ nodal[self._columns][:, :, None], nodal[self._rows][:, None] @ blocks
        count = self.elements.count
        return np.bincount(self._rows.ravel(), forward.ravel(), count) + np.bincount(
            self._columns.ravel(), back.ravel(), count
        )

    def _hole_fields(self, blocks: Array) -> tuple[Array, Array]:
        """Return the Airy functions in which a hole's plane moves, and their forces. Their energies are orthonormal."""
        elements, at = self.elements, np.empty(self.elements.count, dtype=complex)
        at[elements.nodes] = elements.points
        functions, slopes = [], []
        for loop in range(1, len(self.outline.loops)):
            sides = self.outline.loop_of == loop
            offset = at - self.outline.start[sides].mean()
            on_hole = np.repeat((elements.sides >= 0) & sides[elements.sides], _ALONG, axis=1)
            functions += [elements.on_sides(sides) * plane for plane in (1.0, offset.real, offset.imag)]
            slopes += [on_hole * slope for slope in (0.0, self._outward.real, self._outward.imag)]
        airy, slope = np.array(functions), np.reshape(slopes, (len(slopes), -1, _ALONG, 1))
        reaction = self._edge_weights * (2 * self._penalty * self._normal - self._moment)
        pull = np.array(
            [elements.gather((g * reaction).reshape(len(self.weights), 3 * _ALONG, -1).sum(axis=1)) for g in slope]
        )
        for function, own in zip(airy, pull):
            function[self._inner] = -self._compliance((self._apply(blocks, function) - own)[self._inner])
        flat = slope.reshape(len(slope), -1)
        energy = (np.array([self._apply(blocks, function) for function in airy]) - pull) @ airy.T - airy @ pull.T
        energy += flat * (2 * self._penalty * self._edge_weights).ravel() @ flat.T
        forces = np.array([self._forces(function) for function in airy])
        forces[..., _INSIDE:] += self._along_rim * slope.reshape(len(slope), 1, len(self.weights), -1)
        mix = np.linalg.inv(np.linalg.cholesky(energy))
        return mix @ airy, mix @ forces.reshape(len(mix), -1)

    def _patch_load(self, patch: Patch) -> Array:
        if patch.sides:
            loaded = np.isin(self.elements.sides, patch.sides).repeat(_ALONG, axis=1)
            return patch.intensity * self.elements.gather(loaded * self.weights[:, _INSIDE:] @ _EDGE_SHAPES)
        if patch.top == patch.bottom:
            chords = np.clip(self.outline.chords(patch.bottom), patch.left, patch.right)
            x, weights = np.hstack([_gauss(left, right, 40) for left, right in chords.tolist()])
            points = x + 1j * patch.bottom
        else:
            slender = (patch.right - patch.left) / (patch.top - patch.bottom)
            parts = np.clip(np.round(4 * slender ** np.array([0.75, -0.75])), 2, 40).astype(int)
            x, y = _gauss(patch.left, patch.right, parts[0]), _gauss(patch.bottom, patch.top, parts[1])
            points, weights = (x[0, :, None] + 1j * y[0]).ravel(), np.outer(x[1], y[1]).ravel()
            weights = weights * self.outline.contains(points)
        element, place = self.elements.locate(points[weights > 0])
        shares = patch.intensity * weights[weights > 0, None] * lagrange.shapes(place)
        return np.bincount(self.elements.nodes[element].ravel(), shares.ravel(), self.elements.count)

    def nodal(self, unknowns: Array) -> Array:
        deflection = np.zeros(self.elements.count)
        deflection[self._free] = unknowns
        return deflection

    def adopt(self, local: Array) -> Array:
        """Return the unknowns for deflections given as [element, node]."""
        nodal = np.empty(self.elements.count)
        nodal[self.elements.nodes] = local
        return nodal[self._free]

    def slopes(self, deflection: Array) -> Array:
        local = self.nodal(deflection)[self.elements.nodes]
        reference = [product(local, table.T) for table in _SLOPES]
        return self._gradient[:, 0] * reference[0] + self._gradient[:, 1] * reference[1]

    def slope_work(self, shear: Array) -> Array:
        return self._nodal_slope_work(shear)[self._free]

    def _nodal_slope_work(self, shear: Array) -> Array:
        weighted = self.weights * shear
        reference = self._gradient[0] * weighted[0] + self._gradient[1] * weighted[1]
        return self.elements.gather(product(reference[0], _SLOPES[0]) + product(reference[1], _SLOPES[1]))

    def membrane_force(self, stretch: Array) -> Array:
        inner, holes = self._airy(stretch)
        force = self._forces(inner)
        return force if self._holes is None else force + (holes @ self._holes[1]).reshape(force.shape)

    def airy_function(self, stretch: Array) -> Array:
        inner, holes = self._airy(stretch)
        return inner if self._holes is None else inner + holes @ self._holes[0]

    def _airy(self, stretch: Array) -> tuple[Array, Array]:
        """Return the nodal part that is zero on every rim, and the amount of each of the holes' functions."""
        section, count = self.plate.section, len(self.weights)
        weighted = (section.youngs_modulus * section.stretched) * self.weights * stretch
        inside = np.stack([weighted[1, :, :_INSIDE], weighted[0, :, :_INSIDE], -weighted[2, :, :_INSIDE]], axis=-1)
        along = (self._along_rim * weighted[:, :, _INSIDE:]).sum(axis=0)
        work = inside.reshape(count, 1, -1) @ self._curvatures.reshape(count, 3 * _INSIDE, -1)
        work -= along[:, None] @ self._normal.reshape(count, 3 * _ALONG, -1)
        inner = np.zeros(self.elements.count)
        inner[self._inner] = self._compliance(self.elements.gather(work)[self._inner])
        return inner, np.empty(0) if self._holes is None else self._holes[1] @ weighted.ravel()

    def _forces(self, airy: Array) -> Array:
        local, count = airy[self.elements.nodes][:, :, None], len(self.weights)
        curvature = (self._curvatures.reshape(count, 3 * _INSIDE, -1) @ local).reshape(count, _INSIDE, 3)
        force = np.empty((3, *self.weights.shape))
        force[0, :, :_INSIDE], force[1, :, :_INSIDE] = curvature[..., 1], curvature[..., 0]
        force[2, :, :_INSIDE] = -curvature[..., 2]
        force[:, :, _INSIDE:] = self._along_rim * -(self._normal.reshape(count, 3 * _ALONG, -1) @ local)[..., 0]
        return force

    def solve_tangent(self, slopes: Array, force: Array, load: Array) -> Array | None:
        """The tangent is dense, so it is only ever applied. Bending and membrane tension precondition it."""
        if not slopes.any():
            return factorised(self.bending)(load)
        self._preconditioner = self._preconditioner or factorised(self.bending + self._tension_stiffness(force))

        def tangent(direction: Array) -> Array:
            turn = self.slopes(direction)
            change = self.membrane_force(2 * stretch_of(slopes, turn))
            return self.bending @ direction + self.slope_work(shear_of(force, turn) + shear_of(change, slopes))

        direction, iterations = conjugate_gradients(tangent, self._preconditioner, load)
        if iterations > _STALE:
            self._preconditioner = None
        return direction

    def _tension_stiffness(self, force: Array) -> Any:
        inside = force[:, :, :_INSIDE]
        tension = (inside - compressive_part(inside)) * self.weights[:, :_INSIDE] / 2
        u, v = self._gradient[:, :, :, :_INSIDE].transpose(1, 0, 2, 3)
        pairs = [(a * shear_of(tension, b)).sum(axis=0) for a, b in ((u, u), (v, v), (u, 2 * v))]
        return self._pattern.assemble(product(np.hstack(pairs), _SLOPE_PAIRS))

    def nodal_reactions(self, unknowns: Array) -> Array:
        slopes = self.slopes(unknowns)
        shear = shear_of(self.membrane_force(stretch_of(slopes, slopes)), slopes)
        bending = self.plate.section.rigidity * self._apply(self._blocks, self.nodal(unknowns))
        return np.where(self._free, 0, self._nodal_load - bending - self._nodal_slope_work(shear))


_SLOPE_PAIRS = np.vstack(
    [
        (_TABLE[:_INSIDE, i, :, None] * _TABLE[:_INSIDE, j, None, :]).reshape(_INSIDE, -1)
        for i, j in ((0, 0), (1, 1), (0, 1))
    ]
)


def _products(left: Array, right: Array, count: int) -> Array:
    """Return, for each of `count` equal runs of [..., node] rows, the sum of the rows' outer products."""
    size = left.shape[-1]
    return left.reshape(count, -1, size).transpose(0, 2, 1) @ right.reshape(count, -1, size)


def _gauss(low: float, high: float, parts: int) -> Array:
    """Return [(point, weight), ...] of a composite rule."""
    points, weights = leggauss(4)
    step = (high - low) / parts
    return np.array(
        [low + step * (np.arange(parts)[:, None] + (points + 1) / 2).ravel(), np.tile(weights, parts) * step / 2]
    )
