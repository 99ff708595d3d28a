"""Components that make panes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError
from compas_spandrel.glass import facade, outlines
from compas_spandrel.glass.flattening import fit_panes
from compas_spandrel.glass.geometry import within
from compas_spandrel.glass.loops import SIDE_MM
from compas_spandrel.glass.pane import UPRIGHT, Pane
from compas_spandrel.rhino import icons
from compas_spandrel.rhino.components.wires import RUN, per_pane, warn_of_faults
from compas_spandrel.rhino.declaration import Access, Socket, Waiting, component
from compas_spandrel.rhino.modelling import fitted_panes, make_panes, squaring_note
from compas_spandrel.rhino.trees import Shape, Tree, match

if TYPE_CHECKING:
    from compas_spandrel.rhino.host.canvas import Canvas

MAX_PANES = 1_000_000
# From Panelise to Show, since every pane that it makes goes on through them.
_SECONDS = {"rectangle": 5e-5, "triangle": 3e-4}

_GLASS = (
    Socket("glass_type", "AN, HS or FT.", Access.TREE, str, "AN"),
    Socket(
        "supports",
        "all, or the held edges, such as left+right+bottom, bottom:clamped or 1+2+4. "
        "Edge 1 is the lowest, and the rest follow anticlockwise, seen from outside.",
        Access.TREE,
        str,
        "all",
    ),
    Socket("edge_finish", "cut, seamed or polished. By default, cut for AN and else seamed.", Access.TREE, str),
)
_TOLERANCES = (
    Socket(
        "warp_mm",
        "How far a corner may lie off the plane of the others.",
        default=outlines.WARP_MM,
        unit="mm",
        limits=(0, 100),
    ),
    Socket(
        "out_of_square_mm",
        "How far a corner may lie from that of the enclosing rectangle, for that rectangle to be sized. "
        "Beyond it, the true outline is.",
        default=outlines.OUT_OF_SQUARE_MM,
        unit="mm",
        limits=(0, 1000),
    ),
)
_MADE = (
    per_pane("panes", "The panes. What is not a flat, closed outline keeps its place, with its reason."),
    per_pane("widths_mm", "The width of each, or of the box round its outline."),
    per_pane("heights_mm", "The height, likewise."),
)


@component(
    "Pane",
    "Glass",
    1,
    icons.PANE,
    [
        Socket("geometry", "Closed curves, flat surfaces or meshes, in any plane. Each face is a pane.", Access.TREE),
        Socket("width_mm", "In place of geometry: a number, or text such as 59 1/2 in.", Access.TREE),
        Socket("height_mm", "In place of geometry, with width_mm.", Access.TREE),
        Socket(
            "plane", "With a width and height: the bottom left corner and the axes. By default, upright.", Access.TREE
        ),
        *_GLASS,
        Socket("mark", "A name for each pane.", Access.TREE, str),
        *_TOLERANCES,
    ],
    _MADE,
)
def pane(
    canvas: Canvas,
    geometry: Tree | None,
    width_mm: Tree | None,
    height_mm: Tree | None,
    plane: Tree | None,
    warp_mm: float,
    out_of_square_mm: float,
    **glass: Tree | None,
) -> dict[str, Any]:
    """Make glass panes from any flat outlines, or from a width and a height."""
    if geometry and (width_mm or height_mm or plane):
        raise InputError("Wire geometry, or width_mm and height_mm, but not both.")
    if geometry:
        scale, read = canvas.document.mm, canvas.document.reading.outlines
        flatness = max(warp_mm, 0.01) / scale
        faces = [[outline for item in branch for outline in read(item, flatness)] for branch in geometry.branches]
        shape, wired = match({"geometry": Tree(geometry.paths, faces), **glass})
        return _from_outlines(canvas, shape, wired["geometry"], scale, wired, warp_mm, out_of_square_mm)
    if not (width_mm and height_mm):
        raise Waiting("Wire geometry, or width_mm and height_mm.")
    shape, wired = match({"width_mm": width_mm, "height_mm": height_mm, "plane": plane, **glass})
    sizes = Columns({name: wired[name] for name in ("width_mm", "height_mm")})
    width, height = (within(sizes, name, "mm", SIDE_MM) for name in ("width_mm", "height_mm"))
    faults = {row: sizes.reasons(row) for row in sizes.faults}
    placements: list[Any] = [UPRIGHT] * len(width)
    for row, item in enumerate(wired.get("plane", ())):
        placements[row] = canvas.document.reading.placement(item, canvas.document.mm) or UPRIGHT
        if placements[row] is UPRIGHT:
            faults[row] = "plane: it is not a plane"
    width[list(faults)] = height[list(faults)] = np.nan
    placed = outlines.seen_from_above(np.reshape(placements, (-1, 9)), width).tolist()
    return _made(canvas, shape, make_panes(width, height, placed, faults, wired))


@component(
    "Panelise",
    "Glass",
    1,
    icons.PANELISE,
    [
        Socket(
            "surfaces",
            "Untrimmed surfaces, curved or flat, or flat outlines with four corners.",
            Access.TREE,
            required=True,
        ),
        Socket("width_mm", "The largest width, along the surface's middle.", default=1500.0, unit="mm", limits=SIDE_MM),
        Socket(
            "height_mm", "The largest height, along the surface's middle.", default=3000.0, unit="mm", limits=SIDE_MM
        ),
        *_GLASS,
        *_TOLERANCES,
        Socket(
            "facet_mm",
            "How far a curved surface may stand from its flat pane.",
            default=50.0,
            unit="mm",
            limits=(0, 1000),
        ),
        RUN,
        Socket("triangles", "Split each pane in two, so that any surface can be glazed.", hint=bool, default=False),
    ],
    _MADE,
)
def panelise(
    canvas: Canvas,
    surfaces: Tree,
    width_mm: float,
    height_mm: float,
    warp_mm: float,
    out_of_square_mm: float,
    facet_mm: float,
    run: bool,
    triangles: bool,
    **glass: Tree | None,
) -> dict[str, Any]:
    """Divide surfaces into flat panes, with four sides or three, and a branch for each surface."""
    scale = canvas.document.mm
    shape, wired = match({"surfaces": surfaces, **glass})
    parts: list[tuple[int, facade.Division | str]] = []
    for row, item in enumerate(wired.pop("surfaces")):
        for face in canvas.document.reading.surfaces(item, max(warp_mm, 0.01) / scale, scale):
            if not callable(face):
                face = face if isinstance(face, str) else facade.bilinear(outlines.four_corners([face], scale)[0])
            parts.append((row, face if isinstance(face, str) else facade.Division.of(face, width_mm, height_mm)))
    total = sum(1 if isinstance(part, str) else math.prod(part.counts) * (1 + triangles) for _, part in parts)
    if total > MAX_PANES:
        raise InputError(f"That is {total:,} panes, over the limit of {MAX_PANES:,}. Check the document's units.")
    canvas.wait_for_run(total * _SECONDS["triangle" if triangles else "rectangle"], run)

    found: list[outlines.Outline] = []
    owners, faceting = [], 0.0
    for row, part in parts:
        if isinstance(part, str):
            made: list[outlines.Outline] = [part]
        else:
            cells = part.cells(triangles)
            made = cells.outlines(out_of_square_mm, facet_mm)
            faceting = cells.bulge[cells.bulge.round(2) <= facet_mm].max(initial=faceting)
        canvas.progress(len(made))
        found += made
        owners += [row] * len(made)
    if faceting > 1:
        canvas.remark(f"The panes are flat, and the surface stands up to {faceting:.0f} mm from them.")
    paths = [(*path, index) for path, index in map(shape.locate, range(shape.starts[-1]))]
    spread = {name: [values[row] for row in owners] for name, values in wired.items()}
    return _from_outlines(
        canvas, Shape(paths, np.bincount(owners).tolist()), found, 1.0, spread, warp_mm, out_of_square_mm
    )


def _from_outlines(
    canvas: Canvas,
    shape: Shape,
    found: list[outlines.Outline],
    scale: float,
    glass: dict[str, list[Any]],
    *tolerances: float,
) -> dict[str, Any]:
    fitted = fit_panes(found, scale, *tolerances)
    if note := squaring_note(fitted):
        canvas.remark(note)
    return _made(canvas, shape, fitted_panes(fitted, glass))


def _made(canvas: Canvas, shape: Shape, panes: list[Pane]) -> dict[str, Any]:
    warn_of_faults(canvas, shape, panes)
    canvas.label(f"{len(panes):,} pane{'s' * (len(panes) != 1)}")
    return {
        "panes": shape.grow(panes),
        "widths_mm": shape.grow([None if made.fault else made.width_mm for made in panes]),
        "heights_mm": shape.grow([None if made.fault else made.height_mm for made in panes]),
    }
