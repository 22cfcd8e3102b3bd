"""A rectangle of checked pixels, and how each operation gets it through a kernel whatever its strides."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..model.arrays import Bytes
from . import engine, reference
from .arguments import as_tables
from .layouts import Layout
from .light import curve

BAND = 1 << 14  # pixels that are copied, or given to NumPy, at a time


@dataclass(slots=True)
class Region:
    out: Bytes
    sources: list[Any]
    layout: Layout
    position: tuple[int, int] = (0, 0)

    def origin(self, top: int) -> tuple[int, int]:
        return self.position[0] % 8, (self.position[1] + top) % 8

    def run(self, kernel: str, *arguments: Any, dither: bool = False) -> None:
        """If dithering, the last argument is replaced by the place in the pattern."""
        out, sources, native = self.out, self.sources, engine.native
        call = getattr(native or reference, kernel)
        if dither:
            arguments = (*arguments[:-1], self.origin(0))
        elif abs(out.strides[0]) < abs(out.strides[1]):
            out, sources = out.swapaxes(0, 1), [source.swapaxes(0, 1) for source in sources]
        if not out.size or (native and call(out, *sources, self.layout.name, *arguments)):
            return
        rows = max(1, BAND // out.shape[1])
        for top in range(0, len(out), rows):
            band = slice(top, top + rows)
            if dither:
                arguments = (*arguments[:-1], self.origin(top))
            packed = np.empty(out[band].shape, np.uint8)
            done = call(packed, *(source[band].copy() for source in sources), self.layout.name, *arguments)
            assert done is not False, "the extension declined checked arguments"
            out[band] = packed


def curves(layout: Layout, dither: bool) -> reference.Curves:
    red, green, _ = layout.depths
    return curve(red), curve(red if dither else green)


@lru_cache(maxsize=512)
def light_tables(layout: Layout, weight: int, color: tuple[int, ...]) -> tuple[Bytes, ...]:
    """A fade to a color in linear light treats each channel alone, so it can go through the fast tables."""
    return tuple(
        reference.blend(np.arange(1 << depth), np.array([level]), weight, curve=curve(depth)).astype(np.uint8)
        for depth, level in zip(layout.depths, layout.quantize(color), strict=True)
    )


def run_fade(amount: float, color: tuple[int, ...], dither: bool, linear: bool, region: Region) -> None:
    dither = dither and region.layout.size == 2
    if linear and not dither:
        region.run("apply_tables", light_tables(region.layout, reference.weight(amount), color))
    else:
        region.run("fade", amount, color, curves(region.layout, dither) if linear else None, None, dither=dither)


def run_crossfade(amount: float, dither: bool, linear: bool, region: Region) -> None:
    dither = dither and region.layout.size == 2
    region.run("crossfade", amount, curves(region.layout, dither) if linear else None, None, dither=dither)


def run_tables(tables: Any, region: Region) -> None:
    region.run("apply_tables", as_tables(tables, region.layout))


def run_expand(colors: Bytes, region: Region) -> None:
    (indices,) = region.sources
    typed = indices.view(np.uint16) if indices.shape[2] == 2 else indices
    Region(region.out, [typed[..., 0]], region.layout).run("expand", colors)
