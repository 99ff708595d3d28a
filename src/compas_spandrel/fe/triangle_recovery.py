"""Stresses, peaks, errors and fields of a solved mesh."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe import lagrange
from compas_spandrel.fe.corners import Corner, Joints, by_the_rule
from compas_spandrel.fe.elements import reference_table
from compas_spandrel.fe.matrices import product
from compas_spandrel.fe.plate import Edge
from compas_spandrel.fe.results import Fields, PlateResults, face_stresses, mohr, risk_integral
from compas_spandrel.fe.triangles import TriangleBasis
from compas_spandrel.fe.von_karman import stretch_of

_AT_NODES = reference_table(lagrange.NODES)
_TO_AREA, _TO_FINE = lagrange.shapes(lagrange.AREA_PLACES).T, lagrange.shapes(lagrange.FINE).T
_FINE_ON_EDGE = np.array([lagrange.FINE[:, (edge + 2) % 3] == 0 for edge in range(3)])
# Stress has two degrees fewer than the element. Its highest terms show how far it is from settled.
_HIGHEST_TERMS = lagrange.roughness(lagrange.DEGREE - 3)
_UNSETTLED_SHARE = 0.3
_RIVAL_PEAK = 0.85
_ARC_POINTS = 41


class Recovery:
    """Stresses are [face, component, element, node], averaged where elements meet."""

    def __init__(self, basis: TriangleBasis, unknowns: Array, corners: Sequence[Corner], joints: Joints) -> None:
        self.basis, self.unknowns, self.corners, self.joints = basis, unknowns, corners, joints
        self.elements = elements = basis.elements
        slopes = basis.slopes(unknowns)
        self.deflection = basis.nodal(unknowns)[elements.nodes]
        local = np.stack([self.deflection, basis.airy_function(stretch_of(slopes, slopes))[elements.nodes]], axis=1)
        reference = product(local, _AT_NODES.reshape(-1, local.shape[2]).T).reshape(len(local), 2, -1, 5)
        curvature, airy = np.einsum("enij,efnj->fien", elements.derivatives(_AT_NODES)[0][:, :, 2:], reference)
        self._raw = face_stresses(basis.plate.section, np.array([airy[1], airy[0], -airy[2]]), curvature)
        sums = np.array([elements.gather(part) for part in self._raw.reshape(6, -1)])
        self.stress = (sums / np.bincount(elements.nodes.ravel()))[:, elements.nodes].reshape(self._raw.shape)
        self._ruled = self._hidden(elements.points)
        self._largest = np.where(self._ruled, 0, _largest(self.stress))
        holds = np.array(basis.plate.edges)
        self._exposed = (elements.sides >= 0) & (holds[elements.sides] != Edge.SUPPORTED)

    @cached_property
    def results(self) -> PlateResults:
        magnitude = np.abs(self.deflection).max(axis=1)
        deflection = np.abs(product(self.deflection[magnitude >= _RIVAL_PEAK * magnitude.max()], _TO_FINE)).max()
        rivals = self._largest.max(axis=1) >= _RIVAL_PEAK * self._largest.max()
        peak = float(self._fine(rivals).max())
        edge_peak, holds = 0.0, self.basis.plate.edges
        if self._exposed.any():
            chosen = self._exposed.any(axis=1)
            edge_peak = float((self._fine(chosen) * (self._exposed[chosen] @ _FINE_ON_EDGE)).max())
        for corner in self.corners:
            on_arc = _largest(self._at(corner.rays(_ARC_POINTS, corner.radius)))
            ends = zip(on_arc[[0, -1]], (corner.side, self.basis.outline.preceding[corner.side]))
            peak = max(peak, float(on_arc.max()))
            edge_peak = max([edge_peak, *(float(value) for value, side in ends if holds[side] != Edge.SUPPORTED)])
        return PlateResults(
            deflection=float(deflection),
            stress=max(peak, edge_peak),
            edge_stress=edge_peak if self._exposed.any() else None,
            risk_integral=self._risk,
            make_fields=self._fields,
            make_reactions=partial(_reactions, self.basis, self.unknowns),
        )

    def errors(self) -> Array:
        """Estimate the error of the stress in each element, as a share of the peak that it could disturb."""
        jumps = np.abs(self._raw - self.stress).max(axis=(0, 1))
        unsettled = np.abs(product(self._raw, _HIGHEST_TERMS)).max(axis=(0, 1))
        error = (np.maximum(jumps, _UNSETTLED_SHARE * unsettled) * ~self._ruled).max(axis=1)
        error[self._ruled.mean(axis=1) > 0.5] = 0
        peak, local = self._largest.max(), self._largest.max(axis=1)
        if not peak:
            return error
        # Far below the peak, an error matters only through the stiffness and the risk.
        shares = error / peak * np.clip((local + 2 * error) / peak, 0.5, 1) ** 2
        edge_peak = self.results.edge_stress
        if edge_peak:
            on_edge = (self._largest[:, lagrange.ON_EDGE].max(axis=2) * self._exposed).max(axis=1)
            near = np.clip((on_edge + 2 * error) / edge_peak, 0, 1) ** 2 * self._exposed.any(axis=1)
            shares = np.maximum(shares, error / max(edge_peak, peak / 3) * near)
        return shares

    def _hidden(self, points: Array) -> Array:
        return by_the_rule(points, self.corners)[0] | self.joints.hide(points)

    def _fine(self, chosen: Array) -> Array:
        """Return the largest stress at [chosen element, fine place], and zero within a corner's arc."""
        largest = _largest(product(self.stress[:, :, chosen], _TO_FINE))
        if self._ruled[chosen].any():
            points = self.elements.points[chosen]
            largest[self._hidden(product(points.real, _TO_FINE) + 1j * product(points.imag, _TO_FINE))] = 0
        return largest

    def _at(self, points: Array) -> Array:
        element, place = self.elements.locate(points)
        return (self.stress[:, :, element] * lagrange.shapes(place)).sum(axis=-1)

    def _by_the_rule(self, stress: Array, points: Array) -> tuple[Array, Array]:
        within, moved = by_the_rule(points, self.corners)
        if within.any():
            stress[:, :, within] = self._at(moved)
        return mohr(stress)

    def _risk(self, modulus: int) -> float:
        mean, radius = self._by_the_rule(product(self.stress, _TO_AREA), self.elements.positions(lagrange.AREA_PLACES))
        return risk_integral(mean, radius, self.basis.weights[:, : _TO_AREA.shape[1]], modulus)

    def _fields(self, _: int | None) -> Fields:
        nodes = self.elements.nodes
        first = np.unique(nodes, return_index=True)[1]
        points = self.elements.points.ravel()[first]
        mean, radius = self._by_the_rule(self.stress.reshape(2, 3, -1)[:, :, first], points)
        return Fields(
            points=np.column_stack([points.real, points.imag]),
            faces=nodes[:, lagrange.small_triangles()[:, [0, 1, 2, 2]]].reshape(-1, 4),
            deflection=self.deflection.ravel()[first],
            principal_stresses=np.stack([mean + radius, mean - radius], axis=1),
        )


def _largest(stress: Array) -> Array:
    """Return the largest principal stress on either face."""
    return np.add(*mohr(stress)).max(axis=0)


def _reactions(basis: TriangleBasis, unknowns: Array) -> tuple[float, ...]:
    """Two held sides share the force at their corner equally."""
    holds = np.array(basis.plate.edges)
    sides = np.arange(len(holds))
    on_side = np.array([basis.elements.on_sides((sides == side) & (holds != Edge.FREE)) for side in sides])
    return tuple((on_side @ (basis.nodal_reactions(unknowns) / np.maximum(on_side.sum(axis=0), 1))).tolist())
