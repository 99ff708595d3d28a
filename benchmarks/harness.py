"""What the benchmarks share: timing, the reference files and Markdown tables."""

import csv
import os
import timeit
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).parent.parent


def best_time(work: Callable[[], object], repeat: int = 5, number: int = 1) -> float:
    """Return the seconds of the quickest run."""
    return min(timeit.repeat(work, repeat=repeat, number=number)) / number


def reference_rows(name: str) -> list[dict[str, str]]:
    if "SPANDREL_REFERENCE_DATA" not in os.environ:
        raise SystemExit("Set SPANDREL_REFERENCE_DATA to the folder of reference values.")
    with (Path(os.environ["SPANDREL_REFERENCE_DATA"]) / name).open(newline="") as file:
        return list(csv.DictReader(file))


def reference_pane(row: dict[str, str]) -> dict[str, object]:
    """Return the arguments of `glass.analyse` for a rectangle of the reference plates."""
    sides = {"x=0": "left", "x=a": "right", "y=0": "bottom", "y=b": "top"}
    return {
        "width_mm": float(row["a_mm"]),
        "height_mm": float(row["b_mm"]),
        "actual_thickness_mm": float(row["t_mm"]),
        "pressure_kpa": float(row["q_kPa"]),
        "supports": "+".join(sides[edge] for edge in row["supported_edges"].split(";")),
    }


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("| " + " | ".join(headings) + " |\n|" + "---|" * len(headings))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
