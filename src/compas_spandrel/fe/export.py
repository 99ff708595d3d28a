"""A plate as a compas_fea Structure, in N, mm and MPa."""

from __future__ import annotations

from typing import Any

import numpy as np

from compas_spandrel.arrays import grid_faces
from compas_spandrel.errors import InputError, needs_extra
from compas_spandrel.fe.plate import Plate
from compas_spandrel.fe.shell_grid import ShellGrid, unmodelled
from compas_spandrel.fe.similarity import within_limits

LOAD_STEP = "load"
_FREEDOMS = ("x", "y", "z", "xx", "yy", "zz")


def to_structure(plate: Plate, path: str, name: str = "plate") -> Any:
    """Return the whole plate as quadrilateral shells.

    compas_fea empties the folder `path + name` when it writes, and hands both to a shell when it analyses.
    """
    if feature := unmodelled(plate):
        raise InputError(f"the export to compas_fea cannot model {feature}")
    within_limits(plate)
    return grid_structure(ShellGrid.fitted(plate, across=8, grading=2, use_symmetry=False), path, name)


def grid_structure(grid: ShellGrid, path: str, name: str, increments: int = 10) -> Any:
    fea, plate = import_compas_fea(), grid.plate
    structure = fea.Structure(path=path, name=name)
    nodes = np.reshape(
        [structure.add_node([x, y, 0.0]) for x in grid.x.tolist() for y in grid.y.tolist()], (len(grid.x), -1)
    )
    quads = nodes.ravel()[grid_faces(*nodes.shape)].tolist()
    structure.add_set("shells", "element", [structure.add_element(quad, "ShellElement") for quad in quads])
    section = plate.section
    structure.add(fea.ElasticIsotropic("elastic", E=section.youngs_modulus, v=section.poissons_ratio, p=0))
    structure.add(fea.ShellSection("shell", t=section.thickness))
    structure.add(fea.ElementProperties("plate", material="elastic", section="shell", elset="shells"))

    supports, loads = [], []
    for node, held in grid.restraints(nodes).items():
        supports.append(f"support_{node}")
        structure.add_set(f"held_{node}", "node", [node])
        structure.add(fea.GeneralDisplacement(supports[-1], f"held_{node}", **{_FREEDOMS[f - 1]: 0 for f in held}))
    # As point loads: compas_fea drops an area load in silence.
    share_x, share_y = (np.convolve(np.diff(line), [0.5, 0.5]) for line in (grid.x, grid.y))
    for node, area in zip(nodes.ravel().tolist(), np.outer(share_x, share_y).ravel().tolist()):
        loads.append(f"load_{node}")
        structure.add_set(f"loaded_{node}", "node", [node])
        structure.add(fea.PointLoad(loads[-1], f"loaded_{node}", z=plate.pressure * area))
    structure.add(fea.GeneralStep("supports", displacements=supports))
    structure.add(fea.GeneralStep(LOAD_STEP, loads=loads, increments=increments))
    structure.steps_order = ["supports", LOAD_STEP]
    return structure


def import_compas_fea() -> Any:
    """compas_fea 0.3.3 imports a name that compas 2 has moved, so it is supplied where it is absent."""
    import compas.utilities
    from compas.tolerance import TOL

    if not hasattr(compas.utilities, "geometric_key"):
        compas.utilities.geometric_key = lambda xyz, precision: TOL.geometric_key(xyz, int(precision.rstrip("f")))
    with needs_extra("fea"):
        import compas_fea.structure
    return compas_fea.structure
