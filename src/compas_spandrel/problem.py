"""A parametric problem: what sweeps solve and surrogates learn."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Callable

import numpy as np

from compas_spandrel.errors import InputError

ENTRY_POINT_GROUP = "compas_spandrel.problems"


@dataclass(frozen=True)
class Variable:
    """An input and its range. It is sampled and learned on the scale of log(x + log_shift), if that is given."""

    name: str
    low: float
    high: float
    unit: str = ""
    log_shift: float | None = None

    def to_unit(self, values: Any) -> Any:
        """Map the range onto [0, 1]."""
        start, length = self._warped_range
        return (self._warp(values) - start) * (1 / length)

    def from_unit(self, shares: Any) -> Any:
        start, length = self._warped_range
        warped = start + shares * length
        return np.clip(warped if self.log_shift is None else np.exp(warped) - self.log_shift, self.low, self.high)

    def unit_slope(self, values: Any) -> Any:
        """Return the derivative of `to_unit`."""
        stretch = np.ones_like(values) if self.log_shift is None else values + self.log_shift
        return 1 / (stretch * self._warped_range[1])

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
    solve: Callable[[Mapping[str, float]], Mapping[str, float]]
    """Answers one row, or raises `SolveError`."""


def registered_problems() -> dict[str, Any]:
    """Return the entry points of the installed problems, by name."""
    from importlib.metadata import distributions

    return {
        entry.name: entry
        for distribution in distributions()
        for entry in distribution.entry_points
        if entry.group == ENTRY_POINT_GROUP
    }


def find_problem(name: str) -> Problem:
    """Return a registered problem, or import one named as `module:name`. Only a study's text may be passed here."""
    from pkgutil import resolve_name

    registered = registered_problems()
    if name not in registered and ":" not in name:
        raise InputError(f"unknown problem {name!r}: use {', '.join(sorted(registered))}, or module:name")
    try:
        problem = registered[name].load() if name in registered else resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"cannot import problem {name!r}: {error}") from error
    if not isinstance(problem, Problem):
        raise InputError(f"{name!r} is not a Problem")
    return problem
