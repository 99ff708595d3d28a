"""A component on the Grasshopper canvas: its messages, its trees and the Escape key."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import Grasshopper
import System
from Grasshopper.Kernel import GH_Component, GH_Document, GH_RuntimeMessageLevel
from Grasshopper.Kernel.Data import GH_Path
from Grasshopper.Kernel.Special import GH_NumberSlider
from Rhino.Runtime import HostUtils

from compas_spandrel.errors import InputError
from compas_spandrel.rhino.declaration import Access, Waiting
from compas_spandrel.rhino.host import baking
from compas_spandrel.rhino.host.document import Document
from compas_spandrel.rhino.trees import Tree

PATIENCE_S = 1.0
LISTED = 10


class Canvas:
    baking = baking

    def __init__(self, component: GH_Component) -> None:
        self._component = component
        self.document = Document()

    def error(self, text: str) -> None:
        self._component.AddRuntimeMessage(GH_RuntimeMessageLevel.Error, text)

    def warn(self, text: str) -> None:
        self._component.AddRuntimeMessage(GH_RuntimeMessageLevel.Warning, text)

    def warn_of_each(self, texts: Iterable[str]) -> None:
        listed = list(texts)
        for text in listed[:LISTED]:
            self.warn(text)
        if len(listed) > LISTED:
            self.warn(f"And {len(listed) - LISTED:,} more. Each keeps its place in the outputs, with its reason.")

    def remark(self, text: str) -> None:
        self._component.AddRuntimeMessage(GH_RuntimeMessageLevel.Remark, text)

    def label(self, text: str) -> None:
        self._component.Message = text

    def is_wired(self, name: str) -> bool:
        index = self._component.Params.IndexOfInputParam(name)
        return index >= 0 and self._component.Params.Input[index].SourceCount > 0

    def would_repeat(self, name: str, access: Access) -> bool:
        """Whether this input has so much data that Grasshopper runs the component more than once."""
        index = self._component.Params.IndexOfInputParam(name)
        if index < 0 or access == Access.TREE:
            return False
        data = self._component.Params.Input[index].VolatileData
        return (data.DataCount if access == Access.ITEM else data.PathCount) > 1

    def wait_for_run(self, seconds: float, run: bool) -> None:
        """Hold back work that would stall the sliders."""
        if seconds > PATIENCE_S and not run:
            raise Waiting(f"This would take about {seconds:,.0f} s. Set run to True to start; Escape stops it.")

    def progress(self, rows: int) -> None:
        if GH_Document.IsEscapeKeyDown():
            raise Waiting("Stopped by Escape. Recompute to start again.")

    def definition_folder(self) -> Path | None:
        definition = self._component.OnPingDocument().FilePath
        return Path(definition).parent if definition else None

    def resolve(self, path: str) -> Path:
        """Return a path as seen from the saved definition."""
        return (self.definition_folder() or Path()) / path

    def named(self, name: str, items: list[Any]) -> dict[str, list[Any]]:
        """Share a list input's items out by the name of the wire that each came along."""
        found, start = {}, 0
        for wire, source in self._sources(name).items():
            found[wire] = items[start : start + source.VolatileDataCount]
            start += source.VolatileDataCount
            if not found[wire]:
                raise Waiting(f"{name}: {wire} gives no data.")
        return found

    def ranges(self, name: str) -> dict[str, tuple[float, float]]:
        """Return the range of each slider on an input, by its name."""
        found = {}
        for wire, source in self._sources(name).items():
            if not isinstance(source, GH_NumberSlider):
                raise InputError(f"{name}: {wire} is not a number slider")
            ends: list[Any] = [source.Slider.Minimum, source.Slider.Maximum]
            found[wire] = System.Decimal.ToDouble(ends[0]), System.Decimal.ToDouble(ends[1])
        return found

    def _sources(self, name: str) -> dict[str, Any]:
        if not self.is_wired(name):
            return {}
        if self.would_repeat(name, Access.LIST):
            raise InputError(f"{name}: its wires have different paths. Flatten each of them, and not this input.")
        wires = self._component.Params.Input[self._component.Params.IndexOfInputParam(name)].Sources
        # Python.NET shows an object as the interface that it was declared with.
        sources: list[Any] = [getattr(wire, "__implementation__", wire) for wire in wires]
        named = {source.NickName.strip(): source for source in sources}
        if "" in named or len(named) < len(sources):
            raise InputError(f"{name}: give each wired slider or parameter a name of its own.")
        return named

    def user_objects_folder(self) -> Path:
        return Path(Grasshopper.Folders.DefaultUserObjectFolder)

    def package_folders(self) -> list[Path]:
        return package_folders()


def package_folders() -> list[Path]:
    return [Path(folder.FullName) for folder in HostUtils.GetActivePlugInVersionFolders()]


def from_data_tree(tree: Any) -> Tree:
    paths = list(tree.Paths)
    return Tree([tuple(path.Indices) for path in paths], [list(tree.Branch(path)) for path in paths])


def to_data_tree(tree: Tree) -> Any:
    # The stubs lack DataTree, and do not know that an Array takes a list.
    made = Grasshopper.DataTree[object]()  # pyright: ignore[reportAttributeAccessIssue]
    add, indices_of = made.Add, System.Array[int]
    for indices, branch in zip(tree.paths, tree.branches):
        path = GH_Path(indices_of(list(indices)))  # pyright: ignore[reportCallIssue, reportAbstractUsage]
        made.EnsurePath(path)
        for item in branch:
            add(item, path)
    return made
