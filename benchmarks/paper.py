"""Repeat the experiment of "Applied Machine Learning in Structural Glass Design" (GPD 2017), beside our models."""

from typing import Callable

import numpy as np
from harness import ROOT, print_table
from joblib import Parallel, delayed
from paper_figures import draw_confusion, draw_errors

from compas_spandrel import glass
from compas_spandrel.dataset import Dataset
from compas_spandrel.glass import e1300
from compas_spandrel.glass.proposals import CLASSIFIERS, NO_THICKNESS, propose
from compas_spandrel.glass.recipes import labelled_panes
from compas_spandrel.learn.classification import cross_validate
from compas_spandrel.learn.learners import make_estimator
from compas_spandrel.learn.network import fit_network
from compas_spandrel.learn.splits import groups_of, split
from compas_spandrel.study import Study, sweep

NEURONS, NETWORKS, EPOCHS, FRESH = (8, 80, 128), 25, 200, 3000
NOMINALS = np.array([3, 4, 5, 6, 8, 10, 12, 16, 19, 22])
SEAMED = e1300.EDGE_STRESS[:, e1300.Finish.SEAMED]
SETTINGS = {"knn": {}, "trees": {"min_child_samples": 3}}


def papers_network(runs: Dataset, output: int, neurons: int, seed: int) -> tuple[Callable, float]:
    """Return a network on the raw inputs and output, and its RMS error on the test quarter."""
    low, high = runs.x.min(axis=0), runs.x.max(axis=0)

    def scaled(x: np.ndarray) -> np.ndarray:
        return (2 * (x - low) / (high - low) - 1).T

    training, validation, test = (
        (scaled(runs.x[rows]), runs.y[rows, output]) for rows in split(groups_of(runs.x), seed)
    )
    network = fit_network(training, validation, [neurons], EPOCHS, seed)
    return lambda x: network(scaled(x)), rms(network(test[0]) - test[1])


def rms(errors: np.ndarray) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def candidates(panes: np.ndarray) -> np.ndarray:
    """Return rows of (width, height, thickness, pressure) for every thickness of every (width, height, pressure)."""
    thicknesses = np.tile([e1300.MINIMUM_THICKNESS[nominal] for nominal in NOMINALS], len(panes))
    return np.insert(panes.repeat(len(NOMINALS), axis=0), 2, thicknesses, axis=1)


def thinnest(panes: np.ndarray, kinds: np.ndarray, stress: np.ndarray, deflection: np.ndarray) -> np.ndarray:
    limit = np.minimum(panes[:, :2].min(axis=1) / 50, 25)[:, None]
    passes = (stress.reshape(len(panes), -1) <= SEAMED[kinds, None]) & (deflection.reshape(len(panes), -1) <= limit)
    return np.where(passes.any(axis=1), NOMINALS[passes.argmax(axis=1)], NO_THICKNESS)


def solvers_choice(panes: np.ndarray, kinds: np.ndarray, predictor: str = "solver") -> np.ndarray:
    names = [e1300.GlassType(kind).name for kind in kinds]
    sized = glass.size(*panes.T, glass_type=names, method="stress", thicknesses=NOMINALS, predictor=predictor)
    return np.nan_to_num(sized.thickness_mm, nan=NO_THICKNESS).astype(int)


def shares(predicted: np.ndarray, truth: np.ndarray) -> list[str]:
    return [f"{np.mean(side):.1%}" for side in (predicted == truth, predicted < truth, predicted > truth)]


def main() -> None:
    runs = sweep(Study.load(ROOT / "benchmarks/paper.toml"))
    rng = np.random.default_rng(2017)
    fresh, kinds = np.exp(rng.uniform(np.log([500, 500, 1]), np.log([2000, 2000, 3]), (FRESH, 3))), np.arange(FRESH) % 3
    truth = solvers_choice(fresh, kinds)
    ours = glass.check(*runs.x[:, [0, 1, 3]].T, makeup=np.tile(NOMINALS.repeat(3), 36)).stress_mpa - runs.y[:, 0]

    rows, test_errors, residuals = [], {}, {}
    for neurons in NEURONS:
        fits = Parallel(n_jobs=-1)(delayed(papers_network)(runs, 0, neurons, seed) for seed in range(NETWORKS))
        test_errors[neurons] = [error for _, error in fits]
        median = int(np.argsort(test_errors[neurons])[NETWORKS // 2])
        stress, deflection = fits[median][0], papers_network(runs, 1, neurons, median)[0]
        test = split(groups_of(runs.x), median)[2]
        residuals[f"The paper's method, {neurons} neurons"] = stress(runs.x[test]) - runs.y[test, 0]
        chosen = thinnest(fresh, kinds, stress(candidates(fresh)), deflection(candidates(fresh)))
        rows.append([f"Paper: network of {neurons}", f"{np.mean(test_errors[neurons]):.2f}", *shares(chosen, truth)])
    rows.append(["Ours: regressor", f"{rms(ours):.3f}", *shares(solvers_choice(fresh, kinds, "regressor"), truth)])
    draw_errors(test_errors, rms(ours), {**residuals, "Ours": ours})

    grid, folds, matrices = np.unique(runs.x[:, [0, 1, 3]], axis=0), [], {}
    centre, spread = grid.mean(axis=0), grid.std(axis=0)
    inputs = dict(
        zip(("width_mm", "height_mm", "pressure_kpa"), fresh.T), glass_type=np.take(["AN", "HS", "FT"], kinds)
    )
    for name in CLASSIFIERS:
        chosen = np.empty(FRESH)
        for kind in e1300.GlassType:
            x, labels = (grid - centre) / spread, solvers_choice(grid, np.full(len(grid), kind))
            validated = cross_validate(name, x, labels, SETTINGS[name])
            matrices[f"Paper's {name}, {kind.name}"] = labels, validated
            folds.append([name, kind.name, *shares(validated, labels)])
            chosen[kinds == kind] = (
                make_estimator(name, True, settings=SETTINGS[name])
                .fit(x, labels)
                .predict((fresh[kinds == kind] - centre) / spread)
            )
        proposed = propose(name, labelled_panes(inputs, "stress")[0])
        matrices[f"Our {name}, no guard"] = truth, proposed
        rows.append([f"Paper: {name}", "", *shares(chosen, truth)])
        rows.append([f"Ours: {name}, no guard", "", *shares(proposed, truth)])
        rows.append([f"Ours: {name}, guarded", "", *shares(solvers_choice(fresh, kinds, name), truth)])
    draw_confusion(matrices)
    print_table(["Predictor", "RMS stress error, MPa", "Right", "Too thin", "Too thick"], rows)
    print_table(["The paper's 5-fold score", "Glass", "Right", "Too thin", "Too thick"], folds)


if __name__ == "__main__":
    main()
