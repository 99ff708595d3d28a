"""Panes that are no rectangles, from Rhino's geometry to solids."""

import fake_rhino
import numpy as np
import pytest
from fake_canvas import built, flat, panes, rectangle, wall
from fake_geometry import Brep, BrepFace, Curve, Plane, Segment, Surface, arc, arrays, joined, mesh_of, to_opennurbs
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from compas_spandrel import glass

TRIANGLE = [(0, 0, 0), (2200, 0, 0), (800, 0, 1700)]
TRIANGLE_WKT = "POLYGON((0 0,2200 0,800 1700,0 0))"
ELL = [(0, 0, 0), (900, 0, 0), (900, 0, 400), (400, 0, 400), (400, 0, 900), (0, 0, 900)]
ARCH = joined(arc((500, 0, 800), 500, 180), Curve([(0, 0, 800), (0, 0, 0), (1000, 0, 0), (1000, 0, 800)], closed=False))
WAVE = joined(
    Segment(lambda t: (1200 - 1200 * t, 0, 600 + 1200 * t * (1 - t) ** 2)),
    Curve([(0, 0, 600), (0, 0, 0), (1200, 0, 0), (1200, 0, 600)], closed=False),
)
HOLED = Brep([BrepFace(wall(1500, 1200), holes=[joined(arc((1100, 0, 600), 150)), Curve(rectangle(200, 900, 5, 100))])])
AREAS = {
    "triangle": (mesh_of(TRIANGLE, [(0, 1, 2, 2)]), 1100 * 1700),
    "ell": (Curve(ELL), 900**2 - 500**2),
    "circle": (Curve(), np.pi * 600**2),
    "arch": (ARCH, 800_000 + np.pi * 500**2 / 2),
    "wave": (WAVE, 1200 * 700),
    "holed": (HOLED, 1500 * 1200 - np.pi * 150**2 - 200 * 900),
}


def made(geometry, **inputs):
    return flat(built("pane")(geometry=geometry, **inputs).panes)


def volume(mesh):
    vertices, faces, _ = arrays(mesh)
    a, b, c, d = vertices[faces].transpose(1, 0, 2)
    return np.einsum("ij,ij", a, np.cross(c - a, d - b)) / 6


@pytest.mark.parametrize("name", AREAS)
def test_an_outline_is_drawn_as_a_closed_solid_of_its_area(app, name):
    geometry, area = AREAS[name]
    [mesh] = flat(built("show")(panes=made([Curve(rectangle(500, 400, 3000)), geometry]), gap_mm=0).meshes)
    assert volume(mesh) - 500 * 400 == pytest.approx(area, rel=2e-3)  # Unsized panes are 1 mm thick.
    assert (to_opennurbs(mesh).IsClosed, to_opennurbs(mesh).IsValid) == (True, True)


@given(st.floats(0, 360), st.floats(20, 90), st.integers(0, 2), st.sampled_from([1, -1]))
def test_a_sloped_outline_is_the_same_however_it_is_drawn(heading, lean, start, winding):
    corners = Rotation.from_euler("xz", [-min(lean, 85), heading], degrees=True).apply(TRIANGLE) + 5000
    with fake_rhino.running("Feet"):
        [pane] = made(Curve((np.roll(corners, start, axis=0)[::winding] / 304.8).tolist()))
    assert (pane.outline_mm, pane.slope_deg) == (TRIANGLE_WKT, pytest.approx(90 - min(lean, 85), abs=1e-3))
    assert pane.placement[:3] == pytest.approx(corners[0])


def test_a_rectangle_that_faces_down_is_turned_over(app):
    [drawn] = made(Curve([(0, 0, 0), (0, 1200, 0), (1500, 1200, 0), (1500, 0, 0)]))
    [placed] = flat(panes(plane=Plane((1500, 0, 0), (-1, 0, 0), (0, 1, 0))))
    assert drawn.placement == placed.placement == [0, 0, 0, 1, 0, 0, 0, 1, 0]


def test_arcs_stay_arcs_and_a_flipped_face_is_mirrored(app):
    [arch] = made(ARCH)
    assert "CIRCULARSTRING(1000 800,500 1300,0 800)" in arch.outline_mm
    assert (arch.width_mm, arch.height_mm) == (1000, 1300)
    [flipped] = made(Brep([BrepFace(wall(1500, 1200), holes=[Curve(rectangle(200, 200, 100, 100))], flipped=True)]))
    assert flipped.outline_mm.endswith("(1200 100,1400 100,1400 300,1200 300,1200 100))")


