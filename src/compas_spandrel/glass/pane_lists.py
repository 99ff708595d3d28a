"""Size or check `Pane` objects, all in one call."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns, numbered_row
from compas_spandrel.glass.design import design
from compas_spandrel.glass.outlines import VERTICAL_DEG, is_sloped
from compas_spandrel.glass.pane import Pane, Placed
from compas_spandrel.glass.predictors import Predictor
from compas_spandrel.glass.results import Design
from compas_spandrel.glass.rules import Rules
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.progress import Progress, silent

SLOPED = (
    f"it slopes at less than {VERTICAL_DEG:g} degrees and is treated as vertical glass: "
    "self-weight, snow and the rules for overhead glazing are not applied"
)
_COLUMNS = ("width_mm", "height_mm", "pressure_kpa", "glass_type", "supports", "edge_finish", "makeup")


def columns_of(panes: Sequence[Pane], name_row: Callable[[int], str] = numbered_row) -> Columns:
    values = {name: list(map(attrgetter(name), panes)) for name in _COLUMNS}
    # Panes from different sources may be merged, so one with no suction is not a blank among filled cells.
    values["suction_kpa"] = [pane.pressure_kpa if pane.suction_kpa is None else pane.suction_kpa for pane in panes]
    return Columns(values, name_row)


def blame_outlines(columns: Columns, panes: Sequence[Pane]) -> None:
    """Once columns have been read, let a pane that never was one give its own reason, and not its lack of a size."""
    for row, faults in columns.faults.items():
        if panes[row].fault:
            columns.faults[row] = {"": panes[row].fault}
        elif "makeup" in faults and panes[row].makeup == "":
            faults["makeup"] = "sizing found no thickness for it"
        elif "pressure_kpa" in faults and panes[row].suction_kpa is None:
            faults.pop("suction_kpa", None)


def schedule_of(panes: Sequence[Pane], with_makeups: bool, name_row: Callable[[int], str] = numbered_row) -> Schedule:
    schedule = Schedule.read(columns_of(panes, name_row), with_makeups)
    blame_outlines(schedule.columns, panes)
    return schedule


def design_panes(
    panes: Sequence[Pane],
    schedule: Schedule,
    rules: Rules,
    predictor: Predictor,
    candidates: Array | None,
    progress: Progress = silent,
) -> tuple[Design, list[Pane]]:
    """Return the results as columns, and as copies of the panes that each carry their row."""
    result = design(schedule, rules, predictor, candidates, progress)
    placed = Placed.of(panes)
    for row in np.flatnonzero(is_sloped(placed.across, placed.up) & (result.status != "invalid")):
        result.message[row] = "; ".join(filter(None, [result.message[row], SLOPED]))
    names = list(result.columns)
    rows = (dict(zip(names, row)) for row in zip(*(values.tolist() for values in result.columns.values())))
    return result, [pane.replace(makeup=row["makeup"], result=row) for pane, row in zip(panes, rows)]
