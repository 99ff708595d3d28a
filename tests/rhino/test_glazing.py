"""Make-ups, uses, loads and criteria on the canvas, and the roof."""

import sys

import compas
import fake_rhino
import numpy as np
import pytest
from fake_canvas import GHUSER, built, evaluate, flat, panes
from fake_geometry import Plane, arrays, to_opennurbs

from compas_spandrel import glass
from compas_spandrel.rhino.components import COMPONENTS

LEVEL = Plane((0, 0, 0), (1, 0, 0), (0, 1, 0))


def skylight(**loads):
    return built("add_loads")(panes=panes(plane=LEVEL), **loads).loaded


def test_a_sloped_pane_says_what_it_needs(app):
    size = built("size_glass")
    assert "Loads component" in size(panes=panes(plane=LEVEL), pressure_kpa=1).warnings[0]
    single = size(panes=skylight(snow_kpa=0), pressure_kpa=1)
    assert (flat(single.governing), "set glazing to laminated" in single.warnings[0]) == (["rule"], True)


def test_merged_panes_each_equal_the_library(app):
    cases = [
        ({}, {}, {"pressure_kpa": 2, "suction_kpa": 3}),
        ({"use": "overhead", "snow_kpa": "40 psf"}, {"interlayer": "ionoplast"}, {}),
        ({"use": "guard"}, {"broken_ply": True}, {}),
        ({"line_load_kn_per_m": 1.5, "line_load_height_mm": "0.5 m"}, {"strength_factor": 0.6}, {}),
        ({"point_load_kn": 1}, {"safety_glass": "yes", "interlayer_temperature_c": 20}, {"pressure_kpa": 1}),
    ]
    merged = []
    for loads, criteria, wind in cases:
        loaded = built("add_loads")(panes=panes(glass_type="HS"), **loads).loaded
        merged.append(flat(built("add_criteria")(panes=loaded, **criteria).specified)[0].replace(**wind))
    sized = built("size_glass")(panes=merged, glazing="laminated", run=True)
    expected = [glass.size(1500, 1200, glass_type="HS", glazing="laminated", **a, **b, **c) for a, b, c in cases]
    assert (sized.warnings, flat(sized.governing_case)) == ([], [result.governing_case for result in expected])
    for name in ("utilisation", "carbon_kgco2e", "reaction_kn_per_m", "overall_thickness_mm"):
        assert flat(getattr(sized, name)) == pytest.approx([getattr(result, name) for result in expected])


@pytest.mark.parametrize(
    ("key", "socket"), [(key, s.name) for key in ("add_loads", "add_criteria") for s in COMPONENTS[key].inputs[1:]]
)
def test_a_null_load_or_criterion_is_not_taken_as_none(app, key, socket):
    changed = getattr(built(key)(panes=panes(), **{socket: [None]}), COMPONENTS[key].outputs[0].name)
    [warning] = built("size_glass")(panes=changed, pressure_kpa=1).warnings
    assert f"{socket}: " in warning


@pytest.mark.parametrize(
    "options",
    [
        {"glazing": "double", "overall_thickness": 28, "rank": "carbon"},
        {"glazing": ["6-16-6", "44.2", 10], "laminate": "wolfel-bennison"},
        {"code": "en16612", "factors": ["gamma_q=2.5", "carbon_glass=3"], "thicknesses": [15]},
        {"largest_size": "1000x2000"},
    ],
)
def test_the_options_reach_the_library(app, options):
    sized, expected = (
        built("size_glass")(panes=panes(), pressure_kpa=2, **options),
        glass.size(1500, 1200, 2, **options),
    )
    assert (flat(sized.makeups), flat(sized.message)) == ([expected.makeup], [expected.message])
    assert flat(sized.utilisation) == pytest.approx([expected.utilisation], nan_ok=True)
    assert built("show")(panes=sized.results).errors == []


def test_glazing_is_also_one_makeup_or_a_file_beside_the_definition(app, tmp_path, monkeypatch):
    (tmp_path / "stock2.csv").write_text("makeup\n3\n8-12-8\n")
    app.definition_path = str(tmp_path / "job.gh")
    inputs = {"panes": panes(), "pressure_kpa": 2.4}
    assert flat(built("size_glass")(**inputs, glazing=66.2).makeups) == ["66.2"]
    assert flat(built("size_glass")(**inputs, glazing="stock2.csv").makeups) == ["8-12-8"]
    monkeypatch.delitem(sys.modules, "compas_spandrel.files.csv_file")
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    assert "# r: charset_normalizer" in built("size_glass")(**inputs, glazing="stock2.csv").errors[0]


