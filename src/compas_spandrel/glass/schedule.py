"""A schedule of panes, read from columns and checked row by row."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError
from compas_spandrel.fe.similarity import Support, classify
from compas_spandrel.glass import e1300, notation
from compas_spandrel.glass.notation import NOT_GIVEN
from compas_spandrel.units import quantity

# Beyond these, a number is far more likely to be in another unit than to be meant.
SIDE_MM = (100.0, 20_000.0)
THICKNESS_MM = (1.0, 100.0)
PRESSURE_KPA = (0.01, 250.0)

ACTUAL = "actual_thickness_mm"
LOADS = ("pressure_kpa", "suction_kpa")
NOT_MODELLED: dict[str, str | float] = {"use": "vertical", "slope_deg": 90.0, "outline_mm": "", "interlayer": ""}
"""Columns that would change the answer, and the one value of each that Spandrel can answer for."""
COLUMNS = ("width_mm", "height_mm", *LOADS, "glass_type", "supports", "edge_finish", "quantity", *NOT_MODELLED)


@dataclass(frozen=True)
class Schedule:
    """Flat arrays, one entry a row. Entries of rows that are not `columns.valid()` mean nothing."""

    columns: Columns
    width: Array
    height: Array
    pressure_kpa: Array
    """The larger magnitude of pressure and suction."""
    glass_type: Array
    finish: Array
    support: Array
    span: Array
    aspect: Array
    quantity: Array
    has_makeups: bool
    nominal: Array
    """The make-up's thickness. Empty unless `has_makeups`."""
    makeup_type: Array
    """The glass type written in the make-up, or NOT_GIVEN."""

    @classmethod
    def read(cls, columns: Columns, with_makeups: bool = False, least_kpa: float = PRESSURE_KPA[0]) -> Schedule:
        width, height = (within(columns, name, "mm", SIDE_MM) for name in ("width_mm", "height_mm"))
        pressure = _pressure(columns, least_kpa)

        def optional(name: str, parse: Callable[[str], Any], default: Any) -> Array:
            if name in columns:
                return columns.parsed(name, parse, default)
            return np.full((columns.count, *np.shape(default)), default, dtype=np.int8)

        glass_type = optional("glass_type", notation.glass_type, e1300.GlassType.AN)
        finish = optional("edge_finish", notation.finish, NOT_GIVEN)
        support, spans_width = optional("supports", _support, (Support.FOUR_EDGES, 0)).T
        nominal, makeup_type = np.empty(0), np.full(columns.count, NOT_GIVEN, dtype=np.int8)
        if with_makeups:
            nominal, makeup_type = columns.parsed(require(columns, "makeup"), notation.makeup, (np.nan, NOT_GIVEN)).T
            makeup_type = makeup_type.astype(int)
            if not columns.is_empty(ACTUAL):
                raise InputError(f"makeup and {ACTUAL} are both given: keep one. Only analyse takes the second")
        elif "makeup" in columns:
            makeup_type = columns.parsed("makeup", notation.weakest_type, NOT_GIVEN)
        glass_type = np.where(makeup_type == NOT_GIVEN, glass_type, makeup_type)
        if "edge_finish" in columns:
            treated_cut = (finish == e1300.Finish.CUT) & (glass_type != e1300.GlassType.AN)
            reason = "has no allowable stress in HS or FT glass: a free edge must be seamed or polished"
            columns.reject("edge_finish", treated_cut & (support != Support.FOUR_EDGES), reason)
        _reject_unmodelled(columns)

        spans_width = np.where(support == Support.FOUR_EDGES, width <= height, spans_width)
        span = np.where(spans_width, width, height)
        return cls(
            columns=columns,
            width=width,
            height=height,
            pressure_kpa=pressure,
            glass_type=glass_type,
            finish=finish,
            support=support,
            span=span,
            aspect=np.where(spans_width, height, width) / span,
            quantity=_quantity(columns),
            has_makeups=with_makeups,
            nominal=nominal,
            makeup_type=makeup_type,
        )


def require(columns: Columns, name: str) -> str:
    if name not in columns:
        raise InputError(f"{name} is missing")
    return name


def within(columns: Columns, name: str, unit: str, limits: tuple[float, float]) -> Array:
    """Read a size. One outside the limits makes its row invalid, and becomes NaN."""
    values = columns.numbers(require(columns, name), unit)
    outside = (values < limits[0]) | (values > limits[1])
    if not outside.any():
        return values
    columns.reject(name, values <= 0, "is not above zero")
    columns.reject(name, outside, f"is outside {limits[0]:g} to {limits[1]:g} {unit}: is it in another unit?")
    return np.where(outside, np.nan, values)


def _pressure(columns: Columns, least_kpa: float) -> Array:
    given = [name for name in LOADS if not columns.is_empty(name)] or [require(columns, LOADS[0])]
    magnitudes = [np.abs(columns.numbers(name, "kPa")) for name in given]
    for name, values in zip(given, magnitudes):
        columns.reject(name, values > PRESSURE_KPA[1], f"is above {PRESSURE_KPA[1]:g} kPa: is it in another unit?")
    pressure = np.maximum(magnitudes[0], magnitudes[-1])
    columns.reject(given[0], pressure == 0, "leaves the pane with no load")
    columns.reject(given[0], pressure < least_kpa, f"is below {least_kpa:g} kPa: is it in another unit?")
    return pressure


def _support(text: str) -> tuple[int, int]:
    edges = notation.edges(text)
    try:
        return classify(edges)
    except InputError as error:
        raise InputError(f"{text!r} will not do: {error}") from error


def _quantity(columns: Columns) -> Array:
    if "quantity" not in columns:
        return np.ones(columns.count, dtype=np.int8)
    counts = columns.numbers("quantity", blank=1.0)
    columns.reject("quantity", (counts < 0) | (counts % 1 > 0), "is not a count")
    return counts


def _reject_unmodelled(columns: Columns) -> None:
    for name, allowed in NOT_MODELLED.items():
        if not columns.is_empty(name):

            def refuse_others(text: str, allowed: str | float = allowed) -> bool:
                if allowed and not text:
                    raise InputError("the cell is empty")
                if (text if isinstance(allowed, str) else quantity(text, "")) != allowed:
                    raise InputError(f"{text[:60]!r} is not modelled: only vertical, monolithic rectangles are")
                return True

            columns.parsed(name, refuse_others, False)
