"""Links: the other entries that an entry touches in a picture, or might pass in lightness in a palette."""

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.coverage import Coverage
from .sweep import LINKS, length

_BANDS = np.array([160, 320, 480, 640, 850, 1100, 1450, 1900, 2500])  # of mean lightness: 0.01 to 0.15
_FAINT = 500  # a contrast of 0.03


def evenly(ideal: Ints, areas: Ints) -> Coverage:
    """A bare palette, as if it were a picture in which every entry touched every other.

    The entries lighter than an entry fall into a few bands, and one from each band stands for it.
    """
    lightness = ideal[..., 0].sum(axis=1) // ideal.shape[1]
    by_lightness = lightness.argsort(kind="stable")
    ranks = np.arange(len(ideal))[:, None]
    borders = lightness[by_lightness].searchsorted(lightness[by_lightness, None] + _BANDS)
    borders[:, 0] = np.maximum(borders[:, 0] - 1, ranks[:, 0] + 1)
    for band in range(1, len(_BANDS)):  # in a small palette, each has one entry
        borders[:, band] = np.maximum(borders[:, band], borders[:, band - 1] + 1)
    borders = np.minimum(borders, len(ideal))
    sizes = np.diff(borders)
    delegates = np.minimum(borders[:, :-1] + ranks % np.maximum(sizes, 1), len(ideal) - 1)
    darker = by_lightness.repeat(sizes.shape[1])
    return Coverage.gather(areas, darker, by_lightness[delegates].ravel(), areas[darker] * sizes.ravel())


def strongest(coverage: Coverage, ideal: Ints) -> tuple[Ints, Floats]:
    """By (entry, link): the other entry, and their share of all edges, which is 0 where the links run out.

    Where an entry has too many, it keeps those with many edges and little contrast, which are the first to vanish.
    """
    middle = ideal[:, ideal.shape[1] // 2].astype(np.int32)
    contrast = length(middle.take(coverage.pairs[:, 0], 0) - middle.take(coverage.pairs[:, 1], 0))
    risk = coverage.edges / (contrast + _FAINT)
    one, other = coverage.pairs.ravel(), coverage.pairs[:, ::-1].ravel()
    safety = (2**24 * (1 - risk / (2 * risk.max(initial=1)))).astype(np.int64).repeat(2)

    # Sort by entry and then from the most at risk, as one key whose lowest bits say which link it is.
    ranked = np.sort(one << 50 | safety << 25 | np.arange(len(one))) % 2**25
    counts = np.bincount(one)
    place = np.arange(len(ranked)) - (counts.cumsum() - counts).repeat(counts)
    kept, place = ranked[place < LINKS], place[place < LINKS]

    others, shares = np.zeros((len(ideal), LINKS), np.int32), np.zeros((len(ideal), LINKS))
    others[one[kept], place] = other[kept]
    shares[one[kept], place] = coverage.edges[kept // 2] / coverage.edges.sum()
    return others, shares
