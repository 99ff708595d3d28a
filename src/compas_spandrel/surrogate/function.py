"""What every learner exports to: a dataclass of plain arrays that maps features to outputs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar

import numpy as np

from compas_spandrel.arrays import Array


class Function:
    """A field is an array, a tuple of arrays, or a tuple of other functions. That is all that is stored."""

    KIND: ClassVar[str]
    _KINDS: ClassVar[dict[str, type[Function]]] = {}

    def __init_subclass__(cls) -> None:
        Function._KINDS[cls.KIND] = cls

    def outputs(self, x: Array) -> Array:
        """Map [row, feature] to [row, output]: one value, or a score for each class."""
        raise NotImplementedError

    def pack(self, name: str, arrays: dict[str, Array]) -> dict[str, Any]:
        """Put the arrays in `arrays`, and return the description that `unpack` needs."""

        def put(key: str, value: Any) -> Any:
            if isinstance(value, tuple):
                return [put(f"{key}.{place}", item) for place, item in enumerate(value)]
            if isinstance(value, Function):
                return value.pack(key, arrays)
            arrays[key] = np.asarray(value)
            return key

        parts = {field.name: put(f"{name}.{field.name}", getattr(self, field.name)) for field in fields(self)}  # type: ignore[arg-type]
        return {"kind": self.KIND, **parts}

    @staticmethod
    def unpack(description: Any, arrays: Mapping[str, Array]) -> Any:
        if isinstance(description, str):
            return arrays[description]
        if isinstance(description, list):
            return tuple(Function.unpack(item, arrays) for item in description)
        parts = {key: Function.unpack(item, arrays) for key, item in description.items() if key != "kind"}
        return Function._KINDS[description["kind"]](**parts)


@dataclass(frozen=True)
class Mean(Function):
    KIND = "mean"
    members: tuple[Function, ...]

    def outputs(self, x: Array) -> Array:
        return np.add.reduce([member.outputs(x) for member in self.members]) / len(self.members)


@dataclass(frozen=True)
class Softmax(Function):
    """Scores as probabilities, so that classifiers of different kinds can be averaged."""

    KIND = "softmax"
    scores: Function
    sharpness: Array

    def outputs(self, x: Array) -> Array:
        return softmax(self.sharpness * self.scores.outputs(x))


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
