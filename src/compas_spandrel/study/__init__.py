"""Design spaces, sampling and sweeps."""

from compas_spandrel.study.definition import Adaptive, Range, Study
from compas_spandrel.study.plan import Plan
from compas_spandrel.study.sweep import solve_rows, sweep, sweep_to_file

__all__ = ["Adaptive", "Plan", "Range", "Study", "solve_rows", "sweep", "sweep_to_file"]
