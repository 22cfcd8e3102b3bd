"""The search: sweep a few times. Here, weights become the whole numbers that a sweep takes.

Measures are priced against what `linear` scores on them, so that one set of weights serves every machine and picture.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...model.arrays import Ints
from ...model.color import dot, hue_difference
from ...model.coverage import Coverage
from .lattice import Lattice
from .links import strongest
from .shortlist import COIN, shortlist
from .sweep import MOST_PRICE, Prices, Problem, length, movement, sweep
from .weights import Weights

_SCREEN = 2**20  # the sum of the areas
_LINK = 2**10  # the weight of a link that has as large a share of the edges as its entry has of the area
_DETAIL_FLOOR = 0.003  # less than this is not seen to be lost
_HUE_FLOOR = 0.1  # of error
_PROBES = 2**15  # links times moments that are enough to estimate detail
_LARGE = 10_000  # entries times moments, from which every other sweep is enough
_GAIN = 14  # the weight that distance gains in a sweep, for each time that error is over its limit
_FAR_OVER = 1.1  # times that limit
_REPAIRS = 5  # further sweeps at most, while error is that far over or detail is worse than `linear`'s


class _Judge:
    """Scores paths as the measures do, in the sweep's units."""

    def __init__(self, lattice: Lattice, entries: Ints, coverage: Coverage) -> None:
        self.lab = lattice.colors[:, :3].astype(np.int32)
        self.ideal = lattice.ideal.astype(np.int32)
        self.areas = np.maximum(coverage.areas / coverage.areas.sum() * _SCREEN, 1).astype(np.int64)
        self.planned = entries[np.argsort(-self.areas[entries], kind="stable")]
        self.others, self.edge_shares = strongest(coverage, lattice.ideal)

    def error(self, paths: Ints) -> float:
        """Of the planned entries."""
        areas = self.areas[self.planned]
        distances = length(self.lab.take(paths[self.planned], 0) - self.ideal[self.planned])
        return int(areas @ distances.sum(axis=1) + 1) / int(areas.sum() * paths.shape[1])

    def hue(self, paths: Ints) -> float:
        areas = self.areas[self.planned]
        shown, ideal = self.lab.take(paths[self.planned], 0), self.ideal[self.planned]
        hues = hue_difference(shown, ideal).astype(np.int64)
        return int(areas @ hues.sum(axis=1)) / int(areas.sum() * paths.shape[1])

    def jolt(self, paths: Ints) -> float:
        return int((self.areas @ movement(self.lab.take(paths, 0))).max() + 1) / _SCREEN

    def lost_contrast(self, paths: Ints) -> float:
        """On the mean edge and moment. A large problem is probed at only some moments."""
        moments = paths.shape[1]
        stride = max(1, min(np.count_nonzero(self.edge_shares) * moments // _PROBES, moments // 8))
        probed = slice(stride // 2, None, stride)
        one, link = np.nonzero(self.edge_shares)
        other = self.others[one, link]
        wanted, shown = (lab[one] - lab[other] for lab in (self.ideal[:, probed], self.lab[paths[:, probed]]))
        lost = 2 * dot(shown, wanted) < dot(wanted, wanted)
        contrast = length(wanted)
        by_link = (contrast * lost).sum(axis=1) + _DETAIL_FLOOR * contrast.sum(axis=1)
        return math.fsum(self.edge_shares[one, link] / 2 * by_link / lost.shape[1]) + 1e-9  # a pair has two links


class _Scores(NamedTuple):
    error: float
    hue: float
    jolt: float
    lost_contrast: float


def search(lattice: Lattice, paths: Ints, entries: Ints, coverage: Coverage, weights: Weights) -> None:
    """Improve the `paths[entry, moment]` of some entries, in place, against those of all. The largest go first."""
    if not len(entries):
        return
    judge = _Judge(lattice, entries, coverage)
    linear = _Scores(*(score(lattice.baseline) for score in (judge.error, judge.hue, judge.jolt, judge.lost_contrast)))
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


def _problem(lattice: Lattice, judge: _Judge, linear: _Scores, weights: Weights) -> Problem:
    """An entry's costs are for each unit of its own area."""
    planned, shares = judge.planned, judge.areas / _SCREEN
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


def _prices(weights: Weights, pressure: float, error_weight: float, linear: _Scores, moments: int) -> Prices:
    def price(weight: float, most: int = MOST_PRICE) -> int:
        return round(min(COIN * weight, most))

    per_link = pressure * 2**16 / _LINK
    gentle, firm = (price(pressure * weight * moments * linear.error / linear.jolt) for weight in weights.jolt)
    return Prices(
        error=price(error_weight),
        detail=price(per_link * weights.detail * linear.error / linear.lost_contrast, 2**22),
        order=price(per_link * weights.order * linear.error, 2**30),
        jolt=(gentle, firm, MOST_PRICE if pressure == 1 else firm),
        free_jolt=tuple(int(ratio * linear.jolt * _SCREEN) for ratio in (*weights.free_jolt, weights.jolt_limit)),
    )
