"""The array type that signatures use, and the connectivity of a grid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def grid_faces(columns: int, rows: int) -> Array:
    """Return the anticlockwise quadrilaterals of a flattened [column, row] grid of points."""
    first = np.arange(columns * rows).reshape(columns, rows)[:-1, :-1]
    return first.reshape(-1, 1) + np.array([0, rows, rows + 1, 1])
