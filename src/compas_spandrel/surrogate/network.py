"""A small tanh network with one output, added to a plane."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.surrogate.function import Function

# Rows at a time: the activations stay in cache, and BLAS does not wake its threads.
BLOCK = 1024


@dataclass(frozen=True)
class Network(Function):
    """Features are [feature, row]. Each matrix is [out, in + 1], with the bias in its last column."""

    KIND = "network"
    plane: Array
    layers: tuple[Array, ...]

    def outputs(self, x: Array) -> Array:
        return self(x.T)[:, None]

    def __call__(self, features: Array) -> Array:
        result = self.plane[:-1] @ features + self.plane[-1]
        for start in range(0, len(result), BLOCK):
            result[start : start + BLOCK] += self.activations(features[:, start : start + BLOCK])[-1][0]
        return result

    def activations(self, features: Array) -> list[Array]:
        """Return the input of each layer, then the output of the last. The plane is left out."""
        states = [features]
        for layer in self.layers:
            state = layer[:, :-1] @ states[-1]
            state += layer[:, -1:]
            states.append(state if layer is self.layers[-1] else np.tanh(state, out=state))
        return states

    def sensitivities(self, states: list[Array]) -> list[Array]:
        """Return the derivative of the output by each layer's weighted sums, from `activations`."""
        found = [np.ones_like(states[-1])]
        for layer, state in zip(self.layers[:0:-1], states[-2:0:-1]):
            found.insert(0, (layer[:, :-1].T @ found[0]) * (1 - state**2))
        return found

    def gradient(self, features: Array) -> Array:
        """Return the derivative of the output by each feature, as [feature, row]."""
        return self.layers[0][:, :-1].T @ self.sensitivities(self.activations(features))[0] + self.plane[:-1, None]
