"""A learned function for each target, with the domain it may answer in and the band its errors keep to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Variable
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import archive
from compas_spandrel.surrogate.features import cell_of, encode, locate
from compas_spandrel.surrogate.function import Function
from compas_spandrel.surrogate.network import Network

KIND = "regressor"


class Prediction(NamedTuple):
    """Outside the domain there is no answer: the value and its bounds are NaN."""

    value: Array
    low: Array
    high: Array
    inside: Array


class Surrogate(Protocol):
    def predict(self, x: Array, target: str) -> Prediction:
        """Predict one target from [row, input]."""


@dataclass(frozen=True)
class Target:
    unit: str
    logarithmic: bool
    """Whether the function gives the logarithm. The band and interval are then factors, and else distances."""
    function: Function
    band: Array
    """The band in each cell of a regular grid over the domain. NaN puts a cell outside the domain."""
    interval: float
    """Holds 99 % of runs like those that were sampled. It is narrower than the band, and never decides a pass."""
    classes: Sequence[str] = ()
    """Makes it a classification: the value is a place in these, and has no bounds."""

    @property
    def coverage(self) -> float:
        """The share of the cells that are in the domain."""
        return float(np.isfinite(self.band).mean())

    def bounded(self, value: Array, width: Any, inside: Array) -> Prediction:
        if self.classes:
            return Prediction(value, value * np.nan, value * np.nan, inside)
        if self.logarithmic:
            return Prediction(value, value / width, value * width, inside)
        return Prediction(value, value - width, value + width, inside)


@dataclass(frozen=True)
class Regressor:
    problem: str
    inputs: tuple[Variable, ...]
    targets: dict[str, Target]
    scores: dict[str, Any]
    anchors: Array | None = None
    """A table's rows, as features. They need not fill their ranges, so the domain is then only what is near them."""
    reach: float = 0.0

    def __repr__(self) -> str:
        return f"Surrogate of {self.problem}: {', '.join(v.name for v in self.inputs)} -> {', '.join(self.targets)}"

    def predict(self, x: Array, target: str) -> Prediction:
        """Return values with the guard's band. A category is given by its place in the input's choices."""
        model = self._target(target)
        shares, inside = locate(self.inputs, x)
        features = encode(self.inputs, shares).T
        if self.anchors is not None:
            inside &= self._anchor_tree.query(features)[0] <= self.reach
        outputs = model.function.outputs(features)
        value = outputs.argmax(axis=1).astype(float) if model.classes else outputs[:, 0]
        band = model.band.take(cell_of(shares, model.band.shape))
        inside &= np.isfinite(band)
        value[~inside] = np.nan
        return model.bounded(np.exp(value) if model.logarithmic else value, band, inside)

    def interval(self, x: Array, target: str) -> Prediction:
        """Return values with their 99 % interval."""
        model, (value, _, _, inside) = self._target(target), self.predict(x, target)
        return model.bounded(value, model.interval, inside)

    def jacobian(self, x: Array, target: str) -> Array:
        """Return the derivative of the value by each input, as [row, input]."""
        model, value = self._target(target), self.predict(x, target).value
        if not isinstance(model.function, Network) or any(variable.choices for variable in self.inputs):
            raise InputError("only the network learner has a jacobian, and only on numbers")
        x = np.asarray(x, dtype=float)
        slopes = 2 * model.function.gradient(encode(self.inputs, locate(self.inputs, x)[0]))
        slopes *= [variable.unit_slope(column) for variable, column in zip(self.inputs, x.T)]
        return (slopes * (value if model.logarithmic else np.where(np.isnan(value), np.nan, 1))).T

    def save(self, path: PathLike) -> None:
        arrays, targets = {} if self.anchors is None else {"anchors": self.anchors}, {}
        for number, (name, model) in enumerate(self.targets.items()):
            arrays[f"{number}.band"] = model.band
            targets[name] = {
                **vars(model),
                "band": f"{number}.band",
                "function": model.function.pack(str(number), arrays),
            }
        inputs = [asdict(variable) for variable in self.inputs]
        header = {"problem": self.problem, "inputs": inputs, "targets": targets, "scores": self.scores}
        archive.save(path, KIND, {**header, "reach": self.reach}, arrays)

    @classmethod
    def load(cls, path: PathLike) -> Regressor:
        with archive.reading(path, KIND) as (header, arrays):
            targets = {
                name: Target(**{**entry, **{key: Function.unpack(entry[key], arrays) for key in ("band", "function")}})
                for name, entry in header["targets"].items()
            }
            inputs = tuple(Variable(**variable) for variable in header["inputs"])
            regressor = cls(
                header["problem"], inputs, targets, header["scores"], arrays.get("anchors"), header.get("reach", 0.0)
            )
            for name in targets:  # Arrays that do not fit each other fail here, while the file's name is known.
                regressor.predict(np.array([[variable.high for variable in inputs]]), name)
            return regressor

    @cached_property
    def _anchor_tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.anchors)

    def _target(self, name: str) -> Target:
        if name not in self.targets:
            raise InputError(f"the model has no target {name!r}: it predicts {', '.join(self.targets)}")
        return self.targets[name]
