"""The Lagrange triangle of degree seven. Places in it are barycentric coordinates, [..., 3]."""

from __future__ import annotations

import numpy as np
from numpy.polynomial import legendre

from compas_spandrel.arrays import Array

DEGREE = 7
DERIVATIVES = ((1, 0), (0, 1), (2, 0), (0, 2), (1, 1))


def _lattice(count: int) -> Array:
    """Return whole barycentric coordinates: the corners, then along each edge in turn, then the inside."""
    steps = np.arange(1, count)
    first_edge = np.column_stack([count - steps, steps, 0 * steps])
    inside = np.array([(count - i - j, i, j) for i in steps for j in range(1, count - i)])
    return np.vstack([count * np.eye(3, dtype=int), *(np.roll(first_edge, k, axis=1) for k in range(3)), inside])


def _lobatto_nodes() -> Array:
    line = (1 + np.concatenate([[-1], legendre.Legendre.basis(DEGREE).deriv().roots().real, [1]])) / 2
    spaced = line[_lattice(DEGREE)]
    return spaced + (1 - spaced.sum(axis=1, keepdims=True)) / 3


NODES = _lobatto_nodes()
ON_EDGE = np.array([[k, *range(3 + k * (DEGREE - 1), 3 + (k + 1) * (DEGREE - 1)), (k + 1) % 3] for k in range(3)])
"""The nodes of each edge, in order."""
FINE = _lattice(4 * DEGREE) / (4 * DEGREE)

_POWERS = np.array([(i, total - i) for total in range(DEGREE + 1) for i in range(total + 1)])


def _monomials(places: Array, orders: tuple[int, int] = (0, 0)) -> Array:
    terms = np.ones((*places.shape[:-1], len(_POWERS)))
    for axis, order in enumerate(orders):
        powers = np.vander(places[..., axis + 1].ravel() - 1 / 3, DEGREE + 1, increasing=True)
        terms *= powers[:, np.maximum(_POWERS[:, axis] - order, 0)].reshape(terms.shape)
        for lower in range(order):
            terms *= _POWERS[:, axis] - lower
    return terms


_COEFFICIENTS = np.linalg.inv(_monomials(NODES))


def shapes(places: Array, orders: tuple[int, int] = (0, 0)) -> Array:
    """Return each node's function, or a derivative of it by the second and third coordinate, as [..., node]."""
    return _monomials(places, orders) @ _COEFFICIENTS


def _gauss(count: int) -> tuple[Array, Array]:
    points, weights = legendre.leggauss(count)
    return (points + 1) / 2, weights / 2


def _collapsed_rule(count: int) -> tuple[Array, Array]:
    points, weights = _gauss(count)
    second, third = np.repeat(points, count), np.outer(1 - points, points).ravel()
    return np.column_stack([1 - second - third, second, third]), np.outer(weights * (1 - points), weights).ravel()


AREA_PLACES, AREA_WEIGHTS = _collapsed_rule(DEGREE + 1)
_ALONG, EDGE_WEIGHTS = _gauss(DEGREE)
EDGE_PLACES = np.vstack([np.roll(np.column_stack([1 - _ALONG, _ALONG, 0 * _ALONG]), k, axis=1) for k in range(3)])
EDGE_DIRECTIONS = np.repeat([1, -1 + 1j, -1j], len(_ALONG))
"""At each of EDGE_PLACES, the change of the second and third coordinate along its edge."""


def roughness(degree: int) -> Array:
    """Return the matrix that leaves what a polynomial of this degree cannot fit of values at the nodes."""
    smooth = _monomials(NODES)[:, : (degree + 1) * (degree + 2) // 2]
    return np.eye(len(NODES)) - smooth @ np.linalg.pinv(smooth)


def small_triangles() -> Array:
    """Return the nodes of the anticlockwise triangles that tile the element."""
    node = {(i, j): place for place, (_, i, j) in enumerate(_lattice(DEGREE).tolist())}
    tiles = [[(i, j), (i + step, j), (i, j + step)] for i, j in node for step in (1, -1)]
    return np.array([[node[corner] for corner in tile] for tile in tiles if all(corner in node for corner in tile)])
