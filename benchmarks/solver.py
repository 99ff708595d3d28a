"""The solver against the reference values, and against the time that CalculiX takes for the same accuracy."""

import itertools
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import calculix_plate
from harness import best_time, print_table, reference_pane, reference_rows

from compas_spandrel import glass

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


def coarsest_calculix(row: dict[str, str], folder: Path) -> tuple[calculix_plate.Mesh, float]:
    """Return the mesh with the fewest elements that is within 1 % and 3 %, and its best time over load steps."""
    solve = partial(calculix_plate.solve, reference_pane(row), folder=folder)

    def accurate(run: calculix_plate.Run) -> bool:
        return abs(off(run.deflection, row["w_max_mm"])) <= 0.01 and abs(off(run.stress, row["s1_max_MPa"])) <= 0.03

    for along_x, along_y in sorted(itertools.product(range(1, 11), repeat=2), key=lambda n: n[0] * n[1]):
        for grading in (1, 3, 6) if along_y <= along_x <= 4 * along_y else ():
            mesh = calculix_plate.Mesh(along_x, along_y, grading)
            run = solve(mesh, 1.0)
            if run and accurate(run):
                runs = [solve(mesh, increment) for increment in (1.0, 0.25, 0.05) * 3]
                return mesh, min(run.seconds for run in runs if run and accurate(run))
    raise SystemExit(f"No mesh is accurate for {row['id']}")


def speeds() -> Iterator[list[str]]:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for row in PLATES[:10]:
            mesh, theirs = coarsest_calculix(row, Path(folder))
            ours = best_time(partial(glass.analyse, **reference_pane(row)), repeat=9)
            ratios.append(theirs / ours)
            times = [f"{1e3 * ours:.2f}", f"{1e3 * theirs:.0f}"]
            yield [row["id"], f"{mesh.along_x} x {mesh.along_y}", *times, f"{ratios[-1]:.0f}"]
    yield ["Median", "", "", "", f"{statistics.median(ratios):.0f}"]


if __name__ == "__main__":
    print_table(["Plate", "Deflection", "Peak stress"], plate_errors())
    print_table(["Pane", "Published NFL, kPa", "Solver", "Regressor"], resistance_errors())
    print_table(["Plate", "CalculiX mesh", "glass.analyse, ms", "CalculiX, ms", "Ratio"], speeds())