def test_makeups_have_their_own_colours_layers_and_overall_thickness(app):
    checked = built("check_glass")(panes=panes(), pressure_kpa=1, makeup=["12 FT", "66.2", "6-16-6", "19-16-19"])
    shown = built("show")(panes=checked.results, tags=True)
    assert (flat(shown.legend_text), len(set(flat(shown.colours)))) == (["12 mm", "6-16-6", "66.2", "19-16-19"], 4)
    assert flat(shown.tag_text)[1].startswith("66.2, 0.")
    built("bake")(panes=checked.results, bake=True)
    doc = app.ActiveDoc
    baked = {doc.layer_of(found): np.ptp(arrays(found.geometry)[0][:, 1]) for found in doc.objects.values()}
    sizes = {"12 mm": 12, "66.2": 12.76, "6-16-6": 28, "19-16-19": 54}
    assert baked == pytest.approx({f"Spandrel::Glass::{name}": size for name, size in sizes.items()})


def test_analyse_counts_each_load_once_under_the_code_that_sized_the_pane(app):
    inputs = {"panes": skylight(snow_kpa=1), "pressure_kpa": 2, "glazing": ["88.4 FT"]}
    sized = [
        flat(built("size_glass")(**inputs, **rules).results)[0] for rules in ({"wind": "ultimate"}, {"code": "en16612"})
    ]
    loads = {"makeup": "88.4 FT", "slope_deg": 0, "snow_kpa": 1}
    expected = [glass.analyse(1500, 1200, 1.2, **loads), glass.analyse(1500, 1200, 2, code="en16612", **loads)]
    solved = built("analyse")(panes=sized)
    assert flat(solved.stress_mpa) == pytest.approx([result.stress_mpa for result in expected])
    assert flat(solved.edge_reactions_kn) == [result.edge_reactions_kn for result in expected]


def test_a_guard_is_drawn_pushed_out(app):
    loaded = built("add_loads")(panes=panes(supports="bottom:clamped"), line_load_kn_per_m=0.7).loaded
    solved = built("analyse")(panes=loaded, makeup=19, magnify=1)
    assert arrays(flat(solved.meshes)[0])[0][:, 1].min() == pytest.approx(-flat(solved.deflection_mm)[0], rel=0.01)


def test_the_stored_roof_still_works(app, root):
    assert evaluate(root / "tests/stored/roof-1.gh")["Size Glass"][0].label == "96 pass"


def test_stored_panes_keep_their_fields_and_their_options(app, root):
    old, new = (compas.json_load(root / f"tests/stored/pane-{version}.json") for version in (1, 2))
    assert (old.outline_mm, old.options["wind"], new.snow_kpa, new.slope_deg) == (None, "service", 1.5, 0)
    assert built("check_glass")(panes=old).warnings == []
    assert flat(built("check_glass")(panes=new).governing_case) == [new.result["governing_case"]]
    assert flat(built("show")(panes=[old, new]).legend_text) == ["6 mm", new.makeup]


@pytest.mark.parametrize(("form", "area"), [("dome", np.pi * (8**2 + 4**2)), ("vault", 24 * 20 * np.arcsin(0.8))])
def test_a_roof_is_covered_by_triangles_that_face_up(app, form, area):
    [mesh] = flat(built("roof")(form=form, side_mm=1000).mesh)
    vertices, faces, _ = arrays(mesh)
    a, b, c, _ = vertices[faces].transpose(1, 0, 2) / 1000
    normals = np.cross(b - a, c - a) / 2
    assert (np.linalg.norm(normals, axis=1).sum(), normals[:, 2].min() > 0) == (pytest.approx(area, rel=0.01), True)
    assert (vertices[:, 2].min(), to_opennurbs(mesh).IsValid) == (pytest.approx(12_000), True)
    assert "half of the span" in built("roof")(form=form, rise_m=9).errors[0]


@pytest.mark.parametrize(
    ("units", "form", "options"),
    [
        ("Meters", "dome", {"glazing": "laminated"}),
        ("Inches", "vault", {"glazing": "double"}),
        ("Millimeters", "dome", {"glazing": "double", "code": "en16612"}),
    ],
)
def test_the_roof_example_equals_the_library(units, form, options):
    with fake_rhino.running(units) as app:
        solved = evaluate(GHUSER / "examples/roof.gh", form=form, bake=True, **options)
        baked = [found.geometry for found in app.ActiveDoc.objects.values()]
    for kind in ("Roof", "Pane", "Wind", "Loads", "Size Glass", "Show", "Bake"):
        assert solved[kind][0].warnings == solved[kind][0].errors == []
    [blown], [sized] = solved["Wind"], solved["Size Glass"]
    names = ("outline_mm", "slope_deg", "pressure_kpa", "suction_kpa")
    columns = {name: [getattr(pane, name) for pane in flat(blown.loaded)] for name in names}
    expected = glass.size(**columns, snow_kpa=1.5, glass_type="HS", **options)
    assert (flat(sized.makeups), set(expected.status)) == (expected.makeup.tolist(), {"pass"})
    assert flat(sized.utilisation) == pytest.approx(expected.utilisation)
    assert (set(flat(solved["Text Tag"][0]["Text"])), set(flat(blown.in_corner))) == (
        set(expected.makeup),
        {True, False},
    )
    assert (len(baked), to_opennurbs(baked[0]).IsClosed) == (len(expected.makeup), True)
