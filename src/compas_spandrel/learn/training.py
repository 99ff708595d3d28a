"""From a dataset to a guarded surrogate."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Callable

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import InputError
from compas_spandrel.learn import band, learners, splits
from compas_spandrel.learn.domain import domain_of, near_rows
from compas_spandrel.learn.fitting import Fitted, Recipe, Rows
from compas_spandrel.learn.scores import class_scores, regression_scores
from compas_spandrel.progress import Progress, silent
from compas_spandrel.surrogate.features import encode, locate
from compas_spandrel.surrogate.regressor import Regressor, Target

MAX_CLASSES = 50


@dataclass(frozen=True)
class Training:
    """A model, and the solved runs that it was made from and judged on."""

    model: Regressor
    runs: Array
    """The dataset's row of each."""
    x: Array
    y: dict[str, Array]
    """A class is its place in the target's classes, or -1 if training never met it."""
    split: splits.Split


def train(
    dataset: Dataset,
    learner: str = learners.DEFAULT,
    targets: Sequence[str] = (),
    *,
    classes: Mapping[str, Sequence[str]] | None = None,
    groups: Array | None = None,
    settings: Mapping[str, Any] | None = None,
    trials: int = 0,
    folds: int = 0,
    solve: Callable[[Array], Array] | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Training:
    """Train on half of the runs, tune and stop on a quarter, and score on the rest.

    `targets` are by default every output. Those in `classes` are classified, and their values are places in the names.
    `trials` of tuning and `folds` of cross-validation are optional. `solve` answers [run, input] with [run, output],
    so that the band also covers a search for the worst errors. `progress` counts fits.
    """
    outputs, classes = list(dataset.outputs), classes or {}
    inputs = tuple(replace(variable, levels=()) for variable in dataset.inputs)
    names, learner = list(dict.fromkeys(targets)) or outputs, "+".join(learners.members(learner))
    for name in names:
        if name not in outputs:
            raise InputError(f"unknown target {name!r}: the dataset has {', '.join(outputs)}")
    columns = [outputs.index(name) for name in names]
    solved = np.isfinite(dataset.y[:, columns]).all(axis=1)
    x, y = dataset.x[solved], dataset.y[solved][:, columns]
    grouped = splits.groups_of(x, None if groups is None else np.asarray(groups)[solved])
    split, fold_rows = splits.split(grouped, seed), list(splits.folds(grouped, folds, seed)) if folds else []
    features = encode(inputs, locate(inputs, x)[0]).T
    logarithmic = (y.min(axis=0) > 0) & [name not in classes for name in names]

    def learned_scale(values: Array) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(logarithmic, np.log(values), values)

    fits, scores = [], {}
    for name, values, is_log in zip(names, learned_scale(y).T, logarithmic):
        recipe = Recipe(learner, name in classes, seed, settings or {})
        rows = Rows(features, values.astype(int) if recipe.classify else values)
        if recipe.classify and not 2 <= len(np.unique(values[split.training])) <= MAX_CLASSES:
            raise InputError(f"{name}: classifying needs from 2 to {MAX_CLASSES} classes among the training rows")
        if trials:
            recipe = recipe.tuned(rows.at(split.training), rows.at(split.validation), trials, progress)
        fits.append(recipe.fit(rows.at(split.training), rows.at(split.validation)))
        progress(1)
        scores[name] = {
            "learner": learner,
            "settings": dict(recipe.settings),
            **_score(fits[-1], rows.at(split.test), is_log),
        }
        if fold_rows:
            scores[name]["folds"] = [_fold_score(recipe, rows, *fold, is_log, progress) for fold in fold_rows]

    def errors_at(x: Array, y: Array) -> tuple[Array, Array]:
        shares = locate(inputs, x)[0]
        predicted = np.column_stack([fit.predict(encode(inputs, shares).T) for fit in fits])
        return shares, np.abs(predicted - learned_scale(y))

    # Failed runs go in too: they take their cells out of the domain.
    unseen = np.concatenate([split.test, split.validation])
    failed = np.full((np.count_nonzero(~solved), len(names)), np.nan)
    shares, errors = errors_at(np.vstack([x[unseen], dataset.x[~solved]]), np.vstack([y[unseen], failed]))
    unseen_errors, grid = errors[: len(unseen)], band.band_grid(len(unseen), inputs)
    searching = solve is not None and not classes
    if solve is not None and searching:

        def measure(shares: Array) -> tuple[Array, Array]:
            x = np.column_stack([variable.from_unit(share) for variable, share in zip(inputs, shares)])
            return errors_at(x, solve(x)[:, columns])

        shares, errors = band.search_worst(measure, shares, errors, grid, seed)

    models, truths = {}, {}
    for i, (name, fit) in enumerate(zip(names, fits)):
        unwarp: Callable[[Any], Any] = np.exp if logarithmic[i] else np.asarray
        widths, interval = unwarp(band.half_widths(shares, errors[:, i], grid)), band.interval_99(unseen_errors[:, i])
        met = [] if fit.classes is None else fit.classes.tolist()
        labels = [classes[name][place] for place in met]
        models[name] = Target(
            dataset.outputs[name], bool(logarithmic[i]), fit.function, widths, float(unwarp(interval)), labels
        )
        truths[name] = np.array([met.index(v) if v in met else -1 for v in y[:, i]]) if met else y[:, i]
        if not models[name].coverage:
            raise InputError("runs failed in every part of the study's ranges: narrow them, or add runs")
        if not met:
            searched = len(errors) - len(unseen) - len(failed)
            scores[name].update(searched_runs=searched, worst_error=float(np.nanmax(errors[:, i])))
    domain = inputs if searching else tuple(map(domain_of, inputs, dataset.x.T))
    anchors, reach = (None, 0.0) if searching or "study" in dataset.provenance else near_rows(features, split)
    model = Regressor(dataset.problem, domain, models, scores, anchors, reach)
    return Training(model, np.flatnonzero(solved), x, truths, split)


def _score(fit: Fitted, rows: Rows, logarithmic: bool) -> dict[str, Any]:
    predicted = fit.predict(rows.features)
    if fit.classes is not None:
        return class_scores(predicted, rows.target)
    return regression_scores(*(np.exp([predicted, rows.target]) if logarithmic else (predicted, rows.target)))


def _fold_score(recipe: Recipe, rows: Rows, training: Array, test: Array, logarithmic: bool, progress: Progress) -> Any:
    fit = recipe.fit(rows.at(training), rows.at(training))
    progress(1)
    return _score(fit, rows.at(test), logarithmic)
