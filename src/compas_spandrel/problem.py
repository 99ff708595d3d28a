"""A parametric problem: what sweeps solve and surrogates learn."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Callable

import numpy as np

from compas_spandrel.arrays import Array

ENTRY_POINT_GROUP = "compas_spandrel.problems"
Solve = Callable[[Mapping[str, Any]], Mapping[str, float]]


@dataclass(frozen=True)
class Variable:
    """An input and its range. It is sampled and learned on the scale of log(x + log_shift), if that is given."""

    name: str
    low: float
    high: float
    unit: str = ""
    log_shift: float | None = None
    choices: Sequence[str] = ()
    """Makes it a category. In arrays, its value is then its place in these."""
    levels: Sequence[float] = ()
    """The values to sample, if a study lists them. In a model, the only values that it answers for."""

    @classmethod
    def category(cls, name: str, choices: Sequence[str]) -> Variable:
        return cls(name, 0, len(choices) - 1, choices=tuple(choices))

    @classmethod
    def spanning(cls, name: str, low: float, high: float, unit: str = "") -> Variable:
        """A range that is positive and spans a factor of three or more is logarithmic."""
        return cls(name, low, high, unit, 0.0 if 0 < 3 * low <= high else None)

    def to_unit(self, values: Any) -> Any:
        """Map the range onto [0, 1]."""
        start, length = self._warped_range
        return (self._warp(values) - start) * (1 / length)

    def from_unit(self, shares: Any) -> Any:
        """Map [0, 1] onto the range, or onto the nearest choice."""
        start, length = self._warped_range
        warped = start + shares * length
        values = np.clip(warped if self.log_shift is None else np.exp(warped) - self.log_shift, self.low, self.high)
        return values.round() if self.choices else values

    def unit_slope(self, values: Any) -> Any:
        """Return the derivative of `to_unit`."""
        stretch = np.ones_like(values) if self.log_shift is None else values + self.log_shift
        return 1 / (stretch * self._warped_range[1])

    def written(self, values: Array) -> list[Any]:
        """Return values as users know them: numbers, or a category's names."""
        if self.choices:
            return [self.choices[int(value)] for value in values]
        # A listed whole number may be a count.
        return [int(v) if v.is_integer() else v for v in values.tolist()] if self.levels else values.tolist()

    def describe(self) -> str:
        if self.choices:
            return f"{self.name} of {', '.join(self.choices)}"
        if self.levels:
            return f"{self.name} of {', '.join(f'{level:g}' for level in self.levels)}"
        if self.low == self.high:
            return f"{self.name} of {self.low:g}"
        return f"{self.name} from {self.low:g} to {self.high:g}"

    @cached_property
    def _warped_range(self) -> tuple[float, float]:
        start = float(self._warp(self.low))
        return start, float(self._warp(self.high)) - start or 1.0

    def _warp(self, values: Any) -> Any:
        return values if self.log_shift is None else np.log(values + self.log_shift)


@dataclass(frozen=True)
class Problem:
    name: str
    inputs: tuple[Variable, ...]
    outputs: Mapping[str, str]
    """The unit of each output, by name."""
    solve: Solve
    """Answers one row, given by name, or raises."""
    solver: str = ""
    """What solves it, for the dataset's record."""
    on_backend: Callable[[str], Problem] | None = None
    """Returns the same problem on a named back end, or raises `InputError` if that cannot be run."""


_LOADED: dict[str, Problem] = {}


def register(problem: Problem) -> Problem:
    """Make a problem known by its name in this process, as an entry point does in every one."""
    _LOADED[problem.name] = problem
    return problem


def registered_problems() -> dict[str, Callable[[], Problem]]:
    """Return a loader for each known problem, by name."""
    from importlib.metadata import distributions

    entries = (entry for found in distributions() for entry in found.entry_points if entry.group == ENTRY_POINT_GROUP)
    return {
        **{entry.name: entry.load for entry in entries},
        **{name: partial(_LOADED.__getitem__, name) for name in _LOADED},
    }
