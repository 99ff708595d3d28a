"""Classifiers that need no training library. They have no band, so they only ever propose."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import archive

Kind = TypeVar("Kind", bound="Classifier")


@dataclass(frozen=True)
class Classifier:
    """Subclasses add their arrays as fields, and are stored by them."""

    KIND: ClassVar[str]
    scores: dict[str, Any]
    classes: Array

    def predict(self, x: Array) -> Array:
        """Return the class of each of [row, feature]."""
        return self.classes[self.votes(x).argmax(axis=1)]

    def votes(self, x: Array) -> Array:
        raise NotImplementedError

    def save(self, path: PathLike) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "scores"}
        archive.save(path, self.KIND, {"scores": self.scores}, arrays)

    @classmethod
    def load(cls: type[Kind], path: PathLike) -> Kind:
        with archive.reading(path, cls.KIND) as (header, arrays):
            return cls(scores=header["scores"], **arrays)


@dataclass(frozen=True)
class Neighbours(Classifier):
    """The nearest points vote, each weighted by its inverse squared distance."""

    KIND = "knn"
    points: Array
    labels: Array
    """Each point's place in `classes`."""
    neighbours: Array

    def votes(self, x: Array) -> Array:
        distances, nearest = self._tree.query(x, k=range(1, int(self.neighbours) + 1))
        slots = self.labels[nearest] + len(self.classes) * np.arange(len(x))[:, None]
        votes = np.bincount(slots.ravel(), inverse_square(distances).ravel(), len(x) * len(self.classes))
        return votes.reshape(len(x), len(self.classes))

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.points, balanced_tree=False)


def inverse_square(distances: Array) -> Array:
    return 1 / (distances**2 + 1e-18)


@dataclass(frozen=True)
class Trees(Classifier):
    """Boosted trees as one table of nodes. A node's children lie side by side, and a leaf leads to itself."""

    KIND = "trees"
    BLOCK: ClassVar[int] = 64
    roots: Array
    """[round, class]"""
    feature: Array
    threshold: Array
    left: Array
    value: Array
    depth: Array

    def votes(self, x: Array) -> Array:
        votes = np.empty((len(x), len(self.classes)))
        for start in range(0, len(x), self.BLOCK):
            block = np.ascontiguousarray(x[start : start + self.BLOCK])
            offsets = block.shape[1] * np.arange(len(block))[:, None, None]
            nodes = self.roots[None]
            for _ in range(max(int(self.depth), 1)):
                beyond = block.take(offsets + self.feature.take(nodes)) > self.threshold.take(nodes)
                nodes = self.left.take(nodes) + beyond
            votes[start : start + self.BLOCK] = self.value.take(nodes).sum(axis=1)
        return votes
