import runpy

import fake_rhino
import pytest
from fake_canvas import GHUSER, rectangle
from fake_geometry import Curve

from compas_spandrel import glass


def run(app, key, *answers):
    app.answers, app.printed = list(answers), []
    runpy.run_path(str(GHUSER / f"scripts/{key}.py"))
    return "\n".join(app.printed)


def baked(doc):
    return [(found.Attributes.Name, doc.layer_of(found)) for found in list(doc.objects.values())[3:]]


@pytest.fixture
def doc(app):
    app.ActiveDoc = fake_rhino.Document("Meters")
    curves = {"A": rectangle(1.5, 1.2), "B": rectangle(1.5, 0.004), "C": rectangle(0.6, 0.6, 2)}
    for name, corners in curves.items():
        attributes = fake_rhino.ObjectAttributes()
        attributes.Name = name
        app.ActiveDoc.add(Curve(corners), attributes)
    return app.ActiveDoc


def test_sizing_gives_layers_colours_and_user_text_in_one_undo_step(app, doc):
    printed = run(app, "size_glass", "2.4", "", "", "", "")
    assert baked(doc) == [("A", "Spandrel::Picked glass::6 mm"), ("C", "Spandrel::Picked glass::3 mm")]
    assert len(set(doc.layers.values())) == 3
    assert doc.objects[3].Attributes.text["utilisation"].startswith("0.95")
    assert (len(doc.undo_steps), doc.recording) == (1, False)
    for text in ("object 1 B, it measures 1500 x 4 mm", "ASTM E1300-09a", "2 pass, 1 invalid"):
        assert text in printed


def test_running_again_remembers_the_answers_and_replaces_the_result(app, doc):
    run(app, "size_glass", "50psf", "", "", "", "")
    run(app, "check_glass", "", "3/16in", "", "", "")
    assert [layer.rpartition("::")[2] for _, layer in baked(doc)] == ["Fails", "0.2 to 0.4"]


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        (["2", None], "cancelled"),
        (["windy", "", "", "", ""], "not a number"),
        (["2", "", "", "far"], "deflection_limit"),
        (["2", "", "", "", "quadruple"], "glazing"),
    ],
)
def test_escape_or_a_bad_answer_changes_nothing(app, doc, answers, said):
    run(app, "size_glass", "2.4", "", "", "", "")
    before = dict(doc.objects)
    assert said in run(app, "size_glass", *answers)
    assert doc.objects == before


def test_a_sloped_pane_brings_prompts_for_glazing_and_snow(app, doc):
    doc.add(Curve([(0, 0, 3), (0.8, 1.7, 3), (2.2, 0, 3)]), fake_rhino.ObjectAttributes())
    assert "needs a snow load" in run(app, "size_glass", "1", "", "", "", "", "")
    assert len(doc.objects) == 4
    run(app, "size_glass", "", "", "", "", "", "1.5")
    outline = "POLYGON((0 0,2200 0,800 1700,0 0))"
    expected = glass.size(outline_mm=outline, pressure_kpa=1, slope_deg=0, snow_kpa=1.5, glazing="laminated").makeup
    upright, _, roof = (found.Attributes.text for found in list(doc.objects.values())[4:])
    assert baked(doc)[-1][1] == f"Spandrel::Picked glass::{expected}"
    assert (roof["outline_mm"], roof["snow_kpa"], "snow_kpa" in upright) == (outline, "1.5", False)


def test_a_unitless_document_gets_the_remedy(app):
    app.ActiveDoc = fake_rhino.Document("None")
    assert "Units command" in run(app, "size_glass")
