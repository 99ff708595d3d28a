"""Insulating units under both codes, and the rest of EN 16612."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compas_spandrel import glass
from compas_spandrel.errors import InputError
from compas_spandrel.glass import e1300, en16612
from compas_spandrel.glass.cavities import mean_deflection, net_pressures
from compas_spandrel.glass.makeup_notation import parse_makeup
from compas_spandrel.glass.stack import Stack

EN = {"code": "en16612"}
TYPES = {kind.name: kind for kind in e1300.GlassType}


def load_shares(makeup, long=False):
    cubes = Stack([parse_makeup(makeup)], e1300.MINIMUM_THICKNESS.get).table_cubes(long)[:, 0]
    return cubes.sum() / cubes


def test_type_factors(reference):
    for row in reference("glass/e1300_glass_type_factors.csv"):
        where = (
            ("single", "double", "triple").index(row["construction"]),
            TYPES[row["this_lite"]],
            TYPES[row["other_lite"] or "AN"],
        )
        assert e1300.type_factors(3)[where] == pytest.approx(float(row["gtf_3s"]))
        assert e1300.type_factors(e1300.LONG_DURATION_S)[where] == pytest.approx(
            float(row["gtf_30day_24_second_hand"]), abs=0.005
        )


def test_designations_and_load_shares(reference):
    for row in reference("glass/e1300_laminate_designation.csv"):
        plies = float(row["ply1_nominal_mm"]), float(row["ply2_nominal_mm"])
        assert e1300.designation(plies, float(row["interlayer_mm"])) == float(row["designation_mm"])
    nominal = {minimum: nominal for nominal, minimum in e1300.MINIMUM_THICKNESS.items()}
    for row in reference("glass/e1300_load_share_spot_checks.csv"):
        ply = nominal.get(float(row["lite2_ply_minimum_mm"] or 0))
        makeup = f"{row['lite1_nominal_mm']}-12-" + (f"{ply}/0.76/{ply}" if ply else row["lite2_designation_mm"])
        assert load_shares(makeup, long=bool(ply)) == pytest.approx([float(row["ls1"]), float(row["ls2"])], rel=0.006)


def test_example_3_of_e1300_from_its_charts_loads():
    for duration, expected in (3, [23.1, 6.75]), (e1300.LONG_DURATION_S, [8.36, 8.10]):
        factors = e1300.type_factors(duration)[1, [2, 1], [1, 2]]
        assert [1.8, 2.5] * factors * load_shares("6-12-44.2", duration > 3) == pytest.approx(expected, rel=0.01)
    laminate = glass.check(1900, 1520, 1, makeup="44.2").resistance_kpa
    assert glass.check(1900, 1520, 1, makeup="6 FT-12-44.2 HS").resistance_kpa == pytest.approx(
        6.75 * laminate / 2.5, rel=0.01
    )


@pytest.mark.parametrize("predictor", ["regressor", "solver"])
def test_example_6_of_e1300(predictor):
    assert glass.check(1500, 1000, 1, makeup="3-12-2.5-12-3", predictor=predictor).resistance_kpa == pytest.approx(
        2.61, rel=0.03
    )


@given(st.floats(500, 2500), st.floats(500, 2500), st.floats(0.5, 2), st.sampled_from(["all", "top+bottom"]))
def test_equal_lites_take_half_each(width, height, load, supports):
    unit = glass.check(width, height, load, makeup="10-16-10", supports=supports)
    lite = glass.check(width, height, load / 2, makeup=10, supports=supports)
    assert (unit.deflection_mm, unit.stress_mpa) == pytest.approx((lite.deflection_mm, lite.stress_mpa))
    assert unit.resistance_kpa == pytest.approx(1.8 * lite.resistance_kpa, rel=2e-3)
    assert ("extension of E1300" in unit.message) == (supports != "all")


def test_a_monolithic_lite_takes_what_a_soft_laminate_does_not():
    unit = glass.check(1200, 1200, 1, makeup="6-16-66.2 FT", interlayer=0)
    assert unit.resistance_kpa == pytest.approx(3 * glass.check(1200, 1200, 1, makeup=6).resistance_kpa, rel=2e-3)


def test_swept_volumes(reference):
    for row in reference("glass/en16612_k5.csv"):
        k5 = mean_deflection(np.ones(1), 1 / np.array([float(row["short_over_long"])])) * (1 - 0.23**2) / (1 - 0.22**2)
        assert k5[0] == pytest.approx(float(row["k5"]), abs=6e-5)


@given(st.floats(300, 2000), st.floats(4, 12), st.floats(4, 12), st.floats(8, 24))
def test_the_gas_law_gives_the_standards_formulas_for_a_double_unit(short, outer, inner, cavity):
    swept = mean_deflection(np.array([short]), np.array([2 * short]))[0]
    length = 28.9 * (cavity * outer**3 * inner**3 / ((outer**3 + inner**3) * swept / short**4)) ** 0.25
    phi, share = 1 / (1 + (short / length) ** 4), inner**3 / (outer**3 + inner**3)
    unit = [swept / 70_000 / h**3 for h in (outer, inner, inner)], [cavity, np.inf]
    assert net_pressures(*unit, [1, 0, 0], 0)[:2] == pytest.approx([1 - (1 - phi) * share, (1 - phi) * share], abs=2e-3)
    assert net_pressures(*unit, [0, 0, 0], 16)[:2] == pytest.approx([-16 * phi, 16 * phi], rel=5e-3)


@given(st.lists(st.floats(1, 1e5), min_size=3, max_size=3), st.floats(-16, 16))
def test_both_cavities_of_a_triple_unit_obey_the_gas_law(compliances, isochore):
    nets = np.array(net_pressures(compliances, [12, 16], [1.0, 0.2, 0.3], isochore))
    moved, pressures = compliances * nets, [1.0 - nets[0], nets[2] - 0.3]
    assert nets.sum() == pytest.approx(1.5)
    assert pressures == pytest.approx(isochore + 0.1 * -np.diff(moved) / [12, 16], abs=1e-6)


def test_a_narrow_unit_fails_in_its_climate():
    """In linear theory the summer's 16 kPa gives 20.8 MPa in 6-16-6 of 1600 x 400."""
    checked = glass.check(1600, 400, 0.4, makeup="6-16-6", **EN)
    assert checked.governing_case.startswith("climate")
    assert checked.utilisation == pytest.approx(1.1 * 20.8 * 16.1 / 16 / (0.58 * 25), rel=0.02)


