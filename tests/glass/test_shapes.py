"""Outlines as users write them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compas_spandrel import glass
from compas_spandrel.errors import SolveError
from compas_spandrel.fe.outline_limits import linear_response
from compas_spandrel.glass import outline_models, response
from compas_spandrel.glass.loops import checked_loops
from compas_spandrel.glass.shapes import Kind, outline_shape
from compas_spandrel.glass.wkt import read_wkt, write_wkt
from compas_spandrel.units import plain

CIRCLE = "CURVEPOLYGON(CIRCULARSTRING(0 750,1500 750,0 750))"
HOLED = "CURVEPOLYGON((0 0,1500 0,1500 1500,0 1500,0 0),CIRCULARSTRING(600 750,900 750,600 750))"
ARCHED = "CURVEPOLYGON(COMPOUNDCURVE((0 1000,0 0,1000 0,1000 1000),CIRCULARSTRING(1000 1000,500 1500,0 1000)))"
RAKED = "POLYGON((0 0,1500 0,1500 1400,0 900,0 0))"


def wkt(points, decimals=6):
    return f"POLYGON(({','.join(f'{z.real:.{decimals}f} {z.imag:.{decimals}f}' for z in [*points, points[0]])}))"


def arc(centre, radius, start, end, count):
    return list(centre + radius * np.exp(1j * np.radians(np.linspace(start, end, count + 1))))


def shape(text, supports="all"):
    return outline_shape(checked_loops(plain(text)), supports, True)


@pytest.mark.parametrize(("sides", "decimals"), [(16, 3), (48, 0), (360, 0), (720, 2)])
def test_a_polyline_that_stands_for_a_circle_is_a_circle(sides, decimals):
    outlines = [CIRCLE, wkt(arc(5000, 750, 0, 360, sides)[:-1], decimals)]
    analysis = glass.analyse(outline_mm=outlines, pressure_kpa=3, makeup=6)
    assert analysis.deflection_mm == pytest.approx(16.229, rel=0.01)  # CalculiX's.
    assert analysis.stress_mpa == pytest.approx(24.24, rel=0.03)
    assert ["refitted" in message for message in analysis.message] == [False, True]


def test_lines_and_true_corners_survive_refitting():
    arched = shape(wkt([0, 500, 1000, *arc(500 + 1000j, 500, 0, 180, 12)], 1))
    assert (len(arched.edges), arched.area) == (4, pytest.approx(shape(ARCHED).area, rel=1e-4))
    corners = [arc(centre, 100, 90 * k, 90 * k + 90, 6) for k, centre in enumerate(np.array([1 + 1j, 1j, 0, 1]) * 800)]
    rounded = shape(wkt([point for corner in corners for point in corner], 2))
    assert (len(rounded.edges), rounded.area) == (8, pytest.approx(1e6 - (4 - np.pi) * 1e4, rel=1e-4))
    assert not shape(wkt(arc(0, 750, 0, 360, 12)[:-1])).refitted


@pytest.mark.parametrize("count", [32, 200])
def test_an_ellipse_becomes_arcs_with_no_corners(count):
    points = np.array(arc(0, 1, 0, 360, count)[:-1])
    outline = shape(wkt(1000 * points.real + 600j * points.imag, 1)).outline
    assert np.degrees(outline.angles) == pytest.approx(180)
    assert outline.area == pytest.approx(np.pi * 6e5, rel=2e-3)


@settings(max_examples=20)
@given(
    st.sampled_from([[0, 2200, 800 + 1700j], [0, 2000, 1700 + 1500j, 100 + 1500j], [0, 1500, 1500 + 900j, 900j]]),
    st.floats(0, 360),
    st.integers(0, 3),
    st.booleans(),
    st.booleans(),
)
def test_moving_turning_and_mirroring_change_nothing(corners, turn, start, backwards, mirrored):
    points = np.roll(corners, start)[:: -1 if backwards else 1].astype(complex)
    moved = (points.conj() if mirrored else points) * np.exp(1j * np.radians(turn)) + 35_000 - 8000j
    sized = glass.size(outline_mm=[wkt(np.array(corners)), wkt(moved)], pressure_kpa=2, glazing="laminated")
    assert sized.utilisation[0] == pytest.approx(sized.utilisation[1], rel=1e-5)
    assert (sized.makeup[0], set(sized.source)) == (sized.makeup[1], {"surrogate"})


@pytest.mark.parametrize(
    ("numbered", "named"), [("all", "all"), ("1+2+4", "left+right+bottom"), ("1:clamped", "bottom:clamped")]
)
def test_a_rectangle_is_the_same_however_it_is_written(numbered, named):
    outlined = glass.size(
        outline_mm="Polygon ((0 0, 1500 0, 1500 900, 0 900, 0 0))", pressure_kpa=1.2, supports=numbered
    )
    assert repr(outlined) == repr(glass.size(1500, 900, 1.2, supports=named))


@pytest.mark.parametrize(
    "text", ["POLYGON((0 0,2200 0,800 1700,0 0))", RAKED, "POLYGON((0 0,2000 0,2500 1200,500 1200,0 0))"]
)
def test_a_familys_numbers_give_the_pane_back(text):
    assert shape(text).kind in (Kind.TRIANGLE, Kind.TRAPEZOID)
    assert shape(text).span == pytest.approx(shape(text).outline.inscribed_diameter, rel=0.01)
    pane = {"outline_mm": text, "pressure_kpa": 2, "makeup": "44.2"}
    checked, analysis = glass.check(**pane, verify=True), glass.analyse(**pane)
    assert checked.deflection_mm == pytest.approx(analysis.deflection_mm, rel=2e-3)
    assert checked.stress_mpa == pytest.approx(analysis.stress_mpa, rel=0.02)


def test_the_resistance_of_an_outline_is_the_load_that_breaks_8_in_1000():
    checked = glass.check(outline_mm=CIRCLE, pressure_kpa=1, makeup=6)
    at_resistance = glass.analyse(outline_mm=CIRCLE, pressure_kpa=checked.resistance_kpa, makeup=6)
    assert at_resistance.breakage_probability == pytest.approx(0.008, rel=0.05)
    assert (checked.source, checked.deflection_limit_mm) == ("solver", 25)
    assert "extension of E1300" in checked.message
    assert checked.mass_kg == pytest.approx(np.pi * 0.75**2 * 15)


def test_sizing_an_outline_finds_the_first_that_checks_and_solves_it_once():
    sized = glass.size(outline_mm=HOLED, pressure_kpa=1.5)
    solves = response._factors.cache_info().misses
    moved = HOLED.replace("1500 1500", "1500.0 1500")
    assert list(glass.size(outline_mm=[HOLED, moved] * 3, pressure_kpa=1.5).makeup) == [sized.makeup] * 6
    assert response._factors.cache_info().misses == solves
    checked = glass.check(outline_mm=HOLED, pressure_kpa=1.5, makeup=[10, 12])
    assert (sized.makeup, sized.governing, list(checked.status)) == ("12", "edge", ["fail", "pass"])


def test_edges_are_held_by_number_or_by_side():
    pane = {"pressure_kpa": 1, "makeup": 12}
    clockwise = "POLYGON((0 0,0 900,1500 1400,1500 0,0 0))"
    analysis = glass.analyse(
        outline_mm=[RAKED, RAKED, clockwise], supports=["1:clamped", "bottom:clamped", "4:clamped"], **pane
    )
    assert analysis.deflection_mm == pytest.approx(analysis.deflection_mm[0], rel=1e-3)
    assert list(analysis.edge_reactions_kn) == ["1: 1.725", "1: 1.725", "4: 1.725"]


def test_any_stable_mix_of_edges_holds_a_rectangle():
    clamped = glass.analyse(1000, 1000, 0.1, actual_thickness_mm=10, supports="all:clamped")
    assert clamped.deflection_mm == pytest.approx(
        0.001265 * 1e8 * 12 * (1 - 0.22**2) / 71_700e3, rel=2e-3
    )  # Timoshenko's.
    corner = glass.check(1000, 800, 0.5, makeup=12, supports="left+bottom")
    assert (corner.source, corner.edge_stress_mpa > 0) == ("solver", True)


def test_a_sliver_that_is_held_all_round_is_no_hinge():
    analysis = glass.analyse(
        outline_mm="POLYGON((0 0,9000 0,8900 110,100 110,0 0))", pressure_kpa=2, actual_thickness_mm=3
    )
    assert analysis.stress_mpa == pytest.approx(0.75 * 0.002 * 110**2 / 9, rel=0.01)


def test_a_shape_that_cannot_be_meshed_costs_only_its_row(monkeypatch):
    def refuse_the_largest(outline, edges):
        if outline.area > 2e6:
            raise SolveError("no mesh")
        return linear_response(outline, edges)

    monkeypatch.setattr(outline_models, "linear_response", refuse_the_largest)
    outlines = [wkt(np.array([0, side, 1j * side])) for side in (1500, 2500, 1200)]
    checked = glass.check(outline_mm=outlines, pressure_kpa=1, makeup="8 FT-16-8 FT", code="en16612")
    assert (list(checked.status), checked.message[1]) == (["pass", "fail", "pass"], "not solved: no mesh")


def test_rows_may_mix_outlines_and_sizes():
    sized = glass.size(
        [1500, None, 1500, 900, None], [1200, None, 1400, 900, None], 1, outline_mm=["", RAKED, RAKED, RAKED, None]
    )
    assert list(sized.status) == ["pass", "pass", "pass", "invalid", "invalid"]
    assert "disagree" in sized.message[3]


@pytest.mark.parametrize(
    ("text", "more", "reason"),
    [
        ("POLYGON((0 0,1000 1000,1000 0,0 1000,0 0))", {}, "outline_mm: it crosses or touches itself near (500 500)"),
        ("POLYGON((0 0,1000 0,1000 900,500 0,0 900,0 0))", {}, "crosses or touches itself near (500 0)"),
        ("POLYGON((0 0,900 0,900 900,0 900,0 0),(800 100,1000 100,800 300,800 100))", {}, "crosses"),
        ("POLYGON((0 0,900 0,900 900,0 900,0 0),(1800 100,2000 100,1800 300,1800 100))", {}, "hole 1 is not in"),
        ("POLYGON((0 0,900 0,900 900))", {}, "not closed"),
        ("POLYGON((0 0,2.2 0,0.8 1.7,0 0))", {}, "another unit"),
        ("POLYGON Z((0 0 0,900 0 0,900 900 50,0 0 0))", {}, "not one flat polygon"),
        ("POLYGON((0 0,900 0,900 nan,0 0))", {}, "not an x and a y"),
        ("POLYGON((" + "0 0," * 3000 + "0 0))", {}, "limit of 2,000 points"),
        ("POLYGON" + "(" * 5000, {}, "not one flat polygon"),
        (RAKED, {"supports": "1"}, "supports: the held edges lie on one line"),
        (RAKED, {"supports": "1+5"}, "there is no edge 5"),
        (RAKED, {"supports": "top+bottom"}, "no straight top edge"),
        (HOLED.replace("600", "860"), {"supports": "5:clamped+6:clamped"}, "point fixings are not modelled"),
        (HOLED, {"point_load_kn": 1, "point_load_x_mm": 750, "point_load_y_mm": 570}, "off the pane"),
        (CIRCLE, {"line_load_kn_per_m": 1, "line_load_height_mm": 1600}, "off the pane"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_outline_is_named(text, more, reason):
    checked = glass.check(outline_mm=text, pressure_kpa=1, makeup=6, **more)
    assert checked.status == "invalid"
    assert reason in checked.message


@pytest.mark.parametrize("text", [CIRCLE, HOLED, ARCHED, RAKED])
def test_written_wkt_reads_back(text):
    loops = read_wkt(plain(text))
    for loop, again in zip(loops, read_wkt(plain(write_wkt(loops)))):
        assert np.array(again) == pytest.approx(np.array(loop), abs=1e-6)
