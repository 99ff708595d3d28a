"""Components that make panes and load them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError
from compas_spandrel.glass import facade, outlines, wind
from compas_spandrel.glass.pane import UPRIGHT, Pane, Placed
from compas_spandrel.glass.schedule import PRESSURE_KPA, SIDE_MM, within
from compas_spandrel.rhino import icons
from compas_spandrel.rhino.components.wires import PANES, RUN, as_panes, listed, per_pane
from compas_spandrel.rhino.declaration import Access, Socket, Waiting, component
from compas_spandrel.rhino.modelling import make_panes, rectangles_of, squaring_note
from compas_spandrel.rhino.trees import Shape, Tree, match

if TYPE_CHECKING:
    from compas_spandrel.rhino.host.canvas import Canvas

MAX_PANES = 1_000_000
# From Panelise to Show, since every pane that it makes goes on through them.
_SECONDS_A_PANE = 5e-5

_NO_CELL = facade.Cells(np.full((1, 4, 3), np.nan), np.zeros(1), np.zeros(1))

_GLASS = (
    Socket("glass_type", "AN, HS or FT.", Access.TREE, str, "AN"),
    Socket("supports", "all, or the held edges, such as left+right+bottom or bottom:clamped.", Access.TREE, str, "all"),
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
        "How far a corner may lie from that of the enclosing rectangle, which is what is sized.",
        default=outlines.OUT_OF_SQUARE_MM,
        unit="mm",
        limits=(0, 1000),
    ),
)
_MADE = (
    per_pane("panes", "The panes. What is not a flat rectangle keeps its place, with its reason."),
    per_pane("widths_mm", "The width of each."),
    per_pane("heights_mm", "The height of each."),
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
    """Make rectangular glass panes from geometry, or from a width and a height."""
    if geometry and (width_mm or height_mm or plane):
        raise InputError("Wire geometry, or width_mm and height_mm, but not both.")
    if geometry:
        scale, read = canvas.document.mm, canvas.document.reading.outlines
        flatness = max(warp_mm, 0.01) / scale
        faces = [[outline for item in branch for outline in read(item, flatness)] for branch in geometry.branches]
        shape, wired = match({"geometry": Tree(geometry.paths, faces), **glass})
        corners, faults = outlines.four_corners(wired["geometry"], scale)
        return _from_corners(canvas, shape, corners, faults, wired, warp_mm, out_of_square_mm)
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
    return _made(canvas, shape, make_panes(width, height, placements, faults, wired))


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
    **glass: Tree | None,
) -> dict[str, Any]:
    """Divide surfaces into equal flat panes, with a branch for each surface."""
    scale = canvas.document.mm
    shape, wired = match({"surfaces": surfaces, **glass})
    parts: list[tuple[int, facade.Division | str]] = []
    for row, item in enumerate(wired.pop("surfaces")):
        for face in canvas.document.reading.surfaces(item, max(warp_mm, 0.01) / scale, scale):
            if not callable(face):
                corners, faults = outlines.four_corners([face], scale)
                face = faults.get(0) or facade.bilinear(corners[0])
            parts.append((row, face if isinstance(face, str) else facade.Division.of(face, width_mm, height_mm)))
    counts = [1 if isinstance(part, str) else math.prod(part.counts) for _, part in parts]
    if sum(counts) > MAX_PANES:
        raise InputError(f"That is {sum(counts):,} panes, over the limit of {MAX_PANES:,}. Check the document's units.")
    canvas.wait_for_run(sum(counts) * _SECONDS_A_PANE, run)

    blocks, faults, first = [], {}, 0
    for (_, part), count in zip(parts, counts):
        canvas.progress(count)
        if isinstance(part, str):
            faults[first] = part
        blocks.append(_NO_CELL if isinstance(part, str) else part.cells())
        first += count
    cells = facade.Cells(*map(np.concatenate, zip(*blocks)))
    faults.update(_unfaithful(canvas, cells, out_of_square_mm, facet_mm))
    owners = np.repeat([row for row, _ in parts], counts)
    paths = [(*path, index) for path, index in map(shape.locate, range(shape.starts[-1]))]
    spread = {name: [values[row] for row in owners.tolist()] for name, values in wired.items()}
    made = Shape(paths, np.bincount(owners).tolist())
    return _from_corners(canvas, made, cells.corners, faults, spread, warp_mm, out_of_square_mm)


def _unfaithful(canvas: Canvas, cells: facade.Cells, out_of_square_mm: float, facet_mm: float) -> dict[int, str]:
    """Return the faults of panes whose corners alone would misrepresent the surface."""
    bow, bulge = cells.bow.round(2), cells.bulge.round(2)
    if (faceted := (bulge > 1) & (bulge <= facet_mm)).any():
        canvas.remark(f"The panes are flat, and the surface stands up to {bulge[faceted].max():.0f} mm from them.")
    faults = {
        row: f"the surface stands {bulge[row]:.1f} mm from it, over facet_mm: make the panes smaller"
        for row in np.flatnonzero(bulge > facet_mm).tolist()
    }
    for row in np.flatnonzero(bow > out_of_square_mm).tolist():
        faults[row] = f"it is not a rectangle: a side bows by {bow[row]:.1f} mm, over out_of_square_mm"
    return faults


def _from_corners(
    canvas: Canvas,
    shape: Shape,
    corners: Array,
    faults: dict[int, str],
    glass: dict[str, list[Any]],
    *tolerances: float,
) -> dict[str, Any]:
    found = rectangles_of(corners, faults, *tolerances)
    if note := squaring_note(found):
        canvas.remark(note)
    return _made(canvas, shape, make_panes(found.width, found.height, found.placement.tolist(), found.faults, glass))


def _made(canvas: Canvas, shape: Shape, panes: list[Pane]) -> dict[str, Any]:
    canvas.warn_of_each(f"{shape.name(row)}, {made.fault}" for row, made in enumerate(panes) if made.fault)
    canvas.label(f"{len(panes):,} pane{'s' * (len(panes) != 1)}")
    return {
        "panes": shape.grow(panes),
        "widths_mm": shape.grow([None if made.fault else made.width_mm for made in panes]),
        "heights_mm": shape.grow([None if made.fault else made.height_mm for made in panes]),
    }


@component(
    "Tower",
    "Glass",
    1,
    icons.TOWER,
    [
        Socket("width_m", "Of the base, along x.", default=36.0, unit="m", limits=(1, 1000)),
        Socket("depth_m", "Of the base, along y.", default=24.0, unit="m", limits=(1, 1000)),
        Socket("storeys", "Their number.", hint=int, default=24, unit="", limits=(1, 500)),
        Socket("storey_m", "The height of one.", default=3.6, unit="m", limits=(1, 20)),
        Socket("tiers", "The number of steps in the outline.", hint=int, default=4, unit="", limits=(1, 500)),
        Socket("taper", "The share of the plan's size that the top tier loses.", default=0.3, unit="", limits=(0, 0.9)),
    ],
    [Socket("surfaces", "Four upright faces for each tier, facing out.", Access.LIST)],
)
def tower(
    canvas: Canvas, width_m: float, depth_m: float, storeys: int, storey_m: float, tiers: int, taper: float
) -> dict[str, Any]:
    """Make the faces of a stepped tower at the origin, to try things on."""
    faces = facade.tower_faces(1000 * width_m, 1000 * depth_m, storeys, 1000 * storey_m, tiers, taper)
    return {"surfaces": [canvas.document.surface(corners) for corners in faces]}


@component(
    "Wind",
    "Glass",
    2,
    icons.WIND,
    [
        PANES,
        Socket(
            "pressure_kpa",
            "The pressure at 10 m, such as 1.2 or 25 psf.",
            required=True,
            unit="kPa",
            limits=PRESSURE_KPA,
        ),
        Socket(
            "exponent", "Pressure grows with height above 10 m to this power.", default=0.28, unit="", limits=(0, 1)
        ),
        Socket("ground_m", "The z of the ground.", default=0.0, unit="m"),
        Socket(
            "corner_m", "The width of the zone at a corner or a facade's end.", default=3.0, unit="m", limits=(0, 1000)
        ),
        Socket("suction_factor", "Suction over pressure.", default=1.1, unit="", limits=(0, 10)),
        Socket("corner_factor", "Suction over pressure in a corner zone.", default=1.8, unit="", limits=(0, 10)),
    ],
    [
        per_pane("loaded", "The panes, with their loads."),
        per_pane("pressures_kpa", "At the top of each pane."),
        per_pane("suctions_kpa", "Its magnitude."),
        per_pane("in_corner", "Whether the pane reaches into a corner zone."),
    ],
)
def wind_profile(
    canvas: Canvas,
    panes: Tree,
    pressure_kpa: float,
    exponent: float,
    ground_m: float,
    corner_m: float,
    suction_factor: float,
    corner_factor: float,
) -> dict[str, Any]:
    """Load panes by a power-law profile with corner zones. It is an aid for concepts, and not a wind code."""
    shape, items = Shape.of(panes), as_panes(panes.items())
    canvas.warn_of_each(f"{shape.name(row)}, {item.fault}" for row, item in enumerate(items) if item.fault)
    rows = [row for row, item in enumerate(items) if not item.fault]
    pressure, corner = np.full(len(items), np.nan), np.full(len(items), None)
    if rows:
        placed = Placed.of([items[row] for row in rows])
        pressure[rows] = pressure_kpa * wind.profile(placed, 1000 * ground_m, exponent)
        corner[rows] = wind.in_corner_zone(placed, 1000 * corner_m).tolist()
    # Rounded, so that the document's units leave no trace.
    suction = listed((pressure * np.where(corner.astype(bool), corner_factor, suction_factor)).round(6))
    pressures = listed(pressure.round(6))
    canvas.label("Concept only")
    return {
        "loaded": shape.grow(
            [item.replace(pressure_kpa=p, suction_kpa=s) for item, p, s in zip(items, pressures, suction)]
        ),
        "pressures_kpa": shape.grow(pressures),
        "suctions_kpa": shape.grow(suction),
        "in_corner": shape.grow(corner.tolist()),
    }
