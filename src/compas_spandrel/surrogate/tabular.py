"""Predict a whole table, row for row."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns
from compas_spandrel.surrogate.regressor import Regressor


def predict_columns(model: Regressor, columns: Columns, names: Sequence[str]) -> dict[str, Array]:
    """Return each target with its band. `names` are the columns that hold the model's inputs, in order."""
    x = np.column_stack([columns.numbers(name, variable.unit) for name, variable in zip(names, model.inputs)])
    valid = columns.valid()
    x[~valid] = np.nan
    results, inside = {}, valid.copy()
    for target in model.targets:
        prediction = model.predict(x, target)
        results.update({target: prediction.value, f"{target}_low": prediction.low, f"{target}_high": prediction.high})
        inside &= prediction.inside
    status, message = np.full(len(x), "pass", dtype=object), np.full(len(x), "", dtype=object)
    status[~inside], message[~inside] = "fail", "outside the model's domain: runs failed near here"
    for name, variable, values in zip(names, model.inputs, x.T):
        beyond = ~inside & ((values < variable.low) | (values > variable.high))
        message[beyond] = f"outside the model's domain: {name} is not from {variable.low:g} to {variable.high:g}"
    for row in columns.faults:
        status[row], message[row] = "invalid", columns.message(row)
    return {**results, "inside": inside, "status": status, "message": message}
