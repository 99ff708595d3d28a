"""From geometry to a coloured mesh, through the built components' scripts on the tests' stand-in for Rhino."""

import sys
import time
from collections.abc import Iterator

import numpy as np
from harness import ROOT, print_table

sys.path.insert(0, str(ROOT / "tests/rhino/support"))
import fake_rhino
from fake_canvas import GHUSER, built, evaluate, rectangle
from fake_geometry import Curve

STEPS = ("pane", "size_glass", "show")


def facade(count: int) -> dict[str, object]:
    """Return different curves and loads, in metres and kPa."""
    rng = np.random.default_rng()
    width, height, load = rng.uniform((0.6, 0.9, 0.5), (2.4, 3.6, 4), (count, 3)).T.tolist()
    curves = [Curve(rectangle(w, h, 2.5 * (i % 100), 3.7 * (i // 100))) for i, (w, h) in enumerate(zip(width, height))]
    return {"curves": curves, "loads": load}


def chain(curves: list, loads: list, predictor: str) -> np.ndarray:
    """Return the seconds of each step."""
    pane, size, show = map(built, STEPS)
    marks = [time.perf_counter()]
    made = pane(geometry=curves)
    marks.append(time.perf_counter())
    sized = size(panes=made.panes, pressure_kpa=loads, predictor=predictor, run=True)
    marks.append(time.perf_counter())
    shown = show(panes=sized.results)
    marks.append(time.perf_counter())
    if any(step.warnings or step.errors for step in (made, sized, shown)):
        raise SystemExit("A component complained")
    return np.diff(marks)


def chains() -> Iterator[list[str]]:
    cases = [(1, "regressor"), (5000, "regressor"), (5000, "knn"), (5000, "trees"), (50_000, "regressor")]
    for count, predictor in cases:
        inputs = facade(count)
        runs = sorted((chain(**inputs, predictor=predictor) for _ in range(7)), key=sum)
        yield [f"{count:,}", predictor, *(f"{1e3 * seconds:,.1f}" for seconds in (*runs[3], runs[3].sum()))]


def examples() -> Iterator[list[str]]:
    for name in ("one_pane.gh", "tower.gh", "roof.gh"):
        seconds = []
        for _ in range(7):
            start = time.perf_counter()
            evaluate(GHUSER / "examples" / name)
            seconds.append(time.perf_counter() - start)
        yield [name, f"{1e3 * np.median(seconds):.0f}"]


if __name__ == "__main__":
    with fake_rhino.running("Meters"):
        print_table(["Panes", "Predictor", "Pane, ms", "Size Glass, ms", "Show, ms", "All, ms"], chains())
        print_table(["Example, read and solved", "ms"], examples())
    print("Training libraries imported:", sorted({"torch", "sklearn", "lightgbm"} & set(sys.modules)) or "none")
