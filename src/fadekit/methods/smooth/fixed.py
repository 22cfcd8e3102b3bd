"""The lattice of a fixed palette. A colour is an index into it."""

from typing import NamedTuple

import numpy as np

from ...model.arrays import Floats, Ints, Mask
from ...model.color import bytes_to_oklab
from .lattice import ANY_STEP, Lattice, whole_oklab
from .sweep import NONE


class _Route(NamedTuple):
    """Where one entry may go."""

    colors: list[int]  # its two ends, and then those between
    ranks: Ints  # of every colour of the palette, rising from the start to the target
    rungs: int  # from end to end of its ladder, or 0 if it has none


class FixedPalette:
    def __init__(self, rgb: Ints, passable: Mask, ladders: tuple[tuple[int, ...], ...] = ()) -> None:
        self.rgb = rgb
        self.passable = passable
        self.ladders = ladders
        self.lightness = np.unique(bytes_to_oklab(rgb)[:, 0], return_inverse=True)[1]  # as a place in order
        self.looks = np.unique(rgb, axis=0, return_inverse=True)[1].ravel()  # equal for colours that look the same
        self.gray = np.ptp(rgb, axis=1) <= 1  # the NES's white is a unit off

    def lattice(self, ideal: Floats, baseline: Ints) -> Lattice:
        """Between the ends of `baseline[entry, moment]`. Each entry has its own copy of the colours, with its ranks."""
        (entries, moments), count = baseline.shape, len(self.rgb)
        routes = [self._route(start, target) for start, target in baseline[:, [0, -1]].tolist()]
        copies = np.arange(entries) * count
        rows = (copies[:, None] + baseline).astype(np.int32)

        colors = np.zeros((entries, count, 6), np.int16)
        colors[..., :3] = whole_oklab(self.rgb)
        colors[..., 3] = [route.ranks for route in routes]

        candidates = np.full((max(len(route.colors) for route in routes), entries, moments), NONE, np.int32)
        for entry, route in enumerate(routes):
            candidates[: len(route.colors), entry, 1:-1] = copies[entry] + np.array(route.colors)[:, None]
        candidates[0][:, [0, -1]] = rows[:, [0, -1]]

        rungs = np.array([route.rungs for route in routes])
        ways = np.zeros((entries, moments, 3), np.int16)
        one_at_a_time = np.ceil(rungs / (moments - 1))  # or as few as there is time for
        ways[..., 0] = np.where(rungs > 0, one_at_a_time, ANY_STEP)[:, None]
        return Lattice(
            colors=colors.reshape(-1, 6),
            values=np.tile(np.arange(count), entries)[:, None],
            ideal=whole_oklab(ideal),
            candidates=candidates,
            sure=2,
            ways=ways,
            baseline=rows,
            on_ladder=rungs > 0,
        )

    def _route(self, start: int, target: int) -> _Route:
        """Along a ladder if one has both ends, and otherwise through any colour between them in lightness."""
        direction = 1 if self.lightness[target] > self.lightness[start] else -1
        gone = (self.lightness - self.lightness[start]) * direction
        ends = [self._stand_in(start), self._stand_in(target)]
        for ladder in self.ladders:
            rungs = self._stretch(ladder, start, target)
            if rungs and (np.diff(gone[rungs]) > 0).all():  # which another master palette may spoil
                return _Route(ends + rungs[1:-1], gone[rungs].searchsorted(gone), len(rungs) - 1)
        between = self.passable & (gone > 0) & (gone < gone[target])
        if self.gray[start] and self.gray[target]:
            between &= self.gray
        return _Route(ends + np.flatnonzero(between).tolist(), gone, 0)

    def _stretch(self, ladder: tuple[int, ...], start: int, target: int) -> list[int]:
        """The rungs from one end to the other, if both are on the ladder."""
        looks = self.looks[list(ladder)].tolist()
        if self.looks[start] not in looks or self.looks[target] not in looks:
            return []
        first, last = looks.index(self.looks[start]), looks.index(self.looks[target])
        return list(ladder[first : last + 1] if first <= last else reversed(ladder[last : first + 1]))

    def _stand_in(self, end: int) -> int:
        """An end that may not be passed through yields to a colour that looks the same, if there is one."""
        twins = np.flatnonzero(self.passable & (self.looks == self.looks[end]))
        return end if self.passable[end] or not len(twins) else int(twins[0])
