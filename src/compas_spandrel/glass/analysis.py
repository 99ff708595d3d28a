"""Solve each pane of a schedule by finite elements, with all its loads at once."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Callable, NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError, SolveError
from compas_spandrel.fe.backends import Backend, builtin, find_backend
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.plate import Edge, Plate, Section
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.glass import assumptions, e1300
from compas_spandrel.glass.catalogue import Catalogue, Entry
from compas_spandrel.glass.geometry import within
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.interlayers import Exposure
from compas_spandrel.glass.laminates import Effective
from compas_spandrel.glass.load_cases import BARRIER, SNOW, WIND_C, Case, Term
from compas_spandrel.glass.loaded_lite import Action, LoadedLite
from compas_spandrel.glass.makeup import Makeup, monolithic
from compas_spandrel.glass.messages import OUTSIDE_SCOPE, REFITTED
from compas_spandrel.glass.results import Analysis, labels
from compas_spandrel.glass.rules import Rules
from compas_spandrel.glass.schedule import ACTUAL, Schedule
from compas_spandrel.glass.shear_moduli import reject_beyond_data
from compas_spandrel.glass.specimen import solved_places
from compas_spandrel.progress import Progress, silent
from compas_spandrel.units import KPA

THICKNESS_MM = (1.0, 100.0)
_FIGURES = (
    *("analysed_thickness_mm", "stress_mpa", "edge_stress_mpa", "deflection_mm"),
    *("risk_integral", "breakage_probability"),
)


class Job(NamedTuple):
    """One pane, as the solver takes it."""

    lites: tuple[Plate, ...]
    roving: bool
    """Whether a point load, the last patch of its lite, goes to its worst place."""
    edge_names: tuple[str, ...]
    note: str


class Solved(NamedTuple):
    plate: Plate
    results: PlateResults
    """Of the lite with the highest stress."""
    deflection: float
    """The largest of any lite."""
    reactions: Array | None


def read_jobs(columns: Columns, rules: Rules) -> list[Job | SolveError | None]:
    """Return each row's model, or None for an invalid row."""
    if "makeup" not in columns and ACTUAL not in columns:
        raise InputError(f"makeup or {ACTUAL} is missing")
    actual = ACTUAL in columns and columns.is_empty("makeup")
    schedule = Schedule.read(columns, rules, with_makeups=not actual, least_kpa=0.0)
    makeups, picks = schedule.makeups or [], schedule.picks
    if actual:
        thicknesses, picks = np.unique(
            np.nan_to_num(within(columns, ACTUAL, "mm", THICKNESS_MM), nan=1), return_inverse=True
        )
        makeups = [Makeup((monolithic(thickness),)) for thickness in thicknesses.tolist()]
    catalogue = Catalogue([Entry(makeup) for makeup in makeups], rules, actual=actual)
    if not actual:
        reject_beyond_data(schedule, catalogue, sizing=False)
    jobs: list[Job | SolveError | None] = [None] * columns.count
    for group, kind, duty in schedule.groups():
        for rows in group[:, None] if schedule.geometry.shapes else [group]:
            try:
                found = list(_jobs(PaneGroup(schedule, rows, kind, duty, catalogue, as_given=True), picks[rows]))
            except SolveError as error:
                jobs[rows[0]] = error
                continue
            for row, job in zip(rows.tolist(), found):
                jobs[row] = job
    return jobs


def _jobs(panes: PaneGroup, picks: Array) -> Iterator[Job]:
    duty, rules, stack, everyone = panes.duty, panes.rules, panes.stack, np.arange(len(picks))
    patterns, weight = duty.concentrated, float(duty.weighted)
    exposure = SNOW if duty.weighted else BARRIER if patterns else Exposure(WIND_C, rules.duration_s)
    combinations = np.array([[1, 0, weight, weight, 0], [0, 1, 0, weight, 0]])
    case = Case("", exposure, combinations, terms=tuple(Term)[: 4 if duty.weighted else 2])
    loaded = [LoadedLite(panes, case, slot, everyone, picks) for slot in stack.slots]
    pressures = [lite.pressures[""] * KPA for lite in loaded]
    sections = [_section(lite, patterns) for lite in loaded]
    intensities = {pattern: panes.intensity(pattern).tolist() for pattern in patterns}
    for row, (pick, place) in enumerate(zip(picks.tolist(), panes.rows.tolist())):
        shape, lites, count = panes.schedule.geometry.shape(place), [], int(stack.lite_counts[pick])
        for slot in range(count):
            patches = []
            for pattern in patterns:
                intensity, patch = intensities[pattern][row], panes.model(pattern).specimen(row).patch
                if patch and slot == (count - 1 if intensity > 0 else 0):
                    patches.append(patch._replace(intensity=abs(intensity)))
            section = Section(float(stack.layers[slot].total[pick]), rules.youngs_modulus, e1300.POISSONS_RATIO)
            if stack.laminated[slot, pick]:
                section = sections[slot].as_section(row, section)
            lites.append(Plate(shape.outline, shape.edges, section, float(pressures[slot][row]), tuple(patches)))
        outside = loaded[0].unit_pressure[row] > e1300.SCOPE_KPA and not rules.is_european
        note = "; ".join([OUTSIDE_SCOPE] * bool(outside) + [REFITTED] * shape.refitted)
        yield Job(tuple(lites), duty.point and not panes.schedule.loads.is_placed[place], shape.names, note)


