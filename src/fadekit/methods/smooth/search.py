"""The search: sweep a few times. Here, weights become the whole numbers that a sweep takes.

Measures are priced against what `linear` scores on them, so that one set of weights serves every machine and picture.
"""

from dataclasses import replace

import numpy as np

from ...model.arrays import Ints
from ...model.coverage import Coverage
from .judge import SCREEN, Judge, Scores
from .lattice import Lattice
from .shortlist import COIN, shortlist
from .sweep import MOST_PRICE, Prices, Problem, sweep
from .weights import Weights

_LINK = 2**10  # the weight of a link that has as large a share of the edges as its entry has of the area
_HUE_FLOOR = 0.1  # of error
_LARGE = 10_000  # entries times moments, from which every other sweep is enough
_GAIN = 14  # the weight that distance gains in a sweep, for each time that error is over its limit
_FAR_OVER = 1.1  # times that limit
_REPAIRS = 5  # further sweeps at most, while error is that far over or detail is worse than `linear`'s


def search(lattice: Lattice, paths: Ints, entries: Ints, coverage: Coverage, weights: Weights) -> None:
    """Improve the `paths[entry, moment]` of some entries, in place, against those of all. The largest go first."""
    if not len(entries):
        return
    judge = Judge(lattice, entries, coverage)
    linear = judge.scores(lattice.baseline)
    problem = _problem(lattice, judge, linear, weights)

    pressures = weights.pressures[:: 1 if paths[entries].size < _LARGE else 2]
    error_weight = 0.0
    for done, pressure in enumerate(pressures + (1,) * _REPAIRS, 1):
        sweep(problem, _prices(weights, pressure, error_weight, linear, paths.shape[1]), paths)
        error = judge.error(paths) / linear.error / weights.error_limit
        error_weight = max(0, error_weight + _GAIN * (error - 1))
        if done < len(pressures):
            continue
        if weights.detail and judge.lost_contrast(paths) > linear.lost_contrast:
            weights = replace(weights, detail=3 * weights.detail)
        elif error > _FAR_OVER:
            error_weight *= 2
        else:
            break


def _problem(lattice: Lattice, judge: Judge, linear: Scores, weights: Weights) -> Problem:
    """An entry's costs are for each unit of its own area."""
    planned, shares = judge.planned, judge.areas / SCREEN
    prominence = 1 + weights.prominence * shares
    weights = replace(weights, hue=weights.hue + weights.hue_ratio / max(linear.hue / linear.error, _HUE_FLOOR))
    candidates, costs = shortlist(lattice, planned, prominence, max(linear.error, 1), weights)
    wobbles = np.minimum(COIN * weights.wobble * prominence * candidates.shape[1], MOST_PRICE)
    link_weights = np.minimum(np.ceil(_LINK * judge.edge_shares / shares[:, None]), 2**24)
    links = np.stack([judge.others, link_weights], axis=-1)
    return Problem(
        colors=lattice.colors,
        ideal=lattice.ideal,
        areas=judge.areas.astype(np.int32),
        planned=planned.astype(np.int32),
        candidates=candidates,
        costs=costs,
        ways=lattice.ways[planned],
        wobbles=wobbles[planned].astype(np.int32),
        links=links[planned].astype(np.int32),
    )


def _prices(weights: Weights, pressure: float, error_weight: float, linear: Scores, moments: int) -> Prices:
    def price(weight: float, most: int = MOST_PRICE) -> int:
        return round(min(COIN * weight, most))

    per_link = pressure * 2**16 / _LINK
    gentle, firm = (price(pressure * weight * moments * linear.error / linear.jolt) for weight in weights.jolt)
    return Prices(
        error=price(error_weight),
        detail=price(per_link * weights.detail * linear.error / linear.lost_contrast, 2**22),
        order=price(per_link * weights.order * linear.error, 2**30),
        jolt=(gentle, firm, MOST_PRICE if pressure == 1 else firm),
        free_jolt=tuple(int(ratio * linear.jolt * SCREEN) for ratio in (*weights.free_jolt, weights.jolt_limit)),
    )
