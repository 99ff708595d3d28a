"""A rectangle as one high-order element.

Membrane forces come from an Airy stress function that vanishes, with its slope, on the boundary. So the edges
are exactly free of in-plane force, and there is one in-plane field to find instead of two.
Every operator is a product of one-dimensional tables.
"""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.axis import PRODUCTS, Axis
from compas_spandrel.fe.plate import Plate, Rectangle

_FORCE, _FIRST_SLOPE, _SECOND_SLOPE = np.array(PRODUCTS).T


class RectangleBasis:
    def __init__(self, plate: Plate, outline: Rectangle, x: Axis, y: Axis) -> None:
        self.plate, self.outline, self.x, self.y, section = plate, outline, x, y, plate.section
        self.terms, self._airy_terms = (x.terms, y.terms), (x.airy_terms, y.airy_terms)
        dx, dy = 2 / outline.width, 2 / outline.height
        area = 1 / (dx * dy)
        self._slope_scale = np.array([dx, dy])[:, None, None]
        self._force_scale = np.array([dy * dy, dx * dx, -dx * dy])[:, None, None]
        self.weights = area * x.weights[:, None] * y.weights
        self.load = plate.pressure * area * (x.integrals[:, None] * y.integrals).ravel()
        for patch in plate.patches:
            across, up = (
                x.means(patch.left * dx - 1, patch.right * dx - 1),
                y.means(patch.bottom * dy - 1, patch.top * dy - 1),
            )
            self.load += patch.force * np.outer(across, up).ravel()

        nu, mixed = section.poissons_ratio, (dx * dy) ** 2
        bending = section.rigidity * area * np.array([dx**4, dy**4, 2 * (1 - nu) * mixed, nu * mixed, nu * mixed])
        self.bending = _matrix(x.bending.T * bending, y.bending, self.terms)
        compliance = area / (section.youngs_modulus * section.stretched) * np.array([dx**4, dy**4, 2 * mixed])
        self._airy_stiffness = np.linalg.inv(_matrix(x.compliance.T * compliance, y.compliance, self._airy_terms))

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
        coupling = _integrate(
            x.force_pairs, self._coupling_weights * slopes[_FIRST_SLOPE], y.force_pairs, self._airy_terms
        )
        tangent = _integrate(x.slope_pairs, self._geometric_weights * force[_FORCE], y.slope_pairs, self.terms)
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


def _integrate(x_pairs: Array, fields: Array, y_pairs: Array, rows: tuple[int, int]) -> Array:
    along_y = fields @ y_pairs
    return _matrix(x_pairs.reshape(-1, x_pairs.shape[2]).T, along_y.reshape(-1, y_pairs.shape[2]), rows)


def _matrix(along_x: Array, along_y: Array, rows: tuple[int, int]) -> Array:
    """Return the sum of the Kronecker products of the columns of one with the rows of the other."""
    nx, ny = rows
    return (along_x @ along_y).reshape(nx, len(along_x) // nx, ny, -1).transpose(0, 2, 1, 3).reshape(nx * ny, -1)


def _expand(along_x: Array, coefficients: Array, along_y: Array) -> Array:
    return along_x @ coefficients.reshape(along_x.shape[2], -1) @ along_y.transpose(0, 2, 1)


def _project(along_x: Array, fields: Array, along_y: Array) -> Array:
    return (along_x.reshape(-1, along_x.shape[2]).T @ (fields @ along_y).reshape(-1, along_y.shape[2])).ravel()
