"""What each candidate costs by itself, and the few that are worth searching."""

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.timeline import blocks
from .lattice import Lattice
from .sweep import NONE, WIDTH
from .weights import Weights

COIN = 16  # what a unit of distance from the ideal costs
_GRAYISH = 80  # a chroma of 0.005
_DARK = 3300  # a lightness of 0.2
_PLACE_BITS = 9  # for a candidate's place in the lattice, which is sorted along with its cost
_DEAREST = 2 ** (31 - _PLACE_BITS) - 1


def _with_chroma(lab: Ints) -> Floats:
    """L, a, b and chroma, on the first axis."""
    lightness, a, b = np.moveaxis(lab, -1, 0).astype(np.float32)
    return np.stack([lightness, a, b, np.sqrt(a * a + b * b)])


def _costs(shown: Floats, ideal: Floats, prominence: Floats, tinted: Floats, error: float, weights: Weights) -> Floats:
    """Only arithmetic and square roots, element by element, so that every CPU rounds alike."""
    lightness, a, b, chroma = np.square(shown - ideal)
    sideways = a + b
    hue = np.maximum(sideways - chroma, 0)
    drain = chroma * (shown[3] < ideal[3])
    colorfulness = ideal[3] + _GRAYISH
    tint = weights.hue * np.sqrt(hue) + (weights.stray * prominence * hue + weights.drain * drain) / colorfulness
    lag = lightness * (shown[0] + _DARK) / (ideal[0] + _DARK)  # near black, too light shows far more than too dark
    costs: Floats = np.sqrt(lightness + sideways) + weights.lag / error * prominence * lag + tinted * tint
    return costs


def _cheapest(candidates: Ints, costs: Ints, sure: int) -> tuple[Ints, Ints]:
    """Along the last axis. Where there are too few, the last is repeated."""
    places = np.arange(costs.shape[-1], dtype=np.int32)
    keys = np.ascontiguousarray(np.where(candidates == NONE, _DEAREST, costs) << _PLACE_BITS | places)
    keys[..., sure:].sort(axis=-1)
    best = keys.take(np.arange(WIDTH), axis=-1, mode="clip")
    return np.take_along_axis(candidates, best % 2**_PLACE_BITS, axis=-1), best >> _PLACE_BITS


def shortlist(lattice: Lattice, entries: Ints, prominence: Floats, error: float, weights: Weights) -> tuple[Ints, Ints]:
    """By (entry, moment): the sure candidates and then the cheapest, and their costs. `error` is `linear`'s."""
    offered, _, moments = lattice.candidates.shape
    colors, ideal = _with_chroma(lattice.colors[:, :3]), _with_chroma(lattice.ideal)
    prominence, tinted = (array.astype(np.float32)[:, None] for array in (prominence, ~lattice.on_ladder))
    kept, kept_costs = [], []
    for block in blocks(entries, 8 * moments * offered):  # small enough to stay in the cache
        candidates = lattice.candidates[:, block]
        shown = colors.take(candidates, axis=1, mode="clip")
        costs = _costs(shown, ideal[:, None, block], prominence[block], tinted[block], error, weights)
        costs = np.minimum(COIN * costs, _DEAREST - 1).astype(np.int32)
        candidates, costs = (np.moveaxis(array, 0, -1) for array in (candidates, costs))
        if offered != WIDTH:
            candidates, costs = _cheapest(candidates, costs, lattice.sure)
        kept.append(candidates)
        kept_costs.append(costs)
    return np.ascontiguousarray(np.concatenate(kept)), np.ascontiguousarray(np.concatenate(kept_costs))
