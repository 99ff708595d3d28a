"""Lay out a Grasshopper definition, and write it as a .gh."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Union
from uuid import UUID

from compas_spandrel.rhino.build.archive import (
    COLOUR,
    DATE,
    POINT,
    POINT_F,
    RECTANGLE_F,
    SINGLE,
    VERSION,
    Chunk,
    Typed,
    stable_guid,
)
from compas_spandrel.rhino.build.user_object import SCRIPT_COMPONENT, saved_component
from compas_spandrel.rhino.declaration import Component

KINDS = {
    "Number Slider": UUID("57da07bd-ecab-415d-9d86-af36d7073abc"),
    "Value List": UUID("00027467-0d24-4fa7-b178-8dc0ac5f42ec"),
    "Button": UUID("a8b97322-2d53-47cd-905e-b932c3ccd74e"),
    "Panel": UUID("59e0b89a-e487-49f8-bab8-b5bab16be14c"),
    "Mesh": UUID("1e936df3-0eea-4246-8549-514cb8862b7a"),
    "Text Tag": UUID("3b220754-4114-4170-b6c3-b286b86ed524"),
}
ROW = 24
_SOCKET_WIDTH, _ICON_WIDTH, _CONTROL_WIDTH = 104, 30, 240
_TICKS_2027 = 639_343_584_000_000_000


class Slider(NamedTuple):
    value: float
    low: float
    high: float
    digits: int = 0


class Choices(NamedTuple):
    """The first is selected."""

    texts: Sequence[str]


class Button(NamedTuple):
    pass


Source = Union[UUID, list[UUID], Slider, Choices, Button]


class Definition:
    def __init__(self, name: str, description: str) -> None:
        self.name, self.description = name, description
        self._objects: list[Chunk] = []

    def component(self, component: Component, x: int, y: int, **sources: Source) -> dict[str, UUID]:
        """Add a component, and return its outputs. A control for an input is made, level with its socket."""
        container = saved_component(component, f"{self.name}/{len(self._objects)}")
        container.items["Hidden"] = True  # Only the previews draw.
        height = ROW * max(len(component.inputs), len(component.outputs))
        sockets = container.chunks[0].chunks
        container.chunks.insert(0, _attributes(x, y, 2 * _SOCKET_WIDTH + _ICON_WIDTH + 4, height + 4))
        self._append(SCRIPT_COMPONENT, component.name, container)
        inputs = {socket.items["Name"]: socket for socket in sockets if socket.name == "InputParam"}
        outputs = {socket.items["Name"]: socket for socket in sockets if socket.name == "OutputParam"}
        for side, left in ((inputs, x + 2), (outputs, x + 2 + _SOCKET_WIDTH + _ICON_WIDTH)):
            for row, socket in enumerate(side.values()):
                socket.chunks.insert(
                    0, _attributes(left, y + 2 + row * height / len(side), _SOCKET_WIDTH, height / len(side))
                )
        for name, source in sources.items():
            middle = inputs[name].chunks[0].items["Pivot"].value[1]
            if isinstance(source, (Slider, Choices, Button)):
                source = self._control(name, source, x - _CONTROL_WIDTH - 30, middle - 10)
            inputs[name].items.update(_wires(source if isinstance(source, list) else [source]))
        return {name: socket.items["InstanceGuid"] for name, socket in outputs.items()}

    def sliders(self, x: int, y: int, **sliders: Slider) -> list[UUID]:
        """Add a column of named sliders, to wire to one input or to several."""
        return [self._control(name, slider, x, y + ROW * row) for row, (name, slider) in enumerate(sliders.items())]

    def preview(self, name: str, x: int, y: int, *meshes: UUID) -> None:
        """A Mesh parameter shows a mesh's own colours, which Custom Preview would paint over."""
        self._parameter("Mesh", name, _wires(meshes), [_attributes(x, y, 90, 24)])

    def panel(self, x: int, y: int, width: int, height: int, text: str = "", sources: Sequence[UUID] = ()) -> None:
        attributes = _attributes(x, y, width, height, pivot=(x, y))
        attributes.items.update(MarginLeft=0, MarginRight=0, MarginTop=0)
        style = dict(DrawIndices=False, DrawPaths=False, Multiline=True, SpecialCodes=False, Stream=False, Wrap=True)
        properties = Chunk("PanelProperties", {**style, "Colour": Typed(COLOUR, 0xFFFFFBD6)})
        self._parameter(
            "Panel", "", {"ScrollRatio": 0.0, "UserText": text, **_wires(sources)}, [attributes, properties]
        )

    def text_tag(self, x: int, y: int, points: UUID, texts: UUID) -> None:
        container = self._container("Text Tag", "Tag", [_attributes(x, y, 60, 64)])
        for row, (name, sources) in enumerate({"Location": [points], "Text": [texts], "Colour": []}.items()):
            items = {"Name": name, "NickName": name[0], "Description": name, "Optional": not sources, **_wires(sources)}
            items["InstanceGuid"] = stable_guid(container.items["InstanceGuid"], name)
            container.chunks.append(Chunk("param_input", items, [_attributes(x + 2, y + 2 + 20 * row, 20, 20)], row))
        self._append(KINDS["Text Tag"], "Text Tag", container)

    def encode(self) -> bytes:
        preview = {"PreviewNormal": Typed(COLOUR, 0x64960000), "PreviewSelected": Typed(COLOUR, 0x64009600)}
        properties = {"Date": Typed(DATE, _TICKS_2027), "Description": self.description, "KeepOpen": False}
        library = {"Author": "Robert McNeel & Associates", "Id": UUID(int=0), "Name": "Grasshopper"}
        views = [
            Chunk("Revisions", {"RevisionCount": 0}),
            Chunk("Projection", {"Target": Typed(POINT, (20, 20)), "Zoom": Typed(SINGLE, 0.75)}),
            Chunk("Views", {"ViewCount": 0}),
        ]
        parts = [
            Chunk(
                "DocumentHeader",
                {"DocumentID": stable_guid(self.name), "Preview": "Shaded", "PreviewMeshType": 1, **preview},
            ),
            Chunk("DefinitionProperties", {**properties, "Name": self.name}, views),
            Chunk("RcpLayout", {"GroupCount": 0}),
            Chunk(
                "GHALibraries", {"Count": 1}, [Chunk("Library", {**library, "Version": "8.32.26160.13002"}, index=0)]
            ),
            Chunk("DefinitionObjects", {"ObjectCount": len(self._objects)}, self._objects),
        ]
        definition = Chunk("Definition", {"plugin_version": Typed(VERSION, (1, 0, 8))}, parts)
        return Chunk("Root", {"ArchiveVersion": Typed(VERSION, (0, 2, 2))}, [definition]).deflate()

    def _control(self, name: str, control: Slider | Choices | Button, x: float, y: float) -> UUID:
        attributes = _attributes(x, y, _CONTROL_WIDTH, 20, pivot=(x, y))
        if isinstance(control, Slider):
            settings = {"Min": float(control.low), "Max": float(control.high), "Value": float(control.value)}
            style = {"Digits": control.digits, "Interval": int(not control.digits), "GripDisplay": 1, "SnapCount": 0}
            return self._parameter("Number Slider", name, {}, [attributes, Chunk("Slider", {**settings, **style})])
        if isinstance(control, Choices):
            listed = [
                Chunk("ListItem", {"Expression": f'"{text}"', "Name": text, "Selected": not index}, index=index)
                for index, text in enumerate(control.texts)
            ]
            attributes.items["Pivot"] = Typed(POINT_F, (x + _CONTROL_WIDTH / 2.5, y))
            return self._parameter("Value List", name, {"ListCount": len(listed), "ListMode": 1}, [*listed, attributes])
        del attributes.items["Pivot"]
        return self._parameter("Button", name, {"ExpressionNormal": "False", "ExpressionPressed": "True"}, [attributes])

    def _parameter(self, kind: str, nickname: str, items: dict[Any, Any], chunks: list[Chunk]) -> UUID:
        container = self._container(kind, nickname, chunks)
        container.items.update({"Optional": False, "SourceCount": 0, **items})
        self._append(KINDS[kind], kind, container)
        return container.items["InstanceGuid"]

    def _container(self, kind: str, nickname: str, chunks: list[Chunk]) -> Chunk:
        identity = stable_guid(self.name, len(self._objects))
        return Chunk(
            "Container", {"Description": kind, "InstanceGuid": identity, "Name": kind, "NickName": nickname}, chunks
        )

    def _append(self, kind: UUID, name: str, container: Chunk) -> None:
        self._objects.append(Chunk("Object", {"GUID": kind, "Name": name}, [container], len(self._objects)))


def _attributes(x: float, y: float, width: float, height: float, pivot: tuple[float, float] | None = None) -> Chunk:
    bounds, centre = Typed(RECTANGLE_F, (x, y, width, height)), (x + width / 2, y + height / 2)
    return Chunk("Attributes", {"Bounds": bounds, "Pivot": Typed(POINT_F, pivot or centre)})


def _wires(sources: Sequence[UUID]) -> dict[Any, Any]:
    return {"SourceCount": len(sources), **{("Source", index): source for index, source in enumerate(sources)}}
