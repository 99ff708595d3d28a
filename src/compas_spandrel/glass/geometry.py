"""The sizes, outlines and supports of a schedule's panes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError
from compas_spandrel.fe.plate import Edge, Edges, Rectangle
from compas_spandrel.fe.similarity import SPANNING_WIDTH, Support, classify
from compas_spandrel.glass import notation
from compas_spandrel.glass.loops import SIDE_MM, checked_loops
from compas_spandrel.glass.shapes import Kind, Shape, outline_shape, rectangle_shape, require_stable_rectangle
from compas_spandrel.units import plain

GEOMETRY = ("width_mm", "height_mm", "outline_mm", "supports")
_ALL_ROUND = SPANNING_WIDTH[Support.FOUR_EDGES]
_SIZE_SLACK_MM = 2.0


@dataclass(frozen=True)
class Geometry:
    width: Array
    height: Array
    area: Array
    kind: Array
    edges: Array
    """A rectangle's, as [row, (left, right, bottom, top)]."""
    spans_width: Array
    span: Array
    aspect: Array
    """A rectangle's other side over its span."""
    shapes: dict[int, Shape]
    """By row, for panes that have an outline or unusual supports."""

    @classmethod
    def read(cls, columns: Columns, has_place: Any) -> Geometry:
        """`has_place` says which rows have a load at a place, so that their outline may not be turned."""
        outlined = None if columns.is_empty("outline_mm") else ~columns.blanks("outline_mm")
        width, height = (_side(columns, name, outlined) for name in GEOMETRY[:2])
        held = np.array([(*_ALL_ROUND, Kind.FOUR_EDGES, 0)], dtype=np.int8).repeat(columns.count, axis=0)
        if "supports" in columns:
            held = columns.parsed("supports", _held, (*_ALL_ROUND, Kind.FOUR_EDGES, 0), skip=outlined).astype(np.int8)
        edges, kind, spans_width = held[:, :4], held[:, 4], held[:, 5]
        shapes = {} if outlined is None else _outlines(columns, outlined, has_place)
        for row, shape in shapes.items():
            _require_same_size(columns, row, shape, width[row], height[row])
            width[row], height[row], kind[row] = shape.width, shape.height, shape.kind
            if isinstance(shape.outline, Rectangle):
                held[row] = _described(Edges(*shape.edges))
        for row in (kind == Kind.OTHER).nonzero()[0].tolist():
            if row not in shapes and row not in columns.faults:
                shapes[row] = rectangle_shape(float(width[row]), float(height[row]), Edges(*map(Edge, edges[row])))

        spans_width = np.where(kind == Kind.FOUR_EDGES, width <= height, spans_width > 0)
        span, area = np.where(spans_width, width, height), width * height
        aspect = np.where(spans_width, height, width) / span
        for row, shape in shapes.items():
            if not isinstance(shape.outline, Rectangle):
                span[row], area[row] = shape.span, shape.area
        return cls(width, height, area, kind, edges, spans_width, span, aspect, shapes)

    def shape(self, row: int) -> Shape:
        if row in self.shapes:
            return self.shapes[row]
        outline, edges = Rectangle(float(self.width[row]), float(self.height[row])), Edges(*map(Edge, self.edges[row]))
        return Shape(
            outline,
            edges,
            Edges._fields,
            Kind(self.kind[row]),
            outline.width,
            outline.height,
            self.span[row],
            outline.area,
        )

    @cached_property
    def has_exposed_edge(self) -> Array:
        """Whether any edge is free or clamped."""
        exposed = (self.edges != Edge.SUPPORTED).any(axis=1)
        exposed[list(self.shapes)] = [set(shape.edges) != {Edge.SUPPORTED} for shape in self.shapes.values()]
        return exposed


def require(columns: Columns, name: str) -> str:
    if name not in columns:
        raise InputError(f"{name} is missing")
    return name


def within(columns: Columns, name: str, unit: str, limits: tuple[float, float], blank: float | None = None) -> Array:
    """Read a size. One outside the limits makes its row invalid, and becomes NaN."""
    values = columns.numbers(require(columns, name), unit, blank)
    outside = (values < limits[0]) | (values > limits[1])
    if not outside.any():
        return values
    columns.reject(name, outside & (values <= 0) & (limits[0] > 0), "is not above zero")
    columns.reject(
        name, outside, f"is outside {limits[0]:g} to {limits[1]:g} {unit}".strip() + ": is it in another unit?"
    )
    return np.where(outside, np.nan, values)


def _side(columns: Columns, name: str, outlined: Array | None) -> Array:
    if outlined is None:
        return within(columns, name, "mm", SIDE_MM)
    if name not in columns:
        columns.blame("outline_mm", ~outlined, "the cell is empty")
        return np.full(columns.count, np.nan)
    columns.blame(name, columns.blanks(name) & ~outlined, "the cell is empty, and so is outline_mm")
    return within(columns, name, "mm", SIDE_MM, blank=np.nan).copy()


def _held(text: str) -> tuple[int, ...]:
    edges = notation.edges(text)
    try:
        return _described(edges)
    except InputError as error:
        raise InputError(f"{text!r} will not do: {error}") from error


def _described(edges: Edges) -> tuple[int, ...]:
    """Return the edges, the kind of pane, and whether it spans its width."""
    support = classify(edges)
    if not support:
        require_stable_rectangle(edges)
    return (*edges, *(support or (Kind.OTHER, False)))


def _outlines(columns: Columns, outlined: Array, has_place: Any) -> dict[int, Shape]:
    loops, picks = columns.distinct("outline_mm", checked_loops, skip=~outlined)
    supports = columns.parsed("supports", plain, "").tolist() if "supports" in columns else ["all"] * columns.count
    shapes, fixed = {}, np.broadcast_to(has_place, columns.count).tolist()
    for row, pick in enumerate(picks.tolist()):
        if pick >= 0:
            try:
                shapes[row] = outline_shape(loops[pick], supports[row], not fixed[row])
            except InputError as error:
                name = "outline_mm" if supports[row] == "all" else "supports"
                columns.faults.setdefault(row, {})[name] = str(error)
    return shapes


def _require_same_size(columns: Columns, row: int, shape: Shape, width: float, height: float) -> None:
    slack = _SIZE_SLACK_MM + 0.02 * shape.refitted * max(shape.width, shape.height)  # Arcs bulge past their polyline.
    if abs(width - shape.width) > slack or abs(height - shape.height) > slack:
        reason = f"it measures {shape.width:g} x {shape.height:g} mm, and width_mm and height_mm disagree: keep one"
        columns.faults.setdefault(row, {})["outline_mm"] = reason
