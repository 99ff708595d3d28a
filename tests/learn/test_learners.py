import sys

import numpy as np
import pytest

from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import InputError, MissingExtraError
from compas_spandrel.learn import learners, splits, train
from compas_spandrel.learn.classification import train_classifier
from compas_spandrel.learn.fitting import Recipe, Rows
from compas_spandrel.learn.outliers import find_outliers
from compas_spandrel.problem import Variable
from compas_spandrel.report.plots import taylor_point
from compas_spandrel.surrogate.classifier import Classifier

QUICK = {"mlp": {"steps": 300}, "resnet": {"steps": 300}, "network": {"epochs": 30}, "gp": {"tuning_rows": 100}}
NAMES = [*learners.LEARNERS, "knn+trees+lssvm"]


def draw(count, seed):
    x = np.random.default_rng(seed).uniform(-1, 1, (count, 3))
    return x, np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2]


def dataset(count, seed=0):
    x, y = draw(count, seed)
    return Dataset(
        "test", tuple(Variable(n, -1, 1) for n in "abc"), {"y": ""}, x, np.exp(y)[:, None], [""] * count, {"study": {}}
    )


@pytest.mark.extras
@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize("name", NAMES)
def test_a_learner_learns_and_its_export_predicts_as_its_library_does(tmp_path, name, classes):
    if name in ("mlp", "resnet"):
        pytest.importorskip("torch")
    from sklearn.base import clone

    if classes and name == "network":
        with pytest.raises(InputError, match="does not classify"):
            learners.make_estimator(name, True)
        return
    (x, y), (fresh, truth) = draw(500, 0), draw(300, 1)
    if classes:
        y, truth = (3 + 2 * np.digitize(values, np.linspace(-1.4, 1.4, classes + 1)[1:-1]) for values in (y, truth))
    estimator = clone(learners.make_estimator(name, bool(classes), settings=QUICK.get(name))).fit(x, y)
    Classifier(learners.export(estimator), np.zeros(1), {}).save(tmp_path / "model.npz")
    outputs = Classifier.load(tmp_path / "model.npz").function.outputs(fresh)
    expected = estimator.predict_proba(fresh) if classes else estimator.predict(fresh)[:, None]
    assert outputs == pytest.approx(expected, abs=1e-7)
    assert estimator.score(fresh, truth) > 0.8


@pytest.mark.extras
def test_lssvm_solves_its_bordered_system():
    # Two points: the weights are opposite, and the offset is the mean.
    from compas_spandrel.learn.estimators import LSSVM

    model = LSSVM(length=1.0, gamma=10.0).fit([[0.0], [1.0]], [0.0, 2.0])
    weight = 1 / (1 + 0.1 - np.exp(-0.5))
    assert [model.intercept_, *model.dual_coef_] == pytest.approx([1, -weight, weight])


@pytest.mark.extras
def test_tuning_tries_the_number_asked_for_and_improves_on_a_poor_start():
    rows, calls = [Rows(*draw(200, seed)) for seed in (0, 1)], []
    poor = Recipe("lssvm", settings={"length": 0.05, "gamma": 1.0})
    tuned = poor.tuned(*rows, trials=12, progress=calls.append)
    errors = [np.std(recipe.fit(*rows).predict(rows[1].features) - rows[1].target) for recipe in (poor, tuned)]
    assert (len(calls), errors[1] < errors[0] / 5) == (12, True)


@pytest.mark.extras
def test_a_classifiers_score_is_of_rows_that_it_never_saw():
    x, y = draw(600, 0)
    assert 0.85 < train_classifier("knn", x, (y > 0).astype(int)).scores["right"] < 1


def test_the_99_percent_interval_holds_on_fresh_runs():
    model, fresh = train(dataset(1200), settings={"epochs": 20}).model, dataset(5000, seed=1)
    _, low, high, _ = model.interval(fresh.x, "y")
    assert 0.98 <= np.mean((low <= fresh.y[:, 0]) & (fresh.y[:, 0] <= high)) < 1


def test_planted_faults_are_listed_whichever_split_they_are_in():
    runs, planted = dataset(800), np.arange(5, 800, 100)
    runs.y[planted] *= np.resize([1.2, 0.8], (8, 1))
    training = train(runs, settings={"epochs": 20})
    assert set(planted) & set(training.split.training)
    assert set(find_outliers(training, "y").rows) == set(planted)


def test_groups_stay_whole_in_splits_and_folds():
    groups = splits.groups_of(draw(120, 0)[0], np.array([f"mix {i % 12}" for i in range(120)]))
    for parts in [splits.split(groups, 0), *splits.folds(groups, 5, 0)]:
        assert sum(len(set(groups[rows])) for rows in parts) == 12
        assert sorted(np.concatenate(parts)) == list(range(120))


def test_a_taylor_points_distance_from_the_star_is_the_centred_error():
    truth, noise = np.random.default_rng(0).normal(size=(2, 200))
    angle, radius = taylor_point(0.8 * truth + 0.3 * noise + 5, truth)
    assert abs(radius * np.exp(1j * angle) - 1) == pytest.approx(np.std(0.3 * noise - 0.2 * truth) / truth.std())


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "lightgbm", None)
    with pytest.raises(MissingExtraError, match=r"needs lightgbm.*pip install '\.\[learn\]'"):
        learners.make_estimator("trees")
