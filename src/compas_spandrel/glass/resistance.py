"""The load at which a lite reaches a limit, and E1300's ratio of loads."""

from __future__ import annotations

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.glass.limits import Limit
from compas_spandrel.glass.loaded_lite import ALL, LoadedLite
from compas_spandrel.glass.response import Responder, Response

# Bounds on d ln(stress) / d ln(load), for peak and risk stress, over the whole model.
_SLOPES = (0.4, 2.0)
_ROOT_STEP = 3e-3
_ROOT_ITERATIONS = 30


def reserve_of(lite: LoadedLite, responder: Responder, limit: Limit, at_design: Response) -> tuple[Array, Array]:
    """Return the factor on the load at which a limit is reached, and the wider of the bands here and there.

    It is a secant search on logarithms, where the response is nearly a line. It stops at the model's limit.
    """
    [action], count = lite.actions, len(lite.rows)
    share = limit.share(ALL) * np.ones(count)
    query, section = lite.state(action, ALL, share)
    ceiling = np.log(action.model.load_limit(lite.rows, section.similar) / np.maximum(query.load, 1e-300))
    found, first_band = np.full(count, np.nan), np.ones(count)
    todo = (at_design.value > 0).nonzero()[0]
    first_band[todo] = at_design.high[todo] / at_design.value[todo]
    band, excess = first_band.copy(), np.log(at_design.value[todo] / limit.allowed[todo])
    position, slope, first = np.zeros(len(todo)), np.ones(len(todo)), query
    for iteration in range(_ROOT_ITERATIONS):
        target = np.minimum(position - excess / slope, ceiling[todo])
        step = target - position
        going = np.abs(step) > (_ROOT_STEP if iteration else 1e-7)  # The first slope is only a guess.
        found[todo] = np.where(going, np.nan, target)
        if not going.any():
            break
        todo, position, step, before = todo[going], target[going], step[going], excess[going]
        query, scale = lite.ask(action, limit.output, todo, share[todo] * np.exp(position))
        # A laminate softens under load, and so meets the model's limit a little sooner.
        reachable = np.minimum(query.load, first.load[todo] * np.exp(ceiling[todo]))
        value, high, _ = responder.estimate(query._replace(load=reachable), limit.output)
        band[todo] = np.maximum(first_band[todo], high / value)
        excess = np.log(value * (query.load / reachable) * scale / limit.allowed[todo])
        slope = np.minimum(np.maximum((excess - before) / step, _SLOPES[0]), _SLOPES[1])
    return np.exp(found), band


def ratio_of_loads(ratio: Array, reserve: Array, band: Array) -> Array:
    """Restate a ratio of stresses, band included, as one of loads. It stays on the same side of 1."""
    of_loads = band ** (1 / _SLOPES[0]) / reserve
    of_loads = np.where(np.isnan(of_loads), ratio, of_loads)
    return np.where(ratio <= 1, np.minimum(of_loads, 1), np.maximum(of_loads, np.nextafter(1, 2)))
