"""Symmetric positive matrices, assembled from blocks: in band storage while that is small, and else sparse."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable

import numpy as np
from scipy.linalg import blas, lapack
from scipy.sparse import csc_matrix
from scipy.sparse.linalg import splu

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError

Solver = Callable[[Array], Array]
_LARGEST_BAND = 1_500_000


@dataclass(frozen=True)
class Banded:
    lower: Array
    """[diagonal, column], as LAPACK has it."""

    def __matmul__(self, vector: Array) -> Array:
        return blas.dsbmv(len(self.lower) - 1, 1.0, self.lower, vector, lower=1)

    def __add__(self, other: Banded) -> Banded:
        return Banded(self.lower + other.lower)


def product(rows: Array, matrix: Array) -> Array:
    """Return `rows @ matrix` by SciPy's BLAS. NumPy's would wake threads that then fight SciPy's over the cores."""
    return blas.dgemm(1.0, matrix.T, rows.reshape(-1, len(matrix)).T).T.reshape(*rows.shape[:-1], matrix.shape[1])


def factorised(matrix: Any) -> Solver:
    if not isinstance(matrix, Banded):
        return splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}).solve
    factor, failure = lapack.dpbtrf(matrix.lower, lower=1)
    if failure:
        raise SolveError("the plate's stiffness is singular")
    return lambda load: lapack.dpbtrs(factor, load, lower=1)[0]


class Pattern:
    """Where blocks go, given each one's [block, node] of rows and of columns. Nodes that are not free are left out."""

    def __init__(self, rows: Array, columns: Array, free: Array) -> None:
        self.size = int(free.sum())
        number = np.where(free, free.cumsum(), 0).astype(np.int32)  # A spare first column takes what is left out.
        i, j = number[rows][:, :, None], number[columns][:, None, :]
        self._columns = np.minimum(i, j)
        self._offsets = np.abs(i - j) * (self._columns > 0)
        self._width = int(self._offsets.max()) + 1
        self._places = self._columns.astype(np.intp) * self._width + self._offsets

    def assemble(self, blocks: Array) -> Any:
        """Return the sum of the first so many blocks and their transposes."""
        count, size = len(blocks), self.size + 1
        if size * self._width > _LARGEST_BAND:
            columns = self._columns[:count].ravel()
            half = csc_matrix((blocks.ravel(), (columns + self._offsets[:count].ravel(), columns)), (size, size))[
                1:, 1:
            ]
            return half + half.T
        lower = np.bincount(self._places[:count].ravel(), blocks.ravel(), size * self._width).reshape(size, -1)[1:].T
        lower[0] *= 2
        return Banded(lower)
