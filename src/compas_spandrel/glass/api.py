"""The library's calls. Pane inputs are scalars or arrays that broadcast together; the options are scalars."""

from __future__ import annotations

from typing import Any

from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError
from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.results import Fields
from compas_spandrel.glass import e1300
from compas_spandrel.glass.analysis import analyse_columns, read_plates
from compas_spandrel.glass.design import design
from compas_spandrel.glass.predictors import Predictor
from compas_spandrel.glass.results import Analysis, Design
from compas_spandrel.glass.rules import (
    DEFAULT_DEFLECTION_LIMIT,
    DEFAULT_THICKNESSES,
    GLAZINGS,
    Rules,
    candidate_thicknesses,
    choose,
)
from compas_spandrel.glass.schedule import COLUMNS, Schedule
from compas_spandrel.storage import PathLike


def size(
    width_mm: Any,
    height_mm: Any,
    pressure_kpa: Any = None,
    *,
    suction_kpa: Any = None,
    glass_type: Any = None,
    supports: Any = None,
    edge_finish: Any = None,
    quantity: Any = None,
    code: str = "e1300",
    method: str = "resistance",
    deflection_limit: Any = DEFAULT_DEFLECTION_LIMIT,
    glazing: str = "single",
    thicknesses: Any = DEFAULT_THICKNESSES,
    predictor: PathLike = "regressor",
    wind: str = "service",
    breakage: float = e1300.STANDARD_BREAKAGE,
    duration: float | str = e1300.STANDARD_DURATION_S,
    verify: bool = False,
) -> Design:
    """Return the lightest thickness of each pane that passes ASTM E1300-09a and the deflection limit.

    The glass is annealed and held on all edges unless `glass_type` and `supports` say otherwise.
    A bad pane gets the status `invalid` and a message. A bad option raises `InputError`.

    >>> size(width_mm=1500, height_mm=1200, pressure_kpa=2.4).thickness_mm
    6.0
    """
    columns = _pane_columns(locals())
    choose("glazing", glazing, GLAZINGS)
    rules = Rules.parse(code, method, deflection_limit, wind, breakage, duration)
    return design(Schedule.read(columns), rules, Predictor.parse(predictor, verify), candidate_thicknesses(thicknesses))


def check(
    width_mm: Any,
    height_mm: Any,
    pressure_kpa: Any = None,
    *,
    makeup: Any,
    suction_kpa: Any = None,
    glass_type: Any = None,
    supports: Any = None,
    edge_finish: Any = None,
    quantity: Any = None,
    code: str = "e1300",
    method: str = "resistance",
    deflection_limit: Any = DEFAULT_DEFLECTION_LIMIT,
    predictor: PathLike = "regressor",
    wind: str = "service",
    breakage: float = e1300.STANDARD_BREAKAGE,
    duration: float | str = e1300.STANDARD_DURATION_S,
    verify: bool = False,
) -> Design:
    """Return the utilisation of each pane in its make-up, such as `6`, `"10 FT"` or `"1/4 in"`. See `size`.

    >>> check(width_mm=1500, height_mm=1200, pressure_kpa=2.4, makeup=5).status
    'fail'
    """
    columns = _pane_columns(locals())
    rules = Rules.parse(code, method, deflection_limit, wind, breakage, duration)
    return design(Schedule.read(columns, with_makeups=True), rules, Predictor.parse(predictor, verify))


def analyse(
    width_mm: Any,
    height_mm: Any,
    pressure_kpa: Any = None,
    *,
    makeup: Any = None,
    actual_thickness_mm: Any = None,
    suction_kpa: Any = None,
    glass_type: Any = None,
    supports: Any = None,
    edge_finish: Any = None,
    quantity: Any = None,
    backend: str = "builtin",
) -> Analysis:
    """Return each pane's stress and deflection by finite elements. One past the model's limit has the status `fail`.

    >>> round(analyse(width_mm=1500, height_mm=1200, actual_thickness_mm=5.56, pressure_kpa=1.8).deflection_mm, 1)
    12.1
    """
    return analyse_columns(_pane_columns(locals()), backend)


def fields(
    width_mm: float,
    height_mm: float,
    pressure_kpa: float,
    *,
    makeup: Any = None,
    actual_thickness_mm: float | None = None,
    supports: str | None = None,
) -> Fields:
    """Return deflection and stress over one pane. It raises `InputError` or `SolveError` if there are none."""
    columns = _pane_columns(locals())
    if columns.shape:
        raise InputError("fields takes one pane, not arrays")
    [plate] = read_plates(columns)
    if plate is None:
        raise InputError(columns.message(0))
    return builtin.solve(plate).fields


def _pane_columns(arguments: dict[str, Any]) -> Columns:
    names = (*COLUMNS, "makeup", "actual_thickness_mm")
    return Columns({name: arguments[name] for name in names if arguments.get(name) is not None})
