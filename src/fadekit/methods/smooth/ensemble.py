"""Entries planned together.

Alone, each entry would take its own cheapest path, and they would all jump on the same frames and pass each other in
lightness. So, in a few sweeps, each is planned again against the paths that the others then have.
While error or inversions stay above the baseline's, each sweep gives them more weight.
"""

import numpy as np

from ...analysis.quality import DISTINCT, count_pairs
from ...model.arrays import Floats, Ints
from .lattice import Lattice, along, cheapest
from .taste import Taste

_PRESSURES = (0.2, 0.35, 0.6, 1, 1, 1, 1)  # on inversions and jolt, in each sweep
_GAIN = 10  # the weight that error gains in a sweep, for each time that it is over its budget
_GROUPS = 16  # in a sweep; a group's entries are planned at once
_RIVALS = 48  # entries to compare lightness with


def _disorder(candidates: Floats, ideal: Floats, rivals: Floats, rivals_ideal: Floats) -> Floats:
    """Of lightnesses: the shares of rivals that each (moment, entry, candidate) would invert, and would match."""
    gap = rivals_ideal.T[:, :, None] - ideal
    shown = rivals.T[:, :, None]
    above, below = np.where(gap > DISTINCT, shown, np.inf), np.where(gap < -DISTINCT, shown, -np.inf)
    wrong = (above[..., None] < candidates) | (below[..., None] > candidates)
    level = np.where(np.abs(gap) > DISTINCT, shown, np.inf)[..., None] == candidates
    return np.array([found.sum(axis=0, dtype=np.uint8) for found in (wrong, level)], np.float32) / len(gap)


def _moved(lab: Floats) -> Floats:
    distance: Floats = np.linalg.norm(np.diff(lab, axis=0), axis=2)
    return distance


def negotiate(lattice: Lattice, ideal: Floats, baseline: Floats, still: Floats, weights: Floats, taste: Taste) -> Ints:
    """The values of each (moment, entry).

    `ideal` and `baseline` are paths in Oklab, and `still` is the lightness of the entries that don't move.
    `weights[view, entry]` is the entry's part of the screen, in each way of looking at it.
    """
    moments, entries = ideal.shape[:2]
    moves, distance = lattice.moves(taste)
    path = cheapest(lattice.cost, moves.copy())

    errors = np.linalg.norm(lattice.lab - ideal[:, :, None], axis=3).astype(np.float32)
    budget, care = taste.error * (np.linalg.norm(baseline - ideal, axis=2).mean() + 1e-9), 0.0
    tolerated, order = count_pairs(baseline[..., 0], ideal[..., 0])[0] + 1, 1.0
    shares = (weights / ((_moved(baseline) @ weights.T).max(axis=0)[:, None] + 1e-9)).astype(np.float32)
    heft = (weights / weights.sum(axis=1, keepdims=True)).mean(axis=0).astype(np.float32)
    moved = _moved(along(lattice.lab, path))
    lightness = lattice.lab[..., 0].copy()
    everyone = np.column_stack([ideal[..., 0], np.broadcast_to(still, (moments, len(still)))]).astype(np.float32)
    shown = np.column_stack([along(lightness, path), everyone[:, entries:]])
    groups, stride = min(_GROUPS, entries), -(-everyone.shape[1] // _RIVALS)

    for sweep, pressure in enumerate(_PRESSURES):
        care = max(0.0, care + _GAIN * float(along(errors, path).mean() / budget - 1))
        if pressure == 1:
            order *= float(np.clip(count_pairs(shown[:, :entries], ideal[..., 0])[0] / tolerated, 1, 3))
        for first in range(groups):
            group, rivals = slice(first, entries, groups), slice((sweep + first) % stride, None, stride)
            wrong, level = _disorder(lightness[:, group], everyone[:, group], shown[:, rivals], everyone[:, rivals])
            disorder = order * taste.inversion * wrong + taste.merge * level
            cost = lattice.cost[:, group] + care * errors[:, group] + pressure * disorder
            price = pressure * taste.jolt * moments / heft[group, None, None]
            priced = moves[:, group].copy()
            for share, free in zip(shares, taste.free_jolt, strict=False):
                over = distance[:, group] * share[group, None, None]
                over += ((moved @ share)[:, None] - moved[:, group] * share[group] - free)[:, :, None, None]
                priced += np.square(np.maximum(over, 0, out=over), out=over) * price
            path[:, group] = cheapest(cost, priced)
            lab = along(lattice.lab[:, group], path[:, group])
            shown[:, group], moved[:, group] = lab[..., 0], _moved(lab)
    return along(lattice.values, path)
