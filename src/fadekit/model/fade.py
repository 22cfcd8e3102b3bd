"""The planned fade, of which every output is a view."""

import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .interpolation import Interpolation
from .machine import Machine
from .palette import Palette
from .picture import Picture
from .timeline import Timeline

Rect = tuple[int, int, int, int]


@dataclass(frozen=True)
class Leg:
    """The frames that lead to one keyframe. A faulty method may end somewhere other than `target`."""

    start: int
    end: int
    target: Palette


@dataclass(frozen=True, eq=False, repr=False)
class Fade:
    """An immutable timeline from frame 0 to frame `duration`, one frame for each vertical blank.

    With a true-colour picture the entries are those of `Palette.ramp`, and each frame's `tables` fade the pixels;
    unless there are `crossfades`, one picture for each keyframe, in which case the entries mean nothing.
    """

    start: Palette
    method: str
    timeline: Timeline
    legs: tuple[Leg, ...]
    completes: bool = True
    interpolation: Interpolation = field(default_factory=Interpolation)
    kept: tuple[int, ...] = ()  # entries that players never write
    first: int = 0  # the hardware register of entry 0
    entries: tuple[int, ...] = ()  # each entry's number in the source, where --entries took only some
    levels: Timeline | None = None  # videl's register: one entry, from 0 (full) to 63 (darkest)
    picture: Picture | None = None
    crossfades: tuple[Picture, ...] = ()
    rect: Rect | None = None
    sources: tuple[str, ...] = ()  # the files it was made from, which no output may replace

    @property
    def machine(self) -> Machine:
        return self.start.machine

    @property
    def duration(self) -> int:
        return self.timeline.duration

    @property
    def hz(self) -> float:
        return self.machine.hz

    @property
    def seconds(self) -> float:
        return self.duration / self.hz

    @property
    def true_color(self) -> bool:
        return self.picture is not None and self.picture.palette is None

    @property
    def keyframes(self) -> list[tuple[int, Palette]]:
        """The start and each leg's target, with their frames."""
        return [(0, self.start), *((leg.end, leg.target) for leg in self.legs)]

    @property
    def numbers(self) -> Ints:
        """Each entry's number in the source."""
        return np.array(self.entries or range(len(self.start)))

    def __len__(self) -> int:
        return self.duration + 1

    def __getitem__(self, frame: int) -> Palette:
        if not -len(self) <= operator.index(frame) < len(self):
            raise IndexError(f"frame {frame} is outside this fade's 0 to {self.duration}")
        change = self.timeline.change_at(int(frame) % len(self))
        return Palette(self.machine, self.timeline.value[change], unused=self._unused(change), alpha=self.start.alpha)

    def __iter__(self) -> Iterator[Palette]:
        return (self[frame] for frame in range(len(self)))

    def __repr__(self) -> str:
        return f"<Fade of {len(self.start)} {self.machine.name} entries, {self.method}, {self.duration} frames>"

    def _unused(self, change: Ints) -> Ints:
        """A word keeps its unused bits until its colour first changes."""
        return np.where(self.timeline.frame[change] == 0, self.start.unused, np.uint32(0))

    def words(self, frames: ArrayLike) -> Ints:
        """The machine's words on a frame (entry) or on several (frame, entry)."""
        change = self.timeline.change_at(frames)
        return self.machine.pack(self.timeline.value[change]) | self._unused(change)

    def screen(self, frame: int) -> Palette:
        """The indexed picture's whole palette on a frame: entries that --entries left out stay as they were."""
        if not self.entries or self.picture is None or self.picture.palette is None:
            return self[frame]
        values = self.picture.palette.values.copy()
        values[self.numbers] = self.timeline.at(frame)
        return Palette(self.machine, values, alpha=self.picture.palette.alpha)

    def locate(self, frames: Ints) -> tuple[Ints, Floats]:
        """For each of `frames`, its leg and how far along that leg the ideal path is, from 0 to 1."""
        starts, ends = np.array([(leg.start, leg.end) for leg in self.legs]).T
        legs = np.maximum(starts.searchsorted(frames) - 1, 0)
        return legs, self.interpolation.progress(frames - starts[legs], (ends - starts)[legs])

    def ideal(self, frames: Ints) -> Floats:
        """The unquantised path in sRGB, 0 to 1: (frame, entry, channel)."""
        keyframes = np.array([palette.rgb for _, palette in self.keyframes])
        legs, progress = self.locate(frames)
        return self.interpolation.ideal(keyframes[legs], keyframes[legs + 1], progress[:, None])

    def save(
        self,
        out: str | os.PathLike[str],
        *,
        scale: int = 1,
        loop: bool = False,
        layout: str | None = None,
        syntax: str | None = None,
        name: str | None = None,
    ) -> None:
        """Write `[FORMAT:]PATH`, whole or not at all. The keywords are the options of `fadekit fade`."""
        from ..export import Options, save

        save(self, [os.fspath(out)], Options(scale, bool(loop), layout, syntax, name))
