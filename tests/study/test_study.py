import numpy as np
import pytest

from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import InputError
from compas_spandrel.glass.families import FAMILIES
from compas_spandrel.glass.problems import PANE
from compas_spandrel.study import Plan, Study, solve_rows, sweep


def test_a_grid_records_its_failed_runs(tmp_path):
    inputs = {"width_mm": [1500, 9000], "height_mm": [1200, 9000], "actual_thickness_mm": 5.56, "pressure_kpa": 1.8}
    sweep(Study(problem="glass.pane", sampling="grid", inputs=inputs), jobs=0).save(tmp_path / "runs.parquet")
    runs = Dataset.load(tmp_path / "runs.parquet")
    assert runs.y[0] == pytest.approx([18.72, 12.14], rel=0.01)  # CalculiX.
    assert np.isnan(runs.y[3]).all()
    assert [runs.failures[0], "wrinkling" in runs.failures[3]] == ["", True]


def test_sampling_is_seeded_and_keeps_to_its_ranges():
    inputs = {"width_mm": {"low": 500, "high": 2000}, "actual_thickness_mm": [4, 6]}
    x, again, other = (
        Plan.of(Study(problem=PANE, runs=100, rim=0.1, seed=s, inputs=inputs)).first_runs for s in (1, 1, 2)
    )
    assert x.shape == (100, 4)
    assert (x == again).all()
    assert (x != other).any()
    assert [x[:, 0].min(), np.median(x[:, 0]), x[:, 0].max()] == pytest.approx([500, 1000, 2000], rel=0.03)
    assert set(x[:, 2]) == {4, 6}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('problem = "glass.pane"\nrusn = 5', "rusn"),
        ('problem = "glass.pan"', "glass.pan"),
        ('problem = "no_such_module:PROBLEM"', "no_such_module"),
        ('problem = "math:pi"', "not a Problem"),
        ('problem = "glass.pane"\nruns = 0', "runs"),
        (
            'problem = "glass.pane"\ninputs.width_mm = {low = 900, hi = 1000}',
            "width_mm.hi: unknown key .did you mean high",
        ),
        ('problem = "glass.pane"\nbackend = "abaqus"', "backend"),
        ('problem = "glass.pane"\nadaptive.target = "mass"', "adaptive.target"),
        ('problem = "textwrap:dedent"\ninputs.txt = ["a"]\noutputs.n = ""', "do not fit"),
        ('problem = "textwrap:dedent"\ninputs.text = ["a"]', "needs inputs, and outputs"),
        ('problem = "glass.pane"\nsampling = "grid"', "width_mm"),
        ('problem = "glass.pane"\ninputs.wdth = 3', "wdth"),
        ('problem = "glass.pane"\ninputs.width_mm = {low = 900, high = 800}', "width_mm: the range is empty"),
        ('problem = "glass.pane"\ninputs.width_mm = [1.5]', "width_mm: must lie"),
        ("problem = ", "study.toml"),
    ],
)
def test_a_bad_study_is_named_before_any_work(tmp_path, text, named):
    (tmp_path / "study.toml").write_text(text)
    with pytest.raises(InputError, match=named):
        sweep(Study.load(tmp_path / "study.toml"))


@pytest.mark.parametrize("name", FAMILIES)
def test_the_shipped_datasets_are_what_the_solver_gives_today(root, name):
    runs = Dataset.load(root / f"data/glass_{name}.parquet")
    assert not any(runs.failures)
    rounding = 3e-4 if "point" in name or "line" in name else 5e-6  # Graded splines lose more digits to the BLAS.
    assert solve_rows(FAMILIES[name].problem, runs.x[:8], jobs=0)[0] == pytest.approx(runs.y[:8], rel=rounding)
