import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compas_spandrel import glass
from compas_spandrel.glass.interlayers import MATERIALS, shear_modulus
from compas_spandrel.glass.laminates import Layers, couplings
from compas_spandrel.glass.makeup import Lite, Ply

E = 71_700.0
CANTILEVER = {"supports": "bottom:clamped"}
CENTRE = {"point_load_x_mm": 750, "point_load_y_mm": 750}


def layers(first, gap, second):
    return Layers.of([Lite((Ply(first), Ply(second)), (gap,))], float)


def thicknesses(plies, effective):
    """Return those for deflection and for the stress in the worst face."""
    worst = np.sqrt(plies.total * effective.similar / effective.lever)
    return np.cbrt(effective.bending)[0], worst[0]


def test_the_linear_checks(reference):
    nominal = {"5.56": "6", "9.02": "10"}
    for text in reference("glass/laminate_linear_checks.csv"):
        row = {name: float(value) for name, value in text.items() if name != "source"}
        plies, ratio = layers(row["h1_mm"], row["hv_mm"], row["h2_mm"]), np.array([row["G_MPa"] / E])
        transfer = plies.transfer(ratio, row["short_mm"])
        coupling, _ = couplings(
            plies.decay_squared(ratio), np.pi**2 * (row["long_mm"] ** -2 + row["short_mm"] ** -2), 0
        )
        assert (transfer[0], coupling[0]) == pytest.approx((row["wb_gamma"], row["eet_eta"]), abs=1e-4)
        for method, effective in ("wb", plies.wolfel_bennison(transfer)), ("eet", plies.enhanced(coupling, coupling)):
            bending, stress = thicknesses(plies, effective)
            assert bending == pytest.approx(row[f"{method}_h_w_mm"], abs=1e-3)
            # The table's is the first ply's, and ours is the worse ply's.
            assert stress <= row[f"{method}_h_sigma1_mm"] + 1e-3
            assert stress == pytest.approx(
                row[f"{method}_h_sigma1_mm"], abs=1e-3 if row["h1_mm"] == row["h2_mm"] else 0.3
            )
        makeup = f"{nominal[text['h1_mm']]}/{text['hv_mm']}/{nominal[text['h2_mm']]}"
        light = glass.analyse(row["long_mm"], row["short_mm"], 1e-3, makeup=makeup, interlayer=row["G_MPa"])
        assert 1 <= 1000 * light.deflection_mm / row["layered_deflection_mm"] <= 1.03
        assert 1 <= 1000 * light.stress_mpa / row["layered_stress_ply1_MPa"] <= 1.05


def test_example_13_of_e1300():
    plies = layers(9.02, 1.52, 9.02)
    transfer = plies.transfer(np.array([0.44 / E]), 1000)
    bending, stress = thicknesses(plies, plies.wolfel_bennison(transfer))
    assert (transfer[0], bending, stress) == pytest.approx((0.085, 12.56, 14.13), rel=0.01)
    assert (6 * 750 / stress**2, 4 * 0.75e9 / (E * bending**3)) == pytest.approx((22.5, 21.1), rel=0.01)
    # The example is a beam. A plate is stiffer by up to 1 - nu^2, and its stress is not quite even along the root.
    pane = {"makeup": "1010.4", "interlayer": 0.44, "line_load_kn_per_m": 0.75, "laminate": "wolfel-bennison"}
    analysis = glass.analyse(1750, 1000, **pane, **CANTILEVER)
    assert 21.1 * (1 - 0.22**2) < analysis.deflection_mm < 21.1
    assert 22.5 < analysis.stress_mpa < 22.5 * 1.06


def test_example_3_of_e1300_stays_below_the_laminated_chart():
    assert 2.07 < glass.check(1900, 1520, 1, makeup="44.2").resistance_kpa < 2.23


