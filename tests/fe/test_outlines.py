"""The solver on any outline, and under line and patch loads."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compas_spandrel.errors import InputError, ModelLimitError, SolveError
from compas_spandrel.fe import adaptive, lagrange
from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.corners import Joints, singular_corners
from compas_spandrel.fe.elements import Elements, reference_table
from compas_spandrel.fe.meshing import first_mesh
from compas_spandrel.fe.outline import Outline, cross
from compas_spandrel.fe.outline_limits import HELD_LOAD, as_outlined, outline_load
from compas_spandrel.fe.plate import Edge, Edges, Patch, Plate, Rectangle, Section

F, S, C = Edge
E, NU = 71_700.0, 0.22
LIGHT = 1e-7


def polygon(*corners):
    return tuple((float(x), float(y), 0.0) for x, y in corners)


def circle(radius, turn=1):
    return (-radius, 0.0, turn * math.pi), (radius, 0.0, turn * math.pi)


def plate(loops, thickness, pressure, edges=None):
    outline = Outline(tuple(loops))
    held = (S,) * len(loops[0]) + (F,) * (len(outline.sweep) - len(loops[0]))
    return Plate(outline, edges or held, Section(thickness, E, NU), pressure)


def reference_plate(row):
    a, b, x0, c, t, q = (float(row[name] or 0) for name in ("a_mm", "b_mm", "x0_mm", "c_mm", "t_mm", "q_kPa"))
    if row["load"] == "patch":
        x, y = float(row["patch_x_mm"]) / 2, float(row["patch_y_mm"]) / 2
        patch = Patch(a / 2 - x, b / 2 - y, a / 2 + x, b / 2 + y, q / 1000)
        return Plate(Rectangle(a, b), Edges(S, S, S, S), Section(t, E, NU), 0.0, (patch,))
    top = {"triangle": [(x0, b)], "trapezoid": [(x0 + c, b), (x0, b)]}
    return plate([polygon((0, 0), (a, 0), *top[row["shape"]]) if row["shape"] in top else circle(a / 2)], t, q / 1000)


@pytest.mark.parametrize("number", range(19, 25))
def test_agrees_with_calculix(reference, number):
    row = reference("plates/calculix_plates.csv")[number - 1]
    for model in {reference_plate(row), as_outlined(reference_plate(row))}:
        results = builtin.solve(model)
        assert results.deflection == pytest.approx(float(row["w_max_mm"]), rel=0.01)
        if row["s1_max_MPa"]:
            assert results.stress == pytest.approx(float(row["s1_max_MPa"]), rel=0.03)


@pytest.mark.parametrize(
    ("edge", "deflection", "moment"), [(S, (5 + NU) / (1 + NU) / 64, (3 + NU) / 16), (C, 1 / 64, 1 / 8)]
)
def test_a_circle_meets_the_closed_form(edge, deflection, moment):
    model = plate([circle(750.0)], 10, LIGHT, (edge, edge))
    results = builtin.solve(model)
    assert results.deflection == pytest.approx(deflection * LIGHT * 750**4 / model.section.rigidity, rel=1e-4)
    assert results.stress == pytest.approx(6 * moment * LIGHT * 750**2 / 100, rel=2e-3)


def test_an_equilateral_triangle_meets_the_closed_form():
    model = plate([polygon((0, 0), (2000, 0), (1000, 1000 * 3**0.5))], 10, LIGHT)
    results = builtin.solve(model)
    assert results.deflection == pytest.approx(LIGHT * 2000**4 / 1728 / model.section.rigidity, rel=1e-4)
    assert results.reactions == pytest.approx([LIGHT * model.outline.area / 3] * 3, rel=2e-3)


def test_an_annulus_meets_the_closed_form():
    """w = r^4 / 64 + A + B r^2 + C ln r - (b^2 / 8) r^2 ln r, with no moment at an edge or shear at the hole."""
    a, b = 1000.0, 300.0
    model = plate([circle(a), circle(b, -1)], 10, LIGHT)
    radii = np.array([a, b])
    known = (3 + NU) * radii**2 / 16 - b**2 / 8 * (2 * (1 + NU) * np.log(radii) + 3 + NU)
    second, logarithmic = np.linalg.solve(np.column_stack([[2 * (1 + NU)] * 2, (NU - 1) / radii**2]), -known)
    w = radii**4 / 64 + second * radii**2 + (logarithmic - b**2 / 8 * radii**2) * np.log(radii)
    assert builtin.solve(model).deflection == pytest.approx(LIGHT * (w[1] - w[0]) / model.section.rigidity, rel=1e-3)


def test_a_small_hole_doubles_the_stress_of_a_membrane_too():
    """Kirsch's factor is 2 under equal tensions, and a hole's plane of the Airy function must find it."""
    thin = Section(3.0, E, NU, stress_thickness=3000.0)  # It shows the membrane stress alone.
    solid, holed = (
        builtin.solve(replace(plate(loops, 3, 5e-4), section=thin), 1.3)
        for loops in ([circle(750.0)], [circle(750.0), circle(10.0, -1)])
    )
    centre = np.hypot(*solid.fields.points.T).argmin()
    assert holed.edge_stress == pytest.approx(2 * solid.fields.principal_stresses[0, 0, centre], rel=0.02)


@pytest.mark.parametrize("edges", [Edges(S, S, S, S), Edges(S, F, S, S), Edges(F, F, S, S), Edges(F, F, C, F)])
@pytest.mark.parametrize("patch", [None, Patch(0, 700, 1500, 700, 0.5), Patch(1400, 500, 1500, 600, 0.02)])
def test_triangles_and_one_element_agree_on_a_rectangle(edges, patch):
    model = Plate(Rectangle(1500, 1100), edges, Section(7.42, E, NU), 0.0 if patch else 5e-4, (patch,) if patch else ())
    one, many = builtin.solve(model), adaptive.solve_meshed(model)
    assert many.deflection == pytest.approx(one.deflection, rel=2e-3)
    assert many.stress == pytest.approx(one.stress, rel=0.03 if C in edges else 0.02)
    assert many.risk_integral(7) ** (1 / 7) == pytest.approx(one.risk_integral(7) ** (1 / 7), rel=0.01)
    total = patch.force if patch else 5e-4 * 1500 * 1100
    assert sum(many.reactions) == pytest.approx(total, rel=1e-3)
    assert many.reactions == pytest.approx(one.reactions, abs=0.03 * total)


def test_a_line_load_on_a_span_meets_beam_theory():
    line = Patch(0, 400, 3000, 400, 1e-4)
    results = builtin.solve(Plate(Rectangle(3000, 1000), Edges(F, F, S, S), Section(10, E, 0.0), 0.0, (line,)))
    assert results.stress == pytest.approx(6 * 1e-4 * 400 * 600 / 1000 / 100, rel=1e-3)
    assert results.reactions == pytest.approx([0, 0, 0.6 * line.force, 0.4 * line.force], rel=1e-3)


def test_the_mesh_refines_itself_at_a_high_load():
    model = plate([circle(750.0)], 2.92, 0.003)
    first, settled, finer = (builtin.solve(model, refinement).stress for refinement in (0, 1, 1.4))
    assert settled == pytest.approx(finer, rel=0.005)
    assert first != pytest.approx(finer, rel=0.005)


@pytest.mark.parametrize("rise", [414, -176, -1000])
def test_the_corner_rule_does_not_depend_on_the_mesh(rise):
    model = plate([polygon((0, 0), (2000, 0), (2000, 1800), (1000, 1800 + rise), (0, 1800))], 9.02, 5e-4)
    coarse, fine = builtin.solve(model, 0), builtin.solve(model, 1.2)
    assert coarse.stress == pytest.approx(fine.stress, rel=0.03)
    assert coarse.risk_integral(7) ** (1 / 7) == pytest.approx(fine.risk_integral(7) ** (1 / 7), rel=0.01)


@pytest.mark.parametrize("radius", [5.0, 200.0])
def test_rounded_corners_settle_and_small_ones_change_little(radius):
    starts = [(radius, 0), (1500 - radius, 0), (1500, radius), (1500, 1000 - radius)]
    starts += [(1500 - x, 1000 - y) for x, y in starts]
    rounded = builtin.solve(plate([tuple((x, y, k % 2 * math.pi / 2) for k, (x, y) in enumerate(starts))], 5.56, 2e-3))
    square = builtin.solve(Plate(Rectangle(1500, 1000), Edges(S, S, S, S), Section(5.56, E, NU), 2e-3))
    assert rounded.deflection == pytest.approx(square.deflection, rel=0.002 if radius < 10 else 0.05)
    assert rounded.stress == pytest.approx(square.stress, rel=0.01 if radius < 10 else 0.15)


def test_a_hexagon_meets_naviers_solution():
    """The centre of a supported polygon follows from two Poisson problems: 0.03070 q R^4 / D by a conformal map."""
    corners = [(1000 * math.cos(k * math.pi / 3), 1000 * math.sin(k * math.pi / 3)) for k in range(6)]
    model = plate([polygon(*corners)], 10, LIGHT)
    assert builtin.solve(model).deflection == pytest.approx(0.03070 * LIGHT * 1e12 / model.section.rigidity, rel=3e-3)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_a_mesh_covers_its_outline_exactly(seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(4, 8)
    corners = rng.uniform(600, 1000, count) * np.exp(
        2j * np.pi * (np.arange(count) + rng.uniform(-0.2, 0.2, count)) / count
    )
    loop = tuple((2 * z.real, z.imag, rng.choice([0, 0, -0.2, 0.8])) for z in corners)
    model = plate([loop, circle(rng.uniform(20, 150), -1)], 6, 1e-3)
    level = rng.uniform(-300, 300)
    mesh = first_mesh(
        model.outline,
        singular_corners(model.outline, model.edges),
        Joints.of(model.outline, model.edges),
        [Patch(-1e4, level, 1e4, level, 1)],
        2.0,
    )
    for refined in mesh, mesh.bisected(rng.random(len(mesh.triangles)) < 0.2)[0]:
        elements = Elements(refined)
        _, u, v = elements.derivatives(reference_table(lagrange.AREA_PLACES))
        assert (cross(u, v) @ lagrange.AREA_WEIGHTS).sum() == pytest.approx(model.outline.area, rel=1e-7)
        assert ((elements.twins < 0) == (elements.sides.ravel() >= 0)).all()


def test_what_cannot_be_solved_is_refused(monkeypatch):
    triangle = plate([polygon((0, 0), (2000, 0), (1000, 1700))], 6, 1e-3)
    with pytest.raises(ModelLimitError, match="wrinkling"):
        builtin.solve(replace(triangle, pressure=1.01e-3 * HELD_LOAD / outline_load(triangle, triangle.outline)))
    with pytest.raises(ModelLimitError, match="small rotations"):
        builtin.solve(replace(triangle, edges=(C, F, F), pressure=0.01))
    with pytest.raises(InputError, match="hinge"):
        builtin.solve(replace(triangle, edges=(S, F, F)))
    with pytest.raises(InputError, match="off the plate"):
        builtin.solve(replace(triangle, patches=(Patch(0, 1500, 100, 1600, 0.1),)))
    monkeypatch.setattr(adaptive, "_ROUNDS", 1)
    with pytest.raises(SolveError, match="did not settle"):
        builtin.solve(triangle, refinement=3)
