"""Code checks, and the loop that finds the lightest candidate to pass them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable, NamedTuple

import numpy as np

from compas_spandrel.arrays import Array

NONE_PASSES = -1


class Check(NamedTuple):
    """One check of many designs. The demand is at the unsafe end of any error band."""

    name: str
    clause: str
    demand: Array
    capacity: Array

    @property
    def ratio(self) -> Array:
        return self.demand / self.capacity

    @property
    def passes(self) -> Array:
        """False for a demand that is NaN: what is unknown never passes."""
        return self.demand <= self.capacity


Checker = Callable[[Array, Array], Check]
"""Checks candidate `candidates[i]` on design `rows[i]`, given (rows, candidates)."""


def passing(checkers: Sequence[Checker], rows: Array, candidates: Array) -> Array:
    """Return which pairs pass every check. A checker sees only the pairs that passed those before it."""
    alive = np.arange(len(rows))
    for checker in checkers:
        if alive.size:
            alive = alive[checker(rows[alive], candidates[alive]).passes]
    passed = np.zeros(len(rows), dtype=bool)
    passed[alive] = True
    return passed


def lightest(checkers: Sequence[Checker], start: Array, count: int, batch: int = 1) -> Array:
    """Return each design's first passing candidate from `start` on, of `count` in order of weight, or NONE_PASSES.

    It tries every candidate in turn, since a heavier one is not always safer. When few designs are left,
    it checks several candidates of each at once, up to `batch` pairs.
    """
    chosen = np.full(len(start), NONE_PASSES)
    rows = np.flatnonzero(start < count)
    first = start[rows]
    while rows.size:
        ahead = max(1, min(batch // rows.size, count - int(first.min())))
        candidates = np.minimum(first[:, None] + np.arange(ahead), count - 1)
        passed = passing(checkers, rows.repeat(ahead), candidates.ravel()).reshape(-1, ahead)
        found = passed.any(axis=1)
        chosen[rows[found]] = first[found] + passed[found].argmax(axis=1)
        searching = ~found & (first + ahead < count)
        rows, first = rows[searching], first[searching] + ahead
    return chosen


def confirm(checkers: Sequence[Checker], proposed: Array, count: int, batch: int = 1) -> Array:
    """Like `lightest`, from a guess: go up until a candidate passes, or down for as long as they do."""
    chosen = lightest(checkers, proposed, count, batch)
    rows = np.flatnonzero((chosen == proposed) & (chosen > 0))
    while rows.size:
        rows = rows[passing(checkers, rows, chosen[rows] - 1)]
        chosen[rows] -= 1
        rows = rows[chosen[rows] > 0]
    return chosen
