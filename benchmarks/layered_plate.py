"""A two-ply laminate on four edges by layered plate theory, with no effective thickness.

The plies' slip is linear in the deflection, and in each sine wave it has a closed form. So the laminate is a von
Karman plate whose rigidity depends on the wave number.
"""

import numpy as np

from compas_spandrel.fe.newton import minimise
from compas_spandrel.fe.plate import Edge, Edges, Plate, Rectangle, Section
from compas_spandrel.fe.polynomials import polynomial_axis
from compas_spandrel.fe.rectangle import RectangleBasis
from compas_spandrel.fe.results import mohr
from compas_spandrel.fe.von_karman import VonKarman, stretch_of
from compas_spandrel.glass.e1300 import POISSONS_RATIO, YOUNGS_MODULUS

HELD = Edge.SUPPORTED
AXES = polynomial_axis(0, HELD, HELD, 14), polynomial_axis(1, HELD, HELD, 12)
WAVES = np.arange(1, 120, 2) * np.pi / 2
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(300)
TO_WAVES = np.kron(*((np.cos(np.outer(WAVES, _POINTS)) * _WEIGHTS) @ axis.deflection(_POINTS, 1)[0] for axis in AXES))
PLANE_MODULUS = YOUNGS_MODULUS / (1 - POISSONS_RATIO**2)


def layered_plate(
    width: float, height: float, plies: tuple[float, float], interlayer: float, modulus: float, pressure: float
) -> tuple[float, float]:
    """Return the deflection, and the peak stress on any face with the load from either side."""
    total, apart = sum(plies), sum(plies) / 2 + interlayer
    offsets, inertia = (apart * plies[1] / total, -apart * plies[0] / total), apart**2 * plies[0] * plies[1] / total
    section = Section((plies[0] ** 3 + plies[1] ** 3) ** (1 / 3), YOUNGS_MODULUS, POISSONS_RATIO, total)
    outline = Rectangle(width, height)
    basis = RectangleBasis(Plate(outline, Edges(*[HELD] * 4), section, pressure), outline, *AXES)
    kx, ky = 2 * WAVES[:, None] / width, 2 * WAVES / height
    squared = kx**2 + ky**2
    coupled = 1 / (1 + squared * PLANE_MODULUS * inertia * interlayer / (apart**2 * modulus))
    rigidity = PLANE_MODULUS * inertia * coupled * squared**2 * outline.area / 4
    basis.bending = basis.bending + TO_WAVES.T @ (rigidity.reshape(-1, 1) * TO_WAVES)
    unknowns = np.zeros(len(basis.load))
    for share in (0.3, 1):
        unknowns = minimise(VonKarman(basis, share), unknowns, 1e-7)

    slopes = basis.slopes(unknowns)
    deflection, force, curvature = basis.sample(unknowns, stretch_of(slopes, slopes))
    waves = coupled * (TO_WAVES @ unknowns).reshape(squared.shape)
    x, y = (np.exp(1j * np.outer(axis.samples, WAVES)) for axis in AXES)
    shared = np.array(
        [
            -x.real @ (waves * kx**2) @ y.real.T,
            -x.real @ (waves * ky**2) @ y.real.T,
            x.imag @ (waves * kx * ky) @ y.imag.T,
        ]
    )
    faces = [offset * shared + side * ply / 2 * curvature for offset, ply in zip(offsets, plies) for side in (1, -1)]
    elasticity = PLANE_MODULUS * np.array([[1, POISSONS_RATIO, 0], [POISSONS_RATIO, 1, 0], [0, 0, 1 - POISSONS_RATIO]])
    bending = np.einsum("ij,fjxy->fixy", elasticity, faces)
    return float(deflection.max()), float(np.add(*mohr(force / total + np.vstack([bending, -bending]))).max())
