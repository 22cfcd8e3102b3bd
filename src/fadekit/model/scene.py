"""What is on screen, before any method has been asked how to fade it."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from .arrays import Floats, Ints, Mask
from .coverage import Coverage
from .machine import Machine
from .palette import Palette
from .picture import Picture
from .screen import Screen


@dataclass(frozen=True, eq=False)
class Scene:
    """The keyframes hold the entries that take part. In true colour those are the entries of `Palette.ramp`."""

    keyframes: tuple[Palette, ...]  # the start, and then each leg's target
    screen: Screen
    picture: Picture | None = None
    unfaded: Palette | None = None  # the source's own colours, where they are known
    entries: tuple[int, ...] = ()  # each entry's number in the source, where only some were taken
    kept: tuple[int, ...] = ()  # entries that never change
    first: int = 0  # the hardware register of entry 0
    sources: tuple[str, ...] = ()  # the files it was made from, which no output may replace

    @property
    def machine(self) -> Machine:
        return self.keyframes[0].machine

    @property
    def numbers(self) -> Ints:
        """Each entry's number in the source."""
        return np.array(self.entries or range(len(self.keyframes[0])))

    @property
    def free(self) -> Mask:
        """The entries that may change."""
        return ~np.isin(np.arange(len(self.keyframes[0])), self.kept)

    @cached_property
    def backdrop(self) -> Picture:
        """The picture or, for a bare palette, swatches."""
        return self.picture or Picture.swatches(self.keyframes[0])

    @property
    def pictures(self) -> tuple[Picture, ...]:
        """All that is ever shown."""
        return (self.backdrop,)

    def picture_at(self, frame: int) -> Picture:
        return self.backdrop

    @property
    def counts(self) -> Floats:
        """The pixels of each of an indexed picture's entries: a row at full brightness, and any at half."""
        return self.backdrop.counts

    @cached_property
    def index_coverage(self) -> Coverage:
        """What the indexed pictures show of each of their indices."""
        return reduce(Coverage.__add__, map(Coverage.of, self.pictures))

    @cached_property
    def coverage(self) -> Coverage | None:
        """What an indexed picture shows of the entries that take part."""
        if self.picture is None or self.picture.palette is None:
            return None
        return self.index_coverage.folded(len(self.picture.palette)).take(self.numbers)
