"""A shape under one pattern of load, whose response is known once a load number and a lever are given.

The lever is a laminate's bending stress over that of the similar solid plate.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from compas_spandrel.errors import SolveError
from compas_spandrel.fe.backends import builtin
from compas_spandrel.fe.outline import Outline
from compas_spandrel.fe.outline_limits import outline_load
from compas_spandrel.fe.plate import Edge, Patch, Plate, Rectangle, Section
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.similarity import similarity
from compas_spandrel.glass import e1300
from compas_spandrel.glass.placing import trial_places

# A similar plate so thin that its rotations are small at every load number.
_SLENDERNESS = 1e5
_LINEAR_LOAD = 1e-9
_PAST_THE_WORST = 0.97
# Far from a line load, an edge's stress dies away to noise. It counts as at least this share of the peak.
_LEAST_EDGE_SHARE = 0.3


@dataclass(frozen=True)
class Specimen:
    outline: Rectangle | Outline
    edges: tuple[Edge, ...]
    patch: Patch | None = None
    """With none, the load is uniform."""
    roving: bool = False
    """Whether the patch is moved to its worst place."""

    @cached_property
    def scales(self) -> tuple[float, float]:
        """The length in the scale of stress, and the load number of unit intensity at unit modulus and thickness."""
        plate = self._plate(Section(1.0, 1.0, e1300.POISSONS_RATIO), 1.0)
        if isinstance(self.outline, Outline):
            return self.outline.hydraulic_diameter, outline_load(plate, self.outline)
        case = similarity(plate)
        return self.outline.width if case.spans_width else self.outline.height, case.load

    def factors(self, load: float, lever: float = 1.0, refinement: float = 1.0) -> dict[str, float]:
        """Return the response for each unit of load number, in the scales below.

        deflection = factor x load x t, and each stress = factor x load x E (t / length)^2.
        `risk_stress` is the uniform stress over the pane's area that has the same risk integral.
        """
        (length, unit_load), load = self.scales, max(load, _LINEAR_LOAD)
        thickness = length / _SLENDERNESS
        section = Section(
            thickness, e1300.YOUNGS_MODULUS, e1300.POISSONS_RATIO, stress_thickness=thickness / lever**0.5
        )
        plate = self._plate(section, load / section.load_number(unit_load))
        scale = load * e1300.YOUNGS_MODULUS / _SLENDERNESS**2

        def factors_of(results: PlateResults) -> dict[str, float]:
            if results.stress is None or results.risk_integral is None:
                raise SolveError("the solver gave no stresses")
            mean_risk = results.risk_integral(e1300.WEIBULL_MODULUS) / self.outline.area
            least = _LEAST_EDGE_SHARE * results.stress if self.patch and self.patch.top == self.patch.bottom else 0.0
            return {
                "deflection": results.deflection / (load * thickness),
                "stress": results.stress / scale,
                "risk_stress": mean_risk ** (1 / e1300.WEIBULL_MODULUS) / scale,
                **({} if results.edge_stress is None else {"edge_stress": max(results.edge_stress, least) / scale}),
            }

        if not self.roving:
            return factors_of(builtin.solve(plate, refinement))
        paths = [[factors_of(results) for _, results in path] for path in solved_places(plate, refinement)]
        return {name: max(_crest([place[name] for place in path]) for path in paths) for name in paths[0][0]}

    def _plate(self, section: Section, intensity: float) -> Plate:
        if self.patch is None:
            return Plate(self.outline, self.edges, section, intensity)
        return Plate(self.outline, self.edges, section, 0.0, (self.patch._replace(intensity=intensity),))


def solved_places(plate: Plate, refinement: float = 1.0) -> Iterator[list[tuple[Plate, PlateResults]]]:
    """Move a plate's last patch along each path of trial places, until the stress has passed its worst."""
    for path in trial_places(plate):
        solved: list[tuple[Plate, PlateResults]] = []
        for patch in path:
            moved = replace(plate, patches=(*plate.patches[:-1], patch))
            solved.append((moved, builtin.solve(moved, refinement)))
            stresses = np.array([(results.stress or 0, results.edge_stress or 0) for _, results in solved])
            if (stresses[-1] <= _PAST_THE_WORST * stresses.max(axis=0)).all():
                break
        yield solved


def _crest(values: list[float]) -> float:
    """Return the top of a parabola through the largest of values along a path, and its neighbours."""
    place = int(np.argmax(values))
    if not 0 < place < len(values) - 1:
        return values[place]
    before, top, after = values[place - 1 : place + 2]
    return top + (after - before) ** 2 / (8 * (2 * top - before - after))
