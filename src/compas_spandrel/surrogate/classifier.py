"""A classifier on raw features. It has no band, so it only ever proposes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from compas_spandrel.arrays import Array
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import archive
from compas_spandrel.surrogate.function import Function

KIND = "classifier"


@dataclass(frozen=True)
class Classifier:
    function: Function
    classes: Array
    scores: dict[str, Any]

    def predict(self, x: Array) -> Array:
        """Return the class of each of [row, feature]."""
        return self.classes[self.function.outputs(x).argmax(axis=1)]

    def save(self, path: PathLike) -> None:
        arrays = {"classes": self.classes}
        archive.save(path, KIND, {"function": self.function.pack("f", arrays), "scores": self.scores}, arrays)

    @classmethod
    def load(cls, path: PathLike) -> Classifier:
        with archive.reading(path, KIND) as (header, arrays):
            return cls(Function.unpack(header["function"], arrays), arrays["classes"], header["scores"])