def test_rectangles_and_outlines_together_equal_the_library(app):
    sized = built("size_glass")(panes=made([Curve(TRIANGLE), Curve(rectangle(1500, 1200))]), pressure_kpa=2.4)
    expected = [glass.size(outline_mm=TRIANGLE_WKT, pressure_kpa=2.4), glass.size(1500, 1200, 2.4)]
    assert flat(sized.utilisation) == pytest.approx([result.utilisation for result in expected])


def test_a_curved_edge_has_one_number(app):
    by_number, by_name, whole, beyond = made([WAVE] * 4, supports=["1+2+4", "bottom+left+right", "1-4", "5"])
    solved = built("analyse")(panes=[by_number, by_name, whole, beyond], makeup=8, pressure_kpa=1, run=True)
    numbered, named, all_round, _ = flat(solved.edge_reactions_kn)
    forces = dict(part.split(": ") for part in all_round.split("; "))
    assert (list(forces), sum(map(float, forces.values()))) == (list("1234"), pytest.approx(1.2 * 0.7, rel=0.01))
    assert (numbered == named, "3:" in numbered) == (True, False)
    assert flat(solved.message)[3] == "{0}[3], supports: the pane's last edge is 4, so there is no edge 5"
    assert (len(solved.warnings), "refitted" in solved.remarks[0]) == (1, True)
    assert to_opennurbs(flat(solved.meshes)[0]).IsValid
    assert np.ptp(arrays(flat(solved.meshes)[0])[0], axis=0)[::2] == pytest.approx([1200, whole.height_mm], abs=3)


def test_a_rectangles_edges_have_numbers_too(app):
    checked = built("check_glass")(panes=panes(supports="1+2+4"), makeup=8, pressure_kpa=1)
    expected = glass.check(1500, 1200, 1, makeup=8, supports="bottom+right+left")
    assert flat(checked.utilisation) == pytest.approx([expected.utilisation])


def test_an_outline_for_the_solver_waits_for_run(app):
    assert "about 2 s" in built("size_glass")(panes=made(Curve()), pressure_kpa=1).warnings[0]
    assert flat(built("check_glass")(panes=made(Curve()), pressure_kpa=1, makeup=6).status) == ["pass"]


def test_panelise_keeps_the_trapezoids_of_a_cone(app):
    cone = Surface(lambda u, v: ((9000 - 900 * v) * np.cos(u), (9000 - 900 * v) * np.sin(u), 5900 * v))
    divided = built("panelise")(surfaces=cone)
    assert (divided.warnings, {pane.outline_mm.count(",") for pane in flat(divided.panes)}) == ([], {4})
    assert set(flat(built("size_glass")(panes=divided.panes, pressure_kpa=1).status)) == {"pass"}


def test_triangles_glaze_a_twisted_surface_and_a_crown(app):
    twisted = Surface(lambda u, v: (3000 * u, 300 * u * v, 5900 * v))
    crown = Surface(lambda u, v: (2900 * v * np.cos(u), 2900 * v * np.sin(u), 0))
    assert "warped" in built("panelise")(surfaces=twisted).warnings[0]
    divided = built("panelise")(surfaces=[twisted, crown], triangles=True, height_mm=3000, facet_mm=400)
    assert (divided.warnings, [len(branch) for branch in divided.panes.values()]) == ([], [12, 3])
    [mesh] = flat(built("show")(panes=divided.panes[0, 0], gap_mm=0).meshes)
    assert volume(mesh) == pytest.approx(3000 * 5900, rel=0.01)


@pytest.mark.parametrize("corners", [TRIANGLE, [(0, 0, 0), (900, 0, 0), (200, 0, 200), (0, 0, 900)]])
def test_panelise_refuses_an_outline_that_it_cannot_divide(app, corners):
    assert "use Pane" in built("panelise")(surfaces=Curve(corners)).warnings[0]


def test_wind_finds_the_ends_of_a_triangulated_wall(app):
    divided = built("panelise")(surfaces=Surface(wall(15_000, 3000)), triangles=True)
    corner = flat(built("wind_profile")(panes=divided.panes, pressure_kpa=1, corner_m=1).in_corner)
    assert corner == [True] * 2 + [False] * 16 + [True] * 2


def test_wind_finds_all_edges_of_a_flat_roof(app):
    divided = built("panelise")(surfaces=Surface(lambda u, v: (4500 * u, 9000 * v, 20_000)))
    loaded = built("wind_profile")(panes=divided.panes, pressure_kpa=1, corner_m=1)
    assert flat(loaded.in_corner) == [True] * 4 + [False] + [True] * 4
    assert flat(loaded.pressures_kpa) == pytest.approx([2**0.28] * 9)
