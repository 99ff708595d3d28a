import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compas_spandrel.errors import InputError, ModelLimitError, SolveError
from compas_spandrel.fe import newton
from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.plate import Edge, Edges, Plate, Rectangle, Section
from compas_spandrel.fe.similarity import SPANNING_WIDTH, Support, largest_load, load_shape

F, S, C = Edge
ALL = Edges(S, S, S, S)
E = 71_700.0


def plate(width, height, thickness, kpa, edges=ALL, nu=0.22):
    return Plate(Rectangle(width, height), edges, Section(thickness, E, nu), kpa / 1000)


def at_load_number(support, aspect, load):
    span = 1e5
    return plate(
        span, span * aspect, 1, 1000 * load * E / span**4 / load_shape(support, aspect), SPANNING_WIDTH[support]
    )


@pytest.mark.parametrize("number", range(1, 19))
def test_agrees_with_calculix(reference, number):
    row = reference("plates/calculix_plates.csv")[number - 1]
    edges = Edges(*(S if side in row["supported_edges"] else F for side in ("x=0", "x=a", "y=0", "y=b")))
    results = builtin.solve(plate(*(float(row[key]) for key in ("a_mm", "b_mm", "t_mm", "q_kPa")), edges))
    assert results.deflection == pytest.approx(float(row["w_max_mm"]), rel=0.02 if number == 14 else 0.01)
    assert results.stress == pytest.approx(float(row["s1_max_MPa"]), rel=0.03)


def test_agrees_with_the_dimensionless_table(reference):
    for row in reference("glass/plate_nondimensional.csv"):
        a, b, t = 1000 * float(row["aspect_ratio"]), 1000, 2
        results = builtin.solve(plate(a, b, t, 1000 * float(row["q_hat"]) * E * t**4 / (a * b) ** 2))
        scale = E * t**2 / (a * b)
        assert results.deflection / t == pytest.approx(float(row["w_max_over_t"]), rel=0.01)
        assert results.stress / scale == pytest.approx(float(row["sigma_hat_max"]), rel=0.03)
        assert np.log(results.risk_integral(7) / (a * b) / scale**7) == pytest.approx(float(row["J"]), abs=0.1)


