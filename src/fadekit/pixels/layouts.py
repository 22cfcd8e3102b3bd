"""Where a pixel keeps its channels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..model.arrays import Bytes, Ints


@dataclass(frozen=True, eq=False)
class Layout:
    """A pixel as an integer of `size` bytes. `shifts` and `depths` are those of red, green and blue."""

    name: str
    size: int
    shifts: tuple[int, ...] = ()
    depths: tuple[int, ...] = ()
    big_endian: bool = False

    @property
    def channels(self) -> list[tuple[int, int]]:
        return list(zip(self.shifts, self.depths, strict=True))

    @cached_property
    def masks(self) -> tuple[int, ...]:
        return tuple((2**depth - 1) << shift for shift, depth in self.channels)

    @cached_property
    def color_bits(self) -> int:
        return sum(self.masks)

    @cached_property
    def spare(self) -> int:
        """The mask of the alpha or padding bits."""
        return (1 << 8 * self.size) - 1 - self.color_bits

    def quantize(self, color: tuple[int, ...]) -> list[int]:
        return [value >> (8 - depth) for value, depth in zip(color, self.depths, strict=True)]

    def pack(self, color: Any) -> Any:
        """8-bit red, green and blue, as numbers or arrays, made into pixels without alpha."""
        return sum(level << shift for level, shift in zip(self.quantize(color[:3]), self.shifts, strict=True))

    @property
    def byte_places(self) -> range:
        """Where the pixel's bytes lie in memory, from the least significant up."""
        return range(self.size)[::-1] if self.big_endian else range(self.size)

    def read(self, pixels: Bytes) -> Ints:
        words: Ints = np.zeros(pixels.shape[:-1], np.uint32)
        for place in reversed(self.byte_places):
            words = words << 8 | pixels[..., place]
        return words

    def write(self, pixels: Bytes, words: Ints) -> None:
        for significance, place in enumerate(self.byte_places):
            pixels[..., place] = (words >> (8 * significance)) & 255


LAYOUTS = {
    layout.name: layout
    for layout in (
        Layout("rgb565", 2, (11, 5, 0), (5, 6, 5)),
        Layout("rgb565be", 2, (11, 5, 0), (5, 6, 5), big_endian=True),
        Layout("rgb555", 2, (10, 5, 0), (5, 5, 5)),
        Layout("bgr555", 2, (0, 5, 10), (5, 5, 5)),
        Layout("rgb", 3, (0, 8, 16), (8, 8, 8)),
        Layout("bgr", 3, (16, 8, 0), (8, 8, 8)),
        Layout("rgba", 4, (0, 8, 16), (8, 8, 8)),
        Layout("bgra", 4, (16, 8, 0), (8, 8, 8)),
        Layout("argb", 4, (8, 16, 24), (8, 8, 8)),
        Layout("abgr", 4, (24, 16, 8), (8, 8, 8)),
    )
}
INDEX8 = Layout("8-bit indexed", 1)
INDEX16 = Layout("16-bit indexed", 2)
