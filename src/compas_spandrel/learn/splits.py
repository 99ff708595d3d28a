"""Splits that keep a group's rows together, so that no model is judged on near twins of what it learned."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError

MIN_ROWS = 40
MIN_GROUPS = 4


class Split(NamedTuple):
    training: Array
    validation: Array
    test: Array


def groups_of(x: Array, given: Array | None = None) -> Array:
    """Number the groups from 0. With none given, repeats of one run are a group."""
    if (distinct := len(np.unique(x, axis=0))) < MIN_ROWS:
        raise InputError(f"training needs at least {MIN_ROWS} different solved runs, and there are {distinct}")
    groups = np.unique(x if given is None else given, axis=0, return_inverse=True)[1].ravel()
    if groups.max() + 1 < MIN_GROUPS:
        raise InputError(f"group: a split needs at least {MIN_GROUPS} groups")
    return groups


def split(groups: Array, seed: int) -> Split:
    """Split the groups 50/25/25."""
    quarter = _dealt(groups, 4, seed)
    return Split(np.flatnonzero(quarter < 2), np.flatnonzero(quarter == 2), np.flatnonzero(quarter == 3))


def folds(groups: Array, count: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """Yield (training, test) rows. It can be passed to scikit-learn as `cv`."""
    if not 2 <= count <= groups.max() + 1:
        raise InputError(f"folds: must be from 2 to the number of groups, {groups.max() + 1}")
    fold = _dealt(groups, count, seed)
    return ((np.flatnonzero(fold != number), np.flatnonzero(fold == number)) for number in range(count))


def _dealt(groups: Array, hands: int, seed: int) -> Array:
    return (np.random.default_rng(seed).permutation(groups.max() + 1) % hands)[groups]