@pytest.mark.parametrize("a", [1000, 1700, 20_000])
def test_light_load_gives_naviers_series(a):
    model = plate(a, 1000, 10, 1e-5)
    m, n = np.meshgrid(*[np.arange(1, 800, 2)] * 2)
    terms = (-1.0) ** ((m + n) // 2 - 1) / (m * n * ((m / a) ** 2 + (n / 1000) ** 2) ** 2)
    expected = 16 * model.pressure / (np.pi**6 * model.section.rigidity) * terms.sum()
    assert builtin.solve(model).deflection == pytest.approx(expected, rel=2e-4)


@pytest.mark.parametrize(("edges", "stress", "deflection"), [((S, S, F, F), 0.75, 5 / 32), ((C, F, F, F), 3, 1.5)])
def test_without_poissons_ratio_a_strip_is_a_beam(edges, stress, deflection):
    q, span, t = 1e-3, 800, 8
    results = builtin.solve(plate(span, 1300, t, 1000 * q, Edges(*edges), nu=0))
    assert results.stress == pytest.approx(stress * q * span**2 / t**2, rel=1e-6)
    assert results.edge_stress == pytest.approx(results.stress, rel=1e-6)
    assert results.deflection == pytest.approx(deflection * q * span**4 / (E * t**3), rel=1e-6)


def test_risk_of_a_beam_has_its_closed_form():
    results = builtin.solve(plate(800, 1300, 8, 1, Edges(C, F, F, F), nu=0))
    uniaxial = 3432 / 4**7  # The mean of cos^14.
    assert results.risk_integral(7) == pytest.approx(uniaxial * 30.0**7 * 800 * 1300 / 15, rel=1e-6)


@pytest.mark.parametrize("support", Support)
@pytest.mark.parametrize("aspect", [1, 1.6, 5, 20])
def test_converges_at_the_models_limit(support, aspect):
    for ratio in {aspect, aspect if support == Support.FOUR_EDGES else 1 / aspect}:
        model = at_load_number(support, ratio, largest_load(support))
        results, coarser = builtin.solve(model), builtin.solve(model, refinement=0.8)
        assert results.deflection == pytest.approx(coarser.deflection, rel=2e-3)
        assert results.risk_integral(7) ** (1 / 7) == pytest.approx(coarser.risk_integral(7) ** (1 / 7), rel=2e-3)


@given(st.sampled_from(Support), st.floats(0, 2), st.floats(0.01, 0.3))
def test_turning_or_mirroring_a_plate_changes_nothing(support, log_aspect, share):
    model = at_load_number(support, np.exp(log_aspect), share**2 * largest_load(support))
    left, right, bottom, top = model.edges
    turned = Rectangle(model.outline.height, model.outline.width)
    expected = builtin.solve(model)
    for other in (
        Plate(turned, Edges(bottom, top, left, right), model.section, model.pressure),
        Plate(model.outline, Edges(right, left, top, bottom), model.section, -model.pressure),
    ):
        results = builtin.solve(other)
        assert results.deflection == pytest.approx(expected.deflection, rel=1e-5)
        assert results.stress == pytest.approx(expected.stress, rel=1e-4)
        assert (results.edge_stress or 0) == pytest.approx(expected.edge_stress or 0, rel=1e-4)


def test_a_wide_cantilevers_stress_is_a_smooth_function_of_its_width():
    stresses = [builtin.solve(at_load_number(Support.CANTILEVER, a, 0.1)).stress for a in np.linspace(10, 12, 40)]
    assert np.abs(np.diff(np.log(stresses), 2)).max() < 5e-4


def test_fields_cover_the_whole_plate():
    results = builtin.solve(plate(1200, 900, 9.02, 1.5, Edges(S, S, F, S)))
    fields = results.fields
    assert fields.points.min(axis=0) == pytest.approx([0, 0])
    assert fields.points.max(axis=0) == pytest.approx([1200, 900])
    assert fields.points[fields.deflection.argmax()] == pytest.approx([600, 0])
    assert fields.deflection[fields.points[:, 1] == 900] == pytest.approx(0, abs=1e-9)
    assert fields.principal_stresses[1, 0].max() == pytest.approx(results.stress, rel=1e-3)


def test_no_load_gives_no_deflection():
    assert builtin.solve(plate(1000, 1000, 6, 0)).deflection == 0


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (plate(6000, 6000, 2.92, 1), "wrinkling"),
        (plate(3000, 1000, 2.92, 1, Edges(S, S, F, F)), "small rotations"),
        (plate(10, 10_000, 3, 1), "200-fold"),
    ],
)
def test_past_the_limit_is_not_solved(model, reason):
    with pytest.raises(ModelLimitError, match=reason):
        builtin.solve(model)


@pytest.mark.parametrize("model", [plate(-1, 5, 1, 1), plate(5, 5, 1, np.nan), plate(5, 5, 1, 1, Edges(S, F, F, F))])
def test_a_bad_plate_is_refused(model):
    with pytest.raises(InputError):
        builtin.solve(model)


def test_an_unconverged_solve_is_not_a_result(monkeypatch):
    monkeypatch.setattr(newton, "MAX_ITERATIONS", 2)
    with pytest.raises(SolveError, match="did not converge"):
        builtin.solve(plate(2000, 2000, 4.57, 2))


@given(st.lists(st.floats(0.01, 50), min_size=3, max_size=3))
def test_line_search_stops_in_the_first_valley(gaps):
    roots = np.cumsum(gaps)
    assert newton.first_minimum(*np.poly(roots)[::-1]) == pytest.approx(roots[0], rel=1e-5)
