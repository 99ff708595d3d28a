"""Turn users' columns into arrays. A bad cell costs its row, with a message, and nothing else."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.units import plain, quantity

_THOUSANDS = r"[-+]?[1-9]\d{0,2}"
_EITHER_COMMA = re.compile(rf"{_THOUSANDS},\d{{3}}(?![\d.,]).*")
_GROUPED_WITH_POINT = re.compile(rf"{_THOUSANDS}((,\d{{3}})+\.\d*|(,\d{{3}}){{2,}})(?![\d,]).*")
_ACCOUNTANTS_MINUS = re.compile(r"^\((\d.*)\)$|^(\d[\d.,]*)-$")
_GROUPING = re.compile(r"(?<=\d)[ '](?=\d{3}(?![\d/]))|(?<=\d)\.(?=(\d{3}\.)*\d{3},)")


def numbered_row(row: int) -> str:
    return f"row {row + 1}"


class Columns:
    """Scalars and arrays broadcast to one shape, read row by row. `name_row` says how messages refer to a row."""

    def __init__(self, values: Mapping[str, Any], name_row: Callable[[int], str] = numbered_row) -> None:
        self._values = {name: _as_array(value) for name, value in values.items()}
        self._name_row = name_row
        try:
            self.shape = np.broadcast_shapes(*(value.shape for value in self._values.values()))
        except ValueError as error:
            shapes = ", ".join(f"{name} {value.shape}" for name, value in self._values.items() if value.ndim)
            raise InputError(f"the inputs differ in length: {shapes}") from error
        self.count = math.prod(self.shape)
        self.faults: dict[int, dict[str, str]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str, row: int) -> str:
        cell = self._shaped(self._values[name]).flat[row]
        return "" if is_blank(cell) else str(cell)

    def is_empty(self, name: str) -> bool:
        """Whether the column is absent, or has nothing in any cell."""
        return name not in self or all(map(is_blank, self._values[name].flat))

    def blanks(self, name: str) -> Array:
        values = self._values[name]
        return self._spread(np.array(list(map(is_blank, values.flat)), dtype=bool).reshape(values.shape))

    def filled(self, code: int) -> Array:
        """Return one small whole number for every row."""
        return np.full(self.count, code, dtype=np.int8)

    def blame(self, name: str, where: Array, reason: str) -> None:
        """Like `reject`, with a reason that stands alone."""
        for row in where.nonzero()[0].tolist():
            self.faults.setdefault(row, {}).setdefault(name, reason)

    def reject(self, name: str, where: Array, reason: str) -> None:
        """Make rows invalid, each for the first reason that its cell gives. The reason follows the cell's value."""
        for row in where.nonzero()[0].tolist():
            self.faults.setdefault(row, {}).setdefault(name, f"{self.text(name, row).strip()[:60] or 'NaN'} {reason}")

    def valid(self) -> Array:
        valid = np.ones(self.count, dtype=bool)
        valid[np.fromiter(self.faults, np.intp)] = False
        return valid

    def message(self, row: int) -> str:
        return f"{self._name_row(row)}, {self.reasons(row)}"

    def reasons(self, row: int) -> str:
        return "; ".join(f"{name}: {reason}" if name else reason for name, reason in self.faults[row].items())

    def numbers(self, name: str, unit: str = "", blank: float | None = None) -> Array:
        """Read finite numbers, given as such or as text with an optional unit. Bad cells become NaN."""
        values, numbers = self._values[name], None
        with suppress(ValueError, TypeError, OverflowError):
            numbers = self._spread(values.astype(float))
        if numbers is not None and np.isfinite(numbers).all():
            return numbers
        if numbers is not None and blank is not None and values.dtype.kind == "f" and not np.isinf(numbers).any():
            return np.where(np.isnan(numbers), blank, numbers)
        if numbers is not None and blank is None and values.dtype.kind == "f":
            self.reject(name, ~np.isfinite(numbers), "is not a finite number")
            return np.where(np.isfinite(numbers), numbers, np.nan)
        decimal_comma = any(map(_shows_decimal_comma, values.flat))
        return self.parsed(name, lambda text: _number(text, unit, decimal_comma, blank), np.nan)

    def parsed(self, name: str, parse: Callable[[str], Any], fallback: Any, skip: Array | None = None) -> Array:
        """Like `distinct`, for results that an array can hold. A row that has none gets `fallback`."""
        results, picks = self.distinct(name, parse, skip)
        return np.array([*results, fallback]).take(picks, axis=0)

    def distinct(self, name: str, parse: Callable[[str], Any], skip: Array | None = None) -> tuple[list[Any], Array]:
        """Apply `parse` once to the plain text of each distinct cell, and return the results and each row's place.

        A row that is skipped gets -1. So does one whose cell is refused, and it becomes invalid.
        """
        values = self._values[name]
        cells = values.ravel().tolist()
        try:
            places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        except TypeError as error:
            raise InputError(f"{name} must hold single values, not nested lists of different lengths") from error
        results: list[Any] = []
        reasons, picks = {}, []
        for cell, place in places.items():
            try:
                results.append(parse("" if is_blank(cell) else plain(str(cell))))
                picks.append(len(results) - 1)
            except InputError as error:
                picks.append(-1)
                reasons[place] = str(error)
        codes = self._spread(np.fromiter(map(places.__getitem__, cells), np.intp, len(cells)).reshape(values.shape))
        found = np.array(picks, dtype=np.intp).take(codes)
        if reasons:
            for row in np.flatnonzero(found < 0 if skip is None else (found < 0) & ~skip).tolist():
                self.faults.setdefault(row, {})[name] = reasons[codes[row]]
        return results, found if skip is None else np.where(skip, -1, found)

    def _spread(self, values: Array) -> Array:
        return self._shaped(values).reshape(-1)

    def _shaped(self, values: Array) -> Array:
        return values if values.shape == self.shape else np.broadcast_to(values, self.shape)


def is_blank(cell: Any) -> bool:
    """Whether a cell is empty, as a file, Python or pandas says it."""
    return cell is None or str(cell).strip() in ("", "<NA>") or (isinstance(cell, float) and cell != cell)


def _as_array(value: Any) -> Array:
    if hasattr(value, "mask") and isinstance(value, np.ndarray):  # A masked entry is an empty cell.
        value = value.tolist()
    # Left to itself, NumPy would widen every cell of a list to the longest text in it.
    return np.array(value, dtype=object) if isinstance(value, (list, tuple)) else np.asarray(value)


def _shows_decimal_comma(cell: Any) -> bool:
    if not isinstance(cell, str) or "," not in cell:
        return False
    text = plain(cell).strip("()")
    return (
        bool(re.search(r"\d,\d", text))
        and not _EITHER_COMMA.fullmatch(text)
        and not _GROUPED_WITH_POINT.fullmatch(text)
    )


def _number(text: str, unit: str, decimal_comma: bool, blank: float | None) -> float:
    if not text:
        if blank is None:
            raise InputError("the cell is empty")
        return blank
    text = _ACCOUNTANTS_MINUS.sub(r"-\1\2", text)
    if _EITHER_COMMA.fullmatch(text) and not decimal_comma:
        raise InputError(f"{text} is ambiguous: write {text.replace(',', '')} or {text.replace(',', '.')}")
    ungrouped = text.replace(",", "") if _GROUPED_WITH_POINT.fullmatch(text) else _GROUPING.sub("", text)
    number = quantity(ungrouped.replace(",", "."), unit)
    if not np.isfinite(number):
        raise InputError(f"{text} is not a finite number")
    return number
