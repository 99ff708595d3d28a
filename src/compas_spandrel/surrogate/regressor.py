"""A network for each target, with the domain it may answer in and the band its errors keep to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Variable
from compas_spandrel.storage import PathLike
from compas_spandrel.surrogate import archive
from compas_spandrel.surrogate.network import Network

KIND = "network"
_ROUNDING = 1e-12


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
    """Whether the network gives the logarithm. The band is then a factor, and else a distance."""
    network: Network
    band: Array
    """The band in each cell of a regular grid over the domain. NaN puts a cell outside the domain."""

    @property
    def coverage(self) -> float:
        """The share of the cells that are in the domain."""
        return float(np.isfinite(self.band).mean())


@dataclass(frozen=True)
class Regressor:
    problem: str
    inputs: tuple[Variable, ...]
    targets: dict[str, Target]
    scores: dict[str, Any]

    def predict(self, x: Array, target: str) -> Prediction:
        model = self._target(target)
        shares, inside = locate(self.inputs, x)
        value = model.network(2 * shares - 1)
        band = model.band.take(cell_of(shares, model.band.shape))
        inside &= np.isfinite(band)
        value[~inside] = np.nan
        if not model.logarithmic:
            return Prediction(value, value - band, value + band, inside)
        np.exp(value, out=value)
        return Prediction(value, value / band, value * band, inside)

    def jacobian(self, x: Array, target: str) -> Array:
        """Return the derivative of the value by each input, as [row, input]."""
        model, value = self._target(target), self.predict(x, target).value
        x = np.asarray(x, dtype=float)
        slopes = 2 * model.network.gradient(2 * locate(self.inputs, x)[0] - 1)
        slopes *= [variable.unit_slope(column) for variable, column in zip(self.inputs, x.T)]
        return (slopes * (value if model.logarithmic else np.where(np.isnan(value), np.nan, 1))).T

    def save(self, path: PathLike) -> None:
        arrays = {}
        for number, model in enumerate(self.targets.values()):
            arrays.update({f"{number}.plane": model.network.plane, f"{number}.band": model.band})
            arrays.update({f"{number}.layer{depth}": layer for depth, layer in enumerate(model.network.layers)})
        targets = [
            {"name": name, "unit": model.unit, "logarithmic": model.logarithmic, "layers": len(model.network.layers)}
            for name, model in self.targets.items()
        ]
        inputs = [asdict(variable) for variable in self.inputs]
        header = {"problem": self.problem, "inputs": inputs, "targets": targets, "scores": self.scores}
        archive.save(path, KIND, header, arrays)

    @classmethod
    def load(cls, path: PathLike) -> Regressor:
        with archive.reading(path, KIND) as (header, arrays):
            targets = {}
            for number, entry in enumerate(header["targets"]):
                layers = tuple(arrays[f"{number}.layer{depth}"] for depth in range(entry["layers"]))
                network = Network(arrays[f"{number}.plane"], layers)
                targets[entry["name"]] = Target(entry["unit"], entry["logarithmic"], network, arrays[f"{number}.band"])
            inputs = tuple(Variable(**variable) for variable in header["inputs"])
            regressor = cls(header["problem"], inputs, targets, header["scores"])
            for name in targets:  # Arrays that do not fit each other fail here, while the file's name is known.
                regressor.predict(np.array([[variable.high for variable in inputs]]), name)
            return regressor

    def _target(self, name: str) -> Target:
        if name not in self.targets:
            raise InputError(f"the model has no target {name!r}: it predicts {', '.join(self.targets)}")
        return self.targets[name]


def locate(inputs: Sequence[Variable], x: Array) -> tuple[Array, Array]:
    """Return rows as [input, row] on the unit box, and which are within it. The others are put at a corner."""
    x = np.asarray(x, dtype=float)
    if x.ndim != 2 or x.shape[1] != len(inputs):
        raise InputError(f"expected rows of ({', '.join(variable.name for variable in inputs)}), not shape {x.shape}")
    shares = np.empty(x.shape[::-1])
    with np.errstate(divide="ignore", invalid="ignore"):
        for share, variable, column in zip(shares, inputs, x.T):
            share[:] = variable.to_unit(column)
    inside: Any = np.logical_and.reduce(np.abs(shares - 0.5) <= 0.5 + _ROUNDING)
    for share, variable in zip(shares, inputs):
        if variable.low == variable.high:
            inside &= np.abs(share) <= _ROUNDING
    if not inside.all():
        shares[:, ~inside] = 0
    return shares, inside


def cell_of(shares: Array, grid: tuple[int, ...]) -> Array:
    """Return the flat index of each row's cell."""
    cells = np.zeros(shares.shape[1], dtype=np.intp)
    for share, count in zip(shares, grid):
        cells *= count
        cells += (share * (count * (1 - 2 * _ROUNDING))).astype(np.intp)
    return cells
