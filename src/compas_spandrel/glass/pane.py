"""One pane, placed in space: the object that travels along Grasshopper's wires."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from compas.data import Data

from compas_spandrel.arrays import Array
from compas_spandrel.storage import require_format

FORMAT = 1
UPRIGHT = (0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0)


@dataclass(eq=False, repr=False)
class Pane(Data):
    """The fields are the columns of `glass.size`. Treat a pane as immutable, and use `replace`."""

    width_mm: float = math.nan
    height_mm: float = math.nan
    placement: Sequence[float] = UPRIGHT
    """The bottom left corner in mm, then unit vectors along the width and the height, seen from outside."""
    glass_type: Any = None
    supports: Any = "all"
    edge_finish: Any = None
    mark: str = ""
    fault: str = ""
    """Why this stands in the place of a pane, if it does."""
    pressure_kpa: Any = None
    suction_kpa: Any = None
    makeup: Any = None
    result: dict[str, Any] | None = None
    """Its row of a `Design`, once it has been sized or checked."""

    def __post_init__(self) -> None:
        Data.__init__(self)

    def replace(self, **changes: Any) -> Pane:
        """Return a changed copy. An earlier result no longer holds, so it is dropped."""
        other = object.__new__(Pane)
        other.__dict__ = {**self.__dict__, "_guid": None, "result": None, **changes}
        return other

    @property
    def frame(self) -> Any:
        """The placement as a COMPAS frame, in mm."""
        from compas.geometry import Frame

        return Frame(self.placement[:3], self.placement[3:6], self.placement[6:])

    def __repr__(self) -> str:
        if self.fault:
            return f"Invalid pane: {self.fault}"
        words = ["Pane", self.mark, f"{self.width_mm:g} x {self.height_mm:g} mm"]
        if self.result:
            glass = f"{self.result['thickness_mm']:g} mm thick, " if self.result["thickness_mm"] > 0 else ""
            words.append(f"({glass}{self.result['status']})")
        return " ".join(filter(None, words))

    __str__ = __repr__

    @property
    def __data__(self) -> dict[str, Any]:
        data = _swap_missing({field.name: getattr(self, field.name) for field in fields(self)}, None)
        return {"format": FORMAT, **data, "result": self.result and _swap_missing(self.result, None)}

    @classmethod
    def __from_data__(cls, data: dict[str, Any]) -> Pane:
        require_format("the stored pane", data["format"], FORMAT)
        given = {key: value for key, value in data.items() if key != "format"}
        sizes = _swap_missing({key: given[key] for key in ("width_mm", "height_mm")}, math.nan)
        return cls(**{**given, **sizes, "result": data["result"] and _swap_missing(data["result"], math.nan)})


def _swap_missing(values: dict[str, Any], missing: float | None) -> dict[str, Any]:
    """JSON has no NaN."""
    return {key: missing if value is None or value != value else value for key, value in values.items()}


@dataclass(frozen=True)
class Placed:
    """The geometry of many panes as arrays, in mm."""

    origin: Array
    across: Array
    up: Array
    width: Array
    height: Array

    @classmethod
    def of(cls, panes: Sequence[Pane]) -> Placed:
        placements = np.array([pane.placement for pane in panes], dtype=float).reshape(-1, 3, 3)
        width, height = np.array([(pane.width_mm, pane.height_mm) for pane in panes], dtype=float).reshape(-1, 2).T
        return cls(placements[:, 0], placements[:, 1], placements[:, 2], width, height)

    @property
    def outward(self) -> Array:
        return np.cross(self.across, self.up)

    def points(self, across: float, up: float) -> Array:
        """Return the point of each pane at these shares of its width and height."""
        return self.origin + (across * self.width)[:, None] * self.across + (up * self.height)[:, None] * self.up

    def solids(self, thickness: Array, gap: float = 0.0) -> tuple[Array, Array]:
        """Return [pane, 8, xyz] corners of boxes centred on the panes, and the six faces of one, facing out."""
        inset = np.minimum(gap, np.minimum(self.width, self.height) / 2)
        halves = np.stack([self.across, self.up, self.outward], axis=1)
        halves *= np.column_stack([self.width - inset, self.height - inset, thickness])[:, :, None] / 2
        return self.points(0.5, 0.5)[:, None] + _BOX_CORNERS @ halves, _BOX_FACES


_BOX_CORNERS = np.array([(x, y, z) for z in (-1.0, 1.0) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
_BOX_FACES = np.array([(0, 3, 2, 1), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)])