@pytest.mark.parametrize(
    ("size", "makeup", "modulus", "loads", "deflection", "stress"),
    [
        ((1500, 1500), "66.4", 0.44, {"pressure_kpa": 4}, 13.921, 20.49),
        ((3000, 1500), "66.2", 0.44, {"pressure_kpa": 3}, 22.364, 27.22),
        ((1900, 1520), "44.2", 0.44, {"pressure_kpa": 3}, 22.077, 33.37),
        ((2400, 1500), "106.4", 26.4, {"pressure_kpa": 10}, 15.688, 42.25),
        ((2500, 2000), "55.4", 8.06, {"pressure_kpa": 3}, 24.488, 25.51),
        ((1500, 1500), "66.4", 0.44, {"point_load_kn": 1.5, **CENTRE}, 8.660, 35.19),
        ((1500, 1500), "66.4", 59.9, {"point_load_kn": 1.5, **CENTRE}, 3.251, 21.41),
        ((1500, 1500), "44.2", 0.44, {"point_load_kn": 1.5, **CENTRE}, 13.2, 54.7),
        ((1500, 2400), "66.4", 0.44, {"line_load_kn_per_m": 1.5, "line_load_height_mm": 1200}, 9.518, 17.40),
        ((1200, 1000), "1010.4", 0.44, {"line_load_kn_per_m": 0.75, **CANTILEVER}, 13.614, 19.78),
        ((1200, 1000), "1010.4", 59.9, {"line_load_kn_per_m": 0.75, **CANTILEVER}, 5.576, 13.35),
        ((1200, 1000), "1010.4", 26.4, {"pressure_kpa": 1.5, **CANTILEVER}, 4.306, 14.19),
    ],
)
def test_against_calculix_solids_with_the_interlayer_meshed(size, makeup, modulus, loads, deflection, stress):
    """The expected values are those of benchmarks/layered_solids.py."""
    for call in glass.analyse, glass.check:
        result = call(*size, makeup=makeup, interlayer=modulus, **loads)
        assert 0.97 <= result.deflection_mm / deflection <= 1.15
        assert 0.97 <= result.stress_mpa / stress <= 1.15


def test_unbonded_plies_are_two_sheets_that_share_the_load():
    both, one = glass.check(1500, 1500, 2, makeup="44.2", interlayer=0), glass.check(1500, 1500, 1, makeup=4)
    assert (both.deflection_mm, both.stress_mpa) == pytest.approx((one.deflection_mm, one.stress_mpa), rel=1e-6)
    # Four faces at 8 in 1,000 are two at 4 in 1,000.
    halved = glass.check(1500, 1500, 1, makeup=4, breakage=1 - 0.992**0.5)
    assert both.resistance_kpa == pytest.approx(2 * halved.resistance_kpa, rel=1e-3)


def test_meplas_two_unbonded_plies():
    analysis = glass.analyse(1500, 1500, 2, makeup="44.2", interlayer=0, code="en16612")
    assert analysis.deflection_mm == pytest.approx(16.16, rel=0.01)


@given(st.floats(600, 3000), st.floats(600, 3000), st.floats(0.5, 4), st.sampled_from(["all", "left+right+bottom"]))
def test_a_stiffer_interlayer_deflects_less(width, height, load, supports):
    found = glass.check(width, height, load, makeup="1212.4", supports=supports, interlayer=[0, *MATERIALS, 500])
    assert (np.diff(found.deflection_mm) < 0).all()


def test_the_moduli_are_the_published_ones(reference):
    rows = [row for row in reference("glass/interlayer_shear_modulus.csv") if float(row["duration_s"]) >= 3]
    ours = [row for row in rows if row["interlayer"].replace("_", "-") in MATERIALS]
    assert len(ours) > 100
    for row in ours:
        where = (
            MATERIALS.index(row["interlayer"].replace("_", "-")),
            float(row["temperature_C"]),
            float(row["duration_s"]),
        )
        assert shear_modulus(*where) == pytest.approx(float(row["G_MPa"]))


def test_a_modulus_is_interpolated_in_logarithms_and_printed():
    checked = glass.check(900, 900, 1, makeup="66.2", interlayer_temperature_c=[np.nan, 25, -10])
    assert checked.interlayer_mpa == pytest.approx([0.44, (8.06 * 0.971) ** 0.5, 8.06])
    assert glass.check(900, 900, 1, makeup="66.2 SG", interlayer="pvb").interlayer_mpa == pytest.approx(26.4)


@pytest.mark.parametrize(
    ("asked", "named"),
    [
        ({"interlayer_temperature_c": 55}, "pvb has no data for 3 s at 55 C"),
        ({"duration": "2y"}, "pvb has no data for 63"),
    ],
)
def test_an_interlayer_beyond_its_data_is_named(asked, named):
    checked = glass.check(900, 900, 1, makeup=["66.2", "6", "66.2 SG"], **asked)
    assert list(checked.status) == ["invalid", "pass", "pass"]
    assert checked.message[0].startswith(f"row 1, interlayer: {named}")
    assert glass.size(900, 900, 1, glazing="laminated", **asked).status == "invalid"


def test_a_modulus_for_wind_is_not_trusted_under_snow():
    roof = {"makeup": "66.4 HS", "slope_deg": 0, "snow_kpa": 2}
    own = glass.check(1500, 1500, 0.1, interlayer=[100, 0, 100], interlayer_long_term_mpa=[None, None, 50], **roof)
    assert own.deflection_mm[0] == own.deflection_mm[1] > 1.5 * own.deflection_mm[2]
