"""The measures that steer the search, taken on its own whole numbers."""

import math
from typing import NamedTuple

import numpy as np

from ...model.arrays import Ints
from ...model.color import dot, hue_difference
from ...model.coverage import Coverage
from .lattice import Lattice
from .links import strongest
from .sweep import length, movement

SCREEN = 2**20  # the sum of the areas
_DETAIL_FLOOR = 0.003  # less than this is not seen to be lost
_PROBES = 2**15  # links times moments that are enough to estimate detail


class Scores(NamedTuple):
    error: float
    hue: float
    jolt: float
    lost_contrast: float


class Judge:
    def __init__(self, lattice: Lattice, entries: Ints, coverage: Coverage) -> None:
        self.lab = lattice.colors[:, :3].astype(np.int32)
        self.ideal = lattice.ideal.astype(np.int32)
        self.areas: Ints = np.maximum(coverage.areas / coverage.areas.sum() * SCREEN, 1).astype(np.int64)
        self.planned = entries[np.argsort(-self.areas[entries], kind="stable")]
        self.others, self.edge_shares = strongest(coverage, lattice.ideal)

    def scores(self, paths: Ints) -> Scores:
        return Scores(self.error(paths), self.hue(paths), self.jolt(paths), self.lost_contrast(paths))

    def error(self, paths: Ints) -> float:
        return self._mean(length(self.lab.take(paths[self.planned], 0) - self.ideal[self.planned]))

    def hue(self, paths: Ints) -> float:
        hues = hue_difference(self.lab.take(paths[self.planned], 0), self.ideal[self.planned])
        return self._mean(hues.astype(np.int64))

    def _mean(self, amounts: Ints) -> float:
        """Over the moments of the planned entries, by area. Like every score, it is never quite 0."""
        areas = self.areas[self.planned]
        return int(areas @ amounts.sum(axis=1) + 1) / int(areas.sum() * amounts.shape[1])

    def jolt(self, paths: Ints) -> float:
        return int((self.areas @ movement(self.lab.take(paths, 0))).max() + 1) / SCREEN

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
