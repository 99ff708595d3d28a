import numpy as np
import pytest

from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import InputError
from compas_spandrel.learn import splits, training
from compas_spandrel.learn.band import search_worst
from compas_spandrel.problem import Variable
from compas_spandrel.surrogate import Regressor

INPUTS = (Variable("a", 1, 10, log_shift=0), Variable("b", -1, 1))


def truth(x):
    a, b = x.T
    return np.column_stack([a**2 * (2 + np.sin(2 * b)), np.abs(b - 0.3) - np.log(a)])


def draw(count, seed):
    shares = np.random.default_rng(seed).uniform(-0.03, 1.03, (2, count))
    return np.column_stack([variable.from_unit(share) for variable, share in zip(INPUTS, shares)])


def train(x, y, solve=None):
    dataset = Dataset("test", INPUTS, {"smooth": "", "kinked": ""}, x, y, [""] * len(x), {})
    return training.train(dataset, solve=solve, settings={"width": 8, "epochs": 100}).model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path, x = tmp_path_factory.mktemp("model") / "model.npz", draw(600, 0)
    train(x, truth(x), truth).save(path)
    return Regressor.load(path)


def test_the_band_is_narrow_and_holds_on_fresh_runs(model):
    x = draw(20_000, 1)
    for target, expected in zip(model.targets, truth(x).T):
        _, low, high, _ = model.predict(x, target)
        assert ((low <= expected) & (expected <= high)).all()
        assert np.median((high - low) / np.maximum(expected, 1)) < 0.05


def test_the_search_climbs_a_spike_of_error_that_random_runs_miss():
    def measure(shares):
        return shares, np.exp(-30 * np.abs(shares - 0.437).sum(axis=0))[:, None]

    shares, errors = measure(np.random.default_rng(0).random((2, 200)))
    assert errors.max() < 0.3 < 0.9 < search_worst(measure, shares, errors, (5, 5), seed=0)[1].max()


def test_outside_the_domain_there_is_no_answer(model):
    prediction = model.predict([[1, -1], [10, 1], [10.01, 0], [0, 0], [-1, 0], [5, np.nan], [np.inf, 0]], "smooth")
    assert list(prediction.inside) == [True, True] + [False] * 5
    assert np.isnan([prediction.value[2:], prediction.low[2:], prediction.high[2:]]).all()


def test_the_jacobian_matches_the_closed_form(model):
    a, b = 3.0, -0.4
    assert model.jacobian([[a, b]], "smooth")[0] == pytest.approx(
        [2 * a * (2 + np.sin(2 * b)), 2 * a**2 * np.cos(2 * b)], rel=0.02
    )
    assert model.jacobian([[a, b]], "kinked")[0] == pytest.approx([-1 / a, -1], rel=0.05)


def test_where_runs_failed_is_outside_the_domain():
    x = draw(600, 0)
    model = train(x, np.where((x[:, 1] > 0.8)[:, None], np.nan, truth(x)))
    assert list(model.predict([[3, 0], [3, 0.9]], "smooth").inside) == [True, False]


def test_a_model_with_no_domain_left_is_refused():
    x = draw(600, 0)
    with pytest.raises(InputError, match="failed in every part"):
        train(x, np.where(np.arange(600)[:, None] % 8, np.nan, truth(x)))


def test_without_a_search_there_is_no_answer_between_a_few_levels_or_far_from_a_tables_rows():
    x = draw(200, 0)
    x[:, 1] = x[:, 1].round()
    assert list(train(x, truth(x)).predict([[3, 0], [3, 0.02]], "smooth").inside) == [True, False]
    x[:, 1] = np.log10(x[:, 0]) * 2 - 1 + np.random.default_rng(0).uniform(-0.05, 0.05, 200)
    x = np.clip(x, [1, -1], [10, 1])
    assert list(train(x, truth(x)).predict([[3, -0.04], [9, -0.5]], "smooth").inside) == [True, False]


def test_repeats_of_a_run_stay_in_one_split():
    x = np.tile(draw(100, 0)[:, :1] + np.arange(100)[:, None] * 10, (3, 1))
    learned, validation, test = (set(x[rows, 0]) for rows in splits.split(splits.groups_of(x), 0))
    assert [len(learned), len(validation), len(test), len(learned | validation | test)] == [50, 25, 25, 100]


def test_too_few_runs_are_refused():
    with pytest.raises(InputError, match="at least 40"):
        train(draw(10, 0), truth(draw(10, 0)))
