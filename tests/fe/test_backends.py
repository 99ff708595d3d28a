import numpy as np
import pytest

from compas_spandrel import glass
from compas_spandrel.errors import InputError, SolveError
from compas_spandrel.fe.backends import calculix, find_backend, opensees
from compas_spandrel.fe.export import to_structure
from compas_spandrel.fe.plate import Plate, Rectangle
from compas_spandrel.fe.shell_grid import ShellGrid
from compas_spandrel.fe.similarity import SPANNING_WIDTH, Support
from compas_spandrel.glass.problems import glass_section
from compas_spandrel.study import Plan, Study, sweep

PLATE = Plate(Rectangle(1500, 1200), SPANNING_WIDTH[Support.FOUR_EDGES], glass_section(5.56), 0.0018)
BOTH = ["calculix", pytest.param("opensees", marks=pytest.mark.extras)]


def need(name):
    try:
        find_backend(name).describe()
    except (InputError, ImportError) as error:
        pytest.skip(str(error))


@pytest.mark.parametrize("backend", BOTH)
def test_an_outside_solver_agrees_on_every_support(backend):
    need(backend)
    supports = ["all", "left+right+bottom", "top+bottom", "bottom:clamped"]
    ours, theirs = (
        glass.analyse(1500, 1000, 1.5, makeup=[4, 10, 8, 12], supports=supports, backend=b)
        for b in ("builtin", backend)
    )
    assert theirs.deflection_mm == pytest.approx(ours.deflection_mm, rel=0.01 if backend == "calculix" else 0.02)
    for name in ("stress_mpa", "edge_stress_mpa"):
        expected = getattr(ours, name) * (1 if backend == "calculix" else np.nan)
        assert getattr(theirs, name) == pytest.approx(expected, rel=0.03, nan_ok=True)
    assert (set(theirs.status), np.isnan(theirs.breakage_probability).all()) == ({"pass"}, True)


@pytest.mark.parametrize("backend", BOTH)
def test_the_example_study_on_an_outside_solver(root, backend):
    need(backend)
    study = Study.load(root / "examples/glass_study.toml").changed(runs=4)
    ours, theirs = sweep(study, jobs=0), sweep(study.changed(backend=backend))
    assert theirs.y[:, -1] == pytest.approx(ours.y[:, -1], rel=0.01 if backend == "calculix" else 0.02)
    assert theirs.provenance["solver"].lower().startswith(backend)


def test_a_missing_program_is_named_before_any_work(monkeypatch):
    monkeypatch.setenv("SPANDREL_CCX", "no-such-ccx")
    with pytest.raises(InputError, match="no-such-ccx is not found"):
        Plan.of(Study(problem="glass.pane", backend="calculix"))


def test_a_partial_calculix_result_raises(monkeypatch, tmp_path):
    need("calculix")
    deck = calculix.deck
    monkeypatch.setattr(calculix, "deck", lambda grid: deck(grid).replace("1.0,1\n", "0.5,0.5\n"))
    with pytest.raises(SolveError, match="reached 50%"):
        calculix.solve(PLATE)
    with pytest.raises(SolveError, match="no whole result"):
        calculix.read_results(ShellGrid.of(PLATE, (1, 1), 1), tmp_path / "absent.frd")


@pytest.mark.extras
@pytest.mark.parametrize(("steps", "reached"), [(0, "0%"), (4, "40%")])
def test_an_empty_or_partial_opensees_result_raises(monkeypatch, steps, reached):
    need("opensees")
    monkeypatch.setitem(opensees._EDITS, "analyze 10", f"analyze {steps}")
    with pytest.raises(SolveError, match=f"reached {reached}"):
        opensees.solve(PLATE)


@pytest.mark.extras
def test_an_exported_structure_is_the_whole_plate_with_its_whole_load(tmp_path):
    structure = to_structure(PLATE, f"{tmp_path}/")
    assert np.max(structure.nodes_xyz(), axis=0) == pytest.approx([1500, 1200, 0])
    assert sum(load.components["z"] for load in structure.loads.values()) == pytest.approx(0.0018 * 1500 * 1200)
    in_plane = [held for support in structure.displacements.values() for held in "xy" if support.components[held] == 0]
    assert sorted(in_plane) == ["x", "x", "y"]
