"""Solve a plate of any outline on a mesh that refines itself until the answer settles."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SolveError
from compas_spandrel.fe import lagrange
from compas_spandrel.fe.corners import Joints, singular_corners
from compas_spandrel.fe.elements import Elements
from compas_spandrel.fe.meshing import MAX_TRIANGLES, first_mesh, nonlinearity_at
from compas_spandrel.fe.newton import minimise
from compas_spandrel.fe.outline_limits import as_outlined, outline_within_limits
from compas_spandrel.fe.plate import AROUND, Plate, Rectangle
from compas_spandrel.fe.results import PlateResults
from compas_spandrel.fe.similarity import require_sound
from compas_spandrel.fe.triangle_recovery import Recovery
from compas_spandrel.fe.triangles import TriangleBasis
from compas_spandrel.fe.von_karman import VonKarman

STRESS_ERROR = 0.025
"""An element whose estimated error is above this share of the peak is refined."""
_SETTLED = (0.002, 0.005)
"""Changes of deflection and of stress, from one mesh to the next, that end the refinement."""
_ROUNDS = 8
_TOLERANCE = 1e-5


def solve_meshed(plate: Plate, refinement: float = 1.0) -> PlateResults:
    """With no refinement at all, the first mesh is the last. That gives deflection and risk to about 1 %."""
    require_sound(plate)
    if isinstance(plate.outline, Rectangle):
        results = solve_meshed(as_outlined(plate), refinement)
        return replace(
            results, make_reactions=lambda: tuple(np.take(results.reactions or (), np.argsort(AROUND)).tolist())
        )
    outline, load = plate.outline, outline_within_limits(plate, plate.outline)
    corners, joints = singular_corners(outline, plate.edges), Joints.of(outline, plate.edges)
    mesh = first_mesh(outline, corners, joints, plate.patches, nonlinearity_at(load))
    start: Array = np.zeros((len(mesh.triangles), len(lagrange.NODES)))
    before, strictness = None, refinement**4
    for _ in range(_ROUNDS):
        basis = TriangleBasis(plate, outline, Elements(mesh))
        recovery = Recovery(basis, minimise(VonKarman(basis), basis.adopt(start), _TOLERANCE), corners, joints)
        errors, results = strictness * recovery.errors(), recovery.results
        if errors.max() <= STRESS_ERROR or (before and _settled(before, results, 1 / strictness)):
            return results
        mesh, parents, within = mesh.bisected(errors > 0.7 * STRESS_ERROR)
        if len(mesh.triangles) > MAX_TRIANGLES:
            break
        start = (lagrange.shapes(lagrange.NODES @ within) @ recovery.deflection[parents, :, None])[..., 0]
        before = results
    raise SolveError("the answer did not settle as the mesh was refined")


def _settled(before: PlateResults, after: PlateResults, share: float) -> bool:
    pairs = [(before.stress, after.stress), (before.edge_stress, after.edge_stress)]
    return math.isclose(before.deflection, after.deflection, rel_tol=_SETTLED[0] * share) and all(
        math.isclose(old or 0, new or 0, rel_tol=_SETTLED[1] * share) for old, new in pairs
    )
