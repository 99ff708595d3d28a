"""Neighbours, trees, kernels and deep networks, in NumPy and SciPy."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.surrogate.function import Function


@dataclass(frozen=True)
class Neighbours(Function):
    """The mean of the nearest points' values, each weighted by its inverse squared distance."""

    KIND = "knn"
    points: Array
    values: Array
    """[point, output]; one-hot for classes."""
    neighbours: Array
    power: Array

    def outputs(self, x: Array) -> Array:
        return _in_blocks(self._block, x, 4096)

    def _block(self, x: Array) -> Array:
        distances, nearest = self._tree.query(x, k=range(1, int(self.neighbours) + 1), p=float(self.power))
        weights = inverse_square(distances)
        return (weights[:, None] @ self.values[nearest])[:, 0] / weights.sum(axis=1, keepdims=True)

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.points, balanced_tree=False)


def inverse_square(distances: Array) -> Array:
    return 1 / (distances**2 + 1e-18)


@dataclass(frozen=True)
class Trees(Function):
    """Boosted trees as one table of nodes. A node's children lie side by side, and a leaf leads to itself."""

    KIND = "trees"
    roots: Array
    """[round, output]"""
    feature: Array
    threshold: Array
    left: Array
    value: Array
    depth: Array

    def outputs(self, x: Array) -> Array:
        return _in_blocks(self._block, x, max(1, 60_000 // self.roots.size))

    def _block(self, x: Array) -> Array:
        x, nodes = np.ascontiguousarray(x), self.roots[None]
        offsets = x.shape[1] * np.arange(len(x))[:, None, None]
        for _ in range(max(min(int(self.depth), len(self.left)), 1)):
            beyond = x.take(offsets + self.feature.take(nodes)) > self.threshold.take(nodes)
            nodes = self.left.take(nodes) + beyond
        return self.value.take(nodes).sum(axis=1)


@dataclass(frozen=True)
class Kernel(Function):
    """A Gaussian process's mean, or an LSSVM: a sum of exp(-r^2 / 2), or of Matern's 5/2 kernel, with r in lengths."""

    KIND = "kernel"
    points: Array
    lengths: Array
    weights: Array
    """[point, output]"""
    offset: Array
    is_matern: Array

    def outputs(self, x: Array) -> Array:
        return _in_blocks(self._block, x, max(1, 60_000 // len(self.points)))

    def _block(self, x: Array) -> Array:
        points, halved_squares = self._scaled
        x = x / self.lengths
        exponent = x @ points
        exponent -= halved_squares
        exponent -= 0.5 * np.einsum("ij,ij->i", x, x)[:, None]
        kernel = matern(np.sqrt(np.maximum(-2 * exponent, 0))) if self.is_matern else np.exp(exponent, out=exponent)
        return kernel @ self.weights + self.offset

    @cached_property
    def _scaled(self) -> tuple[Array, Array]:
        points = np.ascontiguousarray((self.points / self.lengths).T)
        return points, 0.5 * (points**2).sum(axis=0)


def matern(distance: Array) -> Array:
    scaled = 5**0.5 * distance
    return (1 + scaled * (1 + scaled / 3)) * np.exp(-scaled)


@dataclass(frozen=True)
class Layers(Function):
    """A tanh network. With `residual`, the layers between the first and last go in pairs, each with a skip."""

    KIND = "layers"
    weights: tuple[Array, ...]
    biases: tuple[Array, ...]
    residual: Array

    def outputs(self, x: Array) -> Array:
        return _in_blocks(self._block, x, 512)

    def _block(self, x: Array) -> Array:
        weights, biases = self.weights, self.biases
        state = np.tanh(x @ weights[0] + biases[0])
        for i in range(1, len(weights) - 1, 2 if self.residual else 1):
            inner = np.tanh(state @ weights[i] + biases[i])
            state = state + inner @ weights[i + 1] + biases[i + 1] if self.residual else inner
        return state @ weights[-1] + biases[-1]


def _in_blocks(work: Callable[[Array], Array], x: Array, rows: int) -> Array:
    """A block's intermediate arrays stay in cache, and memory stays flat."""
    return work(x) if len(x) <= rows else np.vstack([work(x[start : start + rows]) for start in range(0, len(x), rows)])
