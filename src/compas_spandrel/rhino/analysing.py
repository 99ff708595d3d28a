"""Solve `Pane` objects by finite elements, and keep their fields to draw."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Callable, NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.results import Fields
from compas_spandrel.glass import notation
from compas_spandrel.glass.analysis import Job, Solved, analyse_jobs, read_jobs
from compas_spandrel.glass.edge_numbers import edge_names
from compas_spandrel.glass.loads import WINDS
from compas_spandrel.glass.pane import Pane, Placed
from compas_spandrel.glass.pane_lists import columns_of, reword_faults, schedule_of
from compas_spandrel.glass.rules import WIND_FACTORS, Rules
from compas_spandrel.progress import Progress
from compas_spandrel.rhino.estimates import analysis_seconds
from compas_spandrel.units import plain

MESH_POINTS = 25
_SHAPING = ("code", "laminate", "duration")


class Analysed(NamedTuple):
    result: dict[str, Any]
    """The pane's row of an `Analysis`."""
    fields: Fields | None


def at_service_wind(pane: Pane) -> Pane:
    """Return a pane with its wind as sizing took it.

    Its design load would not do: that may hold partial factors, and snow and self-weight, which the solver adds.
    """
    factor = WIND_FACTORS[pane.options["wind"]] if pane.options else 1
    if factor == 1 or not pane.result or pane.result["status"] == "invalid":
        return pane
    given = [name for name in WINDS if getattr(pane, name) is not None]
    return pane.replace(**{name: factor * pane.number(name, "kPa") for name in given})


def by_rules(options: Sequence[dict[str, Any] | None], **chosen: str | None) -> dict[Rules, list[int]]:
    """Group rows by the options that sized them and that shape a model. Those that are chosen replace them."""
    replaced, rows = {name: value for name, value in chosen.items() if value}, defaultdict(list)
    for row, own in enumerate(options):
        rows[tuple({**{name: own[name] for name in _SHAPING if own}, **replaced}.items())].append(row)
    groups: dict[Rules, list[int]] = defaultdict(list)
    for pairs, members in rows.items():
        groups[Rules.parse(**dict(pairs))] += members
    return groups


def seconds_for(panes: Sequence[Pane], groups: dict[Rules, list[int]]) -> float:
    return sum(
        analysis_seconds(schedule_of([panes[row] for row in rows], rules, True)) for rules, rows in groups.items()
    )


def analyse_panes(
    panes: Sequence[Pane], groups: dict[Rules, list[int]], name_row: Callable[[int], str], progress: Progress
) -> list[Analysed]:
    found: dict[int, Analysed] = {}
    for rules, rows in groups.items():
        names = [name_row(row) for row in rows]
        found.update(zip(rows, _analyse([panes[row] for row in rows], rules, names.__getitem__, progress)))
    return [found[row] for row in range(len(panes))]


def _analyse(panes: list[Pane], rules: Rules, name_row: Callable[[int], str], progress: Progress) -> list[Analysed]:
    columns = columns_of(panes, name_row)
    jobs = [
        job._replace(edge_names=edge_names(pane, job.edge_names)) if isinstance(job, Job) else job
        for pane, job in zip(panes, read_jobs(columns, rules))
    ]
    reword_faults(columns, panes)
    fields: dict[object, Fields] = {}

    def keep(job: Job, solved: Solved) -> None:
        fields[job] = solved.results.sampled_fields(MESH_POINTS)

    results = analyse_jobs(columns, rules, jobs, builtin, progress, keep).columns
    rows = zip(*(values.tolist() for values in results.values()))
    return [Analysed(dict(zip(results, row)), fields.get(job)) for row, job in zip(rows, jobs)]


def deformed(pane: Pane, fields: Fields, magnify: float) -> Array:
    """The solver takes all loads one way. They push out if a line or point load is from inside, and else in."""
    forces = pane.number("line_load_kn_per_m", "kN/m"), pane.number("point_load_kn", "kN")
    is_guard = notation.use(plain(str(pane.use or "vertical"))) == notation.GUARD
    pushed_out = max(forces) > 0 or (is_guard and not any(forces))
    local = np.column_stack([fields.points, (magnify if pushed_out else -magnify) * fields.deflection])
    return Placed.of([pane]).in_space(0, local)
