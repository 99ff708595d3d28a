"""Train a network by Levenberg-Marquardt, with Bayesian regularisation.

On a few thousand noise-free runs this reaches errors a hundred times below those of gradient descent.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.surrogate.network import Network

_MAX_DAMPING = 1e8
_EVIDENCE_INTERVAL = 10


def fit_network(
    training: tuple[Array, Array], validation: tuple[Array, Array], hidden: Sequence[int], epochs: int, seed: int
) -> Network:
    """Fit ([feature, row], target) pairs, and return the epoch's network that does best on the validation rows."""
    features, target = training
    plane = np.linalg.lstsq(_with_ones(features).T, target, rcond=None)[0]
    rest = target - plane @ _with_ones(features)
    scale = float(rest.std()) or 1.0
    sizes = [len(features), *hidden, 1]
    shapes = [(out, into + 1) for into, out in zip(sizes, sizes[1:])]
    ends = np.cumsum([rows * columns for rows, columns in shapes])[:-1]

    def network(weights: Array) -> Network:
        *inner, last = (part.reshape(shape) for part, shape in zip(np.split(weights, ends), shapes))
        return Network(plane, (*inner, scale * last))

    def errors(weights: Array, rows: tuple[Array, Array] = training) -> Array:
        return (network(weights)(rows[0]) - rows[1]) / scale

    rng = np.random.default_rng(seed)
    weights = np.concatenate([rng.normal(0, columns**-0.5, rows * columns) for rows, columns in shapes])
    identity = np.eye(len(weights))
    best, best_error = weights, np.inf
    damping, decay, error = 1.0, 0.0, errors(weights)
    for epoch in range(1, epochs + 1):
        jacobian = _weight_jacobian(network(weights), features)
        jacobian[: ends[-1]] /= scale
        normal = jacobian @ jacobian.T
        if epoch % _EVIDENCE_INTERVAL == 0:
            decay = _evidence_decay(normal, decay or damping, error, weights)
        gradient, cost = jacobian @ error + decay * weights, error @ error + decay * weights @ weights
        while damping < _MAX_DAMPING:
            trial = weights - np.linalg.solve(normal + (decay + damping) * identity, gradient)
            trial_error = errors(trial)
            if trial_error @ trial_error + decay * trial @ trial < cost:
                weights, error, damping = trial, trial_error, max(damping / 3, 1e-10)
                break
            damping *= 2
        validation_error = np.linalg.norm(errors(weights, validation))
        if validation_error < best_error:
            best, best_error = weights, float(validation_error)
        if damping >= _MAX_DAMPING:
            break
    return network(best)


def _with_ones(state: Array) -> Array:
    return np.vstack([state, np.ones(state.shape[1])])


def _weight_jacobian(network: Network, features: Array) -> Array:
    """Return the derivative of the output by each weight, as [weight, row]."""
    states = network.activations(features)
    pairs = zip(network.sensitivities(states), states)
    return np.vstack([(after[:, None] * _with_ones(before)).reshape(-1, features.shape[1]) for after, before in pairs])


def _evidence_decay(normal: Array, decay: float, error: Array, weights: Array) -> float:
    """MacKay's update of the weight decay, from the number of weights that the data determine."""
    eigenvalues = np.maximum(np.linalg.eigvalsh(normal), 0)
    determined = float((eigenvalues / (eigenvalues + decay)).sum())
    return determined / max(len(error) - determined, 1) * float(error @ error) / float(weights @ weights)
