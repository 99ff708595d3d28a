"""MLP and ResNet in torch, on a GPU if there is one, with scikit-learn's conventions."""

from __future__ import annotations

from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import needs_extra
from compas_spandrel.surrogate.function import Function, Softmax, softmax
from compas_spandrel.surrogate.learned import Layers

with needs_extra("torch"):
    import torch
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import check_array

_BATCH = 256


class _Stack(torch.nn.Module):
    """The same arithmetic as `Layers`."""

    def __init__(self, features: int, width: int, depth: int, outputs: int, residual: bool) -> None:
        super().__init__()
        sizes = [features, *[width] * (2 * depth + 1 if residual else depth), outputs]
        self.layers = torch.nn.ModuleList(torch.nn.Linear(a, b) for a, b in zip(sizes, sizes[1:]))
        self.residual = residual

    def forward(self, x: Any) -> Any:
        first, *middle, last = self.layers
        state = torch.tanh(first(x))
        for i in range(0, len(middle), 2 if self.residual else 1):
            inner = torch.tanh(middle[i](state))
            state = state + middle[i + 1](inner) if self.residual else inner
        return last(state)


class _Deep(BaseEstimator):
    def __init__(
        self,
        residual: bool = False,
        width: int = 64,
        depth: int = 3,
        learning_rate: float = 0.01,
        steps: int = 3000,
        random_state: int = 0,
    ) -> None:
        self.residual, self.width, self.depth = residual, width, depth
        self.learning_rate, self.steps, self.random_state = learning_rate, steps, random_state

    def _train(self, X: Array, target: Any, outputs: int, loss: Any) -> None:
        self.device_ = "cuda" if torch.cuda.is_available() else "cpu"
        x, target = torch.tensor(check_array(X), dtype=torch.float32).to(self.device_), target.to(self.device_)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self.random_state)
            module = _Stack(x.shape[1], self.width, self.depth, outputs, self.residual).to(self.device_)
            optimiser = torch.optim.Adam(module.parameters())
            schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, self.learning_rate, total_steps=self.steps)
            for rows in torch.randint(len(x), (self.steps, min(_BATCH, len(x)))).to(self.device_):
                optimiser.zero_grad()
                loss(module(x[rows]), target[rows]).backward()
                optimiser.step()
                schedule.step()
        self.module_ = module.cpu().double().requires_grad_(False)

    def _outputs(self, X: Array) -> Array:
        return self.module_(torch.tensor(check_array(X, dtype=float))).numpy()

    def _layers(self) -> Layers:
        layers: Any = self.module_.layers
        weights, biases = [layer.weight.numpy().T.copy() for layer in layers], [layer.bias.numpy() for layer in layers]
        return Layers(tuple(weights), tuple(biases), np.array(self.residual))


class DeepRegressor(RegressorMixin, _Deep):
    def fit(self, X: Array, y: Array) -> DeepRegressor:
        centre, spread = float(np.mean(y)), float(np.std(y)) or 1.0
        target = torch.tensor((np.reshape(y, (-1, 1)) - centre) / spread, dtype=torch.float32)
        self._train(X, target, 1, torch.nn.MSELoss())
        last: Any = self.module_.layers[-1]
        last.weight.mul_(spread)
        last.bias.mul_(spread).add_(centre)
        return self

    def predict(self, X: Array) -> Array:
        return self._outputs(X)[:, 0]

    def export(self) -> Function:
        return self._layers()


class DeepClassifier(ClassifierMixin, _Deep):
    def fit(self, X: Array, y: Array) -> DeepClassifier:
        self.classes_, places = np.unique(y, return_inverse=True)
        self._train(X, torch.tensor(places), len(self.classes_), torch.nn.CrossEntropyLoss())
        return self

    def predict_proba(self, X: Array) -> Array:
        return softmax(self._outputs(X))

    def predict(self, X: Array) -> Array:
        return self.classes_[self._outputs(X).argmax(axis=1)]

    def export(self) -> Function:
        return Softmax(self._layers(), np.array(1.0))
