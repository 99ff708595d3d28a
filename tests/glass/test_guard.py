"""The promise: no predictor is less safe than the solver."""

from dataclasses import replace

import numpy as np
import pytest

from compas_spandrel import glass
from compas_spandrel.errors import InputError, SolveError
from compas_spandrel.fe.similarity import Support
from compas_spandrel.glass import predictors, response
from compas_spandrel.glass.families import FAMILIES, SOLID
from compas_spandrel.glass.proposals import CLASSIFIERS, NO_THICKNESS, propose
from compas_spandrel.glass.recipes import KINDS, SUPPORTS, labelled_panes, ordinary_panes, real_panes
from compas_spandrel.glass.response import shipped_regressor
from compas_spandrel.study import solve_rows


def fresh(support, count):
    return ordinary_panes(support, count, np.random.default_rng([2027, support]))


def classes(design):
    return np.nan_to_num(design.thickness_mm, nan=NO_THICKNESS)


@pytest.mark.parametrize("support", Support)
@pytest.mark.parametrize("options", [{}, {"method": "stress"}, {"deflection_limit": "none", "duration": "30d"}])
def test_every_predictor_matches_the_solvers_search(support, options):
    panes = fresh(support, 30)
    solved = glass.size(**panes, **options, predictor="solver")
    assert set(solved.source) == {"solver"}
    for predictor in ("regressor", *CLASSIFIERS):
        sized = glass.size(**panes, **options, predictor=predictor)
        same = classes(sized) == classes(solved)
        assert (classes(sized) >= classes(solved)).all()
        assert same.sum() >= 29
        assert (sized.utilisation[same] >= solved.utilisation[same]).all()
        assert sized.resistance_kpa[same] == pytest.approx(solved.resistance_kpa[same], rel=0.02, nan_ok=True)


@pytest.mark.parametrize("support", Support)
@pytest.mark.parametrize("method", ["resistance", "stress"])
def test_a_pane_that_the_solver_fails_by_a_hair_fails(support, method):
    panes = {**fresh(support, 25), "makeup": 10, "method": method, "deflection_limit": "none"}
    limit = glass.check(**panes, predictor="solver").resistance_kpa
    panes["pressure_kpa"] = limit * 1.00002
    solver_fails = glass.check(**panes, predictor="solver").status == "fail"
    assert solver_fails.sum() > 10
    assert (glass.check(**panes).status[solver_fails] == "fail").all()


@pytest.mark.parametrize("name", FAMILIES)
def test_the_band_holds_the_solvers_value(name):
    problem, layered = FAMILIES[name].problem, FAMILIES[name].layered
    shares = np.random.default_rng(2027).uniform(-0.05, 1.05, (len(problem.inputs), 12 if layered else 100))
    x = np.column_stack([variable.from_unit(share) for variable, share in zip(problem.inputs, shares)])
    for target, truth in zip(problem.outputs, solve_rows(problem, x, jobs=0)[0].T):
        _, low, high, inside = shipped_regressor(name).predict(x, target)
        assert (inside & (low <= truth) & (truth <= high)).all()
        assert layered or (high < 1.05 * low).all()


@pytest.mark.parametrize("kind", KINDS)
def test_each_surrogate_chooses_the_solvers_makeup(kind):
    inputs = real_panes(kind, 4 if "tr" in kind or "point" in kind else 12, np.random.default_rng(2027))
    sized, solved = (glass.size(**inputs, predictor=predictor) for predictor in ("regressor", "solver"))
    assert list(sized.makeup) == list(solved.makeup)
    assert "surrogate" in sized.source


def test_a_close_call_within_a_wide_band_is_solved():
    pane = {"outline_mm": "POLYGON((0 0,2200 0,800 1700,0 0))", "makeup": 8, "method": "stress"}
    limit = glass.check(**pane, pressure_kpa=2).resistance_kpa
    checked = glass.check(**pane, pressure_kpa=limit * np.array([0.5, 0.985, 1.02]))
    assert (list(checked.source), list(checked.status)) == (
        ["surrogate", "solver", "surrogate"],
        ["pass", "pass", "fail"],
    )


@pytest.mark.parametrize("support", Support)
def test_ordinary_panes_need_no_solver(support):
    assert (glass.size(**fresh(support, 20_000)).source == "surrogate").all()


@pytest.mark.parametrize("support", Support)
@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_classifiers_are_mostly_right_and_the_guard_corrects_the_rest(support, kind):
    inputs = fresh(support, 5000)
    panes, expected = labelled_panes(inputs, "resistance")
    assert 0.97 <= np.mean(propose(kind, panes) == expected) < 1
    assert (classes(glass.size(**inputs, predictor=kind)) == expected).all()


@pytest.mark.parametrize("proposal", [3, 12, NO_THICKNESS])
def test_a_useless_classifier_changes_nothing(monkeypatch, proposal):
    panes = fresh(Support.THREE_EDGES, 300)
    monkeypatch.setattr(predictors, "propose", lambda kind, panes: np.full(len(panes.span), proposal))
    assert (classes(glass.size(**panes, predictor="knn")) == classes(glass.size(**panes))).all()


@pytest.mark.parametrize("supports", SUPPORTS.values())
def test_outside_the_domain_the_solver_answers(supports):
    sized = glass.size([300, 300], [5900, 7000], 0.5, supports=supports.replace("bottom:", "left:"))
    assert list(sized.source) == ["surrogate", "solver"]
    assert sized.thickness_mm[0] == sized.thickness_mm[1]


def test_verify_corrects_a_model_that_is_too_kind(tmp_path):
    model = shipped_regressor(SOLID[Support.FOUR_EDGES].name)
    kind = {
        n: replace(t, function=replace(t.function, plane=t.function.plane - [0, 0, 0.5]))
        for n, t in model.targets.items()
    }
    replace(model, targets=kind).save(tmp_path / "kind.npz")
    assert glass.size(1500, 1200, 2.4, predictor=tmp_path / "kind.npz").thickness_mm < 6
    verified = glass.size(1500, 1200, 2.4, predictor=tmp_path / "kind.npz", verify=True)
    assert (verified.thickness_mm, verified.source) == (6, "solver")


def test_a_model_of_another_problem_is_refused(root):
    with pytest.raises(InputError, match=r"is a model of glass\.pane"):
        glass.size(1500, 1200, 2.4, predictor=root / "tests/stored/regressor-1.npz")


def test_a_solve_that_does_not_converge_never_passes(monkeypatch):
    def diverge(*_):
        raise SolveError("no")

    monkeypatch.setattr(response.Specimen, "factors", diverge)
    monkeypatch.setattr(response, "_factors", response._factors.__wrapped__)
    for result in glass.size(1500, 1200, 1, predictor="solver"), glass.check(1500, 1200, 1, makeup=12, verify=True):
        assert result.status == "fail"
        assert "did not converge" in result.message
