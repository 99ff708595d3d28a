"""The learners on the example study, adaptive sampling, and planted faults. Name parts to run only those."""

import sys
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
from harness import ROOT, best_time, print_table

from compas_spandrel.dataset import Dataset
from compas_spandrel.learn import learners, splits, train
from compas_spandrel.learn.outliers import find_outliers
from compas_spandrel.study import Study, sweep
from compas_spandrel.surrogate.features import encode, locate

EXAMPLE = Study.load(ROOT / "examples/glass_study.toml")
TARGET = "stress_mpa"


def features(runs: Dataset) -> np.ndarray:
    return encode(runs.inputs, locate(runs.inputs, runs.x)[0]).T.copy()


def exports() -> None:
    runs, fresh = sweep(EXAMPLE), sweep(EXAMPLE.changed(seed=99, sampling="latin-hypercube", runs=3000))
    training, many, rows = (
        splits.split(splits.groups_of(runs.x), 0).training,
        np.resize(features(fresh), (100_000, 4)),
        [],
    )
    for name in [*learners.LEARNERS, "trees+lssvm"]:
        estimator = learners.make_estimator(name).fit(features(runs)[training], np.log(runs.y[training, 0]))
        function = learners.export(estimator)
        difference = np.abs(function.outputs(many[:3000])[:, 0] - estimator.predict(many[:3000])).max()
        ratios = [
            best_time(partial(estimator.predict, x), repeat) / best_time(partial(function.outputs, x), repeat)
            for x, repeat in ((many[:1], 200), (many, 1))
        ]
        model = train(runs, name, [TARGET]).model
        truth = fresh.y[:, 0]
        held = [
            np.mean((p.low <= truth) & (truth <= p.high))
            for p in (f(fresh.x, TARGET) for f in (model.interval, model.predict))
        ]
        error = np.sqrt(np.mean((model.predict(fresh.x, TARGET).value / truth - 1) ** 2))
        rows.append(
            [name, f"{error:.2%}", *(f"{h:.2%}" for h in held), f"{difference:.0e}", *(f"{r:.1f}" for r in ratios)]
        )
    headings = ["Learner", "RMS error", "99 % interval holds", "Band holds", "Export differs by"]
    print_table([*headings, "Ratio, one row", "Ratio, 100,000 rows"], rows)


def median_errors(study: Study, fresh: Dataset, target: str) -> str:
    """Return the RMS and the worst error of the gp learner on fresh runs, each the median of five seeds."""
    column, errors = list(fresh.outputs).index(target), []
    for seed in range(5):
        runs = sweep(study.changed(seed=seed), jobs=0)
        process = learners.make_estimator("gp").fit(features(runs), np.log(runs.y[:, column]))
        error = process.predict(features(fresh)) - np.log(fresh.y[:, column])
        errors.append([np.sqrt(np.mean(error**2)), np.abs(error).max()])
    return "{:.2%} ({:.1%})".format(*np.median(errors, axis=0))


def adaptive() -> None:
    rows = []
    for given in EXAMPLE, Study(problem="glass.four_edges", inputs={"load": {"low": 0, "high": 2000}}):
        study = given.changed(sampling="latin-hypercube", rim=0)
        fresh = sweep(study.changed(seed=100, runs=1000))
        for target in list(fresh.outputs)[:2]:
            designs = ({"runs": 64}, {"runs": 128}, {"runs": 64, "adaptive": {"target": target}})
            rows.append([study.problem, target, *(median_errors(study.changed(**d), fresh, target) for d in designs)])
    print_table(["RMS (worst) error", "Target", "Latin hypercube, 64", "Latin hypercube, 128", "Adaptive, 64"], rows)


def faults() -> None:
    runs, rng, rows = sweep(EXAMPLE), np.random.default_rng(1), []
    planted = rng.choice(len(runs.x), len(runs.x) // 100, replace=False)
    y = runs.y.copy()
    y[planted] *= rng.choice([0.8, 1.2], (len(planted), 1))
    training = train(replace(runs, y=y), settings={"epochs": 30})
    for name in runs.outputs:
        listed = set(find_outliers(training, name).rows)
        rows.append([name, len(planted), len(listed & set(planted)), len(listed - set(planted))])
    print_table(["Target", "Planted faults", "Listed", "Sound runs listed"], rows)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "The optimal value found|lbfgs failed")
    for part in sys.argv[1:] or ("exports", "adaptive", "faults"):
        globals()[part]()
