"""The shear modulus that each pane's interlayer has under a load."""

from __future__ import annotations

from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.catalogue import Catalogue
from compas_spandrel.glass.interlayers import HOUR, MATERIALS, OWN_MODULUS, Exposure, shear_modulus
from compas_spandrel.glass.load_cases import BARRIER, PERMANENT, WIND_C
from compas_spandrel.glass.makeup import NOT_GIVEN, Makeup
from compas_spandrel.glass.schedule import Schedule
from compas_spandrel.glass.uses import Duty


def moduli(schedule: Schedule, rows: Any, exposure: Exposure) -> Array:
    """Return [material, pane], with NaN beyond the data. The last material, for NOT_GIVEN, is the pane's own."""
    material = schedule.material[rows]
    temperature = np.full(len(material), exposure.temperature_c)
    if schedule.temperature is not None and not exposure.is_long:
        temperature = np.where(np.isnan(schedule.temperature[rows]), temperature, schedule.temperature[rows])
    temperatures, which = np.unique(temperature, return_inverse=True)
    table = np.zeros((OWN_MODULUS + 1, len(material)))
    for kind in range(len(MATERIALS)):
        table[kind] = np.take([shear_modulus(kind, t, exposure.duration_s) for t in temperatures.tolist()], which)
    if schedule.modulus is not None and not exposure.is_long:
        table[OWN_MODULUS] = schedule.modulus[rows]
    table[OWN_MODULUS] = table[material, np.arange(len(material))]
    if schedule.long_term_modulus is not None and exposure.is_long and exposure != PERMANENT:
        own = schedule.long_term_modulus[rows]
        table = np.where(np.isnan(own), table, own)
    return table


def reject_beyond_data(schedule: Schedule, catalogue: Catalogue, sizing: bool) -> None:
    """Make a row invalid if its temperature, or the duration, asks for an interlayer beyond its data."""
    duration, loads = catalogue.rules.duration_s, schedule.loads
    if schedule.temperature is None and duration <= HOUR:
        return
    rows = np.arange(schedule.columns.count)
    needs_laminate = np.broadcast_to(loads.overhead | loads.guard | Duty(*schedule.duties).broken_ply, len(rows))
    for exposure, loaded in (Exposure(WIND_C, duration), True), (BARRIER, loads.has_line | loads.has_point):
        table = moduli(schedule, rows, exposure)
        for material in (*range(len(MATERIALS)), NOT_GIVEN):
            has = np.array([*(_has_interlayer(entry.makeup, material) for entry in catalogue.entries), False])
            built_in = needs_laminate & (catalogue.laminated is not None and material == NOT_GIVEN)
            beyond = np.isnan(table[material]) & loaded & (has.any() | built_in if sizing else has[schedule.picks])
            for row in beyond.nonzero()[0].tolist():
                name = MATERIALS[schedule.material[row] if material == NOT_GIVEN else material]
                celsius = exposure.temperature_c if schedule.temperature is None else schedule.temperature[row]
                where = f"{exposure.duration_s:,.0f} s at {np.nan_to_num(celsius, nan=exposure.temperature_c):g} C"
                reason = f"{name} has no data for {where}: give your supplier's shear modulus, or 0 for no coupling"
                schedule.columns.faults.setdefault(row, {}).setdefault("interlayer", reason)


def _has_interlayer(makeup: Makeup, material: int) -> bool:
    return any(lite.interlayers and lite.material == material for lite in makeup.lites)
