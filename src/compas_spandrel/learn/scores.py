"""Scores on unseen rows, in the target's own unit."""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array


def regression_scores(predicted: Array, truth: Array) -> dict[str, float]:
    error = predicted - truth
    mean_square = float(np.mean(error**2))
    return {
        "test_runs": len(truth),
        "mae": float(np.abs(error).mean()),
        "rmse": mean_square**0.5,
        "r2": 1 - mean_square / float(truth.var()) if np.ptp(truth) else float(mean_square == 0),
    }


def class_scores(predicted: Array, truth: Array) -> dict[str, float]:
    return {"test_runs": len(truth), "accuracy": float(np.mean(predicted == truth))}
