"""The solver against the reference values, and against the time that CalculiX takes for the same accuracy."""

import itertools
import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import best_time, print_table, reference_pane, reference_rows

from compas_spandrel import glass
from compas_spandrel.columns import Columns
from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends import calculix
from compas_spandrel.fe.backends.program import run_program
from compas_spandrel.fe.shell_grid import ShellGrid
from compas_spandrel.glass.analysis import read_jobs
from compas_spandrel.glass.rules import Rules

PLATES = reference_rows("plates/calculix_plates.csv")[:18]


def off(value: float, expected: str) -> float:
    return value / float(expected) - 1


def plate_errors() -> Iterator[list[str]]:
    for row in PLATES:
        result = glass.analyse(**reference_pane(row))
        errors = off(result.deflection_mm, row["w_max_mm"]), off(result.stress_mpa, row["s1_max_MPa"])
        yield [row["id"], *(f"{error:+.2%}" for error in errors)]


def resistance_errors() -> Iterator[list[str]]:
    nominal = {minimum: nominal for nominal, minimum in glass.e1300.MINIMUM_THICKNESS.items()}
    examples = [row for row in reference_rows("glass/worked_examples.csv") if row["id"] in ("ex1", "ex2", "ex3a")]
    cases = [(row, row["analysis_thickness_mm"], row["published"]) for row in examples]
    cases += [(row, row["thickness_mm"], row["lr_kPa"]) for row in reference_rows("glass/soules_panes.csv")]
    for row, thickness, published in cases:
        check = partial(glass.check, row["long_mm"], row["short_mm"], published, makeup=nominal[float(thickness)])
        loads = [check(predictor=predictor).resistance_kpa for predictor in ("solver", "regressor")]
        yield [row["id"], published, *(f"{load:.4g} ({off(load, published):+.1%})" for load in loads)]


def calculix_seconds(row: dict[str, str], grid: ShellGrid, increment: float, folder: Path) -> float:
    """Time the program alone. It is infinite if the result is not within 1 % and 3 %."""
    (folder / "plate.inp").write_text(calculix.deck(grid, increment))
    command, start = [calculix.program(), "plate"], time.perf_counter()
    run_program(command, str(folder))
    seconds = time.perf_counter() - start
    try:
        run = calculix.read_results(grid, folder / "plate.frd")
    except SolveError:
        return math.inf
    close = abs(off(run.deflection, row["w_max_mm"])) <= 0.01 and abs(off(run.stress, row["s1_max_MPa"])) <= 0.03
    return seconds if close else math.inf


def coarsest_calculix(row: dict[str, str], folder: Path) -> tuple[str, float]:
    """Return the mesh with the fewest elements that is accurate, and its best time over load steps."""
    [plate] = read_jobs(Columns(reference_pane(row)), Rules.parse())[0].lites
    for along_x, along_y in sorted(itertools.product(range(1, 11), repeat=2), key=math.prod):
        for grading in (1, 3, 6) if along_y <= along_x <= 4 * along_y else ():
            seconds = partial(calculix_seconds, row, ShellGrid.of(plate, (along_x, along_y), grading), folder=folder)
            if seconds(1.0) < math.inf:
                return f"{along_x} x {along_y}", min(map(seconds, (1.0, 0.25, 0.05) * 3))
    raise SystemExit(f"No mesh is accurate for {row['id']}")


def speeds() -> Iterator[list[str]]:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for row in PLATES[:10]:
            mesh, theirs = coarsest_calculix(row, Path(folder))
            ours = best_time(partial(glass.analyse, **reference_pane(row)), repeat=9)
            ratios.append(theirs / ours)
            times = [f"{1e3 * ours:.2f}", f"{1e3 * theirs:.0f}"]
            yield [row["id"], mesh, *times, f"{ratios[-1]:.0f}"]
    yield ["Median", "", "", "", f"{statistics.median(ratios):.0f}"]


if __name__ == "__main__":
    print_table(["Plate", "Deflection", "Peak stress"], plate_errors())
    print_table(["Pane", "Published NFL, kPa", "Solver", "Regressor"], resistance_errors())
    print_table(["Plate", "CalculiX mesh", "glass.analyse, ms", "CalculiX, ms", "Ratio"], speeds())
