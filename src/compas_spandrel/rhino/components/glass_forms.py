"""Components that make buildings to try things on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compas_spandrel.glass import facade, roofs
from compas_spandrel.rhino import icons
from compas_spandrel.rhino.declaration import Access, Socket, component

if TYPE_CHECKING:
    from compas_spandrel.rhino.host.canvas import Canvas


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
    "Roof",
    "Glass",
    1,
    icons.ROOF,
    [
        Socket(
            "form", "Part of a sphere, or of a cylinder along y.", hint=str, default="dome", choices=("dome", "vault")
        ),
        Socket("span_m", "A dome's diameter, or a vault's width.", default=16.0, unit="m", limits=(1, 1000)),
        Socket("length_m", "Of a vault.", default=24.0, unit="m", limits=(1, 1000)),
        Socket(
            "rise_m", "From the eaves to the crown, up to half of the span.", default=4.0, unit="m", limits=(0.01, 500)
        ),
        Socket("eaves_m", "The z of the eaves.", default=12.0, unit="m", limits=(-1000, 1000)),
        Socket("side_mm", "About the length of a triangle's side.", default=1800.0, unit="mm", limits=(300, 10_000)),
    ],
    [Socket("mesh", "Triangles that face up, for Pane.")],
)
def roof(
    canvas: Canvas, form: str, span_m: float, length_m: float, rise_m: float, eaves_m: float, side_mm: float
) -> dict[str, Any]:
    """Make a triangulated dome or vault above the origin, to try things on."""
    span, length, rise = 1000 * span_m, 1000 * length_m, 1000 * rise_m
    vertices, triangles = (
        roofs.dome(span, rise, side_mm) if form == "dome" else roofs.vault(span, length, rise, side_mm)
    )
    vertices[:, 2] += 1000 * eaves_m
    return {"mesh": canvas.document.mesh(vertices, triangles[:, [0, 1, 2, 2]])}
