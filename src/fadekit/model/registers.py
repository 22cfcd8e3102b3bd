"""Which words go to which registers on which frame. Every table layout encodes this, and every player plays it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Ints
from .machine import Machine
from .palette import Palette
from .timeline import Timeline

PALETTE = "palette"


class WordTimeline(Timeline):
    """Each value is one word."""

    dtype = np.uint32


@dataclass(frozen=True, eq=False)
class Registers:
    machine: Machine  # whose word, byte order and number of entries are those of these registers
    timeline: WordTimeline  # its entry 0 is register `first`
    first: int = 0
    kept: tuple[int, ...] = ()  # entries that players never write
    bank: str = PALETTE  # or the name of a brightness register

    @classmethod
    def of_palette(cls, start: Palette, colors: Timeline, first: int, kept: tuple[int, ...]) -> "Registers":
        """A word keeps the unused bits that it has in `start` until its colour first changes."""
        words = start.machine.pack(colors.value)
        words[colors.frame == 0] |= start.unused
        timeline = WordTimeline(colors.duration, colors.entry, colors.frame, words[:, None])
        return cls(start.machine, timeline, first, kept)

    @property
    def count(self) -> int:
        return self.timeline.entries

    @property
    def duration(self) -> int:
        return self.timeline.duration

    def words(self, frames: ArrayLike) -> Ints:
        """On a frame (entry) or on several (frame, entry)."""
        return self.timeline.at(frames)[..., 0]

    def writes(self) -> tuple[Ints, Ints, Ints]:
        """The frame, entry and word of every write that a player must make, by frame and then by entry."""
        timeline = self.timeline
        order = timeline.frame.argsort(kind="stable")
        order = order[~np.isin(timeline.entry[order], self.kept)]
        return timeline.frame[order], timeline.entry[order], timeline.value[order, 0]
