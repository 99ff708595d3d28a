"""A rectangle as one high-order element.

Membrane forces come from an Airy stress function that vanishes, with its slope, on the boundary. So the edges
are exactly free of in-plane force, and there is one in-plane field to find instead of two.
Every operator is a product of one-dimensional tables.
"""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.axis import PRODUCTS, axis
from compas_spandrel.fe.plate import Plate

_FORCE, _FIRST_SLOPE, _SECOND_SLOPE = np.array(PRODUCTS).T


class RectangleBasis:
    def __init__(self, plate: Plate, terms: tuple[int, int]) -> None:
        self.plate = plate
        self.terms = terms
        edges, section = plate.edges, plate.section
        self.x = x = axis(0, edges.left, edges.right, terms[0])
        self.y = y = axis(1, edges.bottom, edges.top, terms[1])
        dx, dy = 2 / plate.outline.width, 2 / plate.outline.height
        area = 1 / (dx * dy)
        self._slope_scale = np.array([dx, dy])[:, None, None]
        self._force_scale = np.array([dy * dy, dx * dx, -dx * dy])[:, None, None]
        self.weights = area * x.weights[:, None] * y.weights
        self.unit_load = area * (x.integrals[:, None] * y.integrals).ravel()

        nu, mixed = section.poissons_ratio, (dx * dy) ** 2
        bending = section.rigidity * area * np.array([dx**4, dy**4, 2 * (1 - nu) * mixed, nu * mixed, nu * mixed])
        self.bending = self._matrix(x.bending.T * bending, y.bending)
        compliance = area / (section.youngs_modulus * section.thickness) * np.array([dx**4, dy**4, 2 * mixed])
        self._airy_stiffness = np.linalg.inv(self._matrix(x.compliance.T * compliance, y.compliance))

        self._slope_weights = self.weights * self._slope_scale
        self._force_weights = self.weights * self._force_scale
        self._geometric_weights = self._slope_weights[_FIRST_SLOPE] * self._slope_scale[_SECOND_SLOPE]
        self._coupling_weights = self._force_weights[_FORCE] * self._slope_scale[_SECOND_SLOPE]

    def slopes(self, deflection: Array) -> Array:
        return self._slope_scale * _expand(self.x.slopes, deflection, self.y.slopes)

    def slope_work(self, shear: Array) -> Array:
        return _project(self.x.slopes, self._slope_weights * shear, self.y.slopes)

    def membrane_force(self, stretch: Array) -> Array:
        return self._force_scale * _expand(self.x.forces, self._airy(stretch), self.y.forces)

    def solve_tangent(self, slopes: Array, force: Array, load: Array) -> Array | None:
        x, y = self.x, self.y
        coupling = self._integrate(x.force_pairs, self._coupling_weights * slopes[_FIRST_SLOPE], y.force_pairs)
        tangent = self._integrate(x.slope_pairs, self._geometric_weights * force[_FORCE], y.slope_pairs)
        tangent += self.bending
        tangent += coupling.T @ (self._airy_stiffness @ coupling)
        # SciPy could reuse the factor, but its BLAS threads and NumPy's then fight over the cores.
        try:
            np.linalg.cholesky(tangent)
        except np.linalg.LinAlgError:
            return None
        return np.linalg.solve(tangent, load)

    def adopt(self, coarser: Array) -> Array:
        """Return a coarser basis's [x term, y term] coefficients in this one. The hierarchy makes it padding."""
        padded = np.zeros(self.terms)
        padded[: coarser.shape[0], : coarser.shape[1]] = coarser
        return padded.ravel()

    def sample(self, deflection: Array, stretch: Array) -> tuple[Array, Array, Array]:
        """Return deflection, membrane force and (w,xx, w,yy, w,xy) on the axes' sample points."""
        shapes = _expand(self.x.shape_samples[[0, 2, 0, 1]], deflection, self.y.shape_samples[[0, 0, 2, 1]])
        force = self._force_scale * _expand(self.x.force_samples, self._airy(stretch), self.y.force_samples)
        return shapes[0], force, np.abs(self._force_scale[[1, 0, 2]]) * shapes[1:]

    def _airy(self, stretch: Array) -> Array:
        return self._airy_stiffness @ _project(self.x.forces, self._force_weights * stretch, self.y.forces)

    def _integrate(self, x_pairs: Array, fields: Array, y_pairs: Array) -> Array:
        along_y = fields @ y_pairs
        return self._matrix(x_pairs.reshape(-1, x_pairs.shape[2]).T, along_y.reshape(-1, y_pairs.shape[2]))

    def _matrix(self, along_x: Array, along_y: Array) -> Array:
        """Return the sum of the Kronecker products of the columns of one with the rows of the other."""
        nx, ny = self.terms
        return (along_x @ along_y).reshape(nx, nx, ny, ny).transpose(0, 2, 1, 3).reshape(nx * ny, nx * ny)


def _expand(along_x: Array, coefficients: Array, along_y: Array) -> Array:
    return along_x @ coefficients.reshape(along_x.shape[2], -1) @ along_y.transpose(0, 2, 1)


def _project(along_x: Array, fields: Array, along_y: Array) -> Array:
    return (along_x.reshape(-1, along_x.shape[2]).T @ (fields @ along_y).reshape(-1, along_y.shape[2])).ravel()
