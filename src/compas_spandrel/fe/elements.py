"""A mesh's curved Lagrange elements: their nodes, and the derivatives of their functions in x and y."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import reverse_cuthill_mckee

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError
from compas_spandrel.fe import lagrange
from compas_spandrel.fe.matrices import product
from compas_spandrel.fe.mesh import Mesh
from compas_spandrel.fe.outline import along_arc, cross


def reference_table(places: Array) -> Array:
    """Return [place, derivative, node], for `Elements.derivatives`."""
    return np.stack([lagrange.shapes(places, orders) for orders in lagrange.DERIVATIVES], axis=1)


class Elements:
    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self.sides, self.sweeps = mesh.edge_data()
        self.twins = mesh.twins()
        self.points = self.positions(lagrange.NODES)
        """[element, node], complex."""

    def positions(self, places: Array) -> Array:
        """Return [element, place]. An arc's bulge fades smoothly into its element."""
        corners = self.mesh.vertices[self.mesh.triangles]
        points = corners @ places.T
        for edge in range(3):
            curved = np.flatnonzero(self.sweeps[:, edge])
            if curved.size:
                start, end = corners[curved, edge, None], corners[curved, (edge + 1) % 3, None]
                first, second = places[:, edge], places[:, (edge + 1) % 3]
                share = np.clip((1 + second - first) / 2, 1e-6, 1 - 1e-6)
                bulge = along_arc(0, end - start, self.sweeps[curved, edge, None], share) - share * (end - start)
                points[curved] += bulge * (first * second / (share * (1 - share)))
        return points

    @cached_property
    def nodes(self) -> Array:
        """The number of each [element, node], in an order that keeps neighbours close."""
        count, inner = len(self.sides), lagrange.DEGREE - 1
        places, steps = np.arange(3 * count), np.arange(inner)
        owned = (self.twins < 0) | (places < self.twins)
        on_edges = np.where(owned[:, None], places[:, None] * inner + steps, self.twins[:, None] * inner + steps[::-1])
        first = len(self.mesh.vertices)
        inside = np.arange(count * (len(lagrange.NODES) - 3 * lagrange.DEGREE)).reshape(count, -1)
        names = np.hstack([self.mesh.triangles, first + on_edges.reshape(count, -1), first + on_edges.size + inside])

        shared = self.twins >= 0
        graph = csr_matrix((np.ones(shared.sum()), (places[shared] // 3, self.twins[shared] // 3)), (count, count))
        rank = np.argsort(reverse_cuthill_mckee(graph, symmetric_mode=True))
        _, compact = np.unique(names.ravel(), return_inverse=True)
        mean_rank = np.bincount(compact, np.repeat(rank, names.shape[1])) / np.bincount(compact)
        return np.argsort(np.argsort(mean_rank, kind="stable"))[compact].reshape(names.shape)

    @cached_property
    def count(self) -> int:
        """Of nodes."""
        return int(self.nodes.max()) + 1

    def on_sides(self, chosen: Array) -> Array:
        """Return which nodes lie on the outline's chosen sides."""
        element, edge = np.nonzero((self.sides >= 0) & chosen[self.sides])
        found = np.zeros(self.count, dtype=bool)
        found[self.nodes[element[:, None], lagrange.ON_EDGE[edge]]] = True
        return found

    def gather(self, local: Array) -> Array:
        """Sum [element, node] into the nodes."""
        return np.bincount(self.nodes.ravel(), local.ravel(), self.count)

    def derivatives(self, table: Array) -> tuple[Array, Array, Array]:
        """Return [element, place, (x, y, xx, yy, xy), reference derivative], and the map's two tangents."""
        local = self.points - self.points[:, :1]
        flat = table.reshape(-1, table.shape[2]).T
        mapped = (product(local.real, flat) + 1j * product(local.imag, flat)).reshape(len(local), -1, 5)
        u, v = mapped[..., 0], mapped[..., 1]
        jacobian = cross(u, v)
        if jacobian.min() <= 0:
            raise SolveError("an element at an arc is inverted: the outline has a cusp, or a very narrow neck")
        ux, uy, vx, vy = v.imag / jacobian, -v.real / jacobian, -u.imag / jacobian, u.real / jacobian
        change = np.zeros((5, 5, *ux.shape))
        change[:2, :2] = [[ux, vx], [uy, vy]]
        change[2:, 2:] = [
            [ux * ux, vx * vx, 2 * ux * vx],
            [uy * uy, vy * vy, 2 * uy * vy],
            [ux * uy, vx * vy, ux * vy + uy * vx],
        ]
        if self.sweeps.any():  # A curved map makes slopes look like curvatures.
            bend = np.einsum("ijep,epj->iep", change[2:, 2:], mapped[..., 2:])[:, None]
            change[2:, :2] = -bend.real * change[0, :2] - bend.imag * change[1, :2]
        return np.ascontiguousarray(change.transpose(2, 3, 0, 1)), u, v

    def locate(self, points: Array) -> tuple[Array, Array]:
        """Return the element of each point, and its place there. A point just outside gets the nearest."""
        corners = self.points[:, :3]
        u, v = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
        places = _barycentric(points[:, None] - corners[:, 0], u, v)
        # An arc may bulge past its chord, so that edge of the element does not count against a point.
        slack = np.roll(np.maximum(self.sweeps, 0), -1, axis=1) / 2
        element = (places + np.where(places < 0, np.minimum(slack, -places), 0)).min(axis=2).argmax(axis=1)
        place = places[np.arange(len(points)), element]
        for _ in range(4 if self.sweeps.any() else 0):
            reached = (lagrange.shapes(place) * self.points[element]).sum(axis=1)
            place = place + _barycentric(points - reached, u[element], v[element]) - (1, 0, 0)
        return element, place


def _barycentric(offset: Array, u: Array, v: Array) -> Array:
    second, third = cross(offset, v) / cross(u, v), cross(u, offset) / cross(u, v)
    return np.stack([1 - second - third, second, third], axis=-1)
