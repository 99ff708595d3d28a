"""From a model's inputs to its features: the scaling and one-hot encoding that every learner shares."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Variable

_ROUNDING = 1e-12


def locate(inputs: Sequence[Variable], x: Array) -> tuple[Array, Array]:
    """Return rows as [input, row] on the unit box, and which are within it. The others are put at a corner."""
    x = np.asarray(x, dtype=float)
    if x.ndim != 2 or x.shape[1] != len(inputs):
        raise InputError(f"expected rows of ({', '.join(variable.name for variable in inputs)}), not shape {x.shape}")
    shares = np.empty(x.shape[::-1])
    with np.errstate(divide="ignore", invalid="ignore"):
        for place, variable in enumerate(inputs):
            shares[place] = variable.to_unit(x[:, place])
    inside: Any = np.logical_and.reduce(np.abs(shares - 0.5) <= 0.5 + _ROUNDING)
    for place, variable in enumerate(inputs):
        if variable.low == variable.high:
            inside &= np.abs(shares[place]) <= _ROUNDING
        if variable.levels:
            inside &= np.isclose(x[:, place, None], variable.levels, rtol=1e-5, atol=0).any(axis=1)
        if variable.choices:
            inside &= x[:, place] == x[:, place].round()
    if np.count_nonzero(inside) < len(inside):
        shares[:, ~inside] = 0
    return shares, inside


def encode(inputs: Sequence[Variable], shares: Array) -> Array:
    """Return [feature, row]: a number from -1 to 1, and a category as one feature for each choice."""
    if not any(variable.choices for variable in inputs):
        return 2 * shares - 1
    return np.vstack(
        [
            (share * variable.high).round() == np.arange(len(variable.choices))[:, None]
            if variable.choices
            else 2 * share - 1
            for variable, share in zip(inputs, shares)
        ]
    ).astype(float)


def cell_of(shares: Array, grid: tuple[int, ...]) -> Array:
    """Return the flat index of each row's cell."""
    counts, strides = _grid_factors(grid)
    return strides @ (shares * counts).astype(np.intp)


@cache
def _grid_factors(grid: tuple[int, ...]) -> tuple[Array, Array]:
    return np.array(grid)[:, None] * (1 - 2 * _ROUNDING), np.cumprod([1, *grid[:0:-1]])[::-1]
