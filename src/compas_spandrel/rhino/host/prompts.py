"""Rhino's command line."""

from __future__ import annotations

import Rhino
import scriptcontext  # pyright: ignore[reportMissingImports]
from Rhino.Commands import Result
from Rhino.DocObjects import ObjectType
from Rhino.Geometry import GeometryBase
from Rhino.Input import RhinoGet

from compas_spandrel.rhino.host.baking import OWNER_KEY


class Cancelled(Exception):
    """The user pressed Escape."""


def pick(prompt: str) -> list[tuple[str, GeometryBase]]:
    """Return the name and geometry of each picked object, leaving out what Spandrel baked."""
    kinds = ObjectType.Curve | ObjectType.Brep | ObjectType.Extrusion | ObjectType.Mesh  # pyright: ignore[reportOperatorIssue]
    result, references = RhinoGet.GetMultipleObjects(prompt, False, kinds)
    if result != Result.Success:
        raise Cancelled
    picked = [(reference.Object().Attributes, reference.Geometry()) for reference in references]
    return [(attributes.Name or "", shape) for attributes, shape in picked if not attributes.GetUserString(OWNER_KEY)]


def ask(prompt: str, default: str) -> str:
    """Offer the last answer to this prompt, or else the default."""
    answers = scriptcontext.sticky.setdefault("compas_spandrel", {})
    offered = answers.get(prompt, default)
    result, answer = RhinoGet.GetString(prompt, True, offered)
    if result not in (Result.Success, Result.Nothing):
        raise Cancelled
    answers[prompt] = answer or offered
    return str(answers[prompt])


def say(text: str) -> None:
    Rhino.RhinoApp.WriteLine(text)


def progress(rows: int) -> None:
    if scriptcontext.escape_test(False):
        raise Cancelled
