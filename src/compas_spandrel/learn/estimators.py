"""The learners that scikit-learn lacks, with its conventions."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.linalg import solve
from scipy.spatial.distance import cdist

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError, needs_extra
from compas_spandrel.learn.network import fit_network
from compas_spandrel.surrogate.function import Function, Softmax, softmax
from compas_spandrel.surrogate.learned import Kernel

with needs_extra("learn"):
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
    from sklearn.utils import check_array

MAX_KERNEL_ROWS = 8000


class NetworkRegressor(RegressorMixin, BaseEstimator):
    """The small tanh network of the shipped models. Its Bayesian weight decay needs no validation rows."""

    def __init__(self, width: int = 16, depth: int = 2, epochs: int = 500, random_state: int = 0) -> None:
        self.width, self.depth, self.epochs, self.random_state = width, depth, epochs, random_state

    def fit(self, X: Array, y: Array) -> NetworkRegressor:
        rows = check_array(X).T, np.asarray(y, dtype=float)
        self.network_ = fit_network(rows, rows, [self.width] * self.depth, self.epochs, self.random_state)
        return self

    def predict(self, X: Array) -> Array:
        return self.network_(check_array(X).T)

    def export(self) -> Function:
        return self.network_


class GaussianProcess(RegressorMixin, BaseEstimator):
    """A length for each feature, and noise, tuned by likelihood.

    `nu` is 2.5 for Matern's kernel, which copes with the kinks of a peak stress, or infinite for the Gaussian one.
    """

    def __init__(
        self, nu: float = 2.5, tuning_rows: int = 400, least_noise: float = 1e-7, random_state: int = 0
    ) -> None:
        self.nu, self.tuning_rows, self.least_noise, self.random_state = nu, tuning_rows, least_noise, random_state

    def fit(self, X: Array, y: Array) -> GaussianProcess:
        from sklearn.gaussian_process import GaussianProcessRegressor, kernels

        if self.nu not in (2.5, np.inf):
            raise InputError(f"nu: {self.nu} is not 2.5 or infinite")
        X, y = _kernel_rows(X, y)
        self.centre_, self.spread_ = y.mean(axis=0), y.std() or 1.0
        y = (y - self.centre_) / self.spread_
        kernel = kernels.ConstantKernel(1.0, (1e-2, 1e3)) * kernels.Matern(np.ones(X.shape[1]), (1e-2, 1e2), self.nu)
        kernel += kernels.WhiteKernel(max(1e-2, self.least_noise), (self.least_noise, 10))
        rows = np.random.default_rng(self.random_state).permutation(len(X))[: self.tuning_rows]
        tuned = GaussianProcessRegressor(kernel).fit(X[rows], y[rows]).kernel_
        self.process_ = GaussianProcessRegressor(tuned, optimizer=None).fit(X, y)
        return self

    def predict(self, X: Array) -> Array:
        return self.centre_ + self.spread_ * self.process_.predict(X)

    def export(self) -> Function:
        signal, points = self.process_.kernel_.k1, self.process_.X_train_
        weights = self.spread_ * signal.k1.constant_value * self.process_.alpha_.reshape(len(points), -1)
        return Kernel(
            points, np.asarray(signal.k2.length_scale), weights, np.asarray(self.centre_), np.array(self.nu == 2.5)
        )


class LSSVM(RegressorMixin, BaseEstimator):
    """Least-squares support vectors, with the kernel exp(-|x - x'|^2 / (2 length^2)).

    A setting that is None is chosen from a grid, by leave-one-out error.
    """

    def __init__(self, length: float | None = None, gamma: float | None = None) -> None:
        self.length, self.gamma = length, gamma

    def fit(self, X: Array, y: Array) -> LSSVM:
        X, y = _kernel_rows(X, y)
        lengths = [self.length] if self.length else np.geomspace(0.15, 5, 8).tolist()
        gammas = [self.gamma] if self.gamma else np.geomspace(1, 1e6, 7).tolist()
        settings, rows = (
            [(length, gamma) for length in lengths for gamma in gammas],
            slice(None, None, len(X) // 500 + 1),
        )
        self.length_, self.gamma_ = min(settings, key=lambda pair: _left_out_error(X[rows], y[rows], *pair))
        solution = solve(_bordered(X, self.length_, self.gamma_), np.insert(y, 0, 0, axis=0), assume_a="sym")
        self.points_, self.intercept_, self.dual_coef_ = X, solution[0], solution[1:]
        return self

    def predict(self, X: Array) -> Array:
        return _gaussian(check_array(X), self.points_, self.length_) @ self.dual_coef_ + self.intercept_

    def export(self) -> Function:
        weights = self.dual_coef_.reshape(len(self.points_), -1)
        return Kernel(self.points_, np.array(self.length_), weights, np.asarray(self.intercept_), np.array(False))


class LeastSquaresClassifier(ClassifierMixin, BaseEstimator):
    """Classifies by regression on one-hot classes."""

    SHARPNESS = 5.0

    def __init__(self, regressor: Any) -> None:
        self.regressor = regressor

    def fit(self, X: Array, y: Array) -> LeastSquaresClassifier:
        self.classes_, places = np.unique(y, return_inverse=True)
        self.regressor_ = clone(self.regressor).fit(X, np.eye(len(self.classes_))[places])
        return self

    def predict_proba(self, X: Array) -> Array:
        return softmax(self.SHARPNESS * self.regressor_.predict(X))

    def predict(self, X: Array) -> Array:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def export(self) -> Function:
        return Softmax(self.regressor_.export(), np.array(self.SHARPNESS))


def _kernel_rows(X: Array, y: Array) -> tuple[Array, Array]:
    if len(X) > MAX_KERNEL_ROWS:
        raise InputError(f"gp and lssvm take at most {MAX_KERNEL_ROWS:,} training rows: use another learner")
    return check_array(X, dtype=float, copy=True), np.asarray(y, dtype=float)


def _gaussian(a: Array, b: Array, length: float) -> Array:
    return np.exp(-cdist(a, b, "sqeuclidean") / (2 * length**2))


def _bordered(X: Array, length: float, gamma: float) -> Array:
    matrix = np.ones((len(X) + 1, len(X) + 1))
    matrix[0, 0], matrix[1:, 1:] = 0, _gaussian(X, X, length) + np.eye(len(X)) / gamma
    return matrix


def _left_out_error(X: Array, y: Array, length: float, gamma: float) -> float:
    inverse = np.linalg.inv(_bordered(X, length, gamma))[1:, 1:]
    return float((((inverse @ y).T / np.diag(inverse)) ** 2).sum())