def _section(lite: LoadedLite, patterns: list[str]) -> Effective:
    """A laminate takes the section that it has under the sharpest of its loads, at the size of them all."""
    panes = lite.panes
    concentrated = (np.abs(panes.intensity(pattern)) * panes.model(pattern).unit_load for pattern in patterns)
    load = lite.actions[0].load + sum(concentrated) / panes.rules.youngs_modulus
    return lite.state(Action(panes.model(patterns[-1] if patterns else ""), load))[1]


def solve_job(job: Job, backend: Backend = builtin) -> Solved:
    solved, deflections = [], []
    for plate in job.lites:
        if job.roving and backend is builtin and any(patch.top > patch.bottom for patch in plate.patches):
            trials = [trial for path in solved_places(plate) for trial in path]
        else:
            trials = [(plate, backend.solve(plate))]
        solved.append(max(trials, key=lambda trial: trial[1].stress or 0))
        deflections += [results.deflection for _, results in trials]
    reactions = None
    if solved[0][1].reactions is not None:
        # With a laminate, each lite takes the larger of two shares, so this can be more than the load.
        reactions = np.sum([results.reactions or () for _, results in solved], axis=0)
    return Solved(*max(solved, key=lambda trial: trial[1].stress or 0), max(deflections), reactions)


def _figures(job: Job, solved: Solved) -> tuple[list[float | None], str]:
    plate, results = solved.plate, solved.results
    figures = [plate.section.thickness, results.stress, results.edge_stress, solved.deflection, None, None]
    if results.risk_integral is not None:
        # E1300's J is the logarithm of the integral, in dimensionless terms.
        risk, area = results.risk_integral(e1300.WEIBULL_MODULUS), plate.outline.area
        stress_scale = plate.section.youngs_modulus * plate.section.similar_thickness**2 / area
        with np.errstate(divide="ignore"):
            figures[4] = np.log(risk / area / stress_scale**e1300.WEIBULL_MODULUS)
        # The integral knows only one sheet's surface flaws, so it would flatter a pane that has other ways to break.
        if results.edge_stress is None and len(job.lites) == 1 and plate.section.is_solid:
            figures[5] = e1300.breakage_probability(risk)
    forces = () if solved.reactions is None else zip(job.edge_names, plate.edges, solved.reactions.tolist())
    totals: dict[str, float] = {}
    for name, edge, force in forces:
        if edge != Edge.FREE:
            totals[name] = totals.get(name, 0.0) + force / 1000
    ordered = sorted(totals, key=lambda name: int(name) if name.isdigit() else 0)
    return figures, "; ".join(f"{name}: {totals[name]:.4g}" for name in ordered)


def analyse_columns(columns: Columns, rules: Rules, backend: str = "builtin", progress: Progress = silent) -> Analysis:
    return analyse_jobs(columns, rules, read_jobs(columns, rules), find_backend(backend), progress)


def analyse_jobs(
    columns: Columns,
    rules: Rules,
    jobs: list[Job | SolveError | None],
    backend: Backend,
    progress: Progress,
    keep: Callable[[Job, Solved], None] | None = None,
) -> Analysis:
    """`keep` is shown each distinct job's solution."""
    solver = f"Solver: {backend.describe()}. What it cannot give is left empty."

    @lru_cache(maxsize=4096)
    def figures_of(job: Job) -> tuple[list[float | None], str]:
        solved = solve_job(job, backend)
        if keep:
            keep(job, solved)
        return _figures(job, solved)

    figures, (reactions, messages) = (
        np.full((len(_FIGURES), columns.count), np.nan),
        np.full((2, columns.count), "", object),
    )
    for row, job in enumerate(jobs):
        if isinstance(job, Job):
            figures[0, row], messages[row] = job.lites[0].section.thickness, job.note
            try:
                figures[:, row], reactions[row] = figures_of(job)
            except (SolveError, InputError) as error:
                messages[row] = "; ".join(filter(None, [f"not solved: {error}", job.note]))
        else:
            messages[row] = columns.message(row) if job is None else f"not solved: {job}"
        progress(1)
    valid = columns.valid()
    results = {
        **dict(zip(_FIGURES, figures)),
        "edge_reactions_kn": reactions,
        "source": labels(["", "solver"], valid),
        "status": labels(
            ["invalid", "fail", "pass"], valid * (1 + np.isfinite(figures[_FIGURES.index("deflection_mm")]))
        ),
        "message": messages,
    }
    stated = [*_assumptions(rules, [plate for job in jobs if isinstance(job, Job) for plate in job.lites]), solver]
    return Analysis({name: values.reshape(columns.shape) for name, values in results.items()}, stated)


def _assumptions(rules: Rules, plates: list[Plate]) -> Iterator[str]:
    thickness = "nominal thickness" if rules.is_european else f"minimum thickness in {e1300.EDITION}"
    yield f"Analysed at {ACTUAL}, or else at the make-up's {thickness}. No limit is checked."
    yield (
        "Load: the larger of pressure and suction, and every other load with it, unfactored. "
        "The probability of breakage is annealed glass's, in 3 s."
    )
    yield assumptions.material(rules, corrected=False)
    if not all(plate.section.is_solid for plate in plates):
        yield assumptions.laminate(rules)
    if any(isinstance(plate.outline, Outline) for plate in plates):
        yield assumptions.CORNER_RULE
