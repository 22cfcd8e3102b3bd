"""Indices and a palette, or true-colour pixels."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from . import limits
from .arrays import Bytes, Ints, frozen
from .cycling import Cycle
from .errors import FadekitError
from .machine import Machine
from .machines import RGB24, get_machine
from .palette import Palette


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """Make one with `indexed` or `from_rgb`.

    `pixels` is (h, w) indices where there is a `palette`. Otherwise it is true colour as `fadekit.pixels` takes it:
    (h, w, 3 or 4) bytes on rgb24, or (h, w) 16-bit words, which have no transparency.
    """

    machine: Machine
    pixels: Ints
    palette: Palette | None = None
    half_brite: bool = False  # Amiga: indices 32-63 show entries 0-31 at half their value
    sources: tuple[str, ...] = ()  # the files it was loaded from
    cycles: tuple[Cycle, ...] = ()  # the cycling ranges that its file has
    frame_count: int = 1  # in its file, of which this is the first

    @classmethod
    def indexed(cls, indices: Ints, palette: Palette, *, half_brite: bool = False) -> "Picture":
        indices = np.asarray(indices)
        if indices.ndim != 2 or indices.dtype.kind not in "iu":
            raise FadekitError(f"indices must be rows of whole numbers, not {indices.dtype} of shape {indices.shape}")
        limits.check_picture(indices.shape[1], indices.shape[0])
        count = len(palette) * (2 if half_brite else 1)
        if indices.min() < 0 or indices.max() >= count:
            raise FadekitError(f"pixels use indices {indices.min()} to {indices.max()}, but there are {count} entries")
        return cls(palette.machine, frozen(indices, np.uint8 if count <= 256 else np.uint16), palette, half_brite)

    @classmethod
    def from_rgb(cls, rgb: Bytes, machine: str | Machine = RGB24, *, nearest: bool = False) -> "Picture":
        """True colour, from (h, w, 3 or 4) bytes."""
        rgb = np.asarray(rgb)
        if rgb.shape[2:] not in ((3,), (4,)) or rgb.dtype != np.uint8:
            raise FadekitError(f"pixels must be uint8 of shape (h, w, 3 or 4), not {rgb.dtype} of shape {rgb.shape}")
        limits.check_picture(rgb.shape[1], rgb.shape[0])
        machine = get_machine(machine).true_color
        if machine.word_bytes == 2:
            values = machine.nearest(rgb[..., :3] / 255) if nearest else machine.quantize(rgb[..., :3])
            return cls(machine, frozen(machine.pack(values), np.uint16))
        return cls(machine, frozen(rgb if rgb.shape[2] == 4 and rgb[..., 3].min() < 255 else rgb[..., :3]))

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    def displayed(self, palette: Palette) -> Palette:
        """The colour of every index, when the palette registers hold `palette`."""
        if not self.half_brite:
            return palette
        return Palette.join([palette, Palette(palette.machine, palette.values >> 1)])

    @cached_property
    def counts(self) -> Ints:
        """The pixels of each entry of an indexed picture: a row at full brightness, and one at half if it has that."""
        assert self.palette is not None
        rows = 2 if self.half_brite else 1
        return frozen(np.bincount(self.pixels.ravel(), minlength=rows * len(self.palette)).reshape(rows, -1))

    @property
    def rgba(self) -> Bytes:
        """As shown: (h, w, 4) bytes."""
        if self.palette is not None:
            return self.displayed(self.palette).rgba[self.pixels]
        shown = np.full((self.height, self.width, 4), 255, np.uint8)
        if self.pixels.ndim == 2:
            shown[..., :3] = self.machine.widen(self.machine.unpack(np.arange(2**16)))[self.pixels]
        else:
            shown[..., : self.pixels.shape[2]] = self.pixels
        return shown

    def grayscale(self) -> "Picture":
        if self.palette is not None:
            return replace(self, palette=self.palette.grayscale())
        shown = self.rgba
        shown[..., :3] = self.machine.widen(self.machine.grayscale(self.machine.quantize(shown[..., :3])))
        return Picture.from_rgb(shown, self.machine)

    def __repr__(self) -> str:
        kind = "true colour" if self.palette is None else f"{len(self.palette)} entries"
        return f"<Picture {self.width}x{self.height}, {kind}, {self.machine.name}>"
