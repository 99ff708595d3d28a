"""The built-in solver. It chooses its own resolution and load steps."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.newton import minimise
from compas_spandrel.fe.plate import Plate, Rectangle
from compas_spandrel.fe.polynomials import polynomial_axis
from compas_spandrel.fe.recovery import recover
from compas_spandrel.fe.rectangle import RectangleBasis
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.similarity import Similarity, Support, classify, within_limits
from compas_spandrel.fe.von_karman import VonKarman

RESULTS_SINCE = "0.1.0"
"""The release that last changed a result. Datasets record it, and so stay the solver's own through later ones."""
TOLERANCE = 1e-7
ROUGH_TOLERANCE = 1e-3
# One step to a higher load number can land on another branch of equilibrium.
SINGLE_STEP_LOAD = 1500.0
LOAD_STEP = 2.5
WARM_START_UNKNOWNS = 70


def describe() -> str:
    return f"Spandrel {RESULTS_SINCE}"


def solve(plate: Plate, refinement: float = 1.0) -> PlateResults:
    """Solve a plate. `refinement` multiplies the resolution each way, for convergence checks."""
    outline = plate.outline
    if not isinstance(outline, Rectangle) or not classify(plate.edges):
        from compas_spandrel.fe.adaptive import solve_meshed

        return solve_meshed(plate, refinement)
    case = within_limits(plate)
    if plate.patches:
        from compas_spandrel.fe.splines import solve_patched

        return solve_patched(plate, outline, case, refinement)
    terms, (left, right, bottom, top) = _terms(case, case.load, refinement), plate.edges
    coefficients: Array = np.zeros((0, 0))
    for share, stage_terms in _stages(case, terms):
        nx, ny = stage_terms if case.spans_width else stage_terms[::-1]
        basis = RectangleBasis(plate, outline, polynomial_axis(0, left, right, nx), polynomial_axis(1, bottom, top, ny))
        tolerance = TOLERANCE if share == 1 and stage_terms == terms else ROUGH_TOLERANCE
        unknowns = minimise(VonKarman(basis, share), basis.adopt(coefficients), tolerance)
        coefficients = unknowns.reshape(basis.terms)
    return recover(basis, unknowns)


def _stages(case: Similarity, terms: tuple[int, int]) -> Iterator[tuple[float, tuple[int, int]]]:
    """Yield (share of the load, terms). Most iterations are spent on coarse bases, where they are cheap."""
    steps = math.ceil(math.log(max(case.load / SINGLE_STEP_LOAD, 1), LOAD_STEP))
    if steps or math.prod(terms) > WARM_START_UNKNOWNS:
        for step in range(steps, -1, -1):
            share = LOAD_STEP**-step
            rough = _terms(case, share * case.load, 0.6)
            yield share, (min(rough[0], terms[0]), min(rough[1], terms[1]))
    yield 1.0, terms


def _terms(case: Similarity, load: float, refinement: float) -> tuple[int, int]:
    """Return the terms along the span and along the other side, fitted to hold results to about 0.05 %."""
    aspect, root = case.aspect, math.sqrt(load)
    if case.support == Support.FOUR_EDGES:
        # A long plate bends as a strip, and only its ends feel the load's nonlinearity.
        span = min(max(1.8 * (load * min(1, 4 / aspect) ** 2) ** 0.25, 5), 16)
        other = max(span * min(aspect, 4) ** 0.5, 3 + 2.3 * aspect**0.5)
    elif case.support == Support.THREE_EDGES:
        span = max((4.5 + 1.1 * root) * aspect**-0.25, 5)
        other = max((6.5 + 2 * root) * aspect ** (0.5 if aspect > 1 else 0.2), 7)
    elif case.support == Support.TWO_EDGES:
        span, other = 5, max((4.5 + root) * aspect**0.4, 5)
    else:
        # The root's corners are singular, and their ripples change with the terms along the root.
        # A fixed number keeps the stress a smooth function of size and load.
        span, other = max(9 / aspect**0.5, 14), 12
    return max(math.ceil(span * refinement), 4), max(math.ceil(other * refinement), 4)
