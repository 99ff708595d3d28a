"""Set an error band from the worst errors that can be found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

import numpy as np
from scipy.ndimage import maximum_filter
from scipy.stats import binom

from compas_spandrel.arrays import Array
from compas_spandrel.problem import Variable
from compas_spandrel.surrogate.features import cell_of

MARGIN = 2.0
ROWS_PER_CELL = 8
MAX_CELLS = 1024
SEARCH_ROUNDS = 8
_FLOOR = 1e-5


def band_grid(rows: int, inputs: Sequence[Variable]) -> tuple[int, ...]:
    """Return as many cells along each varying number as the unseen rows can fill. Categories share their cells."""
    varying = [variable.high > variable.low and not variable.choices for variable in inputs]
    count = max(1, int((min(rows / ROWS_PER_CELL, MAX_CELLS)) ** (1 / max(sum(varying), 1)) + 1e-9))
    return tuple(count if varies else 1 for varies in varying)


def interval_99(errors: Array) -> float:
    """Return an error that 99 % of runs stay within, with 95 % confidence.

    That takes 299 unseen runs. With fewer it is the worst error, widened by up to MARGIN.
    """
    rank = int(binom.ppf(0.95, len(errors), 0.99))
    if rank < len(errors):
        return float(np.sort(errors)[rank])
    return float(errors.max() * min(299 / len(errors), MARGIN))


def search_worst(
    measure: Callable[[Array], tuple[Array, Array]], shares: Array, errors: Array, grid: tuple[int, ...], seed: int
) -> tuple[Array, Array]:
    """Climb towards the worst error of each target in each cell, and return all points with their errors.

    Points are [input, row] on the unit box and errors [row, target]. `measure` solves points, and returns where it
    solved with the errors there. Steps are clipped to the box, so they probe its faces and corners too.
    """
    rng = np.random.default_rng(seed)
    for round_ in range(SEARCH_ROUNDS):
        cells = cell_of(shares, grid)
        leaders = np.concatenate([_leaders(cells, error, grid, round_) for error in errors.T])
        reach = 0.5 * 0.7**round_ / np.array(grid)[:, None]
        climbs = shares[:, leaders] + reach * rng.standard_normal((len(grid), len(leaders)))
        scouts = rng.uniform(-0.02, 1.02, climbs.shape)  # For narrow ridges of error that no climb is near.
        tried, found = measure(np.clip(np.hstack([climbs, scouts]), 0, 1))
        shares, errors = np.hstack([shares, tried]), np.vstack([errors, found])
    return shares, errors


def half_widths(shares: Array, error: Array, grid: tuple[int, ...]) -> Array:
    """Return MARGIN times the worst error in and around each cell, or NaN in a cell where a run failed."""
    cells, failed = cell_of(shares, grid), np.isnan(error)
    worst = np.full(int(np.prod(grid)), -1.0)
    np.maximum.at(worst, cells[~failed], error[~failed])
    worst[worst < 0] = worst.max()
    widths = MARGIN * np.maximum(_worst_nearby(worst, grid), _FLOOR)
    widths.flat[cells[failed]] = np.nan
    return widths


def _leaders(cells: Array, error: Array, grid: tuple[int, ...], round_: int) -> Array:
    """Return as many points to climb from as there are cells: each cell's worst, if it rivals its neighbours'.

    The bar rises with each round, so the tries gather on the summits, which are what set the band.
    """
    order = np.argsort(-error, kind="stable")
    filled, first = np.unique(cells[order], return_index=True)
    worst = np.zeros(int(np.prod(grid)))
    worst[filled] = np.nan_to_num(error[order[first]])
    rivals = worst >= round_ / SEARCH_ROUNDS * _worst_nearby(worst, grid).ravel()
    return np.resize(order[first][rivals[filled]], len(worst))


def _worst_nearby(worst: Array, grid: tuple[int, ...]) -> Array:
    return maximum_filter(worst.reshape(grid), size=3, mode="nearest")
