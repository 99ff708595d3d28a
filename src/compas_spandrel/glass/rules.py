"""The options that decide what passes, and the assumptions that they amount to."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.glass import e1300, notation
from compas_spandrel.units import plain, quantity

CODES = ("e1300",)
METHODS = ("resistance", "stress")
GLAZINGS = ("single",)
WIND_FACTORS = {"service": 1.0, "ultimate": 0.6}
DEFAULT_DEFLECTION_LIMIT = "span/50,25mm"
DEFAULT_THICKNESSES = "3,4,5,6,8,10,12,16,19,22,25"

MATERIAL = (
    f"Glass: E = {e1300.YOUNGS_MODULUS:,.0f} MPa and Poisson's ratio {e1300.POISSONS_RATIO}. "
    "Geometrically nonlinear plate under uniform load; its edges slide in plane."
)


@dataclass(frozen=True)
class Rules:
    method: str
    span_divisor: float
    """Zero for no limit on the span's share."""
    largest_deflection: float
    wind: str
    breakage: float
    duration_s: float

    @classmethod
    def parse(
        cls,
        code: str = CODES[0],
        method: str = METHODS[0],
        deflection_limit: Any = DEFAULT_DEFLECTION_LIMIT,
        wind: str = "service",
        breakage: float | str = e1300.STANDARD_BREAKAGE,
        duration: float | str = e1300.STANDARD_DURATION_S,
    ) -> Rules:
        choose("code", code, CODES)
        probability, seconds = _option("breakage", breakage, ""), _option("duration", duration, "s")
        if not 0 < probability < e1300.MAX_BREAKAGE:
            raise InputError(f"breakage: {breakage} is not a probability above 0 and below {e1300.MAX_BREAKAGE}")
        if not e1300.STANDARD_DURATION_S <= seconds < math.inf:
            raise InputError(f"duration: {duration} is not a time of at least {e1300.STANDARD_DURATION_S:g} s")
        method, wind = choose("method", method, METHODS), choose("wind", wind, tuple(WIND_FACTORS))
        return cls(method, *_deflection_limit(deflection_limit), wind, probability, seconds)

    def deflection_limit(self, span: Array) -> Array:
        if not self.span_divisor:
            return np.full_like(span, self.largest_deflection)
        return np.minimum(span / self.span_divisor, self.largest_deflection)

    def load_factor(self, glass_type: Array) -> Array:
        """Return load resistance over non-factored load."""
        return (e1300.TYPE_FACTOR * e1300.duration_factors(self.duration_s)).take(glass_type)

    def allowable_stress(self, glass_type: Array, finish: Array) -> Array:
        """Return the allowable stress on an edge. A finish that is not given is the method's default."""
        table = (
            e1300.EDGE_STRESS * e1300.duration_factors(self.duration_s)[:, None] * e1300.stress_factor(self.breakage)
        )
        default = table[:, e1300.Finish.SEAMED].copy()
        if self.method == "resistance":
            default[e1300.GlassType.AN] = table[e1300.GlassType.AN, e1300.Finish.CUT]
        return np.column_stack([table, default])[glass_type, finish]  # NOT_GIVEN is -1, the last column.


@lru_cache(maxsize=64)
def assumptions(rules: Rules) -> tuple[str, ...]:
    types = np.arange(len(e1300.GlassType))

    def by_type(values: Array) -> str:
        return ", ".join(f"{kind.name} {value:.3g}" for kind, value in zip(e1300.GlassType, values))

    edge = by_type(rules.allowable_stress(types, np.full(len(types), notation.NOT_GIVEN)))
    if rules.method == "resistance":
        strength = (
            f"the failure model's non-factored load times {by_type(rules.load_factor(types))} must reach the load. "
            f"Free and clamped edges are held to {edge} MPa, unless edge_finish is given."
        )
    else:
        strength = f"peak stress is held to the seamed-edge limits, {edge} MPa. This is not E1300's load resistance."
    limits = [f"span/{rules.span_divisor:g}"] * bool(rules.span_divisor)
    limits += [f"{rules.largest_deflection:g} mm"] * math.isfinite(rules.largest_deflection)
    return (
        f"{e1300.EDITION}, {rules.method} method, at minimum thicknesses: {strength}",
        f"Load: {rules.wind} wind times {WIND_FACTORS[rules.wind]:g}, the larger of pressure and suction, "
        f"for {rules.duration_s:,.0f} s. Breakage: {1000 * rules.breakage:g} in 1,000.",
        f"Deflection limit: {'the lesser of ' * (len(limits) > 1)}{' and '.join(limits) or 'none'}.",
        MATERIAL,
        "Not checked: thermal stress, impact, the state after breakage, and the frame.",
    )


def choose(name: str, value: object, choices: Sequence[str]) -> str:
    choice = plain(str(value))
    if choice not in choices:
        raise InputError(f"{name}: {value!r} is not one of {', '.join(choices)}")
    return choice


def candidate_thicknesses(thicknesses: Any) -> Array:
    """Return nominal thicknesses, thinnest first."""
    try:
        makeups = [notation.makeup(item) for item in _items(thicknesses)]
    except InputError as error:
        raise InputError(f"thicknesses: {error}") from error
    if not makeups or any(kind != notation.NOT_GIVEN for _, kind in makeups):
        raise InputError(f"thicknesses: {thicknesses!r} is not a list of thicknesses, such as 6,8,10")
    return np.array(sorted({nominal for nominal, _ in makeups}))


def _items(listed: Any) -> list[str]:
    items = listed.split(",") if isinstance(listed, str) else np.ravel(listed).tolist()
    return [plain(str(item)) for item in items]


def _option(name: str, value: object, unit: str) -> float:
    try:
        return quantity(str(value), unit)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _deflection_limit(limits: Any) -> tuple[float, float]:
    if limits is None:  # To some callers it means the default, and to others no limit.
        raise InputError('deflection_limit: None is ambiguous; leave it out for the default, or write "none"')
    items = _items(limits)
    if items == ["none"]:
        return 0.0, math.inf
    divisor, largest = 0.0, math.inf
    for item in items or [""]:
        share = re.fullmatch("(?:span|l) ?/ ?(.+)", item)
        value = _option("deflection_limit", share[1] if share else item, "" if share else "mm")
        if not 0 < value < math.inf:
            raise InputError(f"deflection_limit: {item!r} is not above zero; for no limit, write none")
        divisor, largest = (max(divisor, value), largest) if share else (divisor, min(largest, value))
    return divisor, largest
