"""Make-ups as the trade writes them, and the catalogues that sizing searches."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compas_spandrel import glass
from compas_spandrel.errors import InputError
from compas_spandrel.glass.makeup import Cavity, Lite, Makeup, Ply
from compas_spandrel.glass.makeup_notation import NOMINALS, parse_makeup

WRITTEN = {
    "66.2": ["66,2", "6/0.76/6", "6 + .76 + 6", "12.76", "12.8", "VSG 66.2", "1/4 + .030 + 1/4"],
    "1010.4": ["21.52", "10-1.52-10"],
    "33.1": ["6.38", "6.4 lam"],
    "86.4": ["8/1.52/6"],
    "66.4 HS pvb": ["1/4 HS / .060 PVB / 1/4 HS"],
    "66.4 FT": ['9/16" lami tempered', "66.4 ESG"],
    "66.2 ionoplast": ["66.2 SGP", "6/0.76 SentryGlas/6"],
    "6 HS/1.52 stiff-pvb/6 FT": ["6 tvg + 1.52 stiff PVB + 6 T"],
    "6-12-6": ["6+12A+6", "6 mm / 12 mm air / 6 mm", "6 Low-E #2-12-6 clear"],
    "5-16Ar-6": ["5/16Ar/6", "5 + 16 argon + 6"],
    "3-16-3": ["3/16/3"],
    "6 HS-12.7-6 HS": ['1/4" HS + 1/2" air + 1/4" HS', '1" IGU HS', "\u00bc heat-strengthened + \u00bd + \u00bc hs"],
    "4-16-4-16-44.2": ["4/16/4/16/8.76"],
    "10": ["3/8", "10.0"],
}


@pytest.mark.parametrize(("text", "echo"), [(text, echo) for echo, texts in WRITTEN.items() for text in [echo, *texts]])
def test_a_notation_is_echoed_as_understood(text, echo):
    assert glass.check(1000, 900, 1, makeup=text).makeup == echo


@pytest.mark.parametrize("text", ["6/4/6", "6+6", "666.4", "6 HS FT"])
def test_what_reads_two_ways_is_named(text):
    checked = glass.check(1000, 900, 1, makeup=text)
    assert (checked.status, checked.makeup) == ("invalid", text)
    assert f"makeup: {text.lower()!r} reads two ways" in checked.message


@pytest.mark.parametrize(
    "text",
    ["8 laminated", "6-16Ar", "16Ar-6-16Ar", "6 pvb", "12/06/06", "6-16 pvb-6", "6-50-6", "6-9-6-9-6-9-6", "1/4:2"],
)
def test_what_is_no_makeup_is_refused(text):
    with pytest.raises(InputError, match="is not a make-up"):
        parse_makeup(text)


@st.composite
def lites(draw):
    plies = draw(st.lists(st.builds(Ply, st.sampled_from(NOMINALS), st.integers(-1, 2)), min_size=1, max_size=3))
    gaps = tuple(draw(st.sampled_from([0.38, 0.76, 0.89, 1.52, 2.28, 3.04])) for _ in plies[1:])
    return Lite(tuple(plies), gaps, draw(st.integers(-1, 2)) if gaps else -1)


@given(st.lists(lites(), min_size=1, max_size=2), st.sampled_from([8, 12.7, 16]), st.sampled_from(["", "Ar"]))
def test_an_echo_reads_back_as_itself(layers, width, gas):
    makeup = Makeup(tuple(layers), (Cavity(width, gas),) * (len(layers) - 1))
    assert parse_makeup(str(makeup)) == makeup


@given(st.text('0123468./-+ "aghrstf:,', max_size=250))
def test_any_text_gives_a_makeup_or_a_message(text):
    assert glass.check(1000, 900, 1, makeup=text).status in ("pass", "fail", "invalid")


def test_thicknesses_mass_and_carbon():
    checked = glass.check(1000, 2000, 1, makeup=["6-16-6", "66.2", "6 FT"], factors={"carbon_treatment": 0.57})
    assert (list(checked.thickness_mm), list(checked.overall_thickness_mm)) == ([12, 12, 6], [28, 12.76, 6])
    assert checked.mass_kg == pytest.approx([60, 60 + 2 * 0.76 * 1.1, 30])
    assert checked.carbon_kgco2e[[0, 2]] == pytest.approx([60 * 1.43 + 2 * 5.7, 30 * 2.0])


@pytest.mark.parametrize("code", ["e1300", "en16612"])
def test_a_panes_answer_does_not_depend_on_the_other_rows(code):
    makeups, pane = ["6", "66.2", "6-16-6", "8 FT-12-44.2", "4-12-4-12-4"], {"code": code, "supports": "left+right+top"}
    together = glass.check(1200, 900, 1.2, makeup=makeups, **pane)
    for row, makeup in enumerate(makeups):
        alone = glass.check(1200, 900, 1.2, makeup=makeup, **pane)
        assert together.utilisation[row] == pytest.approx(alone.utilisation, rel=1e-9)
        assert together.message[row] == alone.message


@given(st.floats(400, 3000), st.floats(400, 3000), st.floats(0.5, 6), st.sampled_from(["e1300", "en16612"]))
def test_the_choice_is_the_lightest_that_checks(width, height, load, code):
    makeups = ["12-16-12", "4-16-4", "88.2", "8-16-6", "10", "6-16-44.2", "6-12-6-12-6", "1010.4 HS"]
    checked = glass.check(width, height, load, makeup=makeups, code=code)
    lightest = min(
        zip(checked.mass_kg[checked.status == "pass"], checked.makeup[checked.status == "pass"]), default=[""]
    )
    assert glass.size(width, height, load, glazing=makeups, code=code).makeup == lightest[-1]


def test_the_search_does_not_assume_that_thicker_is_safer():
    """In a narrow unit, thicker glass draws more climatic load than it gains in strength."""
    pane = {"code": "en16612", "factors": "summer_m=300,winter_m=-100", "glass_type": "AN", "deflection_limit": "none"}
    checked = glass.check(1600, 400, 0.4, makeup=["3-16-3", "6-16-6"], **pane)
    assert checked.strength_ratio[0] < checked.strength_ratio[1]
    pane["factors"] += f",kmod_cavity={0.58 * checked.strength_ratio.mean()}"
    assert list(glass.check(1600, 400, 0.4, makeup=["3-16-3", "6-16-6"], **pane).status) == ["pass", "fail"]
    assert glass.size(1600, 400, 0.4, glazing=["3-16-3", "6-16-6", "8-16-8", "19-16-19"], **pane).makeup == "3-16-3"


@pytest.mark.parametrize(("rank", "expected"), [("mass", "6 FT"), ("cost", "8"), ("listed", "12"), ("carbon", "6 FT")])
def test_passing_makeups_are_ranked(rank, expected):
    assert glass.size(1500, 1200, 3, glazing=["12", "8", "6 FT", "4"], rank=rank).makeup == expected


def test_a_fixed_overall_thickness_is_taken_up_by_the_cavity():
    sized = glass.size(1500, [1200, 3000], [1, 1.9], glazing="double", overall_thickness="1 in")
    assert sized.overall_thickness_mm == pytest.approx([25.4, 25.4])
    assert list(sized.makeup) == ["3-19.4-3", "6-13.4-6"]


def test_a_catalogue_file_brings_its_own_prices_and_sizes(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text(
        "Supplier's list\n\nMake-up;Cost per m2;Largest size (mm)\n6-16-6;$95,5;2000x3000\n8-16-8;80;\n10-16-10;120;\n"
    )
    assert list(glass.size([1500, 2100], 2500, 1, glazing=path).makeup) == ["6-16-6", "8-16-8"]
    cheapest = glass.size(1000, 2000, 1, glazing=path, rank="cost")
    assert (cheapest.makeup, cheapest.glass_cost) == ("8-16-8", 160)
    path.write_text("makeup,glass_type\n66.2,AN\n")
    with pytest.raises(InputError, match="'glass_type' would be ignored"):
        glass.size(1000, 2000, 1, glazing=path)
    path.write_text("makeup\n6-16-6\n6/4/6\n")
    with pytest.raises(InputError, match="glazing: row 3, makeup: '6/4/6' reads two ways"):
        glass.size(1000, 2000, 1, glazing=path)


def test_soft_criteria():
    assert glass.size(1500, 1200, 1, safety_glass="yes", glass_type=["AN", "FT"]).status.tolist() == ["fail", "pass"]
    assert glass.size(1500, 1200, 1, safety_glass=True, glazing="laminated").makeup == "33.2"
    whole, fritted = glass.check(1500, 1200, 1, makeup=6, strength_factor=[np.nan, 0.6]).resistance_kpa
    assert fritted == pytest.approx(0.6 * whole, rel=1e-3)
    too_large = glass.check(3300, [3200, 3300], 0.5, makeup=19, largest_size="6000x3210")
    assert (list(too_large.status), too_large.governing[1]) == (["pass", "fail"], "rule")
    broken = glass.check(1500, 1200, 2, makeup="86.4", broken_ply="yes")
    assert broken.strength_ratio == pytest.approx(glass.check(1500, 1200, 2, makeup=6).strength_ratio)
