"""Sweeps: the example end to end, other back ends, cores, overhead and memory. Name parts to run only those."""

import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from harness import ROOT, best_time, print_table

from compas_spandrel.dataset import read_failures
from compas_spandrel.study import Study, sweep, sweep_to_file

EXAMPLE = ROOT / "examples/glass_study.toml"
BACKEND_RUNS = 512


def example() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "ask.csv").write_text("width_mm,height_mm,actual_thickness_mm,pressure_kpa\n1500,1200,5.56,1.8")
        steps = (
            ["sweep", EXAMPLE, "-o", "runs.parquet"],
            ["train", "runs.parquet", "-o", "m.npz"],
            ["predict", "m.npz", "ask.csv"],
        )
        rows = []
        for step in steps:
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "compas_spandrel", *step], cwd=folder, check=True, capture_output=True
            )
            rows.append([step[0], f"{time.perf_counter() - start:.1f}"])
    print_table(["The example study", "s"], rows)


def backends() -> None:
    study, rows = Study.load(EXAMPLE).changed(runs=BACKEND_RUNS), []
    ours = sweep(study).columns()
    for backend in ("calculix", "opensees"):
        start = time.perf_counter()
        theirs = sweep(study.changed(backend=backend))
        for name, values in zip(theirs.outputs, theirs.y.T):
            off = values / ours[name] - 1
            figures = [f"{np.nanmin(off):+.2%} to {np.nanmax(off):+.2%}", np.isnan(off).sum()]
            rows.append([theirs.provenance["solver"], name, *figures, f"{time.perf_counter() - start:.0f}"])
    print_table(["Back end", "Output", "Against the built-in solver", "Failed", "s"], rows)


def busy(a: float) -> float:
    """Ten milliseconds of this thread's own processor time."""
    end = time.thread_time() + 0.01
    while time.thread_time() < end:
        pass
    return a


def cheap(a: float) -> float:
    return 2 * a


def seconds_to_file(function: object, runs: int, jobs: object = None) -> float:
    study = Study(problem=function, runs=runs, inputs={"a": {"low": 0, "high": 1}}, outputs={"y": ""})
    with tempfile.TemporaryDirectory() as folder:
        seconds = best_time(lambda: sweep_to_file(study, f"{folder}/runs.parquet", jobs), repeat=1)
        if read_failures(f"{folder}/runs.parquet") != (runs, {}):
            raise SystemExit("Runs were lost")
    return seconds


def cores(runs: int = 2000, many: int = 10_000) -> None:
    seconds_to_file(cheap, 10)
    times = {case: seconds_to_file(busy, *case) for case in ((runs, 1), (runs, 2), (many, 2))}
    rows = [
        [
            f"{count:,}",
            jobs,
            f"{t:.2f}",
            f"{t * jobs / (0.01 * count) - 1:.1%}",
            f"{times[runs, 1] * count / runs / t:.2f}",
        ]
        for (count, jobs), t in times.items()
    ]
    print_table(["Solves of 10 ms", "Cores", "s", "Overhead", "Speed-up"], rows)


def cheap_rows(runs: int) -> list[str]:
    seconds = seconds_to_file(cheap, runs)
    return [f"{runs:,}", f"{seconds:.1f}", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f}"]


def memory() -> None:
    rows = []
    for runs in (100_000, 1_000_000):
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as fresh:
            rows.append(fresh.submit(cheap_rows, runs).result())
    print_table(["Cheap rows", "s", "Peak memory of the sweep, MB"], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("memory", "cores", "example", "backends"):
        globals()[part]()
