"""OpenSees, on a model that compas_fea writes. It gives deflection only, since no shell stress is recorded."""

from __future__ import annotations

import io
import re
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np

from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends.program import find_program, run_program
from compas_spandrel.fe.export import LOAD_STEP, grid_structure, import_compas_fea
from compas_spandrel.fe.plate import Plate
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.shell_grid import ShellGrid, unmodelled
from compas_spandrel.fe.similarity import within_limits

JOB = "plate"
# As compas_fea writes it, the whole load comes in one increment, on an element whose answer depends on the steps.
_EDITS = {
    r"timeSeries Constant": "timeSeries Linear",
    r"element ShellNLDKGQ (.*)": r"element ASDShellQ4 \1 -corotational",
    r"system ProfileSPD": "system BandGeneral",
    r"test NormUnbalance .*": "test RelativeNormDispIncr 1e-5 200",
    r"algorithm NewtonLineSearch": "algorithm KrylovNewton",
    r"-file .*/(\w+\.out)": r"-precision 10 -file \1",  # It does not quote the path.
}


def program() -> str:
    return find_program("OpenSees", "SPANDREL_OPENSEES", "Install OpenSees (conda-forge has it)")


def describe() -> str:
    import_compas_fea()
    version = re.search(r"Version (\S+)", run_program([program()]).stdout)
    return f"OpenSees {version[1]}" if version else "OpenSees"


def solve(plate: Plate) -> PlateResults:
    if feature := unmodelled(plate):
        raise SolveError(f"the OpenSees back end cannot model {feature}: use the built-in one")
    within_limits(plate)
    grid = ShellGrid.fitted(plate, across=8, grading=2)
    with tempfile.TemporaryDirectory() as folder:
        structure = grid_structure(grid, Path(folder).as_posix() + "/", JOB)
        with redirect_stdout(io.StringIO()):
            structure.write_input_file("opensees", fields=["u"], output=False)
        script = Path(folder, f"{JOB}.tcl")
        script.write_text(_edited(script.read_text()))
        # Not by compas_fea's `analyse`, which goes through a shell and hides failure.
        done = run_program([program(), script.name], folder)
        recorded = Path(folder, f"{LOAD_STEP}_u.out")
        steps = recorded.read_text().splitlines() if recorded.exists() else []
    last = np.array(steps[-1].split() if steps else [0], dtype=float)
    if (
        done.returncode
        or abs(last[0] - 1) > 1e-6
        or len(last) != 1 + 3 * structure.node_count()
        or not np.isfinite(last).all()
    ):
        raise SolveError(f"OpenSees has no result at the full load: it reached {last[0]:.0%}")
    return PlateResults(float(np.abs(last[3::3]).max()))


def _edited(script: str) -> str:
    for pattern, replacement in _EDITS.items():
        script, count = re.subn(pattern, replacement, script)
        if not count:
            raise SolveError(f"compas_fea did not write {pattern!r}: Spandrel needs its version 0.3.3")
    return script + "\nwipe\n"  # That closes the recorder's file.
