"""The mass, carbon and cost of make-ups, by which they are ranked."""

from __future__ import annotations

from typing import NamedTuple

from compas_spandrel.glass.interlayers import OWN_MODULUS
from compas_spandrel.glass.makeup import GLASS_KG_PER_M2_MM, INTERLAYER_KG_PER_M2_MM, NOT_GIVEN, Makeup

RANKS = ("mass", "carbon", "cost", "listed")


class Rates(NamedTuple):
    """For each kg, or for each m2 of cavity. Carbon is in kgCO2e, and cost is in kg of annealed glass."""

    carbon_glass: float = 1.43
    carbon_treatment: float = 0.25
    carbon_interlayer: float = 4.0
    carbon_cavity: float = 5.7
    cost_an: float = 1.0
    cost_hs: float = 1.4
    cost_ft: float = 1.5
    cost_pvb: float = 20.0
    cost_stiff_pvb: float = 30.0
    cost_ionoplast: float = 50.0
    cost_cavity: float = 15.0

    def per_m2(self, makeup: Makeup, glass_type: int, material: int) -> tuple[float, float, float]:
        """Return mass, carbon and cost. The type and material stand in where the make-up names none."""
        carbon, cost = (rate * len(makeup.cavities) for rate in (self.carbon_cavity, self.cost_cavity))
        for lite in makeup.of_type(glass_type).lites:
            for ply in lite.plies:
                glass = GLASS_KG_PER_M2_MM * ply.nominal
                carbon += glass * (self.carbon_glass + self.carbon_treatment * bool(ply.glass_type))
                cost += glass * (self.cost_an, self.cost_hs, self.cost_ft)[ply.glass_type]
            film = INTERLAYER_KG_PER_M2_MM * sum(lite.interlayers)
            named = material % OWN_MODULUS if lite.material == NOT_GIVEN else lite.material
            carbon += film * self.carbon_interlayer
            cost += film * (self.cost_pvb, self.cost_stiff_pvb, self.cost_ionoplast)[named]
        return makeup.kg_per_m2, carbon, cost
