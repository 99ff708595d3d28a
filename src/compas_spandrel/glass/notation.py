"""How a schedule writes glass types, finishes, supports and make-ups. Each parser takes plain text."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache

from compas_spandrel.errors import InputError
from compas_spandrel.fe.plate import Edge, Edges
from compas_spandrel.fe.similarity import SPANNING_WIDTH, Support
from compas_spandrel.glass import e1300
from compas_spandrel.glass.e1300 import Finish, GlassType

NOT_GIVEN = -1

_GLASS_TYPES = {
    **dict.fromkeys(["an", "annealed"], GlassType.AN),
    **dict.fromkeys(["hs", "heatstrengthened"], GlassType.HS),
    **dict.fromkeys(["ft", "fullytempered", "tempered", "toughened"], GlassType.FT),
}
_FINISHES = {"cut": Finish.CUT, "cleancut": Finish.CUT, "seamed": Finish.SEAMED, "polished": Finish.POLISHED}
_HOLDS = {"": Edge.SUPPORTED, "supported": Edge.SUPPORTED, "clamped": Edge.CLAMPED}
_MAKEUP = re.compile(
    r"""(?:(?P<inches>\d+/\d+|1(?= ?(?:in|")))|(?P<mm>\d+(?:[.,]\d+)?)) ?(?P<unit>mm|inch|in|")?(.*)"""
)


def glass_type(text: str) -> int:
    key = re.sub("[ _-]", "", text) or "an"
    if key not in _GLASS_TYPES:
        raise InputError(f"{text[:60]!r} is not AN, HS or FT")
    return _GLASS_TYPES[key]


def weakest_type(text: str) -> int:
    """Return the weakest glass type that a make-up of any kind names, or NOT_GIVEN."""
    words = re.findall("[a-z]+", re.sub("heat[ _-]", "heat", text))
    return min((_GLASS_TYPES[word] for word in words if word in _GLASS_TYPES), default=NOT_GIVEN)


def finish(text: str) -> int:
    key = re.sub("[ _-]", "", text)
    if key and key not in _FINISHES:
        raise InputError(f"{text[:60]!r} is not cut, seamed or polished")
    return _FINISHES.get(key, NOT_GIVEN)


def edges(text: str) -> Edges:
    if not text:
        raise InputError("the cell is empty: write all, or the held edges, such as left+right")
    if text == "all":
        return SPANNING_WIDTH[Support.FOUR_EDGES]
    held: dict[str, Edge] = {}
    for part in re.split(r"[ +,;&]+", re.sub(" ?: ?", ":", text)):
        side, _, hold = part.partition(":")
        if side not in Edges._fields or hold not in _HOLDS or side in held:
            raise InputError(f"{text[:60]!r} is not all, or edges such as left+right+bottom or bottom:clamped")
        held[side] = _HOLDS[hold]
    return Edges(*(held.get(side, Edge.FREE) for side in Edges._fields))


@lru_cache(maxsize=256)
def makeup(text: str) -> tuple[float, int]:
    """Return the nominal thickness of `6`, `6 mm FT` or `1/4 in`, and its glass type or NOT_GIVEN."""
    if not text:
        raise InputError("the cell is empty")
    match = _MAKEUP.fullmatch(text)
    if match and match["unit"] in ((None, "mm") if match["mm"] else (None, "in", "inch", '"')):
        nominal = float(match["mm"].replace(",", ".")) if match["mm"] else e1300.INCH_NAMES.get(match["inches"])
        if nominal in e1300.MINIMUM_THICKNESS:
            with suppress(InputError):
                return nominal, glass_type(match[4]) if match[4] else NOT_GIVEN
    listed = ", ".join(f"{nominal:g}" for nominal in e1300.MINIMUM_THICKNESS)
    raise InputError(
        f"{text[:60]!r} is not monolithic glass of an E1300 thickness ({listed} mm, or 1/4 in and the like)"
    )
