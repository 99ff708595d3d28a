"""Laminates against CalculiX solids with the interlayer meshed, and against layered plate theory on fresh panes."""

import sys
from collections.abc import Iterator

import numpy as np
from harness import print_table
from layered_plate import layered_plate
from layered_solids import layered_solid

from compas_spandrel import glass
from compas_spandrel.fe.plate import Patch
from compas_spandrel.glass import e1300, notation
from compas_spandrel.glass.makeup_notation import parse_makeup

CASES = [
    (1500, 1500, "66.4", 0.44, "all", "pressure_kpa", 4),
    (3000, 1500, "66.2", 0.44, "all", "pressure_kpa", 3),
    (1900, 1520, "44.2", 0.44, "all", "pressure_kpa", 3),
    (2400, 1500, "610.4", 26.4, "all", "pressure_kpa", 10),
    (2500, 2000, "55.4", 8.06, "all", "pressure_kpa", 3),
    (1500, 1500, "66.4", 0.44, "all", "point_load_kn", 1.5),
    (1500, 1500, "66.4", 59.9, "all", "point_load_kn", 1.5),
    (1500, 1500, "44.2", 0.44, "all", "point_load_kn", 1.5),
    (1500, 2400, "66.4", 0.44, "all", "line_load_kn_per_m", 1.5),
    (1500, 1000, "88.4", 0.44, "left+right+bottom", "pressure_kpa", 2),
    (1500, 1000, "88.4", 0.44, "left+right", "pressure_kpa", 1.5),
    (1200, 1000, "1010.4", 0.44, "bottom:clamped", "line_load_kn_per_m", 0.75),
    (1200, 1000, "1010.4", 59.9, "bottom:clamped", "line_load_kn_per_m", 0.75),
    (1200, 1000, "1010.4", 26.4, "bottom:clamped", "pressure_kpa", 1.5),
]


def layers(makeup: str) -> tuple[tuple[float, float], float]:
    [lite] = parse_makeup(makeup).lites
    first, second = (e1300.MINIMUM_THICKNESS[ply.nominal] for ply in lite.plies)
    return (first, second), lite.interlayers[0]


def against_solids() -> Iterator[list[object]]:
    for width, height, makeup, modulus, supports, name, load in CASES:
        x, y = width / 2, height / 2 if supports == "all" else height
        solid = {
            "pressure_kpa": {"pressure": load / 1000},
            "point_load_kn": {"patch": Patch(x - 50, y - 50, x + 50, y + 50, load / 10)},
            "line_load_kn_per_m": {"patch": Patch(0, y, width, y, load)},
        }[name]
        theirs = layered_solid(width, height, *layers(makeup), modulus, notation.edges(supports), **solid)
        loads = {name: load, **({"point_load_x_mm": x, "point_load_y_mm": y} if name == "point_load_kn" else {})}
        ours = glass.analyse(width, height, makeup=makeup, interlayer=modulus, supports=supports, **loads)
        errors = (f"{a / b - 1:+.1%}" for a, b in zip((ours.deflection_mm, ours.stress_mpa), theirs))
        yield [
            f"{width} x {height}",
            makeup,
            modulus,
            supports,
            f"{name} {load}",
            *(f"{v:.2f}" for v in theirs),
            *errors,
        ]


def against_layered_theory(seed: int, count: int = 300) -> Iterator[list[str]]:
    """Four edges, under up to 10 kPa, deflecting from one ply's thickness to span/30."""
    rng, errors = np.random.default_rng(seed), {"eet": [], "wolfel-bennison": []}
    while len(errors["eet"]) < count:
        first = rng.integers(6)
        plies = np.array([3, 4, 5, 6, 8, 10, 12])[[first, first + (rng.random() < 0.2)]]
        makeup = f"{plies[0]}{plies[1]}.{rng.choice([1, 2, 2, 4, 4, 6])}"
        low, high = np.log([(100 * plies[0], 1, 0.05, 0.5), (450 * plies[0], 3.5, 100, 10)])
        short, aspect, modulus, kpa = np.exp(rng.uniform(low, high))
        pane = {"makeup": makeup, "interlayer": modulus}
        if not plies[0] < glass.check(short * aspect, short, kpa, **pane).deflection_mm < short / 30:
            continue
        exact = layered_plate(short * aspect, short, *layers(makeup), modulus, kpa / 1000)
        for method, found in errors.items():
            ours = glass.analyse(short * aspect, short, kpa, laminate=method, **pane)
            found.append(np.divide([ours.deflection_mm, ours.stress_mpa], exact) - 1)
    for method, found in errors.items():
        for name, error in zip(("Deflection", "Stress"), np.transpose(found)):
            yield [method, name, *(f"{value:+.1%}" for value in np.percentile(error, [0, 50, 100]))]


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else int(np.random.default_rng().integers(10**6, 10**9))
    headings = ["Pane", "Make-up", "G, MPa", "Supports", "Load", "Solids, mm", "Solids, MPa", "Deflection", "Stress"]
    print_table(headings, against_solids())
    print(f"Seed {seed}\n")
    print_table(["Method", "Output", "Lowest", "Median", "Highest"], against_layered_theory(seed))
