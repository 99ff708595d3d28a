"""Write roof.csv: a triangulated dome of 24 m span, with more snow where it is flatter."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from compas_spandrel.glass.roofs import dome


def rows() -> Iterator[list[object]]:
    vertices, triangles = dome(span=24_000, rise=7000, side=2600)
    for number, (a, b, c) in enumerate(vertices[triangles], 1):
        base, normal = np.linalg.norm(b - a), np.cross(b - a, c - a)
        x, y = (c - a) @ (b - a) / base, np.linalg.norm(normal) / base
        slope = np.degrees(np.arccos(normal[2] / np.linalg.norm(normal)))
        outline = f"POLYGON((0 0,{base:.0f} 0,{round(x)} {y:.0f},0 0))"
        snow = 1.2 * np.clip((60 - slope) / 30, 0, 1)
        yield [f"R-{number:03d}", outline, f"{slope:.0f}", 0.6, 1.5, f"{snow:.2f}", "HS"]


def write(path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["mark", "outline_mm", "slope_deg", "pressure_kpa", "suction_kpa", "snow_kpa", "glass_type"])
        writer.writerows(rows())


if __name__ == "__main__":
    write(Path(__file__).with_name("roof.csv"))
