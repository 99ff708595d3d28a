import math
from dataclasses import replace

import pytest

from compas_spandrel.errors import InputError, ModelLimitError, SolveError
from compas_spandrel.fe.backends import builtin, calculix, opensees
from compas_spandrel.fe.export import to_structure
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.plate import Edge, Edges, Patch, Plate, Rectangle, Section

FREE, SUPPORTED, CLAMPED = Edge
GLASS = Section(5.56, 71_700, 0.22)
CIRCLE = Plate(Outline((((750, 0, math.pi), (-750, 0, math.pi)),)), (SUPPORTED,) * 2, GLASS, 0.003)
PANE = Plate(Rectangle(1500, 1000), Edges(*(SUPPORTED,) * 4), GLASS, 0.0005)
MIXED = replace(PANE, edges=Edges(SUPPORTED, SUPPORTED, CLAMPED, FREE))
PATCHED = replace(PANE, patches=(Patch(700, 450, 800, 550, 0.01),))
LAMINATE = replace(PANE, section=Section(9, 71_700, 0.22, 11.12, 10))


@pytest.fixture
def ccx():
    try:
        calculix.program()
    except InputError as error:
        pytest.skip(str(error))


def test_a_circle_meets_its_reference(ccx, reference):
    [row] = (row for row in reference("plates/calculix_plates.csv") if row["id"] == "P19")
    results = calculix.solve(CIRCLE)
    assert results.deflection == pytest.approx(float(row["w_max_mm"]), rel=0.01)
    assert results.stress == pytest.approx(float(row["s1_max_MPa"]), rel=0.03)
    assert results.edge_stress is None


def test_mixed_edges_agree_with_the_builtin_solver(ccx):
    ours, theirs = builtin.solve(MIXED), calculix.solve(MIXED)
    assert theirs.deflection == pytest.approx(ours.deflection, rel=0.01)
    assert (theirs.stress, theirs.edge_stress) == pytest.approx((ours.stress, ours.edge_stress), rel=0.03)


def test_stress_at_a_singular_corner_follows_the_rule(ccx):
    obtuse = Outline((((0, 0, 0), (2000, 0, 0), (700, 700, 0)),))
    plate = Plate(obtuse, (SUPPORTED,) * 3, GLASS, -0.001)
    ours, theirs = builtin.solve(plate), calculix.solve(plate)
    assert theirs.deflection == pytest.approx(ours.deflection, rel=0.01)
    assert theirs.stress == pytest.approx(ours.stress, rel=0.03)


def test_the_limits_of_an_outline_hold():
    with pytest.raises(ModelLimitError, match="wrinkling"):
        calculix.solve(replace(CIRCLE, pressure=1.0))
    with pytest.raises(InputError, match="hinge"):
        calculix.solve(replace(PANE, edges=Edges(SUPPORTED, FREE, FREE, FREE)))


@pytest.mark.parametrize(("plate", "feature"), [(PATCHED, "patch loads"), (LAMINATE, "laminate")])
def test_calculix_refuses_what_it_cannot_model(plate, feature):
    with pytest.raises(SolveError, match=feature):
        calculix.solve(plate)


@pytest.mark.parametrize(
    ("plate", "feature"), [(PATCHED, "patch loads"), (LAMINATE, "laminate"), (CIRCLE, "outline"), (MIXED, "edges")]
)
def test_opensees_and_the_export_refuse_what_they_cannot_model(plate, feature, tmp_path):
    with pytest.raises(SolveError, match=feature):
        opensees.solve(plate)
    with pytest.raises(InputError, match=feature):
        to_structure(plate, f"{tmp_path}/")
