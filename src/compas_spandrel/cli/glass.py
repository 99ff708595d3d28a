"""spandrel glass size|check|analyse"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Callable

import click

from compas_spandrel.arrays import Array
from compas_spandrel.cli.console import progress_bar
from compas_spandrel.cli.tables import EXISTING_FILE, WRITERS, deliver, output_option, require_writable
from compas_spandrel.columns import Columns
from compas_spandrel.fe import backends
from compas_spandrel.files.csv_file import read_csv
from compas_spandrel.files.table import Table
from compas_spandrel.glass import e1300, headings, rules
from compas_spandrel.glass.analysis import analyse_columns
from compas_spandrel.glass.design import design
from compas_spandrel.glass.predictors import Predictor
from compas_spandrel.glass.schedule import ACTUAL, LOADS, Schedule
from compas_spandrel.glass.summary import summary

_INPUTS = dict.fromkeys(["mark", "width_mm", "height_mm", *LOADS, "glass_type", "supports"], "")
_OUTCOME = dict.fromkeys(["source", "status", "message"], "")
_DESIGN = {"makeup": "", "stress_mpa": ".1f", "deflection_mm": ".1f", "utilisation": ".3f", "governing": ""}
_ANALYSIS = {"analysed_thickness_mm": "g", "stress_mpa": ".2f", "edge_stress_mpa": ".2f", "deflection_mm": ".2f"}


def _option(name: str, default: object, help: str, choices: Sequence[str] = ()) -> Callable[..., Any]:
    kind = click.Choice(choices, case_sensitive=False) if choices else click.STRING
    return click.option(name, default=str(default), type=kind, show_default=True, help=help)


def _design_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(
        [
            click.argument("file", type=EXISTING_FILE),
            output_option,
            _option("--code", "e1300", e1300.EDITION + ".", rules.CODES),
            _option("--method", "resistance", "Load resistance, or peak stress against seamed edges.", rules.METHODS),
            _option(
                "--deflection-limit", rules.DEFAULT_DEFLECTION_LIMIT, "The least of a list: span/60, 3/4in; or none."
            ),
            _option("--predictor", "regressor", "regressor, knn, trees, solver or a model file."),
            _option("--wind", "service", "Ultimate loads are multiplied by 0.6.", list(rules.WIND_FACTORS)),
            _option("--breakage", e1300.STANDARD_BREAKAGE, "Probability of breakage, below 0.05."),
            _option("--duration", "3s", "Of the load, such as 60s, 10min or 30d."),
            click.option("--verify", is_flag=True, help="Solve each result by finite elements."),
        ]
    ):
        command = option(command)
    return command


@click.group()
def glass() -> None:
    """Monolithic glass panes under uniform load.

    FILE is a CSV with width_mm, height_mm and pressure_kpa. It may also have mark, quantity, suction_kpa,
    glass_type, supports and edge_finish. The exit status is 2 if anything is invalid, else 1 if a pane fails.
    """


@glass.command()
@_design_options
@_option("--glazing", "single", "The kind of make-up.", rules.GLAZINGS)
@_option("--thicknesses", rules.DEFAULT_THICKNESSES, "The nominal thicknesses to choose from.")
def size(thicknesses: str, glazing: str, **options: Any) -> None:
    """Find the lightest passing thickness of each pane."""
    _design(rules.candidate_thicknesses(thicknesses), **options)


@glass.command()
@_design_options
def check(**options: Any) -> None:
    """Find the utilisation of each pane's makeup."""
    _design(None, **options)


@glass.command()
@click.argument("file", type=EXISTING_FILE)
@output_option
@_option("--backend", "builtin", "The finite-element solver.", backends.NAMES)
def analyse(file: Path, outputs: Sequence[Path], backend: str) -> None:
    """Solve each pane, at its makeup or its actual_thickness_mm."""
    table, columns = _read(file, outputs)
    with progress_bar(columns.count, "Solving") as progress:
        analysis = analyse_columns(columns, backend, progress)
    table = table.without(headings.stale_verdicts(table.keys))
    deliver(
        table, headings.KNOWN, analysis.columns, outputs, {**_INPUTS, **_ANALYSIS, **_OUTCOME}, analysis.assumptions
    )


def _design(
    candidates: Array | None, file: Path, outputs: Sequence[Path], predictor: str, verify: bool, **options: str
) -> None:
    chosen_rules, chosen_predictor = rules.Rules.parse(**options), Predictor.parse(predictor, verify)
    table, columns = _read(file, outputs)
    schedule = Schedule.read(columns, with_makeups=candidates is None)
    with progress_bar(columns.count, "Checking" if candidates is None else "Sizing") as progress:
        result = design(schedule, chosen_rules, chosen_predictor, candidates, progress)
    shown = {**_INPUTS, **_DESIGN, **_OUTCOME}
    used = set(headings.KNOWN) - {ACTUAL}
    deliver(table, used, result.columns, outputs, shown, result.assumptions, summary(result, schedule.quantity))


def _read(file: Path, outputs: Sequence[Path]) -> tuple[Table, Columns]:
    for output in outputs:
        require_writable(output, list(WRITERS), file)
    table = read_csv(file, headings.KNOWN)
    headings.require_understood(table.name, table.headings, table.keys)
    return table, table.columns(headings.KNOWN)
