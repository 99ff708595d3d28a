"""Quantities written as text. Inside Spandrel, units are N, mm, MPa and s."""

from __future__ import annotations

import re
import unicodedata

from compas_spandrel.errors import InputError

KPA = 1e-3
"""In MPa."""

_LENGTHS = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, "inch": 25.4, '"': 25.4, "ft": 304.8, "'": 304.8}
_PRESSURES = {"kpa": 1.0, "kn/m2": 1.0, "pa": 1e-3, "n/m2": 1e-3, "psf": 0.04788025898, "psi": 6.894757293}
_DURATIONS = {"s": 1.0, "min": 60.0, "h": 3600.0, "d": 86_400.0, "y": 31_557_600.0}
_FACTORS = {
    "mm": _LENGTHS,
    "m": {name: mm / 1000 for name, mm in _LENGTHS.items()},
    "kPa": _PRESSURES,
    "MPa": {"mpa": 1.0, "n/mm2": 1.0, "psi": _PRESSURES["psi"] * KPA},
    "kN": {"kn": 1.0, "n": 1e-3, "lbf": 0.004448221615, "lb": 0.004448221615},
    "kN/m": {"kn/m": 1.0, "n/mm": 1.0, "n/m": 1e-3, "plf": 0.01459390294, "lbf/ft": 0.01459390294},
    "deg": {"deg": 1.0, "\u00b0": 1.0},
    "C": {"c": 1.0, "\u00b0c": 1.0},
    "s": _DURATIONS,
}

_QUANTITY = re.compile(
    r"""(?P<sign>[-+]?)\s?
    (?: (?:(?P<whole>\d+)[ -])? (?P<above>\d+)/(?P<below>0*[1-9]\d*)
      | (?P<decimal>(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?) )
    \s?(?P<unit>[a-z"'\u00b0].*|)""",
    re.VERBOSE,
)
_MAX_LENGTH = 100
# Without a space here, 59 and a half would read as 591/2.
_BEFORE_FRACTION = re.compile(r"(?<=\d)(?=[\u00bc-\u00be\u2150-\u215e])")
_SIGNS = {0x2212: "-", 0x2013: "-", 0x2044: "/", 0x201D: '"', 0x2019: "'", 0x200B: "", 0xFEFF: ""}


def plain(text: str) -> str:
    """Return text in lower case with single spaces, and with ASCII for its typographic signs."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _BEFORE_FRACTION.sub(" ", text)).translate(_SIGNS)
    return " ".join(text.casefold().split())


def quantity(text: str, unit: str) -> float:
    """Return text such as `25`, `3/4in` or `45 psf` in `unit`, which is also that of a bare number."""
    match = _QUANTITY.fullmatch(plain(text)) if len(text) <= _MAX_LENGTH else None
    if not match:
        raise InputError(f"{text[:_MAX_LENGTH]!r} is not a number")
    factors = {"": 1.0, **_FACTORS.get(unit, {})}
    if match["unit"] not in factors:
        known = f": use {', '.join(_FACTORS[unit])}" if unit in _FACTORS else ""
        raise InputError(f"{text!r} has an unknown unit{known}")
    if match["decimal"]:
        number = float(match["decimal"])
    else:
        number = int(match["whole"] or 0) + int(match["above"]) / int(match["below"])
    return (-number if match["sign"] == "-" else number) * factors[match["unit"]]
