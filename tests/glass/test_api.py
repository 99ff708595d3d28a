import doctest
import subprocess
import sys

import compas
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compas_spandrel import glass
from compas_spandrel.errors import InputError, ModelLimitError
from compas_spandrel.glass import api

SWAPPED = {
    "all": "all",
    "left+right+bottom": "top+bottom+left",
    "top+bottom+right": "left+right+top",
    "left+right": "top+bottom",
    "bottom:clamped": "left:clamped",
}
sides, loads = st.floats(300, 6000), st.floats(0.5, 10)
supports, types = st.sampled_from(list(SWAPPED)), st.sampled_from(["AN", "HS", "FT"])


def test_the_docstrings_examples_hold():
    assert doctest.testmod(api) == (0, 4)


def test_one_pane_gives_scalars_and_names_its_rules():
    sized = glass.size(width_mm=1500, height_mm=1200, pressure_kpa=2.4, glass_type="AN")
    assert (sized.makeup, sized.thickness_mm, sized.governing, sized.status) == ("6", 6.0, "strength", "pass")
    assert sized.utilisation == pytest.approx(2.4 / 2.5, rel=0.01)
    assert sized.mass_kg == pytest.approx(1.5 * 1.2 * 6 * 2.5)
    assert (sized.method, sized.edition, sized.deflection_limit_mm) == ("resistance", "ASTM E1300-09a", 24)


def test_arrays_broadcast_and_match_single_calls():
    widths, pressures = np.array([[700], [2500]]), [0.8, 2, 6]
    sized = glass.size(widths, 1400, pressures, supports=[["left+right"], ["all"]])
    for (i, j), utilisation in np.ndenumerate(sized.utilisation):
        one = glass.size(widths[i, 0], 1400, pressures[j], supports=["left+right", "all"][i])
        assert (one.thickness_mm, one.utilisation) == (sized.thickness_mm[i, j], pytest.approx(utilisation, rel=1e-9))


def test_no_panes_give_no_results():
    assert glass.size([], [], [], glass_type=[], supports=[]).thickness_mm.shape == (0,)


@given(sides, sides, loads, supports, types)
def test_swapping_the_sides_or_the_loads_sign_changes_nothing(width, height, load, held, kind):
    sized = glass.size(width, height, load, supports=held, glass_type=kind)
    assert repr(glass.size(height, width, -load, supports=SWAPPED[held], glass_type=kind)) == repr(sized)
    assert repr(glass.size(width, height, load / 2, suction_kpa=-load, supports=held, glass_type=kind)) == repr(sized)


@given(sides, sides, loads, supports, types, st.sampled_from(["resistance", "stress"]))
def test_the_chosen_thickness_is_the_first_that_checks(width, height, load, held, kind, method):
    pane = {"supports": held, "glass_type": kind, "method": method}
    thicknesses = np.array([3, 4, 5, 6, 8, 10, 12, 16, 19, 22, 25])
    checked = glass.check(width, height, load, makeup=thicknesses, **pane)
    assert ((checked.utilisation <= 1) == (checked.status == "pass")).all()
    expected = min(thicknesses[checked.status == "pass"], default=np.nan)
    assert glass.size(width, height, load, **pane).thickness_mm == pytest.approx(expected, nan_ok=True)


def test_ultimate_wind_is_reduced_once():
    assert glass.size(1500, 1200, 4, wind="ultimate").utilisation == pytest.approx(
        glass.size(1500, 1200, 2.4).utilisation
    )


@pytest.mark.parametrize(
    ("limit", "held", "expected"),
    [
        ("span/50,25mm", "all", 18),
        ("span/50,25mm", "left+right", 25),
        ("Span / 100", "left+right+top", 20),
        ("span/100", "top+bottom", 9),
        ("span/60", "bottom:clamped", 15),
        ("3/4in", "all", 19.05),
        (["span/10", 12], "all", 12),
        ("none", "all", np.nan),
    ],
)
def test_deflection_limits_and_spans(limit, held, expected):
    sized = glass.size(2000, 900, 1, supports=held, deflection_limit=limit)
    assert sized.deflection_limit_mm == pytest.approx(expected, nan_ok=True)


def test_only_the_listed_thicknesses_are_tried():
    assert glass.size(1500, 1200, 2.4, thicknesses="12, 5, 5/16in").thickness_mm == 8


def test_when_nothing_passes_no_thickness_is_returned():
    sized = glass.size(6000, 6000, [3, 10], glass_type="FT", supports=["all", "bottom:clamped"])
    assert np.isnan([sized.thickness_mm, sized.overall_thickness_mm, sized.mass_kg]).all()
    assert (list(sized.makeup), list(sized.status)) == (["", ""], ["fail", "fail"])
    assert list(sized.governing) == ["deflection", "model limit"]
    assert sized.message[0] == "no thickness passes: at 25 mm, the thickest tried, deflection governs"


def test_past_the_models_limit_a_pane_fails_unsolved():
    checked, analysis = glass.check(6000, 6000, 1, makeup=3), glass.analyse(6000, 6000, 1, makeup=3)
    assert (checked.status, checked.governing, analysis.status) == ("fail", "model limit", "fail")
    assert checked.utilisation > 1
    assert np.isnan([checked.stress_mpa, analysis.stress_mpa]).all()
    with pytest.raises(ModelLimitError, match="wrinkling"):
        glass.fields(6000, 6000, 1, makeup=3)


