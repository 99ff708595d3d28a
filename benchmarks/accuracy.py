"""The surrogates against the solver, on panes drawn with a new seed: python benchmarks/accuracy.py [SEED]"""

import sys
from collections.abc import Iterator

import numpy as np
from harness import print_table
from joblib import Parallel, delayed

from compas_spandrel import glass
from compas_spandrel.checks import NONE_PASSES, confirm
from compas_spandrel.fe.similarity import Support
from compas_spandrel.glass.families import FAMILIES
from compas_spandrel.glass.limits import checkers
from compas_spandrel.glass.proposals import CLASSIFIERS, NO_THICKNESS, propose
from compas_spandrel.glass.recipes import ORDINARY_KPA, ORDINARY_SIDE_MM, labelled_panes, ordinary_panes
from compas_spandrel.glass.response import Responder, shipped_regressor
from compas_spandrel.glass.rules import METHODS
from compas_spandrel.study import solve_rows

PER_SUPPORT = 2500
WHOLE_SEARCHES = 25


def sized(inputs: dict, **options: str) -> np.ndarray:
    return np.nan_to_num(glass.size(**inputs, **options).thickness_mm, nan=NO_THICKNESS)


def choices(support: Support, method: str, seed: int, count: int = PER_SUPPORT) -> dict[str, np.ndarray]:
    """Return each predictor's class for fresh panes. The solver walks from the regressor's until it is sure."""
    inputs = ordinary_panes(support, count, np.random.default_rng([seed, support]))
    panes, regressor = labelled_panes(inputs, method)
    checks, nominals = checkers(panes, Responder(solves=True)), panes.catalogue.thicknesses[0]
    chosen = confirm(checks, np.minimum(np.searchsorted(nominals, regressor), len(nominals) - 1), len(nominals))
    found = {"solver": np.where(chosen == NONE_PASSES, NO_THICKNESS, nominals[chosen])}
    first = {name: values[:WHOLE_SEARCHES] for name, values in inputs.items()}
    if not np.array_equal(sized(first, method=method, predictor="solver"), found["solver"][:WHOLE_SEARCHES]):
        raise SystemExit("The solver's whole search differs from its walk")
    found["regressor"] = sized(inputs, method=method)
    for kind in CLASSIFIERS:
        found[f"{kind}, no guard"] = propose(kind, panes)
        found[f"{kind}, guarded"] = sized(inputs, method=method, predictor=kind)
    return found


def agreement(seed: int) -> Iterator[list[str]]:
    for method in METHODS:
        groups = Parallel(n_jobs=-1)(delayed(choices)(support, method, seed) for support in Support)
        for name in list(groups[0])[1:]:
            excess = np.array([group[name] - group["solver"] for group in groups])
            same = (excess == 0).mean(axis=1)
            yield [method, name, f"{same.mean():.2%}", f"{same.min():.2%}", (excess < 0).sum(), (excess > 0).sum()]


def bands(seed: int) -> Iterator[list[str]]:
    """Audit each band over the model's whole domain, faces included."""
    for number, (name, family) in enumerate(FAMILIES.items()):
        problem, count = family.problem, 1000 if family.layered else 10_000
        shares = np.random.default_rng([seed, number]).uniform(-0.02, 1.02, (len(problem.inputs), count))
        x = np.column_stack([variable.from_unit(share) for variable, share in zip(problem.inputs, shares)])
        for target, truth in zip(problem.outputs, solve_rows(problem, x)[0].T):
            value, low, high, _ = shipped_regressor(name).predict(x, target)
            error, band = np.abs(value / truth - 1), high / value - 1
            figures = (f"{figure:.3%}" for figure in (error.mean(), error.max(), np.median(band), band.max()))
            yield [name, target, *figures, np.count_nonzero(~((low <= truth) & (truth <= high)))]


def share_without_solver(seed: int, count: int = 100_000) -> Iterator[list[str]]:
    rng = np.random.default_rng(seed)
    for support in Support:
        inputs = ordinary_panes(support, count, rng)
        uniform = {"width_mm": ORDINARY_SIDE_MM, "height_mm": ORDINARY_SIDE_MM, "pressure_kpa": ORDINARY_KPA}
        draws = inputs, {**inputs, **{name: rng.uniform(*limits, count) for name, limits in uniform.items()}}
        yield [support.name.lower(), *(f"{np.mean(glass.size(**draw).source == 'surrogate'):.3%}" for draw in draws)]


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else int(np.random.default_rng().integers(10**6, 10**9))
    print(f"Seed {seed}\n")
    print_table(["Method", "Predictor", "Same", "Worst support", "Thinner", "Thicker"], agreement(seed))
    print_table(["Without the solver", "Log-uniform", "Uniform"], share_without_solver(seed))
    print_table(["Model", "Output", "Mean error", "Worst error", "Median band", "Widest band", "Outside"], bands(seed))
