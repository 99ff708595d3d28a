import csv
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from compas_spandrel import glass
from compas_spandrel.cli import main
from compas_spandrel.dataset import Dataset


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    return CliRunner().invoke(main, command, catch_exceptions=False)


def predicted(model, text):
    Path("ask.csv").write_text(text)
    run(f"predict {model} ask.csv -o out.csv")
    with Path("out.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def write_table(spoil=None):
    lines = ["Tests of 2026", "Mark;Span (m);Metal;Batch;Sag (mm);Verdict"]
    for i, span in enumerate(np.random.default_rng(0).uniform(1, 4, 200)):
        metal, stiffness = [("Steel", 3), ("<b>$alu", 1)][i % 2]
        sag = span**3 / stiffness * (1.2 if i == 50 else 1)
        lines.append(f"M{i};{span:.5f};{metal};b{i // 10};{sag:.5f};{'ok' if sag < 8 else 'soft'}".replace(".", ","))
    if spoil:
        lines[9] = spoil
    Path("table.csv").write_text("\n".join(lines))


def test_a_users_function_from_study_to_prediction(root):
    study = str(root / "examples/own_study.toml")
    assert run(["sweep", study, "-o", "runs.parquet"]).exit_code == 0
    assert "already complete" in run(["sweep", study, "-o", "runs.parquet"]).output
    assert (
        "a search"
        in run(["train", "runs.parquet", "-o", "m.npz", "--study", study, "--target", "deflection_mm"]).output
    )
    header = "span_m,depth_mm,wall_mm,metal,load_kn_per_m\n"
    steel, wood, heavier = predicted("m.npz", header + "4,150,3,STEEL,2.4\n4,150,3,wood,2.4\n4,150,3,steel,3")
    exact = 5 * 2.4 * 4000**4 / (384 * 210_000 * (50 * 150**3 - 44 * 144**3) / 12)
    assert 0.95 * exact < float(steel["deflection_mm_low"]) < exact < float(steel["deflection_mm_high"]) < 1.05 * exact
    assert (wood["status"], heavier["status"]) == ("invalid", "fail")


def test_opening_a_dataset_or_model_never_imports_what_it_names(root, tmp_path, monkeypatch):
    (tmp_path / "named_by_a_file.py").write_text("def solve(): pass")
    monkeypatch.syspath_prepend(tmp_path)
    replace(Dataset.load(root / "tests/stored/dataset-1.parquet"), problem="named_by_a_file:solve").save("runs.parquet")
    assert "unseen runs alone" in run("train runs.parquet -o m.npz --target deflection_mm").output
    assert predicted("m.npz", "width_mm,height_mm,actual_thickness_mm,pressure_kpa\n1500,1200,5.56,2")[0]["inside"]
    assert "named_by_a_file" not in sys.modules


def test_a_plain_table_trains_and_its_report_stands_alone():
    write_table()
    result = run("train table.csv -o m.npz --target sag_mm --input span_m --input metal --group batch --folds 2")
    assert result.exit_code == 0
    assert float(predicted("m.npz", "span_m,metal\n2,steel")[0]["sag_mm"]) == pytest.approx(8 / 3, rel=0.03)
    page = Path("m.html").read_text(encoding="utf-8")
    for text in (
        "RMSE",
        "Parity",
        "Errors",
        "Taylor",
        "Coverage",
        "sensitivities",
        "Speed",
        "2-fold",
        "split by group",
    ):
        assert text in page
    assert "<tr><td>53</td><td>sag_mm</td>" in page  # The planted fault, by its row in the file.
    assert "<b>" not in page
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)


@pytest.mark.extras
def test_a_target_of_text_is_classified():
    write_table()
    assert (
        run("train table.csv -o m.npz --target verdict --input span_m --input metal --tune --trials 4").exit_code == 0
    )
    assert [row["verdict"] for row in predicted("m.npz", "span_m,metal\n1.5,steel\n3.8,steel\n9,steel")] == [
        "ok",
        "soft",
        "",
    ]
    assert "Confusion matrix" in Path("m.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "spoil", "named"),
    [
        ("", None, "name the column to learn"),
        ("--target sag_mm --group lot", None, "no column lot"),
        ("--target sag_mm --learner forest", None, "forest"),
        ("--target sag_mm", "M7;2,o;Steel;b0;1;ok", "row 10, span_m"),
        ("--target sag_mm", "M7;2;;b0;1;ok", "row 10, metal"),
    ],
)
def test_a_bad_table_or_option_is_named_and_nothing_is_written(options, spoil, named):
    write_table(spoil)
    result = run(f"train table.csv -o m.npz {options}")
    assert (result.exit_code, named in result.output, Path("m.npz").exists()) == (2, True, False)


def test_glass_size_takes_a_users_surrogate():
    Path("study.toml").write_text(
        'problem = "glass.four_edges"\nruns = 160\nrim = 0.03\ninputs.load = {low = 0, high = 400}'
    )
    run("sweep study.toml -o runs.parquet")
    run("train runs.parquet -o mine.npz")
    mine = glass.size(1500, 1200, [2.4, 10], glass_type=["AN", "FT"], deflection_limit="none", predictor="mine.npz")
    solved = glass.size(1500, 1200, [2.4, 10], glass_type=["AN", "FT"], deflection_limit="none", predictor="solver")
    assert (list(mine.source), "mine.npz" in mine.assumptions[-1]) == (["surrogate", "surrogate"], True)
    assert (mine.thickness_mm <= solved.thickness_mm + 2).all()
    assert (mine.thickness_mm >= solved.thickness_mm).all()
