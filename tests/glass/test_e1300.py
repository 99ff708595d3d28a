"""Published values are those of ASTM E1300-09a's worked examples, unless they come from the reference files."""

import numpy as np
import pytest

from compas_spandrel import glass
from compas_spandrel.glass import e1300

PREDICTORS = ["regressor", "solver"]


@pytest.mark.parametrize("predictor", PREDICTORS)
@pytest.mark.parametrize(("long", "short", "nfl"), [(1500, 1200, 2.5), (1524, 1270, 2.4), (1900, 1520, 1.8)])
def test_non_factored_load_of_the_examples(predictor, long, short, nfl):
    assert glass.check(long, short, 1, makeup=6, predictor=predictor).resistance_kpa == pytest.approx(nfl, rel=0.03)


@pytest.mark.parametrize("predictor", PREDICTORS)
def test_soules_panes(reference, predictor):
    nominal = {minimum: nominal for nominal, minimum in e1300.MINIMUM_THICKNESS.items()}
    for row in reference("glass/soules_panes.csv"):
        makeup = nominal[float(row["thickness_mm"])]
        checked = glass.check(row["long_mm"], row["short_mm"], row["lr_kPa"], makeup=makeup, predictor=predictor)
        assert checked.resistance_kpa == pytest.approx(float(row["lr_kPa"]), rel=0.03)


def test_deflection_and_risk_of_the_examples():
    assert glass.analyse(1500, 1200, 1.8, actual_thickness_mm=5.6).deflection_mm == pytest.approx(12.2, rel=0.03)
    analysis = glass.analyse(1500, 1200, 2.2, actual_thickness_mm=5.6)
    assert analysis.risk_integral == pytest.approx(18.0, abs=0.1)
    assert analysis.breakage_probability * (60 / 3) ** (7 / 16) == pytest.approx(0.016, rel=0.1)


@pytest.mark.parametrize("breakage", [0.001, 0.008, 0.04])
def test_the_resistance_is_the_load_that_breaks_with_the_probability_asked_for(breakage):
    resistance = glass.check(2100, 900, 1, makeup=8, breakage=breakage).resistance_kpa
    assert glass.analyse(2100, 900, resistance, makeup=8).breakage_probability == pytest.approx(breakage, rel=2e-3)


@pytest.mark.parametrize(
    ("duration", "factors"), [(3, [1, 2, 4]), ("30d", [0.43, 1.3, 3.0]), ("60s", [0.83]), ("1 h", [0.64])]
)
def test_type_and_duration_factors_multiply_the_load(duration, factors):
    nfl = glass.check(1500, 1200, 1, makeup=6).resistance_kpa
    checked = glass.check(1500, 1200, 1, makeup=6, glass_type=["AN", "HS", "FT"][: len(factors)], duration=duration)
    assert checked.resistance_kpa / nfl == pytest.approx(factors, abs=0.005)


def test_a_narrower_pane_can_be_weaker():
    narrow, wide = glass.check([1300, 1600], 3000, 1, makeup=6).resistance_kpa
    assert narrow < wide


@pytest.mark.parametrize(
    ("glass_type", "finish", "allowed"),
    [("AN", None, 16.6), ("AN", "seamed", 18.3), ("AN", "polished", 20), ("HS", None, 36.5), ("FT", "polished", 73)],
)
def test_a_free_edge_is_held_to_its_finish(glass_type, finish, allowed):
    pane = {"makeup": 12, "supports": "left+right", "glass_type": glass_type, "edge_finish": finish}
    checked = glass.check(1000, 600, 1, **pane, deflection_limit="none")
    assert (checked.governing, checked.stress_limit_mpa) == ("edge", allowed)
    assert checked.utilisation == pytest.approx(checked.edge_stress_mpa / allowed, rel=1e-3)
    at_resistance = glass.analyse(1000, 600, checked.resistance_kpa, **pane)
    assert at_resistance.edge_stress_mpa == pytest.approx(allowed, rel=1e-3)


def test_the_stress_method_applies_the_seamed_limits():
    checked = glass.check(1500, 1200, 1.8, makeup=6, glass_type=["AN", "HS", "FT"], method="stress")
    assert checked.strength_ratio == pytest.approx(18.72 / np.array([18.3, 36.5, 73]), rel=0.01)  # CalculiX's stress.
    assert list(checked.status) == ["fail", "pass", "pass"]
    assert set(checked.method) == {"stress"}


def test_the_stress_method_still_respects_an_edge_said_to_be_cut():
    checked = glass.check(1000, 600, 1, makeup=8, supports="left+right", edge_finish=["", "cut"], method="stress")
    assert list(checked.stress_limit_mpa) == [18.3, 16.6]


def test_another_probability_scales_allowable_stress():
    checked = glass.check(1500, 1200, 1, makeup=6, method="stress", breakage=0.001)
    assert checked.stress_limit_mpa == pytest.approx(18.3 * 0.743, rel=1e-3)


def test_minimum_thicknesses(reference):
    published = {float(row["nominal_mm"]): float(row["minimum_mm"]) for row in reference("glass/e1300_thickness.csv")}
    assert e1300.MINIMUM_THICKNESS.items() <= published.items()