def test_a_circular_unit_meets_the_closed_form():
    radius, nu, rigidity = 250, 0.22, 70_000 * 6**3 / 12 / (1 - 0.22**2)
    phi = 1 / (1 + 0.1 * 2 * radius**4 * (7 + nu) / (192 * rigidity * (1 + nu)) / 16)
    stress = 1.1 * 0.0161 * phi * 3 * (3 + nu) * radius**2 / (8 * 36) * 1.23 / 1.22
    checked = glass.check(
        outline_mm="CURVEPOLYGON(CIRCULARSTRING(0 0,500 0,0 0))", pressure_kpa=0.4, makeup="6-16-6", **EN
    )
    assert 1 <= checked.utilisation / (stress / (0.58 * 25)) < 1.03


def test_design_strengths(reference):
    assert glass.check(900, 900, 1, makeup=["6", "6 HS", "6 FT"], **EN).stress_limit_mpa == pytest.approx(
        [25, 45.8, 87.5], abs=0.05
    )
    assert glass.check(900, 900, 1, makeup=6, factors="gamma_ma=1.6", **EN).stress_limit_mpa == 45 / 1.6
    edges = glass.check(900, 900, 1, makeup=8, supports="left+right", edge_finish=["", "seamed", "polished"], **EN)
    assert edges.stress_limit_mpa == pytest.approx([20, 22.5, 25])
    assert [en16612.duration_factor(seconds) for seconds in (3, 30, 600)] == pytest.approx([1, 0.89, 0.74], abs=0.005)
    seasons = [float(row["isochore_p0_kPa"]) for row in reference("glass/climate_cases.csv")]
    assert list(map(sum, en16612.Factors().isochore_pressures())) == pytest.approx(seasons)


def test_the_load_is_factored_before_the_solve_and_deflection_is_not():
    checked = glass.check(2000, 1500, 2, makeup=6, factors={"gamma_q": 1.5}, **EN)
    service, factored = glass.analyse(2000, 1500, [2, 3], makeup=6, **EN).columns["stress_mpa"]
    assert checked.stress_mpa == pytest.approx(factored * 1.23 / 1.22, rel=3e-3)
    assert checked.stress_mpa != pytest.approx(1.5 * service, rel=0.02)
    assert checked.deflection_mm == pytest.approx(glass.analyse(2000, 1500, 2, makeup=6, **EN).deflection_mm, rel=1e-3)
    assert (checked.deflection_limit_mm, checked.edition) == (1500 / 65, "EN 16612:2019 (second hand)")


def test_meplas_linear_pane():
    """Its Poisson's ratio is 0.23, where the plate's is 0.22."""
    analysis = glass.analyse(2500, 1000, 1e-3, makeup=6, **EN)
    assert 1000 * analysis.deflection_mm == pytest.approx(8.641, rel=0.005)
    assert 1000 * analysis.stress_mpa == pytest.approx(18.71, rel=0.005)


def test_a_combination_is_also_checked_without_its_short_loads():
    roof = glass.check(1200, 1200, 0.4, makeup="66.2", interlayer=0, slope_deg=0, snow_kpa=2, verify=True, **EN)
    weight = (30 + 0.76 * 1.1) * 9.80665e-3
    stress = glass.analyse(1200, 1200, 1.1 * (2 + weight) / 2, makeup=6, **EN).stress_mpa * 1.23 / 1.22
    assert (roof.governing_case, roof.strength_ratio) == ("snow", pytest.approx(stress / (0.45 * 25), rel=3e-3))


def test_european_thicknesses_and_the_least_wind():
    assert glass.size(3000, 3000, 2.2, **EN).makeup == "15"
    assert (
        glass.check(900, 900, 0.1, makeup=4, **EN).utilisation == glass.check(900, 900, 0.4, makeup=4, **EN).utilisation
    )


@pytest.mark.parametrize("option", [{"wind": "ultimate"}, {"breakage": 0.001}, {"factors": "gamma_q=0.15"}])
def test_what_en_16612_cannot_take_is_refused(option):
    with pytest.raises(InputError, match=f"^{next(iter(option))}: "):
        glass.size(900, 900, 1, **EN, **option)
