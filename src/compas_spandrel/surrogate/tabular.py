"""Predict a whole table, row for row."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.columns import Columns
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Variable
from compas_spandrel.surrogate.features import locate
from compas_spandrel.surrogate.regressor import Regressor
from compas_spandrel.units import plain


def read_inputs(variables: Sequence[Variable], columns: Columns, names: Sequence[str]) -> Array:
    """Return [row, input]. `names` are the columns that hold the variables. An invalid row is all NaN."""
    x = np.column_stack([_read(variable, columns, name) for variable, name in zip(variables, names)])
    x[~columns.valid()] = np.nan
    return x


def predict_columns(model: Regressor, columns: Columns, names: Sequence[str]) -> dict[str, Array]:
    """Return each target with its band, then `inside`, `status` and `message`."""
    x = read_inputs(model.inputs, columns, names)
    results, inside = {}, columns.valid()
    for name, target in model.targets.items():
        value, low, high, answered = model.predict(x, name)
        if target.classes:
            results[name] = np.array([*target.classes, ""], dtype=object)[np.nan_to_num(value, nan=-1).astype(int)]
        else:
            results.update({name: value, f"{name}_low": low, f"{name}_high": high})
        inside &= answered
    status, message = np.full(len(x), "pass", dtype=object), np.full(len(x), "", dtype=object)
    status[~inside], message[~inside] = "fail", "outside the model's domain: there are no solved runs like it"
    for variable, values in zip(model.inputs, x.T):
        beyond = ~inside & ~locate([variable], values[:, None])[1]
        message[beyond] = f"outside the model's domain: it knows {variable.describe()}"
    for row in columns.faults:
        status[row], message[row] = "invalid", columns.message(row)
    return {**results, "inside": inside, "status": status, "message": message}


def _read(variable: Variable, columns: Columns, name: str) -> Array:
    if not variable.choices:
        return columns.numbers(name, variable.unit)
    places = {plain(choice): float(place) for place, choice in enumerate(variable.choices)}

    def place_of(text: str) -> float:
        if text not in places:
            raise InputError(f"{text[:60]!r} is not one of {', '.join(variable.choices)}")
        return places[text]

    return columns.parsed(name, place_of, np.nan)
