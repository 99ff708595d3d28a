"""How the shipped models are made. `data/rebuild.py` runs these."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.checks import NONE_PASSES
from compas_spandrel.columns import Columns
from compas_spandrel.fe.similarity import Support
from compas_spandrel.glass import e1300
from compas_spandrel.glass.catalogue import catalogue_of
from compas_spandrel.glass.families import Family
from compas_spandrel.glass.group import PaneGroup
from compas_spandrel.glass.interlayers import MATERIALS
from compas_spandrel.glass.predictors import Predictor
from compas_spandrel.glass.proposals import NO_THICKNESS, features
from compas_spandrel.glass.rules import METHODS, Rules
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.learn import train
from compas_spandrel.learn.classification import train_classifier
from compas_spandrel.study import Study, sweep
from compas_spandrel.study.search import solver_of
from compas_spandrel.surrogate import Regressor
from compas_spandrel.surrogate.classifier import Classifier

ORDINARY_SIDE_MM = (300.0, 6000.0)
ORDINARY_KPA = (0.5, 10.0)
SUPPORTS = {
    Support.FOUR_EDGES: "all",
    Support.THREE_EDGES: "left+right+bottom",
    Support.TWO_EDGES: "left+right",
    Support.CANTILEVER: "bottom:clamped",
}

KINDS = (
    *(f"{name}, {support.name.lower()}" for name in ("laminated", "double", "line", "point") for support in Support),
    *("laminated double", "triangle", "trapezoid"),
)

_BARRIER_SIDE_MM = (500.0, 3000.0)
_TURNED = dict(zip(SUPPORTS.values(), ("all", "top+bottom+left", "top+bottom", "left:clamped")))
# By whether the family takes a lever.
_NETWORKS = {False: {"epochs": 800}, True: {"epochs": 400, "width": 20}}
_SEED = 1


def build_regressor(family: Family, data: Path) -> Regressor:
    """Sweep the family's study in `data`, store the dataset beside it, and train on that."""
    study = data / f"glass_{family.name}.toml"
    dataset = sweep(Study.load(study))
    dataset.save(study.with_suffix(".parquet"))
    return train(dataset, settings=_NETWORKS[family.layered], solve=solver_of(dataset)).model


def build_classifier(support: Support, kind: str) -> Classifier:
    """Train on ordinary panes under each method, labelled by the guarded loop of the shipped regressor."""
    count = 100_000 if support == Support.FOUR_EDGES else 25_000
    rng = np.random.default_rng(_SEED)
    labelled = [labelled_panes(ordinary_panes(support, count, rng), method) for method in METHODS]
    x = np.vstack([features(panes) for panes, _ in labelled]).astype(np.float32)  # It halves kNN's file.
    # The libraries take floats for a regression's targets, and the default thicknesses are whole numbers.
    return train_classifier(kind, x, np.concatenate([classes for _, classes in labelled]).astype(int))


def ordinary_panes(support: Support, count: int, rng: np.random.Generator) -> dict[str, Array]:
    """Draw panes log-uniform in size and load, with the glass types equally likely."""
    width, height = _log_uniform(rng, ORDINARY_SIDE_MM, (2, count))
    return {
        "width_mm": width,
        "height_mm": height,
        "pressure_kpa": _log_uniform(rng, ORDINARY_KPA, (count,)),
        "glass_type": rng.choice([kind.name for kind in e1300.GlassType], count),
        "supports": np.full(count, SUPPORTS[support]),
    }


def real_panes(kind: str, count: int, rng: np.random.Generator) -> dict[str, Any]:
    """Draw the arguments of `size` for one of KINDS, to judge its surrogates on."""
    name, _, support = kind.partition(", ")
    inputs: dict[str, Any] = ordinary_panes(Support[support.upper() or "FOUR_EDGES"], count, rng)
    inputs.update(glazing="laminated", interlayer=rng.choice(MATERIALS, count))
    if name == "double":
        inputs["glazing"] = "double"
    elif name == "laminated double":
        inputs.update(glazing="double", broken_ply=True)
    elif name in ("line", "point"):
        inputs["pressure_kpa"] = 0.0
        inputs["width_mm"], inputs["height_mm"] = _log_uniform(rng, _BARRIER_SIDE_MM, (2, count))
        turned = rng.random(count) < 0.5
        inputs["supports"] = np.where(turned, _TURNED[inputs["supports"][0]], inputs["supports"])
        inputs["line_load_kn_per_m" if name == "line" else "point_load_kn"] = _log_uniform(rng, (0.3, 3.0), (count,))
        inputs["line_load_height_mm"] = inputs["height_mm"] * rng.uniform(0.25, 0.9, count)
    elif name in ("triangle", "trapezoid"):
        base = _log_uniform(rng, (600.0, 4000.0), (count,))
        height, shares = base * _log_uniform(rng, (0.45, 2.0), (count,)), rng.random((2, count))
        if name == "triangle":
            tops = [f"{x:.0f} {y:.0f}" for x, y in zip(base * shares[0], height)]
        else:
            left, right = shares * np.minimum(0.35 * base, height)
            tops = [f"{b:.0f} {y:.0f},{a:.0f} {y:.0f}" for a, b, y in zip(left, base - right, height)]
        del inputs["width_mm"], inputs["height_mm"]
        inputs["outline_mm"] = [f"POLYGON((0 0,{x:.0f} 0,{top},0 0))" for x, top in zip(base, tops)]
    return inputs


def _log_uniform(rng: np.random.Generator, limits: tuple[float, float], shape: tuple[int, ...]) -> Array:
    return limits[0] * (limits[1] / limits[0]) ** rng.random(shape)


def labelled_panes(inputs: dict[str, Array], method: str) -> tuple[PaneGroup, Array]:
    """Return panes of one support, and the class of each under the default options."""
    rules = Rules.parse(method=method)
    schedule, catalogue = Schedule.read(Columns(inputs), rules), catalogue_of(rules)
    [group] = schedule.groups()
    panes = PaneGroup(schedule, *group, catalogue)
    chosen = Predictor("regressor").choose(panes)
    return panes, np.where(chosen == NONE_PASSES, NO_THICKNESS, catalogue.thicknesses[0, chosen])