def test_a_load_above_the_standards_scope_is_marked():
    assert ["outside the scope" in message for message in glass.size(600, 600, [10, 10.1]).message] == [False, True]
    assert "outside the scope" not in glass.size(600, 600, 16, wind="ultimate").message
    assert "outside the scope" in glass.analyse(600, 600, 12, makeup=10).message


def test_a_pane_that_may_be_in_centimetres_is_marked():
    assert ["in mm" in message for message in glass.size([150, 300], 300, 2.4).message] == [True, False]


def test_a_masked_entry_is_an_empty_cell():
    assert list(glass.size(1500, 1200, np.ma.array([2.4, 1], mask=[0, 1])).status) == ["pass", "invalid"]


def test_no_probability_is_given_where_an_edge_would_break_first():
    analysis = glass.analyse(1500, 1200, 0.7, makeup=10, supports=["all", "left+right"])
    assert list(np.isnan(analysis.breakage_probability)) == [False, True]


def test_a_type_in_the_makeup_wins():
    checked = glass.check(1500, 1200, 2, makeup=["6", "6 mm ft", '1/4" AN'], glass_type="HS")
    assert list(checked.makeup) == ["6", "6 FT", "6 AN"]
    assert checked.resistance_kpa == pytest.approx([5, 10, 2.5], rel=0.01)


@pytest.mark.parametrize(
    ("column", "value"),
    [
        *(("width_mm", value) for value in (0, -900, np.nan, np.inf, None, "", "wide", 1.5, 48, 1.5e6, "1,500")),
        *(("pressure_kpa", value) for value in (0, np.nan, "inf", 2400, 0.0024, "2 kg")),
        *(("supports", value) for value in ("", None, "bottom", "left+left", "4", "points", "all:glued")),
        *(("makeup", value) for value in (15, 6.35, "6/4/6", "6+6", "6 in", "", "6 wired", "1/4 mm")),
        *[("glass_type", "XX"), ("edge_finish", "ground"), ("edge_finish", "cut"), ("suction_kpa", None)],
        *[("quantity", 1.5), ("quantity", -1)],
    ],
)
def test_a_bad_cell_costs_only_its_row(column, value):
    good = {"width_mm": 900, "height_mm": 800, "pressure_kpa": 1.0, "makeup": 8, "glass_type": "HS", "quantity": 2}
    good.update(supports="left+right", edge_finish="seamed")
    cells = [good.get(column, 1), value, good.get(column, 1)]
    for call in [glass.check, glass.analyse]:
        if call is glass.analyse and value == 0.0024:
            continue  # An analysis may use any light load.
        result = call(**{**good, column: cells})
        assert list(result.status) == ["pass", "invalid", "pass"]
        assert result.message[1].startswith(f"row 2, {column}: ")
        assert np.isnan(result.stress_mpa[1])


def test_a_blank_takes_only_a_safe_default():
    blank = glass.size(1500, 1200, 2.4, glass_type=[None, np.nan, " ", "an"], edge_finish="", suction_kpa=np.nan)
    assert list(blank.thickness_mm) == [6] * 4


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *[
            ("code", "din18008"),
            ("method", "guess"),
            ("glazing", "quadruple"),
            ("wind", "gale"),
            ("predictor", "oracle"),
        ],
        *[("breakage", 0), ("breakage", 0.05), ("breakage", np.nan), ("duration", "1s"), ("duration", "long")],
        *[("deflection_limit", limit) for limit in ("", [], "span/0", "-5mm", "none,25mm", "25 kg", None)],
        *[("rank", "beauty"), ("laminate", "omega"), ("largest_size", "3210"), ("overall_thickness", 28)],
        *[("factors", given) for given in ("gamma_q=1.5", "cost_an=-1", "carbon=2", "cost_an", "cost_an=1,cost_an=2")],
        *[("glazing", listed) for listed in ([], ["6", "6/4/6"])],
        *[("thicknesses", listed) for listed in ("", [], "6,7", "6 FT", "66.2")],
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(InputError, match=f"^{option}: "):
        glass.size(1500, 1200, 2.4, **{option: value})


def test_missing_or_mismatched_inputs_are_named():
    with pytest.raises(InputError, match=r"width_mm \(2,\), height_mm \(3,\)"):
        glass.size([900, 800], [900, 800, 700], 1)
    with pytest.raises(InputError, match="pressure_kpa is missing"):
        glass.size(900, 900)
    with pytest.raises(InputError, match="makeup or actual_thickness_mm"):
        glass.analyse(900, 900, 1)
    with pytest.raises(InputError, match="both given"):
        glass.analyse(900, 900, 1, makeup=6, actual_thickness_mm=6)


@pytest.mark.parametrize("width", [1500, [1500, -1]])
def test_results_serialise_like_any_compas_object(width):
    sized = glass.size(width, 1200, 2.4)
    text = compas.json_dumps(sized)
    assert "NaN" not in text
    assert repr(compas.json_loads(text)) == repr(sized)


def test_sizing_imports_no_training_or_plumbing_library():
    code = (
        "import sys; from compas_spandrel import glass\n"
        "for predictor in 'regressor knn trees solver'.split(): glass.size(900, 900, 1, predictor=predictor)\n"
        "print({'sklearn', 'lightgbm', 'torch', 'pyarrow', 'pydantic', 'joblib', 'click'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"
