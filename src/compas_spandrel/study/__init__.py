"""Design spaces, sampling and sweeps."""

from compas_spandrel.study.definition import Study
from compas_spandrel.study.sweep import solve_rows, sweep

__all__ = ["Study", "solve_rows", "sweep"]
