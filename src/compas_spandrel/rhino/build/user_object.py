"""A component as Rhino 8's Script component: in a .ghuser, or saved inside a definition."""

from __future__ import annotations

import base64
from typing import Any
from uuid import UUID

from compas_spandrel.rhino.build.archive import BITMAP, Chunk, Typed, stable_guid
from compas_spandrel.rhino.build.raster import png
from compas_spandrel.rhino.build.scripts import component_script
from compas_spandrel.rhino.declaration import TAB, Component, Socket

SCRIPT_COMPONENT = UUID("c9b2d725-6f87-4b07-af90-bd9aefef68eb")
_SCRIPT_SOCKET = UUID("08908df5-fa14-4982-9ab2-1aa0927566aa")
# Grasshopper's id of each type hint, and the .NET type that it converts to.
HINTS: dict[type | None, tuple[UUID, str]] = {
    None: (UUID("6a184b65-baa3-42d1-a548-3915b401de53"), "System.Object"),
    bool: (UUID("d60527f5-b5af-4ef6-8970-5f96fe412559"), "System.Boolean"),
    int: (UUID("48d01794-d3d8-4aef-990e-127168822244"), "System.Int32"),
    str: (UUID("3aceb454-6dbd-4c5b-9b6b-e71f8c1cdf88"), "System.String"),
}


def file_name(component: Component) -> str:
    return f"{TAB}_{component.key}.ghuser"


def user_object(component: Component) -> bytes:
    inner = _script_component(component, "UserObject", component.key, "S", "3.-1")
    inner.items["MarshalGuids"] = True
    for socket in inner.chunks[0].chunks:
        socket.items.update(ReverseData=False, SimplifyData=False)
        if socket.name == "InputParam":
            socket.items["WireDisplay"] = 0
    outer = {
        **_names(component.name, component.description),
        "BaseID": SCRIPT_COMPONENT,
        "Category": TAB,
        "SubCategory": component.panel,
        "ToolTip": component.description,
        "Exposure": 2**component.section,
        "Icon": png(component.icon),
        "InstanceGuid": stable_guid(component.key),
        "Object": inner.deflate(),
    }
    return Chunk("UserObject", outer).deflate()


def saved_component(component: Component, identity: str) -> Chunk:
    """Return the `Container` of a definition's object, still without positions or wires."""
    container = _script_component(component, "Container", identity, component.name, "3.*")
    marshalling = {"MarshGuids": True, "MarshInputs": False, "MarshOutputs": True}
    container.items.update(marshalling, InstanceGuid=stable_guid(identity), GraftStandardOutputLines=True)
    container.items.update(ScriptComponentVersion=3, Tooltip=component.description, UsingScriptOutputParam=False)
    parameters, script = container.chunks
    script.items.update(marshalling)
    for chunk, socket in zip(parameters.chunks, [*component.inputs, *component.outputs]):
        chunk.items["ScriptParameterVersion"] = 2
        if chunk.name == "OutputParam":
            chunk.items.update(
                AllowTreeAccess=False, ScriptParamAccess=0, ShowTypeHints=True, TypeHintID=HINTS[None][0]
            )
        elif socket.access:
            chunk.items["Access"] = int(socket.access)
        converter = {"AssemblyName": "System.Private.CoreLib", "TypeName": HINTS[socket.hint][1]}
        chunk.chunks.append(Chunk("ConverterData", converter))
    return container


def _names(name: str, description: str) -> dict[Any, Any]:
    return {"Name": name, "NickName": name, "Description": description}


def _script_component(component: Component, root: str, identity: str, title: str, version: str) -> Chunk:
    parameters = Chunk("ParameterData")
    for side, sockets in (("Input", component.inputs), ("Output", component.outputs)):
        parameters.items[f"{side}Count"] = len(sockets)
        for index, socket in enumerate(sockets):
            parameters.items[f"{side}Id", index] = _SCRIPT_SOCKET
            parameters.chunks.append(Chunk(f"{side}Param", _socket(socket, side == "Input", identity), index=index))
    source = base64.b64encode(component_script(component).encode()).decode()
    language = Chunk("LanguageSpec", {"Taxon": "*.*.python", "Version": version})
    items = {
        **_names(component.name, component.description),
        **dict.fromkeys(["UsingLibraryInputParam", "UsingScriptInputParam", "UsingStandardOutputParam"], False),
        "IconOverride": Typed(BITMAP, png(component.icon)),
        "IconDisplay": 2,
    }
    return Chunk(root, items, [parameters, Chunk("Script", {"Text": source, "Title": title}, [language])])


def _socket(socket: Socket, is_input: bool, identity: str) -> dict[Any, Any]:
    items = _names(socket.name, socket.tooltip)
    items.update(
        ToolTip=socket.tooltip, InstanceGuid=stable_guid(identity, socket.name), Optional=is_input, SourceCount=0
    )
    if is_input:
        items.update(ScriptParamAccess=int(socket.access), TypeHintID=HINTS[socket.hint][0])
        items.update(AllowTreeAccess=True, ShowTypeHints=True)
    return items
